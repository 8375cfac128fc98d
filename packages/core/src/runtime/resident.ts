import type { Graph } from '../definition/graph.js';
import { BackstepError, StoreUnavailableError } from '../errors.js';
import type { InstanceRow, LoadedInstance } from '../store/records.js';
import { damaged } from './checkpoint.js';
import { type Instance, loadInstance, takeIn } from './instance.js';
import { Refusal, Runner } from './runner.js';
import { LeaseLost, Scribe } from './scribe.js';
import type { Workplace } from './workplace.js';
import { freezeWrite, handBackWrite } from './writes.js';

/** One lease of one instance. Whatever goes wrong while it lasts touches no other instance. */
export class Resident {
  scribe: Scribe;
  /** When the lease was last known to be whole, on the monotonic clock. */
  renewedAt = performance.now();
  private runner: Runner | undefined = undefined;
  private hasNews = false;
  private eviction: { readonly reason: unknown } | undefined = undefined;

  constructor(
    private readonly place: Workplace,
    private readonly graph: Graph,
    row: Pick<InstanceRow, 'id' | 'epoch' | 'serial' | 'received' | 'status'>,
  ) {
    this.scribe = new Scribe(place, row.id, row.epoch, row.serial, row);
  }

  /** Whether a message may have come that it did not get to. */
  get mayBeDue(): boolean {
    return this.scribe.received > this.scribe.seen || (this.hasNews && this.scribe.isLeaving);
  }

  private get isEvicted(): boolean {
    return this.eviction !== undefined;
  }

  /** A message may have come. */
  notify(): void {
    if (this.runner === undefined || this.scribe.isLeaving) this.hasNews = true;
    this.runner?.notify();
  }

  wake(): void {
    this.runner?.wake();
  }

  async flush(): Promise<void> {
    await this.runner?.flush();
  }

  /** Stops at once. The instance stays as it was last stored. */
  evict(reason: unknown): void {
    this.eviction ??= { reason };
    this.runner?.fail(new LeaseLost());
    void this.runner?.close(reason);
  }

  /** Runs a new instance, or a claimed one, until the lease is given up or lost. */
  async live(from: Instance | LoadedInstance): Promise<void> {
    let source: Instance | LoadedInstance | undefined = from;
    let refusal: Refusal | undefined;
    for (let faults = 0; source !== undefined; faults++) {
      try {
        await this.run(source, refusal);
        return;
      } catch (error) {
        if (error instanceof LeaseLost || this.isEvicted) return;
        refusal = error instanceof Refusal ? error : undefined;
        source = await this.recover(error, faults).catch(() => undefined);
      }
    }
  }

  private async run(source: Instance | LoadedInstance, refusal: Refusal | undefined): Promise<void> {
    const { services, store } = this.place;
    const isNew = 'm' in source;
    const instance = isNew ? source : await loadInstance(services, store, this.graph, source);
    if (!isNew && source.inbox.length > 0) await takeIn(instance, source.inbox);
    if (this.isEvicted) return;
    const runner = (this.runner = new Runner(this.place, instance, this.scribe, isNew ? 0 : source.crashes));
    try {
      if (this.hasNews) runner.notify();
      this.hasNews = false;
      if (refusal !== undefined) runner.adopt(refusal);
      await runner.run();
    } finally {
      this.runner = undefined;
      const closing = runner.close(this.eviction?.reason ?? LOST);
      if (runner.steps.holder !== undefined) await closing;
    }
  }

  /** What is in memory cannot be trusted. Gives the instance as stored to go on from, or freezes it there. */
  private async recover(error: unknown, faults: number): Promise<LoadedInstance | undefined> {
    const { services, store } = this.place;
    const { outage, logger, catalog } = services;
    const { id } = this.scribe;
    if (error instanceof StoreUnavailableError) await outage.pause(error, faults);
    const [[row], mail] = await outage.persist(async () => [await store.load([id]), await store.inbox(id, 0)] as const);
    if (row === undefined || !row.leased || row.epoch !== this.scribe.epoch) return undefined;
    const stored = { ...row, ...mail, crashes: 0 };
    this.scribe = new Scribe(this.place, id, row.epoch, row.serial, stored);
    if (error instanceof Refusal || error instanceof StoreUnavailableError) return stored;

    if (
      error instanceof BackstepError &&
      error.code === 'UNSAFE_DEPLOY' &&
      (await outage.persist(() => services.outlines.isSuperseded(this.graph)))
    ) {
      this.place.standBack(this.graph.name);
      this.scribe.isLeaving = true;
      await outage.persist(() => this.place.commit(handBackWrite(stored)));
      return undefined;
    }
    const reason = damaged(id, error);
    logger.error(`Backstep has frozen instance '${id}'.`, reason);
    const text = catalog.codec.encodeLeniently(reason);
    const write = freezeWrite(stored, text);
    this.scribe.isLeaving = true;
    if ((await outage.persist(() => this.place.commit(write))).kind !== 'written') return undefined;
    services.report?.(id, this.graph, { history: [], status: 'frozen', error: text });
    this.place.wrote(write, undefined);
    return undefined;
  }
}

const LOST = new Error('This worker no longer runs the instance.');
