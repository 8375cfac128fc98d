import type { Element, Reception } from '../definition/graph.js';
import { ConditionFailure } from './environment.js';
import type { Machine } from './machine.js';
import type { Mail, UserMessage } from './mail.js';
import { recall, remember } from './memos.js';
import { ask, dueTime, placeOf } from './place.js';
import { FINISH } from './state.js';
import type { Strand } from './strand.js';

type Message = Mail<UserMessage>;

/** Opens the waits of a node, or of the arms of a choice. On a retry, a message that was received comes again. */
export function openWait(m: Machine, strand: Strand, openingNodes: () => readonly Element[]): void {
  const earlier = recall(m, strand);
  if (earlier === 'unread') return;
  if (earlier !== undefined) {
    strand.todo = { kind: 'descend', to: m.current(earlier[0]), held: earlier[1] };
    return;
  }
  const messages: string[] = [];
  const timers: [string, number][] = [];
  for (const node of openingNodes()) {
    if (node.kind === 'node' && node.delay !== undefined)
      timers.push([node.key, m.formerTimers?.get(node.key) ?? dueTime(m, strand, node.delay)]);
    else messages.push(node.key);
  }
  const since = m.env.now() - m.lagMs;
  strand.todo = messages.length + timers.length === 0 ? FINISH : { kind: 'wait', since, messages, timers };
}

/** Ends a wait with a message. */
export function receive(m: Machine, strand: Strand, mail: Message): void {
  m.consume(mail);
  m.timeline?.received(mail.name);
  remember(m, strand, mail.name, mail.payload);
  strand.todo = { kind: 'descend', to: mail.name, held: mail.payload };
}

/** The oldest stored message that a node or a handler takes. */
export function firstMessage(
  m: Machine,
  strand: Strand,
  depth: number,
  name: string,
  onTry?: (mail: Message) => void,
): Message | undefined {
  const stored = m.inbox.messages.get(name);
  if (!stored?.size) return undefined;
  const { match } = m.graph.messages.get(name) as Reception;
  if (match === undefined) return stored.values().next().value;
  return ask(
    m,
    strand,
    (process, context) => {
      for (const mail of stored) {
        onTry?.(mail);
        if (match(m.env.decode(mail.payload), process, context)) return mail;
      }
      return undefined;
    },
    (found) => found as Message | undefined,
    placeOf(m, strand, depth),
  );
}

/** As `firstMessage`, for an `@OnMessage`. A message that its `match` throws on is no fault of the node at hand. */
export function firstOrDrop(m: Machine, strand: Strand, depth: number, name: string): Message | undefined {
  for (;;) {
    let tried: Message | undefined;
    try {
      return firstMessage(m, strand, depth, name, (mail) => (tried = mail));
    } catch (error) {
      if (!(error instanceof ConditionFailure) || tried === undefined) throw error;
      dropMessage(m, tried, error.cause);
    }
  }
}

/** Records why a message cannot be used, and deletes it. */
export function dropMessage(m: Machine, mail: Message, reason: unknown): void {
  m.consume(mail);
  m.record(['dropped', mail.name, m.env.now(), { error: m.env.encodeThrown(reason) }]);
}
