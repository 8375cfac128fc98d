import type { ElementOutline, GroupOutline, HandlerOutline, NodeOutline, Outline } from '@backstep/core';
import { groupNotes, nodeNotes, outcome, policyNotes, trigger } from './wording.js';

/** What a figure stands for. */
export type Kind =
  | 'start'
  | 'end'
  | 'gate'
  | 'step'
  | 'receive'
  | 'delay'
  | 'call'
  | HandlerOutline['kind']
  | 'process'
  | 'group'
  | 'transaction';

/** A shape in a diagram: a box if it has a `body`. */
export interface Figure {
  /** Made up, so that no name of the user's is ever syntax. */
  readonly id: string;
  readonly kind: Kind;
  readonly title: string;
  readonly notes: readonly string[];
  /** The node or handler method, as marks name it. */
  readonly name?: string;
  readonly conditional?: boolean;
  readonly irreversible?: boolean;
  readonly body?: Body;
  readonly detours: readonly Detour[];
}

/** Figures from top to bottom. Each leads to all of the next row, so a row of several is a set of branches. */
export interface Body {
  readonly rows: readonly (readonly Figure[])[];
  readonly repeats?: boolean;
}

/** A handler's way out of the main flow. Its first figure is the handler itself. */
export interface Detour extends Body {
  readonly kind: HandlerOutline['kind'];
  readonly trigger: string;
}

/** The arrows within a body. */
export function linksOf({ rows }: Body): [from: Figure, to: Figure][] {
  return rows.flatMap((row, index) =>
    row.flatMap((from) => (rows[index + 1] ?? []).map((to): [Figure, Figure] => [from, to])),
  );
}

/** The figure of a whole process, which every format draws. */
export function modelOf({ name, version, root }: Outline): Figure {
  let count = 0;
  const figure = (kind: Kind, title: string, rest: Partial<Figure> = {}): Figure => ({
    id: `n${count++}`,
    kind,
    title,
    notes: [],
    detours: [],
    ...rest,
  });

  function element(source: ElementOutline): Figure {
    const common = { conditional: source.conditional, detours: source.handlers.map(detour) };
    if (source.kind === 'node') {
      const { irreversible } = source;
      return figure(nodeKind(source), source.name, {
        ...common,
        name: source.name,
        irreversible,
        notes: nodeNotes(source),
      });
    }
    const body = { rows: rowsOf(source), repeats: source.loop !== undefined };
    return figure(source.transaction ? 'transaction' : 'group', source.name, {
      ...common,
      body,
      notes: groupNotes(source),
    });
  }

  function rowsOf({ flow, needed, children }: GroupOutline): Figure[][] {
    const members = children.map(element);
    if (flow === 'sequence') return members.map((member) => [member]);
    if (flow === 'condition' && children.every((child) => child.conditional))
      members.push(figure('gate', 'none holds'));
    const [split, join] = {
      condition: ['first that holds', 'merge'],
      event: ['first to happen', 'merge'],
      parallel: ['split', `join ${needed === undefined ? 'all' : `${needed} of ${children.length}`}`],
    }[flow];
    return [[figure('gate', split!)], members, [figure('gate', join!)]];
  }

  function detour(handler: HandlerOutline): Detour {
    const { kind, method, path, afterExecute } = handler;
    const rows = [[figure(kind, method ?? 'Policy', { name: method, notes: policyNotes(handler) })]];
    if (path) rows.push([element(path)], [figure('gate', outcome(afterExecute))]);
    return { kind, trigger: trigger(handler), rows };
  }

  const rows = [[figure('start', 'Start')], ...rowsOf(root), [figure('end', 'End')]];
  return figure('process', name, { notes: [`version ${version}`], body: { rows }, detours: root.handlers.map(detour) });
}

function nodeKind({ receive, delay, call }: NodeOutline): Kind {
  if (receive) return 'receive';
  if (call) return 'call';
  return delay === undefined ? 'step' : 'delay';
}
