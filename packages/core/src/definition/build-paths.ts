import type { Placement } from './build-handlers.js';
import type { Draft, DraftElement, DraftGroup } from './draft.js';
import { show } from './faults.js';
import { handlersOn } from './traversal.js';

/** Puts each handler on its scope and takes its path out of the main flow. One with a faulty path is left off. */
export function detachPaths(draft: Draft, placements: readonly Placement[]): void {
  const owners = new Map<DraftElement, Placement>();
  for (const placement of placements) {
    if (placement.path && !owners.has(placement.path)) owners.set(placement.path, placement);
  }
  const sound = placements.filter((placement) => {
    const problem = problemWithPath(placement, owners);
    if (problem)
      draft.report(draft.declaredAt.get(placement.handler), `Its path ${show(placement.path?.name)} ${problem}`);
    return !problem;
  });
  for (const { handler, scope } of sound) {
    draft.handlers.set(handler.key, handler);
    if (handler.kind === 'exception') scope.onException.push(handler);
    else if (handler.kind === 'timeout') scope.onTimeout.push(handler);
    else scope.onMessage.push(handler);
  }
  for (const { path } of sound) if (path) detach(draft, path, owners);
}

function problemWithPath(placement: Placement, owners: ReadonlyMap<DraftElement, Placement>): string | undefined {
  const { path, scope } = placement;
  if (!path) return undefined;
  const owner = owners.get(path);
  if (owner !== placement) return `is already the path of ${show(owner?.handler.key)}. Give each handler its own.`;
  const outward = new Set([scope]);
  let throughOtherPath = false;
  for (const element of outward) {
    if (element === path) {
      return throughOtherPath
        ? 'is part of a cycle of handlers and paths that the main flow never reaches. Remove one `path`.'
        : `contains the handler's own scope ${show(scope.name)}. Name a node or group outside it.`;
    }
    throughOtherPath ||= owners.has(element);
    const outer = owners.get(element)?.scope ?? element.parent;
    if (outer) outward.add(outer);
  }
  return undefined;
}

function detach(draft: Draft, element: DraftElement, owners: ReadonlyMap<DraftElement, Placement>): void {
  const { parent } = element;
  if (!parent) return;
  element.parent = undefined;
  parent.children.splice(parent.children.indexOf(element), 1);
  if (parent.children.length > 0 || parent === draft.root) return;
  if (isOnlyAName(parent) && !owners.has(parent)) {
    draft.elements.delete(parent.key);
    detach(draft, parent, owners);
  } else {
    const problem = `Group ${show(parent.name)} is left empty, since all its children are handlers' paths.`;
    draft.report(draft.declaredAt.get(parent), `${problem} Give it a node, or name the group itself as the path.`);
  }
}

function isOnlyAName(group: DraftGroup): boolean {
  const hasOptions = group.when || group.loop || group.transaction || group.final || group.flow !== 'sequence';
  return !hasOptions && handlersOn(group).length === 0;
}
