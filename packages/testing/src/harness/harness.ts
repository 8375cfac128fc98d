import {
  type Duration,
  type Engine,
  type Handle,
  type Interceptor,
  MemoryStore,
  type OutputOf,
  type ProcessClass,
  type StartArgs,
  type StartOptions,
  toMilliseconds,
} from '@backstep/core';
import { Coverage, type CoverageReport } from './coverage.js';
import { Driver } from './driver.js';
import { EngineLife } from './engine-life.js';
import { type FailOptions, Faults } from './faults.js';
import { type HarnessHandle, harnessHandle } from './harness-handle.js';
import {
  containerOf,
  type HarnessOptions,
  invalid,
  refuseReserved,
  type RestartOptions,
  startTime,
} from './options.js';
import { outlinesOf } from './outlines.js';
import { SeededEnds, seededRandom } from './seeded-order.js';
import { type Cast, stubbing } from './stubs.js';
import { VirtualClock } from './virtual-clock.js';

/** Opens a real engine with a clock and services of its own. Close it when the test ends. */
export async function createHarness<Callees extends readonly unknown[] | []>(
  options: HarnessOptions<Callees>,
): Promise<Harness> {
  if (typeof options !== 'object' || options === null) throw invalid('createHarness() takes { processes: [Order] }.');
  refuseReserved(options);
  const {
    services,
    store = new MemoryStore(),
    now,
    patience = '1s',
    intercept,
    seed,
    stubs,
    coverage,
    ...rest
  } = options;
  if (typeof store?.open !== 'function')
    throw invalid("`store` takes a store, such as KnexStore.connect('sqlite:x.db').");
  if (coverage !== undefined && !(coverage instanceof Coverage)) throw invalid('`coverage` takes a new Coverage().');
  const faults = new Faults();
  const cast = stubbing(stubs);
  const collectors = [new Coverage(), ...(coverage ? [coverage] : [])] as const;
  const cover: Interceptor = (call, proceed) => {
    for (const collector of collectors) collector.note(call);
    return proceed();
  };
  const traces = new Map<string, string[]>();
  const clock = new VirtualClock(startTime(now));
  const engineOptions = { ...rest, ...cast(rest), store, container: containerOf(services) };
  const patienceMs = toMilliseconds(patience, '`patience`');
  const interceptors = [...(intercept ? [intercept] : []), faults.intercept, cover];
  let driver: Driver | undefined;
  if (seed !== undefined) {
    engineOptions.random ??= seededRandom(seed, 'starts');
    const isStoreBusy = (): boolean => driver?.life.isStoreBusy ?? false;
    interceptors.unshift(new SeededEnds(seededRandom(seed, 'ends'), patienceMs, isStoreBusy).intercept);
  }
  await store.open({ now: () => clock.now() });
  try {
    const life = await EngineLife.open({
      options: engineOptions,
      clock,
      patienceMs,
      interceptors,
      onFinished({ instanceId, method }) {
        if (!traces.get(instanceId)?.push(method)) traces.set(instanceId, [method]);
      },
    });
    driver = new Driver(life);
    await life.settle();
    return new Harness(driver, faults, traces, cast, collectors);
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Drives processes in a test. Each of its calls returns once all has settled. */
export class Harness {
  readonly #driver: Driver;
  readonly #faults: Faults;
  readonly #traces: ReadonlyMap<string, readonly string[]>;
  readonly #cast: (changes: Cast) => Cast;
  readonly #collectors: readonly [own: Coverage, ...shared: Coverage[]];

  /** @internal */
  constructor(
    driver: Driver,
    faults: Faults,
    traces: ReadonlyMap<string, readonly string[]>,
    cast: (changes: Cast) => Cast,
    collectors: readonly [Coverage, ...Coverage[]],
  ) {
    this.#driver = driver;
    this.#faults = faults;
    this.#traces = traces;
    this.#cast = cast;
    this.#collectors = collectors;
    this.#expectCoverage();
  }

  /** The engine that runs now; a restart replaces it. Its own calls do not wait for all to settle. */
  get engine(): Engine {
    return this.#driver.life.engine;
  }

  /** The virtual time. */
  now(): Date {
    return new Date(this.#driver.life.surroundings.clock.now());
  }

  /** Starts an instance, and lets it run as far as it can. */
  start<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<HarnessHandle<P>>;
  start(process: string, input?: unknown, options?: StartOptions): Promise<HarnessHandle>;
  start(process: ProcessClass | string, input?: unknown, options?: StartOptions): Promise<HarnessHandle> {
    const repeatable = this.#driver.repeatable(options);
    return this.#driver.act(async (life) => {
      const first = await life.engine.start(process as string, input, repeatable);
      return this.#wrap(life, first, (engine) => engine.handle(first.id));
    }, options);
  }

  /** Starts an instance and resolves with its output. */
  run<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<OutputOf<P>>;
  run(process: string, input?: unknown, options?: StartOptions): Promise<unknown>;
  async run(process: ProcessClass | string, input?: unknown, options?: StartOptions): Promise<unknown> {
    if (options?.transaction !== undefined)
      throw invalid('run() cannot join a transaction. Use start(), then result().');
    return (await this.start(process as string, input, options)).result();
  }

  /** A handle for an instance that exists, such as a callee. With the class, it is typed. */
  handle<P extends object>(process: ProcessClass<P>, id: string): HarnessHandle<P>;
  handle(id: string): HarnessHandle;
  handle(processOrId: ProcessClass | string, id?: string): HarnessHandle {
    const find = (engine: Engine): Handle =>
      typeof processOrId === 'function'
        ? (engine.handle(processOrId, id as string) as Handle)
        : engine.handle(processOrId);
    return this.#wrap(this.#driver.life, find(this.engine), find);
  }

  /** Moves virtual time on. It stops at each time at which something falls due, and lets that run. */
  async advance(duration: Duration): Promise<void> {
    await this.#driver.advance(toMilliseconds(duration, 'The duration of advance()'));
  }

  /** Has the next run of a node, a handler or an undo throw `error` in place of running. */
  failAt(method: string, error: unknown, options: FailOptions = {}): void {
    this.#faults.plan(outlinesOf(this.#driver.life.surroundings.options), method, error, options);
  }

  /** The nodes, handlers and undos that have not run in this harness. */
  coverage(): CoverageReport {
    return this.#collectors[0].report();
  }

  /** Drops the engine without warning, and opens another on the same store. No virtual time passes. */
  async restart(changes: RestartOptions = {}): Promise<void> {
    refuseReserved(changes);
    const fixed = ['store', 'intercept', 'seed', 'stubs', 'coverage', 'services', 'now', 'patience'].find(
      (name) => name in changes,
    );
    if (fixed !== undefined) throw invalid(`restart() cannot change \`${fixed}\`.`);
    await this.#driver.restart({ ...changes, ...this.#cast(changes) });
    this.#expectCoverage();
  }

  /** Drops the engine and closes the store, without waiting for any method. Safe to call twice. */
  close(): Promise<void> {
    return this.#driver.close();
  }

  #expectCoverage(): void {
    const outlines = outlinesOf(this.#driver.life.surroundings.options);
    for (const collector of this.#collectors) collector.expect(outlines);
  }

  #wrap(born: EngineLife, first: Handle, find: (engine: Engine) => Handle): HarnessHandle {
    return harnessHandle(this.#driver, { born, first, find }, () => [...(this.#traces.get(first.id) ?? [])]);
  }
}
