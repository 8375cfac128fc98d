import dagre from '@dagrejs/dagre';
import { HEADING, noteWidth, sizeOf } from './measure.js';
import { type Body, type Detour, type Figure, linksOf } from './model.js';

/** The height of the gap between rows. */
export const GAP = 32;
/** The room round a box's content. */
export const PADDING = 22;
/** How far below a figure's top its detours leave. */
export const PORT = 20;
const LOOP_LANE = 18;

/** How far something reaches from its origin, which is where the flow enters it. */
export interface Extent {
  readonly left: number;
  readonly right: number;
  readonly height: number;
}

/** Something with its origin, relative to that of what holds it. */
export type Placed<T> = T & { readonly x: number; readonly y: number };

/** A figure laid out. Its own extent takes in its detours; `frame` does not. */
export interface FigureLayout extends Extent {
  readonly figure: Figure;
  readonly frame: Extent;
  readonly body?: Placed<BodyLayout>;
  readonly detours: readonly Placed<BodyLayout & { readonly detour: Detour }>[];
}

/** A body laid out. */
export interface BodyLayout extends Extent {
  readonly rows: readonly (readonly Placed<FigureLayout>[])[];
}

/** Lays out from the inside out: a finished box is one plain node to dagre, whose own clusters can overlap. */
export function layOut(figure: Figure): FigureLayout {
  const { width, height } = sizeOf(figure);
  const body = figure.body && { ...layOutBody(figure.body), x: 0, y: HEADING + GAP };
  let frame = { left: width / 2, right: width / 2, height };
  if (body) {
    const left = body.left + PADDING + (figure.body?.repeats ? LOOP_LANE : 0);
    const right = body.right + PADDING;
    const spare = Math.max(0, width - left - right) / 2;
    frame = { left: left + spare, right: right + spare, height: body.y + body.height + PADDING + 4 };
  }

  // Detours stand in a column on the right, where they cross nothing and leave the main flow straight.
  const column = frame.right + 44 + Math.max(0, ...figure.detours.map(({ trigger }) => noteWidth(trigger)));
  let next = 0;
  const detours = figure.detours.map((detour) => {
    const inner = layOutBody(detour);
    const y = next;
    next += inner.height + 18;
    return { ...inner, detour, x: column + inner.left, y };
  });
  return { figure, frame, body, detours, ...extentOf([{ ...frame, x: 0, y: 0 }, ...detours]) };
}

function layOutBody(body: Body): BodyLayout {
  const rows = body.rows.map((row) => row.map(layOut));
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'TB', nodesep: 24, ranksep: rows.some((row) => row.length > 1) ? GAP + 12 : GAP });
  for (const { figure, left, right, height } of rows.flat()) graph.setNode(figure.id, { width: left + right, height });
  for (const [from, to] of linksOf(body)) graph.setEdge(from.id, to.id, {});
  // The order of branches has a meaning, and there are no crossings to remove.
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });

  const placed = rows.map((row) => {
    const spots = row.map(({ figure, left, right, height }) => {
      const { x, y } = graph.node(figure.id);
      return { x: x + (left - right) / 2, y: y - height / 2 };
    });
    // Dagre centres outlines; here it is the points of entry that must line up.
    const axis = (spots[Math.floor((row.length - 1) / 2)]!.x + spots[Math.floor(row.length / 2)]!.x) / 2;
    const y = Math.min(...spots.map((spot) => spot.y));
    return row.map((layout, index) => ({ ...layout, x: spots[index]!.x - axis, y }));
  });
  return { rows: placed, ...extentOf(placed.flat()) };
}

function extentOf(parts: readonly Placed<Extent>[]): Extent {
  return {
    left: Math.max(...parts.map(({ x, left }) => left - x)),
    right: Math.max(...parts.map(({ x, right }) => x + right)),
    height: Math.max(...parts.map(({ y, height }) => y + height)),
  };
}
