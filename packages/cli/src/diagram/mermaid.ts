import type { Outline } from '@backstep/core';
import { type Body, type Figure, type Kind, linksOf, modelOf } from './model.js';
import { visible } from './wording.js';

const BRACKETS: Partial<Record<Kind, readonly [string, string]>> = {
  start: ['([', '])'],
  end: ['([', '])'],
  gate: ['{{', '}}'],
  receive: ['>', ']'],
  delay: ['[/', '/]'],
  call: ['[[', ']]'],
};

const STYLES: Partial<Record<Kind, string>> = {
  process: 'fill:none,stroke:#8892a4',
  group: 'fill:none,stroke:#8892a4',
  transaction: 'fill:none,stroke:#6366f1,stroke-width:3px',
  exception: 'stroke:#dc4c4c,stroke-dasharray:4 3',
  timeout: 'stroke:#c98410,stroke-dasharray:4 3',
  message: 'stroke:#6366f1,stroke-dasharray:4 3',
};

/** Draws a process as a Mermaid flowchart. */
export function toMermaid(outline: Outline): string {
  return ['flowchart TB', ...indent(figureLines(modelOf(outline))), ''].join('\n');
}

function figureLines(figure: Figure): string[] {
  const { id, kind, title, notes, body, detours } = figure;
  const [open, close] = BRACKETS[kind] ?? ['(', ')'];
  const label = [title, ...notes].map(escape).join(body ? ' · ' : '<br/>');
  return [
    ...(body
      ? [`subgraph ${id}["${label}"]`, ...indent(['direction TB', ...bodyLines(body)]), 'end']
      : [`${id}${open}"${label}"${close}`]),
    ...(STYLES[kind] ? [`style ${id} ${STYLES[kind]}`] : []),
    ...detours.flatMap((detour) => [...bodyLines(detour), `${id} -.->|"${detour.trigger}"| ${detour.rows[0]![0]!.id}`]),
  ];
}

function bodyLines(body: Body): string[] {
  const figures = body.rows.flat();
  const first = figures[0]!.id;
  return [
    ...figures.flatMap(figureLines),
    ...linksOf(body).map(([from, to]) => `${from.id} --> ${to.id}`),
    ...(body.repeats ? [`${figures.at(-1)!.id} --> ${first}again{{"next round"}} --> ${first}`] : []),
  ];
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Mermaid reads HTML, Markdown, formulas and icons even between quotes, so only harmless characters stay as they are. */
function escape(text: string): string {
  return visible(text).replace(/[^\p{L}\p{M}\p{N} ,.·×/-]/gu, (character) => `#${character.codePointAt(0)};`);
}
