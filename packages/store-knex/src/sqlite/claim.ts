import type { Dialect } from '../dialect.js';
import { loadedJson, toLoaded, type LoadedTuple } from '../operations/rows.js';
import { takeLease } from '../operations/rules.js';
import { processesJson } from '../operations/send.js';
import { syntax } from './syntax.js';

type Candidate = [id: string, dueAt: number, epoch: number];

/** It only reads, so a worker with nothing to do never takes the write lock. */
const PEEK = `SELECT json_array(${syntax.now}, json_group_array(json_array(id, due_at, epoch))) FROM (
  SELECT t.id, t.due_at, t.epoch FROM json_each($2) e CROSS JOIN backstep_instances t ON t.rowid IN (
    SELECT d.rowid FROM backstep_instances d
    WHERE d.process = e.value ->> 0 AND d.version = e.value ->> 1 AND d.due_at IS NOT NULL ORDER BY d.due_at LIMIT $3)
  ORDER BY t.due_at LIMIT $3)`;

/** Passes over a row that was claimed or renewed since the peek. */
const TAKE = `UPDATE backstep_instances SET ${takeLease(`${syntax.now} + $3`)}
  WHERE rowid IN (SELECT t.rowid FROM ${syntax.lookUp('$2', 'backstep_instances', 't.id = e.value ->> 0')}
    WHERE t.due_at <= ${syntax.now} AND t.epoch = e.value ->> 2)
  RETURNING (SELECT ${loadedJson(syntax)} FROM backstep_instances t WHERE t.id = backstep_instances.id)`;

export const claim: Dialect['claim'] = async (session, virtualNow, { processes, limit, leaseMs }) => {
  const [peek] = await session.query<[number, Candidate[]]>(PEEK, [virtualNow, processesJson(processes), limit + 1]);
  const [now, candidates] = peek!;
  const due = candidates.slice(0, limit).filter(([, dueAt]) => dueAt <= now);
  const rows = due.length > 0 ? await session.query<LoadedTuple>(TAKE, [virtualNow, JSON.stringify(due), leaseMs]) : [];
  const taken = new Map(rows.map(toLoaded).map((instance) => [instance.id, instance]));
  return {
    instances: [...new Set(due.flatMap(([id]) => taken.get(id) ?? []))],
    now,
    nextDueAt: candidates.find(([id]) => !taken.has(id))?.[1],
  };
};
