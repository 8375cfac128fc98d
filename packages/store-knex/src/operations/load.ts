import type { InstanceRow } from '@backstep/core';
import type { Session, Syntax } from '../dialect.js';
import { rowJson, toRow, type RowTuple } from './rows.js';

export async function load(session: Session, syntax: Syntax, ids: readonly string[]): Promise<InstanceRow[]> {
  const sql = `SELECT ${rowJson(syntax)} FROM ${syntax.lookUp('$1', 'backstep_instances', 't.id = e.value ->> 0')}`;
  const rows = await session.query<RowTuple>(sql, [JSON.stringify([...new Set(ids)].map((id) => [id]))]);
  return rows.map(toRow);
}
