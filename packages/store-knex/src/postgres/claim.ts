import type { Dialect } from '../dialect.js';
import { FAIR_ORDER, IN_QUEUE, queuesJson } from '../operations/claim.js';
import { loadedJson, toLoaded, type LoadedTuple } from '../operations/rows.js';
import { takeLease } from '../operations/rules.js';
import { ENTRY_POINT, syntax } from './syntax.js';

/** Walks the index of each process by itself, so that other processes' instances cost nothing. */
const earliest = (condition: string, ending: string) => `json_array_elements(_queues) e, LATERAL (
  SELECT d.id, d.priority, d.due_at FROM backstep_instances d WHERE ${IN_QUEUE} AND ${condition}
  ORDER BY d.due_at ${ending}) t`;

/** Messages are read by a later statement than the one that locks, whose snapshot could be older than a row. */
export const CLAIM_ROUTINE = `
  CREATE FUNCTION backstep_claim(_now float8, _queues json, _limit bigint, _lease_ms float8)
  RETURNS json ${ENTRY_POINT} AS $$
  DECLARE
    _ids text[] := ARRAY(
      SELECT t.id FROM ${earliest('d.due_at <= _now', 'LIMIT _limit FOR NO KEY UPDATE SKIP LOCKED')}
      ${FAIR_ORDER} LIMIT _limit);
  BEGIN
    UPDATE backstep_instances SET ${takeLease('_now + _lease_ms')} WHERE id = ANY (_ids);
    RETURN json_build_array(
      _now,
      (SELECT min(t.due_at) FROM ${earliest('d.due_at IS NOT NULL AND d.id <> ALL (_ids)', 'LIMIT 1')}),
      ARRAY(SELECT (SELECT ${loadedJson(syntax)} FROM backstep_instances t WHERE t.id = taken) FROM unnest(_ids) taken));
  END $$;`;

const CLAIM = `SELECT backstep_claim(${syntax.now}, $2, $3, $4)`;

export const claim: Dialect['claim'] = async (session, virtualNow, { processes, limit, leaseMs }) => {
  const parameters = [virtualNow, queuesJson(processes), limit, leaseMs];
  const [reply] = await session.query<[number, number | null, LoadedTuple[]]>(CLAIM, parameters);
  const [now, nextDueAt, rows] = reply!;
  return { instances: rows.map(toLoaded), now, nextDueAt: nextDueAt ?? undefined };
};
