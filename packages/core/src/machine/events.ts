import type { MessageHandler, TimeoutHandler } from '../definition/graph.js';
import { isBusy, isPaused } from './branches.js';
import { cancelCallee } from './calls.js';
import type { Machine } from './machine.js';
import type { Mail, UserMessage } from './mail.js';
import type { Todo } from './state.js';
import type { Strand } from './strand.js';
import { firstMessage, firstOrDrop, receive } from './waits.js';

/** A message or a timer that can move a strand. */
export interface Event {
  readonly strand: Strand;
  /** When the message was sent, or the timer falls due. */
  readonly time: number;
  readonly mail?: Mail<UserMessage> | undefined;
  /** It belongs to an `@OnTimeout` or an `@OnMessage`. */
  readonly interrupts?: true;
  apply(): void;
}

/** The earliest event that the strand is open to, whether or not its time has come. */
export function nextEvent(m: Machine, strand: Strand): Event | undefined {
  const own = strand.todo.kind === 'run' ? undefined : ownEvent(m, strand);
  const interrupt = nextInterrupt(m, strand);
  return earlier(own, interrupt);
}

/** A message wins a tie, as in virtual time one is often sent at the very moment that a wait opens. */
function earlier(a: Event | undefined, b: Event | undefined): Event | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return b.time < a.time || (b.time === a.time && (b.mail?.seq ?? Infinity) < (a.mail?.seq ?? Infinity)) ? b : a;
}

function ownEvent(m: Machine, strand: Strand): Event | undefined {
  const { todo } = strand;
  if (todo.kind === 'undo') {
    const { dueAt, ...ready } = todo;
    return dueAt === undefined ? undefined : timer(strand, dueAt, ready);
  }
  if (todo.kind === 'backoff') return isPaused(m, strand) ? undefined : timer(strand, todo.dueAt, todo.next);
  if (todo.kind === 'reply') {
    const { top } = strand;
    if (top.callee?.dueAt === undefined || top.callee.cancelled !== undefined) return undefined;
    return { strand, time: top.callee.dueAt, apply: () => void cancelCallee(m, strand, top, 'timeout') };
  }
  if (todo.kind !== 'wait' || isPaused(m, strand)) return undefined;
  let first: Event | undefined;
  for (const [to, time] of todo.timers)
    first = earlier(first, timer(strand, time, { kind: 'descend', to, held: null }));
  for (const name of todo.messages) {
    const mail = firstMessage(m, strand, strand.depth, name);
    first = earlier(first, mail && { strand, time: mail.sentAt, mail, apply: () => receive(m, strand, mail) });
  }
  return first;
}

function timer(strand: Strand, time: number, next: Todo): Event {
  return { strand, time, apply: () => void (strand.todo = next) };
}

const INTERRUPTIBLE = new Set<Todo['kind']>(['run', 'call', 'reply', 'join', 'wait', 'backoff']);

function nextInterrupt(m: Machine, strand: Strand): Event | undefined {
  if (m.graph.handlers.size === 0 || !INTERRUPTIBLE.has(strand.todo.kind) || isBusy(strand)) return undefined;
  const { todo } = strand;
  // A message that came in time must not lose to a timeout while its node waits for a turn under a rate.
  if (todo.kind === 'backoff' && todo.next.kind === 'turn' && typeof strand.top.held === 'string') return undefined;
  if (strand.top.handling !== undefined || strand.top.join?.failed || isPaused(m, strand)) return undefined;
  let first: Event | undefined;
  const running: string[] = [];
  for (let depth = strand.depth; depth >= 0; depth--) {
    const frame = strand.frame(depth);
    if (frame.handling !== undefined) {
      // While a handler runs, its scope stays open to others only if it is going to return there.
      running.push(frame.at);
      depth = frame.handling.scope + (frame.handling.interrupted === undefined ? 0 : 1);
      continue;
    }
    const scope = m.scope(frame);
    for (const handler of scope?.onTimeout ?? []) {
      const time = frame.timers?.[handler.key];
      if (time !== undefined) first = earlier(first, interruption(m, strand, depth, handler, time));
    }
    for (const handler of scope?.onMessage ?? []) {
      const mail = running.includes(handler.key) ? undefined : firstOrDrop(m, strand, depth, handler.method);
      first = earlier(first, mail && interruption(m, strand, depth, handler, mail.sentAt, mail));
    }
  }
  return first;
}

function interruption(
  m: Machine,
  strand: Strand,
  scope: number,
  handler: TimeoutHandler | MessageHandler,
  time: number,
  mail?: Mail<UserMessage>,
): Event {
  const apply = (): void => {
    delete strand.frame(scope).timers?.[handler.key];
    if (mail !== undefined) {
      m.consume(mail);
      m.timeline?.received(mail.name);
    }
    const handling = mail === undefined ? { scope, label: time } : { scope, label: mail.seq, payload: mail.payload };
    strand.todo =
      handler.afterExecute === 'skip'
        ? { kind: 'stop', depth: scope, next: { kind: 'interrupt', handler: handler.key, handling } }
        : { kind: 'interrupt', handler: handler.key, handling: { ...handling, interrupted: strand.todo } };
  };
  return { strand, time, mail, interrupts: true, apply };
}
