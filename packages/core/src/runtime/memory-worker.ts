import { isIn } from '../machine/record-keys.js';
import { MemoryStore } from '../store/memory-store.js';
import type { InstanceRecord, InstanceRow, KeyRange, UpdateWrite, Write, WriteOutcome } from '../store/records.js';
import { Roster } from '../store/roster.js';
import type { Birth } from './birth.js';
import { engineClosed, type Result, type Source } from './observer.js';
import type { Services } from './services.js';
import { Worker } from './worker.js';

/** No other worker can take an in-memory instance over, so its lease never ends. */
const ENDLESS_LEASE_MS = 1e15;

/** An in-memory instance as its handles see it. It holds what is left once the engine has let go of it. */
export class Keepsake implements Source {
  remains: Promise<[InstanceRow[], InstanceRecord[]]> | undefined = undefined;

  constructor(private readonly worker: MemoryWorker) {}

  async load(ids: readonly string[]): Promise<InstanceRow[]> {
    await this.worker.residents.get(ids[0] ?? '')?.flush();
    return this.remains === undefined ? this.worker.store.load(ids) : (await this.remains)[0];
  }

  async read(id: string, ranges: readonly KeyRange[]): Promise<InstanceRecord[]> {
    if (this.remains === undefined) return this.worker.store.read(id, ranges);
    return (await this.remains)[1].filter(([key]) => ranges.some((range) => isIn(key, range)));
  }
}

/** Runs `inMemory` processes by the same rules as durable ones, on a store of its own that forgets them as they end. */
export class MemoryWorker extends Worker {
  declare readonly store: MemoryStore;
  private readonly keepsakes = new Roster<Keepsake>();
  private readonly live = new Set<string>();

  constructor(services: Services, runs: boolean) {
    const store = new MemoryStore();
    const processes = runs ? services.catalog.versions(true) : [];
    super(services, store, { processes, leaseMs: ENDLESS_LEASE_MS, concurrency: Infinity });
    void store.open({ now: () => services.clock.now() });
  }

  has(id: string): boolean {
    return this.live.has(id);
  }

  /** For a live instance, or one that is about to start. */
  keepsake(id: string): Keepsake {
    let keepsake = this.keepsakes.get(id);
    if (keepsake === undefined) this.keepsakes.set(id, (keepsake = new Keepsake(this)));
    return keepsake;
  }

  override async start(birth: Birth): Promise<boolean> {
    const isNew = !this.live.has(birth.id);
    this.live.add(birth.id);
    try {
      return await super.start(birth);
    } catch (error) {
      if (isNew) this.release(birth.id);
      throw error;
    }
  }

  /** There is no round trip to share, so nothing is gathered. */
  override async commit(write: Write): Promise<WriteOutcome> {
    return (await this.store.commit([write]))[0] as WriteOutcome;
  }

  override wrote(write: UpdateWrite, result: Result | undefined): void {
    const keepsake = result && this.keepsakes.get(write.id);
    if (keepsake) keepsake.remains = Promise.all([this.store.load([write.id]), this.store.read(write.id, [['', '~']])]);
    if (keepsake) this.observer.lastLook(write.id, keepsake);
    super.wrote(write, result);
    if (result !== undefined) this.release(write.id);
  }

  discard(id: string): void {
    if (!this.live.has(id)) return;
    this.residents.get(id)?.evict(engineClosed());
    this.residents.delete(id);
    this.release(id);
    this.observer.lost(id);
  }

  protected override isLocal(id: string): boolean {
    return this.live.has(id);
  }

  private release(id: string): void {
    this.store.forget(id);
    this.keepsakes.delete(id);
    this.live.delete(id);
  }
}
