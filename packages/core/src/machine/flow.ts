import type { Element } from '../definition/graph.js';
import { endBranch, fork } from './branches.js';
import { endsAtOpening, headingFor } from './heading.js';
import { startLoop } from './loops.js';
import type { Machine } from './machine.js';
import { runNode } from './permits.js';
import { dueTime, holds, placeOf } from './place.js';
import { ADMIT, BODY, CALL, END, FINISH, HANDLED, LEAVE, OPEN, PASS, ROUND, RUN, START } from './state.js';
import type { Strand } from './strand.js';
import { commitFirst, endsImplicit } from './transactions.js';
import { settleUndos } from './undo-records.js';
import { openWait } from './waits.js';

export function enter(m: Machine, strand: Strand, element: Element, todo = ADMIT): void {
  strand.stack.push({ at: element.key, mark: m.header.tick });
  strand.todo = todo;
}

export function admit(m: Machine, strand: Strand): void {
  const element = m.element(strand.top.at);
  if (m.header.skipping !== undefined && isSkipped(m, strand)) strand.todo = LEAVE;
  else strand.todo = m.heading?.delete(element) || holds(m, strand, element.when) ? OPEN : PASS;
}

function isSkipped(m: Machine, strand: Strand): boolean {
  const { header } = m;
  const slot = strand.top.at + placeOf(m, strand).rounds;
  if (!header.skipping?.includes(slot)) return false;
  m.atCommit(strand, () => {
    const others = header.skipping?.filter((other) => other !== slot);
    header.skipping = others?.length ? others : undefined;
  });
  return true;
}

/** Starts a scope's timeouts, or one of them, from now. */
export function armTimeouts(m: Machine, strand: Strand, depth: number, onlyKey?: string): void {
  const frame = strand.frame(depth);
  for (const { key, after } of m.element(frame.at).onTimeout) {
    if (onlyKey !== undefined && key !== onlyKey) continue;
    (frame.timers ??= {})[key] = dueTime(m, strand, after, placeOf(m, strand, depth));
  }
}

export function open(m: Machine, strand: Strand): void {
  const { top } = strand;
  armTimeouts(m, strand, strand.depth);
  const former = m.formerFrames?.get(top.at);
  if (former !== undefined) top.mark = former.mark;
  if (former?.timers !== undefined) Object.assign(top.timers ?? {}, former.timers);
  if (former?.retries !== undefined) top.retries = former.retries;
  if (former?.memo !== undefined) top.memo = former.memo;
  if (former?.held !== undefined) top.held = former.held;
  if (former?.sealed) top.sealed = true;
  if (m.header.startAt !== undefined) {
    m.heading = headingFor(m.graph, m.header.startAt);
    m.header.startAt = undefined;
  }
  strand.todo = START;
}

/** Begins an attempt of the top scope. */
export function start(m: Machine, strand: Strand): void {
  const frame = strand.top;
  const element = m.element(frame.at);
  if (element.kind === 'group') {
    if (element.transaction && endsImplicit(strand)) return;
    if (element.loop === undefined) strand.todo = BODY;
    else startLoop(m, strand, element.loop);
  } else if (frame.held !== undefined) runNode(m, strand, RUN);
  else if (element.receive !== undefined || element.delay !== undefined) {
    if (!endsImplicit(strand)) openWait(m, strand, () => [element]);
  } else if (element.call?.style === 'reply') {
    if (!endsImplicit(strand)) strand.todo = CALL;
  } else runNode(m, strand, RUN);
}

/** Begins the children of a group, or of one round of it. */
export function body(m: Machine, strand: Strand): void {
  const { flow, children } = m.group(strand.top);
  if (m.heading !== undefined && follow(m, strand, m.heading)) return;
  if (flow === 'sequence') {
    if (children[0] === undefined) strand.todo = FINISH;
    else enter(m, strand, children[0]);
  } else if (flow === 'condition') {
    const chosen = children.find(({ when }) => holds(m, strand, when));
    if (chosen === undefined) strand.todo = FINISH;
    else enter(m, strand, chosen, m.header.skipping === undefined ? OPEN : ADMIT);
  } else if (endsImplicit(strand)) return;
  else if (flow === 'parallel') fork(m, strand, children);
  else {
    openWait(m, strand, () =>
      children.flatMap(function opening(arm: Element): Element[] {
        if (!holds(m, strand, arm.when)) return [];
        return arm.kind === 'node' ? [arm] : arm.children.slice(0, 1).flatMap(opening);
      }),
    );
  }
}

/** Enters the children that lie on the way to the nodes that the instance is sent to. False if the group decides as usual. */
function follow(m: Machine, strand: Strand, heading: Set<Element>): boolean {
  const { flow, children, needed } = m.group(strand.top);
  const headed = children.filter((child) => heading.has(child));
  const [first] = headed;
  if (first === undefined || (flow === 'event' && endsAtOpening(first, heading))) return false;
  // The other branches count as finished.
  if (flow === 'parallel') fork(m, strand, headed, Math.min(children.length - headed.length, needed - 1));
  else enter(m, strand, first);
  return true;
}

/** Goes from a wait that has ended down to the node that it belongs to. */
export function descend(m: Machine, strand: Strand, to: string, held: string | null): void {
  const { todo } = strand;
  let next = m.element(to);
  if (strand.top.at === to) {
    strand.top.held = held;
    return runNode(m, strand, { kind: 'run', woken: true });
  }
  while (next.parent !== undefined && next.parent.key !== strand.top.at) next = next.parent;
  enter(m, strand, next, todo);
  armTimeouts(m, strand, strand.depth);
}

/** The children of a group or a round have run to their end. */
export function finish(m: Machine, strand: Strand): void {
  const group = m.group(strand.top);
  if (group.final && group.hasUndo) settleUndos(m, strand, strand.top.mark);
  strand.todo = LEAVE;
}

/** Goes on after the top frame. */
export function leave(m: Machine, strand: Strand): void {
  const { depth, top: frame, tx } = strand;
  if (tx?.kind === 'explicit' && tx.depth === depth) return commitFirst(strand);
  if (depth === 0) {
    if (endsImplicit(strand)) return;
    if (strand.parent !== undefined) return endBranch(m, strand);
    frame.ending = { status: 'completed' };
    strand.todo = END;
    return;
  }
  m.cut(strand, depth - 1);
  const outer = strand.top;
  if (frame.round !== undefined && outer.loop !== undefined) {
    const isIdle = frame.round.runs === m.header.runs;
    outer.loop.index = frame.round.index + 1;
    strand.todo = isIdle ? { kind: 'idleRound' } : ROUND;
  } else if (outer.handling !== undefined) strand.todo = HANDLED;
  else {
    const { next, parent } = m.element(frame.at);
    if (next !== undefined && parent?.flow === 'sequence') enter(m, strand, next);
    else strand.todo = FINISH;
  }
}
