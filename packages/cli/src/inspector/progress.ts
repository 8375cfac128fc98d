import type { ElementOutline, InstanceView, NodeOutline, Outline, Step } from '@backstep/core';

/** The way that an instance has taken, by the names of nodes and handlers. */
export interface Progress {
  readonly visited: string[];
  readonly at: string[];
  readonly failed: string[];
  readonly undone: string[];
}

/** The latest word on each node counts. Steps that were taken back are no part of the way. */
export function progressOf(outline: Outline, view: InstanceView, history: readonly Step[]): Progress {
  const undoes = new Map(nodesOf(outline.root).map(({ name, undo }) => [undo, name]));
  const marks = new Map<string, 'visited' | 'failed' | 'undone'>();
  for (const { kind, name, methods = [], abandoned } of history) {
    if (kind === 'undo') marks.set(undoes.get(name) ?? name, 'undone');
    else if (abandoned) continue;
    else if (kind === 'exception') marks.set(name, 'failed');
    else if (kind === 'transaction') for (const method of methods) marks.set(method, 'visited');
    // A handler that is stacked on a node bears that node's name, and does not finish it.
    else if (kind === 'node' || (kind === 'handler' && marks.get(name) !== 'failed')) marks.set(name, 'visited');
  }
  const marked = (wanted: string): string[] => [...marks].flatMap(([name, mark]) => (mark === wanted ? [name] : []));
  return { visited: marked('visited'), at: view.at, failed: marked('failed'), undone: marked('undone') };
}

function nodesOf(element: ElementOutline): NodeOutline[] {
  const inPaths = element.handlers.flatMap(({ path }) => (path === undefined ? [] : nodesOf(path)));
  return [...(element.kind === 'node' ? [element] : element.children.flatMap(nodesOf)), ...inPaths];
}

/** The steps that snapshots reach, newest first: going back by `n` takes back the first `n` of them. */
export function stepsInReach({ stepsKept }: InstanceView, history: readonly Step[]): Step[] {
  return history
    .filter(({ kind, abandoned }) => !abandoned && ['node', 'handler', 'undo', 'transaction'].includes(kind))
    .toReversed()
    .slice(0, stepsKept);
}
