import type { Graph } from '../definition/graph.js';
import type { Policy } from '../machine/environment.js';
import type { SqlSupport, Store } from '../store/contract.js';
import type { Catalog } from './catalog.js';
import { StoreClock } from './clock.js';
import type { Clock, Interceptor, Logger } from './hooks.js';
import { Leases } from './leases.js';
import type { Limits } from './limits.js';
import { MemoryWorker } from './memory-worker.js';
import { engineClosed } from './observer.js';
import { Outage } from './outage.js';
import { Outlines } from './outlines.js';
import type { Services } from './services.js';
import { keepPruning, nudgePage } from './upkeep.js';
import { Worker } from './worker.js';
import { handBackWrite } from './writes.js';

const DEFAULT_KEEP = 100;
const MAX_BACKLOG = 100_000;
/** How long a close waits for the store to take back the leases of nodes that outlasted the grace. */
const HAND_BACK_MS = 1000;

/** An engine's options, checked and with their defaults. */
export interface Settings extends Pick<
  Services,
  'catalog' | 'limits' | 'logger' | 'intercept' | 'random' | 'report' | 'telemetry'
> {
  readonly store: Store;
  readonly clock: Clock | undefined;
  readonly runs: boolean;
  readonly concurrency: number;
  readonly leaseMs: number;
  readonly pollMs: number | undefined;
  readonly sqlDeadlineMs: number;
  readonly retentionMs: number | undefined;
  readonly undoDelaysMs: readonly number[];
  readonly acceptors: readonly ((processName: string, instanceId: string) => boolean)[];
}

/** The two workers of an engine, one for each kind of process, and what they share. */
export class Runtime implements Services {
  readonly catalog: Catalog;
  readonly limits: Limits;
  readonly logger: Logger;
  readonly intercept: Interceptor | undefined;
  readonly random: Services['random'];
  readonly telemetry: Services['telemetry'];
  readonly report: Services['report'];
  readonly clock: Clock;
  readonly policy: Policy;
  readonly outage: Outage;
  readonly outlines: Outlines;
  readonly sql: SqlSupport | undefined;
  readonly sqlDeadlineMs: number;
  readonly durable: Worker;
  readonly memory: MemoryWorker;
  isClosed = false;
  private readonly chores = new Set<Promise<void>>();
  private readonly stops: (() => void)[] = [];

  constructor(readonly settings: Settings) {
    const { store, catalog, limits, logger, runs, leaseMs, concurrency } = settings;
    this.catalog = catalog;
    this.limits = limits;
    this.logger = logger;
    this.intercept = settings.intercept;
    this.random = settings.random;
    this.telemetry = settings.telemetry;
    this.report = settings.report;
    this.clock = settings.clock ?? new StoreClock();
    this.policy = { undoDelaysMs: settings.undoDelaysMs, maxCallDepth: limits.callDepth };
    this.outage = new Outage(logger);
    this.outlines = new Outlines(store);
    this.sql = store.sql;
    this.sqlDeadlineMs = settings.sqlDeadlineMs;
    this.durable = new Worker(this, store, { processes: runs ? catalog.versions(false) : [], leaseMs, concurrency });
    this.memory = new MemoryWorker(this, runs);
  }

  home(inMemory: boolean): Worker {
    return inMemory ? this.memory : this.durable;
  }

  snapshotsFor({ name, keepSnapshots }: Pick<Graph, 'name' | 'keepSnapshots'>, id: string): number | undefined {
    return keepSnapshots ?? (this.settings.acceptors.some((accepts) => accepts(name, id)) ? DEFAULT_KEEP : undefined);
  }

  async open(): Promise<void> {
    const { store, clock, runs, pollMs, leaseMs } = this.settings;
    const { claims, residents } = this.durable;
    await store.open({ now: clock && (() => clock.now()) });
    try {
      const graphs = this.catalog.graphs.filter(({ inMemory }) => !inMemory);
      await this.outage.insist(async () => {
        if (runs) await this.outlines.deploy(graphs);
        await claims.claim({ processes: [], limit: 0 });
      });
      if (!runs || graphs.length === 0) return;
    } catch (error) {
      await store.close();
      throw error;
    }
    const leases = new Leases(store, leaseMs, residents);
    const poll = pollMs === undefined ? undefined : setInterval(() => claims.poke(), pollMs);
    const unwatch = pollMs === undefined ? undefined : store.watch?.(() => claims.poke());
    this.stops.push(() => {
      leases.stop();
      clearInterval(poll);
      unwatch?.();
    });
    claims.poke();
    await this.startUpkeep();
  }

