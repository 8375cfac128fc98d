import type { Lease } from '@backstep/core';
import type { Session, Syntax, VirtualNow } from '../dialect.js';
import { compareKeys } from './rows.js';

const HELD = `t.id = e.value ->> 0 AND t.epoch = CAST(e.value ->> 1 AS bigint) AND t.leased`;

export async function renew(session: Session, syntax: Syntax, now: VirtualNow, leases: readonly Lease[], ms: number) {
  const held = `SELECT t.id FROM ${syntax.lookUp('$2', 'backstep_instances', `${HELD} ${syntax.locking}`)}`;
  const sql = `UPDATE backstep_instances SET due_at = ${syntax.now} + $3 WHERE id ${syntax.among(held)}
    RETURNING ${syntax.array}(id, epoch, received)`;
  const inLockOrder = leases.toSorted((a, b) => compareKeys(a.id, b.id)).map(({ id, epoch }) => [id, epoch]);
  const rows = await session.query<[string, number, number]>(sql, [now, JSON.stringify(inLockOrder), ms]);
  const counts = new Map(rows.map(([id, epoch, received]) => [`${epoch} ${id}`, received]));
  return leases.map(({ id, epoch }) => counts.get(`${epoch} ${id}`));
}
