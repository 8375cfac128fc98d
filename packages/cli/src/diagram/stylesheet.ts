const LIGHT = {
  surface: '#ffffff',
  panel: '#f5f6f9',
  text: '#1a2030',
  muted: '#5c667a',
  line: '#d3d8e2',
  accent: '#4f46e5',
  good: '#15803d',
  warn: '#a35c00',
  bad: '#c62828',
};
const DARK = {
  surface: '#12151c',
  panel: '#1b202b',
  text: '#e7eaf0',
  muted: '#9aa4b8',
  line: '#363e50',
  accent: '#939bff',
  good: '#4ec583',
  warn: '#e6ab45',
  bad: '#ff8080',
};

/** A page's own variables win over the palette. */
function colours(palette: Record<string, string>): string {
  return Object.entries(palette)
    .map(([name, colour]) => `--d-${name}: var(--${name}, ${colour});`)
    .join(' ');
}

/** The stylesheet of the SVG diagrams, for a page that allows no inline styles. */
export const DIAGRAM_CSS = `
.d-diagram { ${colours(LIGHT)} font-family: system-ui, sans-serif; font-size: 11px; }
@media (prefers-color-scheme: dark) { .d-diagram { ${colours(DARK)} } }
.d-canvas { fill: var(--d-surface); }
.d-exception { --d-tone: var(--d-bad); }
.d-message, .d-receive, .d-delay, .d-call { --d-tone: var(--d-accent); }
.d-timeout, .d-irreversible { --d-tone: var(--d-warn); }
.d-frame { fill: var(--d-panel); stroke: var(--d-line); stroke-width: 1.25; }
.d-title { fill: var(--d-text); font-size: 13px; font-weight: 600; }
.d-note, .d-traits, .d-label { fill: var(--d-muted); }
.d-traits { text-anchor: end; }
.d-label, .d-state { text-anchor: middle; }
.d-icon { fill: none; stroke: var(--d-tone, var(--d-muted)); stroke-width: 1.4; stroke-linejoin: round; stroke-linecap: round; }
.d-card .d-frame { stroke: var(--d-tone, var(--d-muted)); stroke-opacity: .55; }
.d-conditional .d-frame { stroke-dasharray: 5 3; }
.d-box .d-frame { fill: none; }
.d-heading { fill: var(--d-muted); fill-opacity: .1; }
.d-transaction .d-frame { fill: var(--d-accent); fill-opacity: .05; stroke: var(--d-accent); stroke-width: 2; }
.d-transaction .d-heading { fill: var(--d-accent); fill-opacity: .14; }
.d-transaction .d-traits { fill: var(--d-accent); }
.d-start .d-frame, .d-end .d-frame { fill: var(--d-text); stroke: none; }
.d-start .d-label, .d-end .d-label { fill: var(--d-surface); font-weight: 600; }
.d-edge { fill: none; stroke: var(--d-tone, var(--d-muted)); stroke-width: 1.25; stroke-linejoin: round; }
.d-head, .d-trigger { fill: var(--d-tone, var(--d-muted)); }
.d-detour .d-edge { stroke-dasharray: 4 3; }
.d-edge.d-taken { stroke: var(--d-tone, var(--d-good)); stroke-width: 3; }
.d-head.d-taken { fill: var(--d-tone, var(--d-good)); stroke: var(--d-tone, var(--d-good)); }
.d-visited { --d-mark: var(--d-good); }
.d-undone { --d-mark: var(--d-warn); }
.d-at { --d-mark: var(--d-accent); }
.d-failed { --d-mark: var(--d-bad); }
.d-visited .d-frame, .d-undone .d-frame, .d-at .d-frame, .d-failed .d-frame { stroke: var(--d-mark); stroke-opacity: 1; stroke-width: 1.75; }
.d-undone .d-title { fill: var(--d-muted); text-decoration: line-through; }
.d-halo { fill: none; stroke: var(--d-mark); stroke-opacity: .35; stroke-width: 4; }
.d-badge { fill: var(--d-mark); }
.d-state { fill: var(--d-surface); font-size: 10px; font-weight: 600; }
`;
