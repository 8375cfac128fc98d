import {
  type ElementOutline,
  type EngineOptions,
  type MethodCall,
  type NodeOutline,
  type Outline,
  outlineOf,
} from '@backstep/core';

/** A node, a handler or an undo of a process. */
export type ProcessMethod = Pick<MethodCall, 'process' | 'kind' | 'method'>;

const known = new WeakMap<EngineOptions, Outline[]>();

/** The processes that an engine with these options runs, in-memory ones too, but no stubs. */
export function outlinesOf(options: EngineOptions): Outline[] {
  const { processes = [], substitutes = [] } = options;
  let outlines = known.get(options);
  if (outlines === undefined) {
    const standIns = new Set([...substitutes].map(([, standIn]) => standIn));
    const classes = [...new Set(processes)];
    outlines = outlineOf(classes, substitutes).filter((_, index) => !standIns.has(classes[index]!));
    known.set(options, outlines);
  }
  return outlines;
}

export function nodesOf({ root }: Outline): NodeOutline[] {
  return elementsOf(root).filter((element) => element.kind === 'node');
}

export function methodsOf(outline: Outline): ProcessMethod[] {
  const named = (kind: ProcessMethod['kind'], method: string | undefined): ProcessMethod[] =>
    method === undefined ? [] : [{ process: outline.name, kind, method }];
  const nodes = nodesOf(outline);
  return [
    ...nodes.flatMap(({ name }) => named('node', name)),
    ...elementsOf(outline.root).flatMap(({ handlers }) => handlers.flatMap(({ method }) => named('handler', method))),
    ...nodes.flatMap(({ undo }) => named('undo', undo)),
  ];
}

function elementsOf(element: ElementOutline): ElementOutline[] {
  const children = element.kind === 'node' ? [] : element.children;
  const paths = element.handlers.flatMap(({ path }) => path ?? []);
  return [element, ...[...children, ...paths].flatMap(elementsOf)];
}
