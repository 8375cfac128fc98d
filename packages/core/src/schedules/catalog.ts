import { compile } from '../definition/compile.js';
import type { Graph } from '../definition/graph.js';
import { Catalog } from '../runtime/catalog.js';
import type { Runtime } from '../runtime/runtime.js';
import type { ProcessVersion } from '../store/records.js';
import { SCHEDULE, scheduleProcess } from './schedule-process.js';

/**
 * Knows the process of schedules besides the user's own. Until a schedule is met, that is only one more name in a
 * worker's claims: it is not compiled, stored or counted among `graphs`.
 */
export class CatalogWithSchedules extends Catalog {
  /** Set before the engine opens. */
  runtime!: Runtime;
  private schedule: Graph | undefined;

  override newest(process: string): Graph | undefined {
    if (process !== SCHEDULE.process) return super.newest(process);
    return (this.schedule ??= compile([scheduleProcess(this.runtime)])[0]);
  }

  override find(stored: ProcessVersion): Graph | undefined {
    const isSchedule = stored.process === SCHEDULE.process && stored.version === SCHEDULE.version;
    return isSchedule ? this.newest(stored.process) : super.find(stored);
  }

  override versions(inMemory: boolean): ProcessVersion[] {
    const own = super.versions(inMemory);
    return inMemory || own.length === 0 ? own : [...own, SCHEDULE];
  }
}
