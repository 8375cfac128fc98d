import type { Draft } from './draft.js';
import { show } from './faults.js';
import type { Element, ExceptionHandler, Graph, GroupElement, Handler } from './graph.js';
import { handlersOn, hasBranches, pathsOf, within } from './traversal.js';

/** Something that cannot happen within one commit. */
interface Obstacle {
  readonly at: Element | Handler;
  readonly what: string;
  readonly fix: string;
}

/** Checks the rules that need the whole tree, with its calls resolved. */
export function checkStructure(graph: Graph, draft: Draft): void {
  const refuse = (obstacles: Obstacle[], place: string) => {
    for (const { at, what, fix } of obstacles) {
      draft.report(draft.declaredAt.get(at), `${what}, which is not possible inside ${place}. ${fix}`);
    }
  };
  for (const element of graph.elements.values()) {
    if (element.kind === 'node') {
      checkCall(graph, element, (problem) => draft.report(element.name, problem));
    } else {
      checkChildren(element, draft);
      if (element.transaction) refuse(obstaclesInTransaction(element), `the transaction ${show(element.name)}`);
    }
    for (const { executeOnRollback, path, key } of element.onException) {
      if (executeOnRollback && path) refuse(obstaclesIn(path), `the executeOnRollback path of ${show(key)}`);
    }
  }
}

function checkChildren(group: GroupElement, { report, declaredAt }: Draft): void {
  const { name, flow, needed, children } = group;
  if (flow === 'parallel' && needed !== Infinity && needed > children.length) {
    const problem = `Group ${show(name)} awaits ${needed} branches but has ${children.length}.`;
    report(declaredAt.get(group), `${problem} Lower \`parallel\`, or add branches.`);
  }
  for (const arm of flow === 'event' ? children : []) {
    if (opensWithWait(arm)) continue;
    const problem = `${show(arm.name)} is an arm of the event choice ${show(name)}, but does not open with a wait.`;
    report(declaredAt.get(arm), `${problem} Start it with a \`receive\` or \`delay\` node, in plain sequences only.`);
  }
}

function opensWithWait(element: Element | undefined): boolean {
  if (element?.kind !== 'group') return element?.receive !== undefined || element?.delay !== undefined;
  return element.flow === 'sequence' && !element.loop && !element.transaction && opensWithWait(element.children[0]);
}

function checkCall(caller: Graph, { call }: Element & { kind: 'node' }, complain: (problem: string) => void): void {
  if (!call) return;
  const { callee, style } = call;
  if (style === 'transacted') {
    if (callee.rate || callee.concurrency.length > 0) {
      complain(`Its callee ${show(callee.name)} may have to wait under its limits. Call it with style 'reply'.`);
    }
    for (const { what } of obstaclesIn(callee.root)) {
      const problem = `In its callee ${show(callee.name)}, ${what}, which is not possible in a 'transacted' call.`;
      complain(`${problem} Change the callee, or call it with style 'reply'.`);
    }
  } else if (!caller.inMemory && callee.inMemory && undoWithin([callee.root], true)) {
    const problem = `Its in-memory callee ${show(callee.name)} uses @Compensate, but is called again after a crash.`;
    complain(`${problem} Call it with style 'transacted', or make it durable.`);
  }
}

/** A node with an undo among these elements or in their transacted callees, and if asked their in-memory ones. */
function undoWithin(tops: readonly Element[], inMemoryToo = false): Element | undefined {
  const pending = new Set(tops);
  for (const top of pending) {
    for (const element of within(top)) {
      if (element.kind !== 'node') continue;
      const { undo, call } = element;
      if (undo !== undefined) return element;
      if (call && (call.style === 'transacted' || (inMemoryToo && call.callee.inMemory))) pending.add(call.callee.root);
    }
  }
  return undefined;
}

/** The exception handlers of the group itself lie outside it. */
function obstaclesInTransaction(group: GroupElement): Obstacle[] {
  return [...obstaclesOfFlow(group), ...obstaclesOfInterrupts(group), ...group.children.flatMap(obstaclesIn)];
}

function obstaclesIn(top: Element): Obstacle[] {
  return within(top).flatMap((element) => [
    ...obstaclesOfFlow(element),
    ...(element.kind === 'group' && element.transaction
      ? [{ at: element, what: `${show(element.name)} is a transaction`, fix: 'Remove its `transaction`.' }]
      : []),
    ...obstaclesOfInterrupts(element),
    ...element.onException.flatMap((handler) => obstaclesOfHandler(handler, element)),
  ]);
}

function obstaclesOfFlow(element: Element): Obstacle[] {
  const obstacle = (what: string, fix = 'Move it out.') => [
    { at: element, what: `${show(element.name)} ${what}`, fix },
  ];
  if (element.kind === 'group') {
    if (hasBranches(element)) return obstacle('has parallel branches', 'Run them one by one, or move it out.');
    return element.flow === 'event' ? obstacle('waits for an event') : [];
  }
  if (element.rate) return obstacle('waits for its turn under a rate');
  if (element.receive) return obstacle('waits for a message');
  if (element.delay !== undefined) return obstacle('waits for a time');
  return element.call?.style === 'reply'
    ? obstacle('waits for a reply', "Use style 'transacted', or move it out.")
    : [];
}

function obstaclesOfInterrupts(scope: Element): Obstacle[] {
  return handlersOn(scope)
    .filter(({ kind }) => kind !== 'exception')
    .map((at) => ({
      at,
      what: `${show(at.key)} waits for a ${at.kind} on ${show(scope.name)}`,
      fix: 'Put it on a scope further out.',
    }));
}

function obstaclesOfHandler(handler: ExceptionHandler, scope: Element): Obstacle[] {
  const { retry, compensate, afterExecute } = handler;
  const retries = retry !== undefined && retry.count > 0;
  const subject = `the handler on ${show(scope.name)}`;
  const found: Obstacle[] = [];
  if (retries && retry.delay !== 0) {
    found.push({ at: handler, what: `${subject} waits between retries`, fix: 'Remove `delay`, or retry further out.' });
  }
  // A node that threw has not finished, so its own handler does not undo it.
  const givenUp = scope.kind === 'node' ? pathsOf(scope) : [scope];
  const undone = compensate && (retries || afterExecute === 'skip') && undoWithin(givenUp);
  if (undone) {
    const fix = 'Set `compensate: false`, or handle it further out.';
    found.push({ at: handler, what: `${subject} would undo ${show(undone.name)}`, fix });
  }
  return found;
}
