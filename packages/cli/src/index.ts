export { toMermaid, toSvg } from './diagram/index.js';
export { createInspector, serveInspector } from './inspector/index.js';
