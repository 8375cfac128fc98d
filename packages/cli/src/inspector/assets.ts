import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DIAGRAM_CSS } from '../diagram/index.js';
import { LIVE_SCRIPT } from './live.js';

/** It goes into each page, so that a page that turns a visitor away has it too. */
export const STYLE = readFileSync(new URL('inspector.css', import.meta.url), 'utf8').replaceAll('\r', '') + DIAGRAM_CSS;
export const STYLE_HASH = `'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;

export const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">' +
  '<rect width="24" height="24" rx="6" fill="#4f46e5"/>' +
  '<path d="M9.5 6.5 6 10l3.5 3.5M6 10h8a3.75 3.75 0 0 1 0 7.5h-2" fill="none" stroke="#fff" stroke-width="2" ' +
  'stroke-linecap="round" stroke-linejoin="round"/></svg>';

const ASSETS = new Map([
  ['live', { type: 'text/javascript; charset=utf-8', text: LIVE_SCRIPT }],
  ['icon', { type: 'image/svg+xml', text: LOGO }],
]);

export function assetNamed(name = ''): { type: string; text: string } | undefined {
  return ASSETS.get(name);
}
