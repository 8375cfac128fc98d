import type { InstanceRecord, KeyRange } from '@backstep/core';
import type { Session, Syntax } from '../dialect.js';
import { compareKeys } from './rows.js';

const IN_RANGE = 't.instance_id = $1 AND t.key >= e.value ->> 0 AND t.key < e.value ->> 1';

export async function read(session: Session, syntax: Syntax, id: string, ranges: readonly KeyRange[]) {
  const sql = `SELECT ${syntax.array}(t.key, t.value) FROM ${syntax.lookUp('$2', 'backstep_records', IN_RANGE)}`;
  const records = await session.query<InstanceRecord>(sql, [id, JSON.stringify(ranges)]);
  return records.sort(([a], [b]) => compareKeys(a, b));
}
