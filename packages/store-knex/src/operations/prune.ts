import type { GateRequest, PruneQuery } from '@backstep/core';
import type { Dialect, Session, Syntax, VirtualNow } from '../dialect.js';
import { byIndex } from './list.js';
import { compareKeys } from './rows.js';
import { ended } from './rules.js';
import { ENDED_STATUSES, SearchSql } from './search.js';

export async function prune(session: Session, dialect: Dialect, now: VirtualNow, query: PruneQuery): Promise<number> {
  const { syntax } = dialect;
  const ids = await find(session, syntax, query);
  if (ids.length === 0) return 0;
  const inLockOrder = JSON.stringify(ids.sort(compareKeys).map((id) => [id]));
  await leaveGates(session, dialect, now, inLockOrder);
  // An id may have been pruned and used again since it was found.
  const condition = `t.id = e.value ->> 0 AND ${ended('t.status')} ${syntax.locking}`;
  const doomed = `SELECT t.id FROM ${syntax.lookUp('$1', 'backstep_instances', condition)}`;
  const sql = `DELETE FROM backstep_instances WHERE id ${syntax.among(doomed)} RETURNING '1'`;
  return (await session.query(sql, [inLockOrder])).length;
}

async function find(session: Session, syntax: Syntax, { id, process, endedBefore, limit }: PruneQuery) {
  const column = `${syntax.array}(t.id)`;
  if (id !== undefined) {
    const sql = `SELECT ${column} FROM backstep_instances t WHERE t.id = $1 AND ${ended('t.status')}
      AND t.process = coalesce($2, t.process) AND t.updated_at < coalesce($3, t.updated_at + 1) LIMIT $4`;
    return (await session.query<[string]>(sql, [id, process ?? null, endedBefore ?? null, limit])).flat();
  }
  // What ended before a time was also created before it, and that is what the index knows.
  const search = { process, statuses: ENDED_STATUSES, createdBefore: endedBefore, updatedBefore: endedBefore };
  const sql = new SearchSql(syntax, search, 'status', 0);
  const text = `${sql.lanes} ${syntax.allLanes(column, sql.rows)} LIMIT ${sql.bind(limit)}`;
  return (await byIndex(session, syntax, () => session.query<[string]>(text, sql.parameters))).flat();
}

/** An instance leaves its gates before it ends, so as a rule there is nothing to do. */
async function leaveGates(session: Session, dialect: Dialect, now: VirtualNow, ids: string): Promise<void> {
  const { syntax } = dialect;
  const ofGate = (column: string) => `(SELECT g.${column} FROM backstep_gates g WHERE g.name = t.gate)`;
  const sql = `SELECT ${syntax.array}(t.instance_id, t.gate, ${ofGate('capacity')}, ${ofGate('wake')})
    FROM ${syntax.lookUp('$1', 'backstep_places', 't.instance_id = e.value ->> 0')}`;
  const places = await session.query<[id: string, name: string, limit: number, wake: string]>(sql, [ids]);
  for (const [id, name, limit, wake] of places) {
    const request: GateRequest = { name, limit, id, action: 'leave', priority: 0 };
    await dialect.gate(session, now, [request], wake);
  }
}
