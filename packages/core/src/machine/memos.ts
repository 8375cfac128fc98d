import type { Machine } from './machine.js';
import { canRetry, climb, placeOf } from './place.js';
import { keyPart, only, RecordKind, sortable } from './record-keys.js';
import type { Frame } from './state.js';
import type { Strand } from './strand.js';

/** The frame that memos last as long as. */
export interface Keeper {
  readonly frame: Frame;
  readonly strand: Strand;
  readonly depth: number;
}

/** Keeps the message or the reply that ended the strand's wait, if a group around it may be retried. */
export function remember(m: Machine, strand: Strand, source: string, value: string): void {
  const { keeper } = retryingGroup(m, strand);
  if (keeper !== undefined) m.keep(memoKey(m, strand, keeper), `${source}\t${value}`);
}

/** What ended this wait in an earlier attempt, if anything did. */
export function recall(m: Machine, strand: Strand): readonly [source: string, value: string] | 'unread' | undefined {
  const { keeper, isRetry } = retryingGroup(m, strand);
  if (!isRetry || keeper?.frame.memo === undefined) return undefined;
  const key = memoKey(m, strand, keeper);
  const records = m.fetch(key, [only(key)]);
  // A way back across this visit must not find the memo again.
  if (records?.[0] !== undefined) m.timeline?.created(key);
  return records === undefined ? 'unread' : (records[0]?.[1].split('\t') as [string, string] | undefined);
}

/** The outermost group, from a strand's top on, that can be retried, and whether any has been. A node's own frame needs no memo. */
export function retryingGroup(m: Machine, from: Strand): { keeper?: Keeper; isRetry: boolean } {
  const found: ReturnType<typeof retryingGroup> = { isRetry: false };
  climb(m, from, from.depth, (frame, strand, depth) => {
    if (!canRetry(m, frame) || m.element(frame.at).kind === 'node') return;
    found.keeper = { frame, strand, depth };
    found.isRetry ||= frame.retries !== undefined;
  });
  return found;
}

/** The key of the memo for a strand's top frame. */
export function memoKey(m: Machine, strand: Strand, keeper: Keeper): string {
  if (keeper.frame.memo === undefined) {
    keeper.frame.memo = RecordKind.memo + sortable(m.tick());
    m.touch(keeper.strand);
  }
  return keeper.frame.memo + keyPart(m.original(strand.top.at + placeOf(m, strand).rounds));
}
