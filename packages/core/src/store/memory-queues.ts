import { DueQueue } from './due-queue.js';
import type { MemoryInstance } from './memory-instance.js';
import type { Priority, ProcessVersion } from './records.js';

type Queue = DueQueue<MemoryInstance>;

const HIGHEST_FIRST = [1, 0, -1] as const;

/** The instances of a `MemoryStore` that have a `dueAt`, in a queue for each process, version and priority. */
export class MemoryQueues {
  readonly #queues = new Map<string, Map<number, Record<Priority, Queue>>>();

  of(process: string, version: number, priority: Priority): Queue {
    let versions = this.#queues.get(process);
    if (!versions) this.#queues.set(process, (versions = new Map()));
    let queues = versions.get(version);
    if (!queues) versions.set(version, (queues = { [-1]: new DueQueue(), 0: new DueQueue(), 1: new DueQueue() }));
    return queues[priority];
  }

  /** Takes due instances out of their queues in the order of a claim, and tells when the first of the rest is due. */
  take(processes: readonly ProcessVersion[], limit: number, now: number) {
    const taken: MemoryInstance[] = [];
    let nextDueAt: number | undefined;
    for (const priority of HIGHEST_FIRST) {
      const byProcess = new Map<string, Queue[]>();
      for (const { process, version } of processes) {
        const queue = this.of(process, version, priority);
        if (queue.first) byProcess.set(process, [...(byProcess.get(process) ?? []), queue]);
      }
      while (byProcess.size > 0) {
        for (const [process, queues] of byProcess) {
          const next = firstDue(queues);
          if (next && next.dueAt! <= now && taken.length < limit) {
            next.schedule(undefined);
            taken.push(next);
          } else {
            if (next) nextDueAt = Math.min(nextDueAt ?? Infinity, next.dueAt!);
            byProcess.delete(process);
          }
        }
      }
    }
    return { taken, nextDueAt };
  }
}

function firstDue(queues: readonly Queue[]): MemoryInstance | undefined {
  let earliest: MemoryInstance | undefined;
  for (const { first } of queues) if (first && (!earliest || first.dueAt! < earliest.dueAt!)) earliest = first;
  return earliest;
}
