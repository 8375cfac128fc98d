import { StoreUnavailableError, type Write, type WriteOutcome } from '@backstep/core';
import type { Dialect, Session, VirtualNow } from '../dialect.js';
import { codeOf, isBadData } from '../faults.js';
import { recipients, toBatch } from './batch.js';
import { load } from './load.js';
import { compareKeys } from './rows.js';

const LOCK_NOT_AVAILABLE = '55P03';

/**
 * Applies writes, as a rule in one statement. A `shared` batch is its own transaction, and does not wait long for a
 * row. A `contained` one is in a transaction that has to outlive a bad write.
 */
export async function commit(
  session: Session,
  dialect: Dialect,
  now: VirtualNow,
  writes: readonly Write[],
  mode?: 'shared' | 'contained',
): Promise<WriteOutcome[]> {
  const contained = mode === 'contained';
  const outcomes: WriteOutcome[] = writes.map(() => ({ kind: 'refused' }));

  async function apply(places: readonly number[]): Promise<void> {
    if (contained) await session.execute('SAVEPOINT backstep_write');
    try {
      const counts = await dialect.write(
        session,
        now,
        toBatch(places.map((place) => writes[place]!)),
        mode === 'shared',
      );
      counts.forEach((received, index) => {
        if (typeof received === 'number') outcomes[places[index]!] = { kind: 'written', received };
      });
      if (contained) await session.execute('RELEASE backstep_write');
    } catch (error) {
      const isLocked = mode === 'shared' && codeOf(error) === LOCK_NOT_AVAILABLE;
      if (!isLocked && !isBadData(error)) throw error;
      if (contained) await session.execute('ROLLBACK TO backstep_write; RELEASE backstep_write');
      if (places.length === 1) {
        outcomes[places[0]!] = { kind: 'rejected', error: isLocked ? new StoreUnavailableError(error) : error };
        return;
      }
      // Halving finds the bad or blocked write and lets its neighbours through.
      await apply(places.slice(0, places.length >> 1));
      await apply(places.slice(places.length >> 1));
    }
  }

  // Batches that lock their rows in one order cannot deadlock.
  await apply(writes.map((_, place) => place).sort((a, b) => compareKeys(writes[a]!.id, writes[b]!.id)));
  return writes.length > 1 ? recount(session, dialect, writes, outcomes) : outcomes;
}

/** A write's count was taken at its turn, and a later write of the batch may have sent it a message. */
async function recount(session: Session, dialect: Dialect, writes: readonly Write[], outcomes: WriteOutcome[]) {
  const targets = new Set(recipients(writes));
  const stale = targets.size > 0 ? writes.map(({ id }) => id).filter((id) => targets.has(id)) : [];
  if (stale.length === 0) return outcomes;
  const counts = new Map((await load(session, dialect.syntax, stale)).map(({ id, received }) => [id, received]));
  return outcomes.map((outcome, place): WriteOutcome => {
    const received = counts.get(writes[place]!.id);
    return outcome.kind === 'written' && received !== undefined ? { kind: 'written', received } : outcome;
  });
}

/** Whether a write that took effect may have left some instance due at `now`. */
export function makesDue(write: Write, outcome: WriteOutcome, now: number): boolean {
  if (outcome.kind !== 'written') return false;
  if (write.kind === 'create') return write.leaseMs === undefined && (write.dueAt ?? Infinity) <= now;
  const { release, send, spawn } = write;
  if (send?.length || spawn?.some(({ leaseMs }) => leaseMs === undefined)) return true;
  return (
    release !== undefined &&
    !release.keepLease &&
    (outcome.received > release.seen || (release.dueAt ?? Infinity) <= now)
  );
}
