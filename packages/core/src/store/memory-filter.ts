import type { InstanceFilter, ListQuery, PruneQuery } from './contract.js';
import type { MemoryInstance } from './memory-instance.js';
import { hasEnded } from './records.js';

type Position = NonNullable<ListQuery['after']>;

/** Whether an instance meets every condition of a query. */
export function matches(instance: MemoryInstance, query: InstanceFilter, now: number): boolean {
  const { process, version, statuses, parentId, at, attributes, createdFrom, createdBefore, isDue } = query;
  const { status, createdAt } = instance;
  return (
    (process === undefined || instance.process === process) &&
    (version === undefined || instance.version === version) &&
    (statuses === undefined || statuses.includes(status)) &&
    (parentId === undefined || instance.parentId === parentId) &&
    (at === undefined || (status !== 'running' && !hasEnded(status) && instance.at.includes(at))) &&
    (attributes ?? []).every(([name, value]) => instance.attributes?.some(([n, v]) => n === name && v === value)) &&
    createdAt >= (createdFrom ?? -Infinity) &&
    createdAt < (createdBefore ?? Infinity) &&
    (!isDue || (!instance.leased && (instance.dueAt ?? Infinity) <= now))
  );
}

/** Whether an instance has ended and is of the process and age that a query asks for. */
export function isPrunable(instance: MemoryInstance, { process, endedBefore = Infinity }: PruneQuery): boolean {
  return (
    hasEnded(instance.status) &&
    (process === undefined || instance.process === process) &&
    instance.updatedAt < endedBefore
  );
}

/** The order of a listing. */
export function newestFirst(a: Position, b: Position): number {
  return b.createdAt - a.createdAt || Number(b.id > a.id) - Number(b.id < a.id);
}
