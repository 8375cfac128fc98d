import type { ProcessVersion } from '@backstep/core';

/** A JSON array of `[process, version, priority, place of the process]`: each stretch of the index that a claim walks. */
export function queuesJson(processes: readonly ProcessVersion[]): string {
  const places = new Map<string, number>();
  const queues = new Map<string, unknown[][]>();
  for (const { process, version } of processes) {
    if (!places.has(process)) places.set(process, places.size);
    const ofVersion = [1, 0, -1].map((priority) => [process, version, priority, places.get(process)]);
    queues.set(`${version} ${process}`, ofVersion);
  }
  return JSON.stringify([...queues.values()].flat());
}

const number = (index: number) => `CAST(e.value ->> ${index} AS bigint)`;

/** Whether the instance `d` is in the queue `e`. */
export const IN_QUEUE = `d.process = e.value ->> 0 AND d.version = ${number(1)} AND d.priority = ${number(2)}`;

/** Orders the instances `t` of the queues `e`: by priority, then from each process in turn. */
export const FAIR_ORDER = `ORDER BY t.priority DESC,
  row_number() OVER (PARTITION BY t.priority, ${number(3)} ORDER BY t.due_at), ${number(3)}`;
