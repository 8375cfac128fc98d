import type { Status } from '../store/records.js';
import type { Machine } from './machine.js';
import { answerKey } from './record-keys.js';
import type { Header } from './state.js';
import type { Strand } from './strand.js';

/** What can be told of an instance without its graph. */
interface Position {
  readonly header: Header;
  readonly strands: ReadonlyMap<string, Strand>;
}

/** The methods that an instance is running, waiting for or frozen at, each once. */
export function nodesAt({ strands }: Position): string[] {
  const names = new Set<string>();
  for (const { todo, top } of strands.values()) {
    if (todo.kind === 'wait') {
      for (const name of todo.messages) names.add(name);
      for (const [name] of todo.timers) names.add(name);
    } else if (todo.kind === 'frozen') names.add(todo.fault.node);
    else if (
      todo.kind === 'run' ||
      todo.kind === 'call' ||
      todo.kind === 'reply' ||
      todo.kind === 'throttle' ||
      (todo.kind === 'backoff' && top.at !== '*')
    ) {
      names.add(top.at.replace(/\/$|#\d+$/, ''));
    }
  }
  return [...names];
}

/** The encoded error that an instance is frozen by. */
export function frozenBy({ header, strands }: Position): string | undefined {
  if (header.frozen !== undefined) return header.frozen;
  for (const { todo } of strands.values()) if (todo.kind === 'frozen') return todo.fault.error;
  return undefined;
}

/** The status of an instance that has nothing to run. */
export function restingStatus(m: Machine): Status {
  const { root } = m;
  if (frozenBy(m) !== undefined) return 'frozen';
  if (m.header.suspended !== undefined) return 'suspended';
  return (root.todo.kind === 'end' && root.frame(0).ending?.status) || 'waiting';
}

/** Answers the requests that were waiting for a cancel or a way back to be carried out. */
export function answerAll(m: Machine): void {
  for (const [seq, answer] of m.header.answering ?? []) m.changes.putRecord(answerKey(seq), answer);
  m.header.answering = undefined;
}
