import type { Dialect } from '../dialect.js';
import { FAIR_ORDER, IN_QUEUE, queuesJson } from '../operations/claim.js';
import { loadedJson, toLoaded, type LoadedTuple } from '../operations/rows.js';
import { takeLease } from '../operations/rules.js';
import { syntax } from './syntax.js';

type Candidate = [id: string, dueAt: number, epoch: number];

const earliest = (column: string, comparison: string, limit: string) => `SELECT d.${column} FROM backstep_instances d
  WHERE ${IN_QUEUE} AND d.due_at ${comparison} ${syntax.now} ORDER BY d.due_at LIMIT ${limit}`;

/** It only reads, so a worker with nothing to do never takes the write lock. */
const PEEK = `SELECT json_array(${syntax.now}, json_group_array(json_array(id, due_at, epoch)),
    (SELECT min((${earliest('due_at', '>', '1')})) FROM json_each($2) e))
  FROM (
    SELECT t.id, t.due_at, t.epoch
    FROM json_each($2) e CROSS JOIN backstep_instances t ON t.rowid IN (${earliest('rowid', '<=', '$3')}) ${FAIR_ORDER})`;

/** Passes over a row that was claimed or renewed since the peek. */
const TAKE = `UPDATE backstep_instances SET ${takeLease(`${syntax.now} + $3`)}
  WHERE rowid IN (SELECT t.rowid FROM ${syntax.lookUp('$2', 'backstep_instances', 't.id = e.value ->> 0')}
    WHERE t.due_at <= ${syntax.now} AND t.epoch = e.value ->> 2)
  RETURNING (SELECT ${loadedJson(syntax)} FROM backstep_instances t WHERE t.id = backstep_instances.id)`;

export const claim: Dialect['claim'] = async (session, virtualNow, { processes, limit, leaseMs }) => {
  const [peek] = await session.query<[number, Candidate[], number | null]>(PEEK, [
    virtualNow,
    queuesJson(processes),
    limit + 1,
  ]);
  const [now, candidates, firstLater] = peek!;
  const due = candidates.slice(0, limit);
  const rows = due.length > 0 ? await session.query<LoadedTuple>(TAKE, [virtualNow, JSON.stringify(due), leaseMs]) : [];
  const taken = new Map(rows.map(toLoaded).map((instance) => [instance.id, instance]));
  const nextDueAt = candidates.reduce(
    (least, [id, dueAt]) => (taken.has(id) ? least : Math.min(least ?? dueAt, dueAt)),
    firstLater ?? undefined,
  );
  return { instances: due.flatMap(([id]) => taken.get(id) ?? []), now, nextDueAt };
};
