import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease } from '@backstep/core';
import type { Session, Syntax, VirtualNow } from '../dialect.js';
import { load } from './load.js';

const HELD = `t.id = e.value ->> 0 AND t.epoch = CAST(e.value ->> 1 AS bigint) AND t.leased`;
/** A checkpoint holds its row for a moment, and an application's transaction for as long as it likes. */
const TRIES = 6;

/** A row that stays locked is passed over. No claim can take it meanwhile, and waiting would hold up all other leases. */
export async function renew(session: Session, syntax: Syntax, now: VirtualNow, leases: readonly Lease[], ms: number) {
  const locking = syntax.locking && `${syntax.locking} SKIP LOCKED`;
  const held = `SELECT t.id FROM ${syntax.lookUp('$2', 'backstep_instances', `${HELD} ${locking}`)}`;
  const sql = `UPDATE backstep_instances SET due_at = ${syntax.now} + $3 WHERE id ${syntax.among(held)}
    RETURNING ${syntax.array}(id, epoch, received)`;
  const counts = new Map<string, number>();
  let open = leases.map(({ id, epoch }) => [id, epoch] as const);
  for (let tries = 0; tries < TRIES && open.length > 0; tries++) {
    if (tries > 0) await sleep(tries);
    const rows = await session.query<[string, number, number]>(sql, [now, JSON.stringify(open), ms]);
    for (const [id, epoch, received] of rows) counts.set(`${epoch} ${id}`, received);
    const renewed = new Set(rows.map(([id]) => id));
    const missed = open.filter(([id]) => locking !== '' && !renewed.has(id)).map(([id]) => id);
    const stored = missed.length === 0 ? [] : await load(session, syntax, missed);
    const leased = new Map(stored.filter((row) => row.leased).map((row) => [`${row.epoch} ${row.id}`, row.received]));
    for (const [lease, received] of leased) counts.set(lease, received);
    open = open.filter(([id, epoch]) => leased.has(`${epoch} ${id}`));
  }
  return leases.map(({ id, epoch }) => counts.get(`${epoch} ${id}`));
}
