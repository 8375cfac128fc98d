import type { ListQuery } from './contract.js';
import { matches, newestFirst } from './memory-filter.js';
import type { MemoryInstance } from './memory-instance.js';
import type { Roster } from './roster.js';

/** A `MemoryStore`'s instances in the order of a listing. It is sorted only when asked, so starts pay nothing for it. */
export class MemoryListing {
  private sorted: MemoryInstance[] | undefined;

  constructor(private readonly instances: Roster<MemoryInstance>) {}

  /** An instance has come or gone. */
  changed(): void {
    this.sorted = undefined;
  }

  page(query: ListQuery, now: number): MemoryInstance[] {
    const sorted = (this.sorted ??= [...this.instances.values()].sort(newestFirst));
    const found: MemoryInstance[] = [];
    for (let at = firstAfter(sorted, query.after); at < sorted.length && found.length < query.limit; at++) {
      const instance = sorted[at] as MemoryInstance;
      if (matches(instance, query, now)) found.push(instance);
    }
    return found;
  }
}

function firstAfter(sorted: readonly MemoryInstance[], after: ListQuery['after']): number {
  let low = 0;
  for (let high = after === undefined ? 0 : sorted.length; after !== undefined && low < high;) {
    const middle = (low + high) >> 1;
    if (newestFirst(after, sorted[middle] as MemoryInstance) < 0) high = middle;
    else low = middle + 1;
  }
  return low;
}
