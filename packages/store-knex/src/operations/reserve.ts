import type { RateRequest } from '@backstep/core';
import type { Session, Syntax, VirtualNow } from '../dialect.js';
import { compareKeys } from './rows.js';

/** A name's turns in one call lie at fixed distances from the first, so its row is written once. */
export async function reserve(session: Session, syntax: Syntax, now: VirtualNow, requests: readonly RateRequest[]) {
  const runs = new Map<string, [name: string, gapMs: number, spanMs: number]>();
  const offsets = requests.map(({ name, intervalMs }) => {
    const run = runs.get(name);
    if (run) return (run[2] += intervalMs);
    runs.set(name, [name, intervalMs, 0]);
    return 0;
  });
  const next = 'r.first_turn + r.span_ms + excluded.gap_ms';
  const sql = `INSERT INTO backstep_rates AS r (name, first_turn, gap_ms, span_ms)
    SELECT e.value ->> 0, ${syntax.now}, CAST(e.value ->> 1 AS double precision), CAST(e.value ->> 2 AS double precision)
    FROM ${syntax.elements('$2')} e WHERE true
    ON CONFLICT (name) DO UPDATE SET gap_ms = excluded.gap_ms, span_ms = excluded.span_ms,
      first_turn = CASE WHEN ${next} > excluded.first_turn THEN ${next} ELSE excluded.first_turn END
    RETURNING ${syntax.array}(name, CAST(first_turn AS bigint), first_turn - CAST(first_turn AS bigint))`;
  const inLockOrder = [...runs.values()].sort(([a], [b]) => compareKeys(a, b));
  // The time comes in two parts, since SQLite prints only 15 digits of a number.
  const rows = await session.query<[string, number, number]>(sql, [now, JSON.stringify(inLockOrder)]);
  const firstTurns = new Map(rows.map(([name, whole, fraction]) => [name, whole + fraction]));
  return requests.map(({ name }, place) => firstTurns.get(name)! + offsets[place]!);
}
