import type { Substitutes } from '../definition/compile.js';
import { type Duration, toMilliseconds } from '../definition/duration.js';
import type { ProcessClass } from '../definition/graph.js';
import type { ServiceContainer } from '../definition/inject.js';
import type { PayloadCodec } from '../encryption/payload-codec.js';
import { sealedStore } from '../encryption/sealed-store.js';
import type { Clock, Interceptor, Logger, Telemetry } from '../runtime/hooks.js';
import { DEFAULT_LIMITS, type Limits } from '../runtime/limits.js';
import type { Settings } from '../runtime/runtime.js';
import { CatalogWithSchedules } from '../schedules/catalog.js';
import type { FixedSchedule } from '../schedules/declaration.js';
import type { Store } from '../store/contract.js';
import type { StoredTypes } from '../variables/codec.js';
import type { SnapshotAcceptor } from './acceptors.js';
import { checkCount, checkKeys, checkTypes, invalidOption } from '../definition/check-options.js';
import { type EngineEvent, reporter } from './events.js';

/** Options of `Engine.open`. */
export interface EngineOptions {
  /** Where instances are kept: a `KnexStore` or a `MemoryStore`. */
  readonly store: Store;
  /** The classes that this engine starts and runs, callees included. */
  readonly processes?: readonly ProcessClass[];
  /** Cron schedules to declare, as `engine.schedule` does. One that is no longer listed stays until `unschedule`. */
  readonly schedules?: readonly FixedSchedule[];
  /** Where `inject` takes services from (typedi's global container). */
  readonly container?: ServiceContainer;
  /** Which instances keep snapshots, besides those whose process asks. */
  readonly snapshots?: SnapshotAcceptor | readonly SnapshotAcceptor[];
  /** How many durable instances run at once here (500). Waiting ones do not count. */
  readonly concurrency?: number;
  /** How long after this worker's death others take over its instances ('30s'). */
  readonly lease?: Duration;
  /** With `false`, the engine starts, sends and inspects, but runs nothing. */
  readonly worker?: boolean;
  /** The user's classes that may be stored, under names that never change: `{ Money }`. */
  readonly types?: StoredTypes;
  /** Read values of classes that `types` lacks as plain objects. For tools; it needs `worker: false`. */
  readonly tolerant?: boolean;
  /** Told of each step, exception and change of status that this engine commits. */
  readonly onEvent?: (event: EngineEvent) => unknown;
  /** Delete an instance this long after it has ended, unless its process says otherwise. By default, never. */
  readonly retention?: Duration;
  /** Encrypts, or otherwise transforms, all that is stored of instances' data: `aesGcm({ keys, current })`. */
  readonly codec?: PayloadCodec;
  /** Traces and metrics: `openTelemetry()`. */
  readonly telemetry?: Telemetry;
  /** Where the engine reports its own trouble (`console`). */
  readonly logger?: Logger;
  readonly limits?: Partial<Limits>;
  /** How often to look for work that other programs have stored ('500ms'); `false` for never. */
  readonly poll?: Duration | false;
  /** How long a `ctx.db()` transaction may stay open ('30s'; on SQLite, a third of the lease). */
  readonly transactionTimeout?: Duration;
  /** The pauses before a failed undo is tried again (['250ms', '1s', '4s']). After the last, the instance freezes. */
  readonly undoRetries?: readonly Duration[];
  /** Takes the place of real time. */
  readonly clock?: Clock;
  /** Takes the place of `Math.random` for jitter, and shuffles the order in which branches start. */
  readonly random?: () => number;
  /** Pairs of a callee and one of `processes` to call in its place. */
  readonly substitutes?: Substitutes;
  /** Wraps every run of a method. */
  readonly intercept?: Interceptor;
}

