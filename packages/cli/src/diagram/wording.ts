import type { GroupOutline, HandlerOutline, NodeOutline } from '@backstep/core';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;
const CALLS = { reply: 'calls', transacted: 'transacted call to', oneWay: 'starts' };

/** What a node does besides running its method, a line each. */
export function nodeNotes({ conditional, receive, delay, call, timeoutMs, undo, irreversible }: NodeOutline): string[] {
  return present([
    conditional && 'only if its condition holds',
    receive && 'waits for a message',
    delay !== undefined && `waits ${time(delay)}`,
    call && `${CALLS[call.style]} ${call.process}`,
    timeoutMs !== undefined && `times out after ${time(timeoutMs)}`,
    undo !== undefined && `undo: ${undo}`,
    irreversible && 'irreversible',
  ]);
}

/** What sets a group apart from a plain sequence. */
export function groupNotes({
  transaction,
  conditional,
  flow,
  loop,
  concurrency,
  needed,
  final,
}: GroupOutline): string[] {
  const traits = present([
    transaction && 'transaction',
    conditional && 'conditional',
    loop === 'while' && 'loop, tested first',
    loop === 'until' && 'loop, tested last',
    loop === 'forEach' && 'for each item',
    concurrency !== undefined && concurrency !== 1 && `${concurrency === 'unlimited' ? 'all' : concurrency} at once`,
    loop === 'forEach' && needed !== undefined && `${needed} must finish`,
    flow === 'parallel' && 'parallel',
    (flow === 'condition' || flow === 'event') && 'choice',
    final && 'final',
  ]);
  return traits.length > 0 ? [traits.join(' · ')] : [];
}

/** What sets a handler off. */
export function trigger({ kind, after }: HandlerOutline): string {
  return after === undefined ? `on ${kind}` : `after ${time(after)}`;
}

/** What a handler does about it, a line each. */
export function policyNotes({ retry, executeOnRollback, compensate, afterExecute, path }: HandlerOutline): string[] {
  return present([
    executeOnRollback && 'runs before the rollback',
    retry && `retry ${retry.count === 'unlimited' ? 'without limit' : `${retry.count}×`}`,
    retry && retry.delay !== 0 && `pause ${time(retry.delay)}${retry.backoff > 1 ? `, growing ×${retry.backoff}` : ''}`,
    compensate === false && 'undoes nothing',
    !path && outcome(afterExecute),
  ]);
}

/** Where the process goes once a handler is through. */
export function outcome(afterExecute: HandlerOutline['afterExecute']): string {
  return `then ${afterExecute}`;
}

/** Spells out the characters that would steer a terminal, reorder text or break XML. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu,
    (character) => `\\u${character.codePointAt(0)!.toString(16).padStart(4, '0')}`,
  );
}

function time(ms: number | 'computed'): string {
  if (ms === 'computed') return 'a computed time';
  const [unit, size] = UNITS.find(([, length]) => ms >= length && ms % length === 0) ?? ['ms', 1];
  return `${ms / size}${unit}`;
}

function present(lines: readonly (string | false | undefined)[]): string[] {
  return lines.filter((line) => typeof line === 'string');
}