  private async startUpkeep(): Promise<void> {
    const { graphs } = this.catalog;
    const durable = graphs.filter(({ inMemory }) => !inMemory);
    const retention = new Map<string, number>();
    for (const { name } of durable) {
      const ms = this.catalog.newest(name)?.retentionMs ?? this.settings.retentionMs;
      if (ms !== undefined) retention.set(name, ms);
    }
    if (retention.size > 0) this.stops.push(keepPruning(this, retention, (work) => this.track(work)));
    const countDue = async (process: string) =>
      [process, await this.settings.store.count({ process, isDue: true }, MAX_BACKLOG)] as const;
    const backlog = async () => new Map(await Promise.all([...new Set(durable.map(({ name }) => name))].map(countDue)));
    if (this.telemetry !== undefined) this.stops.push(this.telemetry.watch(backlog));
    for (const version of this.catalog.migrated()) {
      const first = await nudgePage(this, version).catch(() => undefined);
      const nudgeRest = async (): Promise<void> => {
        for (let after = first; after !== undefined && !this.durable.isDraining;)
          after = await nudgePage(this, version, after);
      };
      // What this misses is migrated when it next wakes.
      this.track(nudgeRest().catch(() => undefined));
    }
  }

  private track(work: Promise<void>): void {
    this.chores.add(work);
    void work.finally(() => this.chores.delete(work));
  }

  /** Runs all that is due, and gives the time at which more will be. */
  async settle(): Promise<number | undefined> {
    const workers = [this.durable, this.memory];
    for (let isQuiet = false; !isQuiet && !this.isClosed;) {
      if (this.chores.size > 0) await Promise.all(this.chores);
      for (const { claims } of workers) claims.poke();
      const before = this.durable.arrivals + this.memory.arrivals;
      await Promise.all(workers.map((worker) => worker.idle()));
      await Promise.all(workers.map(({ observer }) => observer.refresh()));
      await new Promise(setImmediate);
      isQuiet = workers.every(({ isIdle }) => isIdle) && before === this.durable.arrivals + this.memory.arrivals;
    }
    const times = workers.flatMap(({ claims }) => claims.nextDueAt ?? []).filter((time) => time < 1e15);
    return times.length === 0 ? undefined : Math.min(...times);
  }

  /** Lets running steps end within the grace, and hands every other lease back so that another worker goes on at once. */
  async close(graceMs: number): Promise<void> {
    const { durable, memory } = this;
    const { store } = this.settings;
    // In-memory instances cannot be handed on, so they run on through the grace.
    durable.drain();
    await within(
      graceMs,
      (async () => {
        while (!durable.isIdle || !memory.isIdle) await Promise.all([durable.idle(), memory.idle()]);
      })(),
    );
    this.isClosed = true;
    memory.drain();
    for (const stop of this.stops) stop();
    const leases = new Map([...durable.residents.values()].map(({ scribe: { id, epoch } }) => [id, epoch]));
    for (const { residents } of [durable, memory])
      for (const resident of residents.values()) resident.evict(engineClosed());
    this.outage.close();
    durable.observer.close();
    memory.observer.close();
    const handBack = async (): Promise<void> => {
      await durable.idle();
      // A lease that merely ran out would count as a crash of the instance.
      const rows = leases.size === 0 ? [] : await store.load([...leases.keys()]);
      const held = rows.filter(({ id, epoch, leased }) => leased && leases.get(id) === epoch);
      if (held.length > 0) await store.commit(held.map(handBackWrite));
    };
    await within(
      HAND_BACK_MS,
      handBack().catch(() => undefined),
    );
    await store.close();
  }
}

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let cancel: (() => void) | undefined;
  await Promise.race([work, new Promise<void>((resolve) => (cancel = new StoreClock().after(ms, resolve)))]);
  cancel?.();
}