const KNOWN = Object.keys({
  store: 0,
  processes: 0,
  schedules: 0,
  container: 0,
  snapshots: 0,
  concurrency: 0,
  lease: 0,
  worker: 0,
  types: 0,
  tolerant: 0,
  onEvent: 0,
  logger: 0,
  limits: 0,
  poll: 0,
  transactionTimeout: 0,
  undoRetries: 0,
  clock: 0,
  retention: 0,
  codec: 0,
  telemetry: 0,
  random: 0,
  substitutes: 0,
  intercept: 0,
} satisfies Record<keyof EngineOptions, 0>);

export function settingsOf(options: EngineOptions): Settings & { readonly catalog: CatalogWithSchedules } {
  checkKeys(options, KNOWN, 'Engine.open()');
  checkTypes(options, { worker: 'boolean', tolerant: 'boolean', onEvent: 'function', intercept: 'function' });
  const {
    store,
    onEvent,
    clock,
    intercept,
    telemetry,
    logger = console,
    worker: runs = true,
    poll = '500ms',
  } = options;
  if (typeof store?.claim !== 'function') {
    throw invalidOption(
      "Engine.open() needs a `store`: KnexStore.connect('sqlite:app.db'), new KnexStore(knex) or new MemoryStore().",
    );
  }
  if (telemetry !== undefined && typeof telemetry?.begin !== 'function')
    throw invalidOption('`telemetry` takes the result of a call: `telemetry: openTelemetry()`.');
  if (options.tolerant && runs)
    throw invalidOption('A `tolerant` engine would store values without their classes. Add `worker: false`.');
  const acceptors = [options.snapshots ?? []].flat();
  if (acceptors.some((acceptor) => typeof acceptor !== 'function')) {
    throw invalidOption("`snapshots` takes acceptors, such as acceptAll() or acceptProcesses('order').");
  }
  const limits = limitsOf(options.limits ?? {});
  const catalog = new CatalogWithSchedules(options, limits);
  const leaseMs = positive(options.lease ?? '30s', '`lease`');
  // Nothing can renew a lease while a transaction holds SQLite's one writer.
  const longestDeadlineMs = store.sql?.exclusive ? leaseMs / 3 : Infinity;
  const deadlineMs = positive(
    options.transactionTimeout ?? Math.min(30_000, longestDeadlineMs),
    '`transactionTimeout`',
  );
  if (deadlineMs > longestDeadlineMs) {
    throw invalidOption('On SQLite, `transactionTimeout` may be at most a third of `lease`. Lengthen the lease too.');
  }
  return {
    store: options.codec === undefined ? store : sealedStore(store, options.codec),
    catalog,
    limits,
    logger,
    clock,
    intercept:
      intercept && telemetry
        ? (call, proceed) => telemetry.intercept(call, () => intercept(call, proceed))
        : (intercept ?? telemetry?.intercept),
    telemetry,
    retentionMs: options.retention === undefined ? undefined : toMilliseconds(options.retention, '`retention`'),
    random: options.random,
    runs,
    acceptors,
    leaseMs,
    sqlDeadlineMs: deadlineMs,
    report: onEvent && reporter(onEvent, catalog.codec, logger),
    concurrency: checkCount(options.concurrency ?? 500, '`concurrency`'),
    pollMs: poll === false ? undefined : positive(poll, '`poll`'),
    undoDelaysMs: (options.undoRetries ?? [250, 1000, 4000]).map((delay) => toMilliseconds(delay, '`undoRetries`')),
  };
}

function limitsOf(given: Partial<Limits>): Limits {
  checkKeys(given, Object.keys(DEFAULT_LIMITS), '`limits`');
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return {
    ...DEFAULT_LIMITS,
    ...Object.fromEntries(entries.map(([name, value]) => [name, checkCount(value, `limits.${name}`)])),
  };
}

function positive(duration: Duration, what: string): number {
  const ms = toMilliseconds(duration, what);
  if (ms > 0) return ms;
  throw invalidOption(`${what} must be longer than 0.`);
}
