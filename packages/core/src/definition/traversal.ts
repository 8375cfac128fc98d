import type { Element, GroupElement, Handler } from './graph.js';

/** The handlers of every kind on an element. */
export function handlersOn(element: Element): Handler[] {
  return [...element.onException, ...element.onTimeout, ...element.onMessage];
}

/** The tops of the paths of an element's handlers. */
export function pathsOf(element: Element): Element[] {
  return handlersOn(element).flatMap((handler) => handler.path ?? []);
}

/** An element and all that can run inside it, in the paths of handlers too. */
export function within(element: Element): Element[] {
  const found = [element];
  for (const each of found) found.push(...(each.kind === 'group' ? each.children : []), ...pathsOf(each));
  return found;
}

/** Whether a group's children or rounds run side by side. */
export function hasBranches({ flow, loop, needed }: GroupElement): boolean {
  return flow === 'parallel' || (loop?.kind === 'forEach' && (loop.concurrency > 1 || needed !== Infinity));
}
