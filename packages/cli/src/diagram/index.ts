export type { Marks } from './marks.js';
export { toMermaid } from './mermaid.js';
export { DIAGRAM_CSS } from './stylesheet.js';
export { type SvgOptions, toSvg } from './svg.js';
