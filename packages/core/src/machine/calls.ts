import type { Call } from '../definition/graph.js';
import { BackstepError, CancelledError, NodeTimeoutError, ProcessCallError } from '../errors.js';
import { ConditionFailure } from './environment.js';
import { newFault, raiseAtTop } from './faults.js';
import type { Machine } from './machine.js';
import type { Reply, Request, Taken } from './mail.js';
import { recall, remember } from './memos.js';
import { runNode } from './permits.js';
import { ask, keyOf, placeOf } from './place.js';
import { type Frame, RUN, START } from './state.js';
import type { Strand } from './strand.js';
import { passPointOfNoReturn } from './undo-records.js';

/** Whom the strand's top node calls, and with what. */
export function describeCall(m: Machine, strand: Strand, call: Call): { id: string; input: string } {
  const { maxCallDepth } = m.env.policy;
  if ((m.header.callDepth ?? 0) >= maxCallDepth) {
    const message = `Calls are nested more than ${maxCallDepth} deep. End the recursion, or raise limits.callDepth.`;
    throw new ConditionFailure(message, { cause: new BackstepError('LIMIT_EXCEEDED', message) });
  }
  const slot = slotOf(m, strand, strand.depth);
  const input = ask(m, strand, call.input ?? (() => undefined), (value) => m.env.encode(value, 'input'));
  const generation = Math.max(m.generation(slot), m.generation(afresh(slot)));
  const suffix = generation === 0 ? '' : `-${generation}`;
  if (call.id === undefined) return { id: m.env.idFrom(`${m.env.instanceId}:${m.original(slot)}${suffix}`), input };
  return { id: m.env.idFrom(ask(m, strand, call.id, (id) => m.env.checkId(id)) + suffix), input };
}

export function startCall(m: Machine, strand: Strand): void {
  const frame = strand.top;
  const { call, timeoutMs } = m.node(frame);
  if (call === undefined) {
    strand.todo = START;
    return;
  }
  const { id, input } = describeCall(m, strand, call);
  const earlier = recall(m, strand);
  if (earlier === 'unread') return;
  m.timeline?.visited([[frame.at, placeOf(m, strand).rounds, frame.mark]]);
  strand.todo = { kind: 'reply' };
  if (earlier?.[0] === id) {
    frame.callee = { id, tick: m.tick() };
    frame.held = earlier[1];
    return;
  }
  const dueAt = timeoutMs === undefined ? undefined : m.env.now() + timeoutMs;
  const isDirect = m.graph.inMemory || call.callee.inMemory;
  frame.callee = { id, tick: m.tick(), dueAt, input: isDirect ? input : undefined };
  if (!isDirect) m.changes.start({ id, graph: call.callee, input, awaited: true });
}

/** Whether a frame's callee has yet to end. */
export function isAwaited({ callee, held }: Frame): boolean {
  return callee !== undefined && held === undefined && callee.failure === undefined;
}

/** Asks a running callee to end, once. Returns whether it must still be awaited. */
export function cancelCallee(m: Machine, strand: Strand, frame: Frame, why: 'timeout' | 'stop'): boolean {
  const { callee } = frame;
  if (callee === undefined || !isAwaited(frame)) return false;
  if (callee.cancelled !== undefined) return true;
  callee.cancelled = why;
  m.touch(strand);
  // An instance that others started is theirs, and is only left.
  if (callee.found) giveUp(m, strand, frame, m.env.encodeThrown(new CancelledError(callee.id)));
  else if (callee.input === undefined) {
    m.changes.post({ to: callee.id, letter: cancelOf(why), inMemory: false });
  }
  return isAwaited(frame);
}

export function cancelOf(why: 'timeout' | 'stop'): Request {
  return {
    kind: 'cancel',
    reason: why === 'timeout' ? 'its caller timed out' : 'its caller no longer awaits it',
    silent: true,
  };
}

/** Hands each reply in the inbox to the node that awaits it. Any other is from an abandoned line, and is dropped. */
export function takeReplies(m: Machine): void {
  m.hasMoved = true;
  const awaiting = new Map<string, [Strand, Frame][]>();
  for (const strand of m.strands.values()) {
    for (const frame of strand.stack) {
      if (frame.callee === undefined) continue;
      awaiting.set(frame.callee.id, [...(awaiting.get(frame.callee.id) ?? []), [strand, frame]]);
    }
  }
  for (const mail of m.inbox.replies.splice(0)) {
    m.consume(mail);
    for (const [strand, frame] of awaiting.get(mail.callee) ?? []) {
      if (isAwaited(frame)) takeReply(m, strand, frame, mail);
    }
  }
}

function takeReply(m: Machine, strand: Strand, frame: Frame, mail: Reply | Taken): void {
  const callee = frame.callee as NonNullable<Frame['callee']>;
  m.agenda.push(strand);
  if (mail.kind === 'taken') callee.found = true;
  else if (mail.ending.status === 'completed') {
    frame.held = mail.output ?? m.env.encode(undefined, 'output');
    // The callee has had its effects, whether or not the node's method gets to run.
    if (m.node(frame).irreversible) passPointOfNoReturn(m, strand, { node: frame.at, tick: m.tick() });
  } else
    giveUp(
      m,
      strand,
      frame,
      mail.ending.error ?? m.env.encodeThrown(new CancelledError(callee.id, mail.ending.reason)),
    );
}

function giveUp(m: Machine, strand: Strand, frame: Frame, failure: string): void {
  if (frame.callee !== undefined) frame.callee.failure = failure;
  m.setGeneration(afresh(slotOf(m, strand, strand.stack.indexOf(frame))), m.tick());
}

/** Goes on from a call whose callee has ended. */
export function awaitReply(m: Machine, strand: Strand): void {
  const frame = strand.top;
  const { callee } = frame;
  if (typeof frame.held === 'string' && callee !== undefined) {
    remember(m, strand, callee.id, frame.held);
    runNode(m, strand, RUN);
  } else if (callee?.failure !== undefined) {
    const { name, call, timeoutMs = 0 } = m.node(frame);
    const cause =
      callee.cancelled === 'timeout'
        ? new NodeTimeoutError(name, timeoutMs, keyOf(m, slotOf(m, strand, strand.depth)))
        : m.env.decode(callee.failure);
    delete frame.callee;
    raiseAtTop(strand, newFault(m, strand, new ProcessCallError(call?.callee.name ?? '', callee.id, cause), START));
  }
}

function slotOf(m: Machine, strand: Strand, depth: number): string {
  return strand.frame(depth).at + placeOf(m, strand, depth).rounds;
}

/** The slot whose generation changes when a callee fails, which leaves the calling node's own key as it is. */
function afresh(slot: string): string {
  return `${slot}/callee`;
}
