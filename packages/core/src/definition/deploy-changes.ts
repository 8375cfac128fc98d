import type { ElementOutline, GroupOutline, Outline } from './outline.js';

/** A difference between two outlines of one version that could make a live instance repeat or lose its place. */
export interface UnsafeChange {
  readonly what: string;
  /** The node, if all that happened is that it is gone. */
  readonly removed?: string;
}

interface Placed {
  readonly element: ElementOutline;
  /** The key of its group, or of the handler whose path it is. */
  readonly parent: string;
}

export function unsafeChanges(before: Outline, after: Outline): UnsafeChange[] {
  const old = new Map(flatten(before.root, ''));
  const next = new Map(flatten(after.root, ''));
  return [...old].flatMap(([key, { element, parent }]): UnsafeChange[] => {
    const label = `the ${element.kind} '${element.name}'`;
    const now = next.get(key);
    if (now === undefined) return [{ what: `${label} was removed or renamed`, removed: element.name }];
    if (now.parent !== parent) return [{ what: `${label} was moved to another group or path` }];
    if (kindOf(now.element) !== kindOf(element))
      return [{ what: `${label} changed from ${kindOf(element)} to ${kindOf(now.element)}` }];
    if (element.kind === 'group') return reordered(element, now.element as GroupOutline);
    const hasLostUndo = element.undo !== undefined && now.element.kind === 'node' && now.element.undo === undefined;
    return hasLostUndo ? [{ what: `${label} lost its @Compensate` }] : [];
  });
}

function flatten(element: ElementOutline, parent: string): [string, Placed][] {
  const children = element.kind === 'group' ? element.children.flatMap((child) => flatten(child, element.key)) : [];
  const paths = element.handlers.flatMap(({ key, path }) => (path === undefined ? [] : flatten(path, `#${key}`)));
  return [[element.key, { element, parent }], ...children, ...paths];
}

function kindOf(element: ElementOutline): string {
  if (element.kind === 'group') {
    const loop = element.loop === undefined ? '' : element.loop === 'forEach' ? ' forEach' : ' loop';
    const forks = element.loop === 'forEach' && (element.concurrency !== 1 || element.needed !== undefined);
    return `a ${forks ? 'concurrent ' : ''}${element.flow}${loop} group`;
  }
  if (element.call?.style === 'reply') return `a call to '${element.call.process}'`;
  return element.receive ? 'a wait for a message' : element.delay === undefined ? 'a plain node' : 'a wait for a time';
}

function reordered(before: GroupOutline, after: GroupOutline): UnsafeChange[] {
  const surviving = (group: GroupOutline, other: GroupOutline): ElementOutline[] =>
    group.children.filter(({ key }) => other.children.some((child) => child.key === key));
  const now = surviving(after, before);
  const first =
    before.flow === 'sequence' ? surviving(before, after).findIndex(({ key }, at) => now[at]?.key !== key) : -1;
  return first < 0
    ? []
    : [{ what: `'${now[first]?.name}' was moved before '${surviving(before, after)[first]?.name}'` }];
}
