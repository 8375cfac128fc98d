import type { Element } from '../definition/graph.js';
import { hasBranches } from '../definition/traversal.js';
import type { Machine } from './machine.js';
import type { Frame } from './state.js';
import type { Strand } from './strand.js';

/** The first node, group or handler of an instance's position that does not lie in its graph as the position has it. */
export function misfit(m: Machine): string | undefined {
  for (const strand of m.strands.values()) {
    const below = strand.parent === undefined ? undefined : m.strand(strand.parent).frame(strand.under);
    const frame = strand.stack.find(
      (one, depth) => !fits(m, one, depth === 0 ? below : strand.frame(depth - 1), strand),
    );
    if (frame !== undefined) return frame.at;
    if (strand.todo.kind !== 'wait') continue;
    const { messages, timers } = strand.todo;
    const lost =
      messages.find((name) => !nodeOf(m, name)?.receive) ??
      timers.find(([name]) => nodeOf(m, name)?.delay === undefined)?.[0];
    if (lost !== undefined) return lost;
  }
  return undefined;
}

function nodeOf(m: Machine, name: string): Extract<Element, { kind: 'node' }> | undefined {
  const element = m.graph.elements.get(name);
  return element?.kind === 'node' ? element : undefined;
}

function fits(m: Machine, frame: Frame, below: Frame | undefined, strand: Strand): boolean {
  const { elements, handlers } = m.graph;
  if (below === undefined) return true;
  if (frame.handling !== undefined) return handlers.has(frame.at);
  const element = elements.get(frame.at);
  if (element === undefined) return false;
  if (element.kind === 'group') {
    if (frame.join !== undefined && !hasBranches(element)) return false;
    if (frame.round !== undefined)
      return element.loop !== undefined && (element.loop.kind === 'forEach') === (frame.round.item !== undefined);
  } else if (frame.callee !== undefined && element.call === undefined) return false;
  if (below.handling !== undefined) return handlers.get(below.at)?.path === element;
  const { parent } = element;
  const isBranch = frame === strand.stack[0];
  return (
    parent?.key === below.at &&
    (parent.loop !== undefined) === (below.round !== undefined) &&
    (parent.flow === 'parallel') === isBranch
  );
}
