import { advance, attempt } from './advance.js';
import { isBusy, isInStep, isPaused } from './branches.js';
import { startCall, takeReplies } from './calls.js';
import { type Event, nextEvent } from './events.js';
import type { Machine } from './machine.js';
import type { Mail } from './mail.js';
import { actOn, pendingRequest } from './requests.js';
import { answerAll, frozenBy } from './standing.js';
import type { Todo } from './state.js';
import { Strand } from './strand.js';
import { Timeline } from './timeline.js';
import { transactionDepth } from './transactions.js';

/** What an instance can do now. */
export interface Turn {
  /** The strands whose next method may start, once the changes are durable if they are `urgent`. */
  readonly ready: Strand[];
  /** When its next timer falls due. */
  readonly dueAt: number | undefined;
}

/** Sets a new instance at its first node, or at those that its starter named. */
export function begin(m: Machine, keepSnapshots: number | undefined): void {
  const root = new Strand('', [{ at: '*', mark: 0 }], { kind: 'first' });
  m.hasMoved = true;
  m.add(root);
  m.agenda.push(root);
  advance(m);
  if (keepSnapshots === undefined) return;
  m.capture();
  m.header.snapshots = { keep: keepSnapshots, step: 0, oldest: 1 };
  m.timeline = new Timeline(m.header.snapshots, '', m.env.fields, m.header.revision);
}

/** States in which a strand needs nothing but its own method, message or timer. */
const SELF_CONTAINED = new Set<Todo['kind']>([
  'run',
  'call',
  'wait',
  'backoff',
  'queue',
  'throttle',
  'reply',
  'escaped',
  'frozen',
  'halted',
  'end',
]);

/** Acts on the inbox and the time, as far as that goes without running a method. */
export function turn(m: Machine): Turn {
  for (;;) {
    while (m.inbox.nudges.length > 0) {
      m.consume(m.inbox.nudges.pop() as Mail);
      m.hasQueued = false;
    }
    if (m.inbox.replies.length > 0) takeReplies(m);
    if (m.header.frozen === undefined) {
      for (const strand of m.strands.values()) {
        if (strand.tx === undefined && !SELF_CONTAINED.has(strand.todo.kind)) m.agenda.push(strand);
      }
    }
    // What one branch has finished may be what another strand was waiting for.
    if (m.agenda.length > 0 && advance(m) && m.strands.size > 1) continue;
    if (frozenBy(m) !== undefined) answerAll(m);

    const request = pendingRequest(m);
    if (request !== undefined && !someStrand(m, isInStep) && actOn(m, request)) {
      advance(m);
      continue;
    }
    const held = isHeld(m);
    const dueAt = held ? undefined : deliver(m);
    if (dueAt === 'moved' || (!held && startCalls(m))) continue;
    const ready: Strand[] = [];
    for (const strand of m.strands.values()) if (mayRun(m, strand, held)) ready.push(strand);
    return { ready, dueAt };
  }
}

/** If a new instance only waits, when its first timer falls due. */
export function restOf(m: Machine): { readonly dueAt: number | undefined } | undefined {
  if (someStrand(m, ({ todo }) => todo.kind !== 'wait' && todo.kind !== 'join' && todo.kind !== 'backoff'))
    return undefined;
  const times = [...m.strands.values()].flatMap((strand) => nextEvent(m, strand)?.time ?? []);
  return { dueAt: times.length === 0 ? undefined : times.reduce((a, b) => Math.min(a, b)) };
}

/** Whether the instance as a whole starts nothing new. */
export function isHeld(m: Machine): boolean {
  return m.header.suspended !== undefined || pendingRequest(m) !== undefined || frozenBy(m) !== undefined;
}

export function mayRun(m: Machine, strand: Strand, held: boolean): boolean {
  const { todo } = strand;
  const hasTask = todo.kind === 'run' || (todo.kind === 'undo' && todo.dueAt === undefined && !!strand.undos?.length);
  if (!hasTask || strand.tx !== undefined || m.strands.get(strand.id) !== strand) return false;
  return strand.recovered || (!held && (isBusy(strand) || !isPaused(m, strand)));
}

/** Notes which methods are about to begin. Where an undo could be missed, that must be durable first. */
export function markBegun(m: Machine, ready: readonly Strand[]): void {
  const begun = ready.map(({ id }) => id);
  if (m.strands.size > ready.length)
    for (const strand of m.strands.values()) if (isInStep(strand)) begun.push(strand.id);
  if (!m.changes.urgent) {
    const known = new Set(m.header.begun);
    m.changes.urgent = ready.some((strand) => !known.has(strand.id) && leavesTraces(m, strand));
  }
  m.header.begun = begun.length === 0 ? undefined : begun;
}

function leavesTraces(m: Machine, strand: Strand): boolean {
  if (strand.todo.kind === 'undo' || m.graph.commit === 'wait' || transactionDepth(m, strand) !== undefined)
    return true;
  if (strand.top.handling !== undefined) return false;
  const { hasUndo, irreversible } = m.node(strand.top);
  return hasUndo || irreversible;
}

function someStrand(m: Machine, test: (strand: Strand) => boolean): boolean {
  for (const strand of m.strands.values()) if (test(strand)) return true;
  return false;
}

function startCalls(m: Machine): boolean {
  let started = false;
  for (const strand of m.strands.values()) {
    if (strand.todo.kind !== 'call' || isPaused(m, strand)) continue;
    attempt(m, strand, startCall);
    if (strand.todo.kind === 'call') continue;
    m.agenda.push(strand);
    started = true;
  }
  return started;
}

/** Applies the events whose time has come, earliest first. If there is none, tells when the next timer falls due. */
function deliver(m: Machine): 'moved' | number | undefined {
  let events: Event[] | undefined;
  for (const strand of m.strands.values()) {
    const event = attempt(m, strand, nextEvent);
    if (event !== undefined) (events ??= []).push(event);
  }
  if (m.agenda.length > 0) return 'moved';
  if (events === undefined) return undefined;
  events.sort((a, b) => a.time - b.time);
  const now = m.env.now();
  const horizon = events.find(({ interrupts }) => interrupts)?.time ?? Infinity;
  let dueAt: number | undefined;
  let moved = false;
  for (const first of events) {
    const { strand } = first;
    if (first.mail === undefined && first.time > now) {
      dueAt ??= first.time;
      continue;
    }
    // An earlier event may have taken its message, or paused its strand.
    const event: Event | undefined = moved ? m.strands.get(strand.id) && attempt(m, strand, nextEvent) : first;
    if (event === undefined || event.time > horizon || (event.mail === undefined && event.time > now)) continue;
    const { todo } = strand;
    if (event.mail === undefined && event.interrupts && event.time > now - m.lagMs && isWorking(m, strand)) continue;
    if (todo.kind === 'wait') m.lagMs = Math.max(0, now - Math.max(event.time, todo.since));
    if (event.mail === undefined) m.env.late(now - event.time);
    event.apply();
    m.hasMoved = true;
    m.agenda.push(strand);
    advance(m);
    moved = true;
  }
  return moved ? 'moved' : dueAt;
}

/** Whether the strand, or a branch of it, has a method to run. */
function isWorking(m: Machine, strand: Strand): boolean {
  return someStrand(m, ({ id, todo }) => todo.kind === 'run' && id.startsWith(strand.id));
}
