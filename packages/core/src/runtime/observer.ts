import { AsyncResource } from 'node:async_hooks';
import { BackstepError } from '../errors.js';
import type { Ending } from '../machine/state.js';
import { Strand } from '../machine/strand.js';
import type { Store } from '../store/contract.js';
import { hasEnded, type InstanceRow } from '../store/records.js';
import { Roster } from '../store/roster.js';
import { parseCheckpoint, rangesApart, readFields, readStrands } from './checkpoint.js';
import { unknownInstance } from './messages.js';
import type { Outage } from './outage.js';

const FIRST_POLL_MS = 2;
const LONGEST_POLL_MS = 500;
const IDS_PER_POLL = 2000;

/** How an instance ended. */
export interface Result {
  readonly process: string;
  readonly ending: Ending;
  /** Encoded. */
  readonly output: string | undefined;
}

/** The reading side of a store. */
export type Source = Pick<Store, 'load' | 'read'>;

/** Gives a value once the row shows what is awaited. */
type Test<T> = (row: InstanceRow, source: Source) => Promise<T | undefined> | T | undefined;

interface Waiter {
  /** None if only the end is awaited, which a local worker announces without a query. */
  readonly test: Test<unknown> | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Watch {
  readonly id: string;
  waiters: Waiter[];
  pauseMs: number;
  /** When to look next, on the monotonic clock. */
  nextAt: number;
}

export function engineClosed(): BackstepError {
  return new BackstepError(
    'ENGINE_CLOSED',
    'The engine is closed. Durable instances go on with the next one that opens.',
  );
}

/** Awaits changes of instances: told at once by the local worker, and by polling all that others run in one query. */
export class Observer {
  private readonly watches = new Roster<Watch>();
  /** The instances to look at next. */
  private readonly due = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private timerAt = Infinity;
  private polling: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly source: Source,
    private readonly outage: Outage,
    /** Whether the local worker holds an instance, and so will announce its changes. */
    private readonly isLocal: (id: string) => boolean,
  ) {}

  result(id: string): Promise<Result> {
    return this.wait(id, undefined) as Promise<Result>;
  }

  until<T>(id: string, test: Test<T>): Promise<T> {
    return this.wait(id, test) as Promise<T>;
  }

  ended(id: string, result: Result): void {
    const watch = this.watches.get(id);
    if (watch === undefined) return;
    for (const waiter of watch.waiters) if (waiter.test === undefined) waiter.resolve(result);
    this.keep(
      id,
      watch,
      watch.waiters.filter(({ test }) => test !== undefined),
    );
    this.changed(id);
  }

  /** The local worker has written something that a test may be waiting for, or has let go of the instance. */
  changed(id: string): void {
    const watch = this.watches.get(id);
    if (watch === undefined) return;
    if (watch.waiters.some(({ test }) => test)) this.lookIn(id, watch, 0);
    else if (!this.isLocal(id)) this.lookIn(id, watch, LONGEST_POLL_MS);
  }

  /** An in-memory instance is about to be forgotten, so those who await a change are served from what is left of it. */
  lastLook(id: string, remains: Source): void {
    const watch = this.watches.get(id);
    const asked = watch?.waiters.filter(({ test }) => test !== undefined) ?? [];
    if (watch === undefined || asked.length === 0) return;
    this.keep(
      id,
      watch,
      watch.waiters.filter(({ test }) => test === undefined),
    );
    void remains.load([id]).then(([row]) => this.check(id, watch, asked, row, remains));
  }

  /** An in-memory instance has been dropped. */
  lost(id: string): void {
    this.giveUp(id, unknownInstance);
  }

