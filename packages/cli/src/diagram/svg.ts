import type { Outline } from '@backstep/core';
import { type BodyLayout, type FigureLayout, GAP, PADDING, PORT, layOut } from './layout.js';
import { type Marks, Progress } from './marks.js';
import { classes, escape, moved, tag } from './markup.js';
import { modelOf } from './model.js';
import { drawShape, text } from './shapes.js';
import { DIAGRAM_CSS } from './stylesheet.js';

const MARGIN = 16;

/** How an SVG is written. */
export interface SvgOptions {
  /** False for a page that serves `DIAGRAM_CSS` itself. True by default. */
  readonly embedStyle?: boolean;
}

/** Draws a process as an SVG image, with one instance's way through it if `marks` are given. */
export function toSvg(outline: Outline, marks: Marks = {}, { embedStyle = true }: SvgOptions = {}): string {
  const layout = layOut(modelOf(outline));
  const progress = new Progress(marks);
  const width = Math.ceil(layout.left + layout.right) + 2 * MARGIN;
  const height = Math.ceil(layout.height) + 2 * MARGIN;
  const position = marks.at?.length ? `, now at ${marks.at.join(', ')}` : '';
  return tag(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      class: 'd-diagram',
      role: 'img',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
    },
    tag('title', {}, escape(`Process ${outline.name}, version ${outline.version}${position}`)),
    embedStyle ? tag('style', {}, DIAGRAM_CSS) : '',
    tag('rect', { class: 'd-canvas', width, height }),
    moved({ x: MARGIN + layout.left, y: MARGIN }, drawFigure(layout, progress, false)),
  );
}

/** `passed` says that the instance has gone on beyond the figure. */
function drawFigure(layout: FigureLayout, progress: Progress, passed: boolean): string {
  const { figure, frame, body, detours } = layout;
  const parts = [drawShape(layout, progress.statesOf(figure))];
  if (body) {
    const entered = progress.reached(figure);
    const left = entered && (passed || (!figure.body?.repeats && progress.finished(figure)));
    const inner = [drawBody(body, progress, left)];
    if (figure.kind !== 'process') {
      const exit = `M0 ${body.rows.at(-1)![0]!.y + body.rows.at(-1)![0]!.frame.height}V${frame.height - body.y}`;
      inner.unshift(
        arrow(`M0 ${-GAP}V0`, 'down', 0, 0, entered),
        tag('path', { class: classes('edge', left && 'taken'), d: exit }),
      );
    }
    if (figure.body?.repeats) {
      const lane = -body.left - PADDING + 2;
      const way = `M0 ${body.height + 13}H${lane + 8}q-8 0-8-8V-12q0-8 8-8H-2`;
      inner.unshift(arrow(way, 'right', -2, -20, false));
    }
    parts.push(moved(body, ...inner));
  }
  for (const { detour, ...placed } of detours) {
    const first = placed.rows[0]![0]!;
    const [x, y] = [placed.x - first.frame.left, placed.y + PORT];
    const way = `M${frame.right} ${PORT}h14V${y}H${x}`;
    parts.push(
      tag(
        'g',
        { class: classes('detour', detour.kind) },
        arrow(way, 'right', x, y, progress.reached(first.figure)),
        text('trigger', frame.right + 22, y - 7, detour.trigger),
      ),
      moved(placed, drawBody(placed, progress, false)),
    );
  }
  return parts.join('');
}

function drawBody({ rows }: BodyLayout, progress: Progress, passed: boolean): string {
  const furthest = passed
    ? rows.length
    : rows.findLastIndex((row) => row.some(({ figure }) => progress.reached(figure)));
  const arrows = rows.slice(1).flatMap((row, above) => {
    const sources = rows[above]!;
    return sources.flatMap((from) =>
      row.map((to) => {
        const taken =
          above < furthest &&
          (row.length === 1 || progress.reached(to.figure)) &&
          (sources.length === 1 || progress.finished(from.figure));
        // Branches part and meet in the gap just above the next row, which is always clear.
        const side = Math.sign(to.x - from.x) * Math.min(8, Math.abs(to.x - from.x) / 2);
        const bend = side === 0 ? '' : `V${to.y - 32}q0 8 ${side} 8H${to.x - side}q${side} 0 ${side} 8`;
        return {
          taken,
          markup: arrow(`M${from.x} ${from.y + from.frame.height}${bend}V${to.y - 2}`, 'down', to.x, to.y, taken),
        };
      }),
    );
  });
  return [
    // The way taken lies on top where arrows share a stretch.
    ...arrows.toSorted((a, b) => Number(a.taken) - Number(b.taken)).map(({ markup }) => markup),
    ...rows.flatMap((row, index) =>
      row.map((member) => moved(member, drawFigure(member, progress, row.length === 1 && index < furthest))),
    ),
  ].join('');
}

/** Heads are plain paths, since markers need ids, which clash when a page shows two diagrams. */
function arrow(way: string, direction: 'down' | 'right', x: number, y: number, taken: boolean): string {
  const head = direction === 'down' ? 'l-4.5-8h9z' : 'l-8-4.5v9z';
  return (
    tag('path', { class: classes('edge', taken && 'taken'), d: way }) +
    tag('path', { class: classes('head', taken && 'taken'), d: `M${x} ${y}${head}` })
  );
}
