import { suggest } from '../definition/faults.js';
import type { Element, Graph } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import type { Machine } from './machine.js';
import type { Frame } from './state.js';

/**
 * The elements on the way from the root to some nodes. An instance that is sent there enters each without asking its
 * conditions, and passes over what comes before.
 */
export function headingFor(graph: Graph, nodes: readonly string[]): Set<Element> {
  const heading = new Set<Element>();
  for (const name of nodes) {
    let element = graph.elements.get(name);
    if (element?.kind !== 'node') {
      const known = [...graph.elements.values()].filter(({ kind }) => kind === 'node').map(({ key }) => key);
      throw misplaced(`'${graph.name}' has no node '${name}'. ${suggest(String(name), known)}`);
    }
    for (; element.parent !== undefined; element = element.parent) heading.add(element);
    if (element !== graph.root) throw misplaced(`'${name}' lies in a handler's path. Name a node of the main flow.`);
  }
  for (const element of heading) {
    const twin = element.parent?.children.find((child) => child !== element && heading.has(child));
    if (twin === undefined || element.parent?.flow === 'parallel' || element.parent?.flow === 'event') continue;
    throw misplaced(
      `An instance cannot stand at '${element.name}' and '${twin.name}' at once, as they are not branches.`,
    );
  }
  return heading;
}

/** Whether a heading leads no further into an arm of an event choice than to the wait that opens it. */
export function endsAtOpening(arm: Element, heading: ReadonlySet<Element>): boolean {
  const first = arm.kind === 'group' ? arm.children[0] : undefined;
  return heading.has(arm) && (first === undefined || endsAtOpening(first, heading));
}

/** A heading lasts for one advance, so a group that must wait for records keeps its own part of it. */
export function pauseHeading(m: Machine, frame: Frame): void {
  const isInside = ({ parent }: Element): boolean =>
    parent !== undefined && (parent.key === frame.at || isInside(parent));
  const ahead = [...(m.heading ?? [])].filter(isInside);
  if (ahead.length > 0) frame.heading = ahead.map(({ key }) => key);
  for (const element of ahead) m.heading?.delete(element);
}

export function resumeHeading(m: Machine, frame: Frame): void {
  if (frame.heading === undefined) return;
  for (const key of frame.heading) (m.heading ??= new Set()).add(m.element(key));
  delete frame.heading;
}

function misplaced(message: string): BackstepError {
  return new BackstepError('UNKNOWN_NODE', message);
}