  /** Looks at once at all that is awaited. */
  async refresh(): Promise<void> {
    while (this.polling !== undefined) await this.polling;
    for (const id of this.watches.ids()) this.due.add(id);
    await this.poll();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const id of this.watches.ids()) this.giveUp(id, engineClosed);
  }

  private giveUp(id: string, reason: (id: string) => Error): void {
    for (const waiter of this.watches.get(id)?.waiters ?? []) waiter.reject(reason(id));
    this.watches.delete(id);
  }

  private wait(id: string, test: Test<unknown> | undefined): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw engineClosed();
      let watch = this.watches.get(id);
      if (watch === undefined) this.watches.set(id, (watch = { id, waiters: [], pauseMs: 0, nextAt: Infinity }));
      watch.waiters.push({ test, resolve, reject });
      watch.pauseMs = FIRST_POLL_MS;
      if (test !== undefined || !this.isLocal(id)) this.lookIn(id, watch, 0);
    });
  }

  private lookIn(id: string, watch: Watch, ms: number): void {
    if (this.isClosed) return;
    if (ms > 0) {
      watch.nextAt = Math.min(watch.nextAt, performance.now() + ms);
      return this.setTimer(watch.nextAt);
    }
    if (this.due.size === 0) process.nextTick(this.poll);
    this.due.add(id);
  }

  private setTimer(at: number): void {
    if (at >= this.timerAt) return;
    clearTimeout(this.timer);
    this.timerAt = at;
    this.timer = setTimeout(() => this.gatherDue(), at - performance.now());
  }

  /** Those that are nearly due come along, so that many waiters still cost few queries. */
  private gatherDue(): void {
    const now = performance.now();
    let next = (this.timerAt = Infinity);
    for (const { id, nextAt, pauseMs } of this.watches.values()) {
      if (nextAt - pauseMs * 0.75 <= now) this.due.add(id);
      else next = Math.min(next, nextAt);
    }
    this.setTimer(next);
    void this.poll();
  }

  /** Bound to the engine's own context, as a caller's may hold the store's only connection. */
  private readonly poll = AsyncResource.bind((): Promise<void> => {
    this.polling ??= this.lookAtDue().finally(() => {
      this.polling = undefined;
      if (this.due.size > 0) void this.poll();
    });
    return this.polling;
  });

  private async lookAtDue(): Promise<void> {
    const due = [...this.due].flatMap((id) => {
      const watch = this.watches.get(id);
      return watch === undefined ? [] : [[id, watch] as const];
    });
    this.due.clear();
    for (const [, watch] of due) watch.nextAt = Infinity;
    for (let first = 0; first < due.length; first += IDS_PER_POLL) {
      const batch = due
        .slice(first, first + IDS_PER_POLL)
        .map(([id, watch]) => ({ id, watch, asked: [...watch.waiters] }));
      const rows = await this.outage.persist(() => this.source.load(batch.map(({ id }) => id))).catch(() => undefined);
      if (rows === undefined) return;
      const byId = new Map(rows.map((row) => [row.id, row]));
      await Promise.all(batch.map(({ id, watch, asked }) => this.check(id, watch, asked, byId.get(id))));
    }
  }

  private async check(
    id: string,
    watch: Watch,
    asked: Waiter[],
    row: InstanceRow | undefined,
    source = this.source,
  ): Promise<void> {
    const served = new Set<Waiter>();
    for (const waiter of asked) {
      try {
        if (row === undefined && this.isLocal(id)) continue;
        if (row === undefined) throw unknownInstance(id);
        const value = await this.outage.insist(async () => (waiter.test ?? resultOf)(row, source));
        if (value === undefined) continue;
        waiter.resolve(value);
      } catch (error) {
        waiter.reject(error);
      }
      served.add(waiter);
    }
    this.keep(
      id,
      watch,
      watch.waiters.filter((waiter) => !served.has(waiter)),
    );
    watch.pauseMs = Math.min(watch.pauseMs * 1.5, LONGEST_POLL_MS);
    if (watch.waiters.length > 0 && !this.isLocal(id)) this.lookIn(id, watch, watch.pauseMs);
  }

  private keep(id: string, watch: Watch, waiters: Waiter[]): void {
    watch.waiters = waiters;
    if (waiters.length === 0 && this.watches.get(id) === watch) this.watches.delete(id);
  }
}

/** How an instance ended, if it has. */
export async function resultOf(row: InstanceRow, source: Source): Promise<Result | undefined> {
  if (!hasEnded(row.status)) return undefined;
  const checkpoint = parseCheckpoint(row.state);
  const ranges = rangesApart(checkpoint);
  const apart = ranges.length === 0 ? [] : await source.read(row.id, ranges);
  const [root] = readStrands(checkpoint, apart);
  const ending = (root && Strand.parse(...root).frame(0).ending) ?? { status: row.status };
  return { process: row.process, ending, output: readFields(checkpoint, apart).get('output') };
}
