import {
  type Duration,
  type Engine,
  type Handle,
  MemoryStore,
  type OutputOf,
  type ProcessClass,
  type StartArgs,
  type StartOptions,
  toMilliseconds,
} from '@backstep/core';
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
import { VirtualClock } from './virtual-clock.js';

/** Opens a real engine with a clock and services of its own. Close it when the test ends. */
export async function createHarness(options: HarnessOptions): Promise<Harness> {
  if (typeof options !== 'object' || options === null) throw invalid('createHarness() takes { processes: [Order] }.');
  refuseReserved(options);
  const { services, store = new MemoryStore(), now, patience = '1s', intercept, ...rest } = options;
  if (typeof store?.open !== 'function')
    throw invalid("`store` takes a store, such as KnexStore.connect('sqlite:x.db').");
  const faults = new Faults();
  const traces = new Map<string, string[]>();
  const clock = new VirtualClock(startTime(now));
  const engineOptions = { ...rest, store, container: containerOf(services) };
  const patienceMs = toMilliseconds(patience, '`patience`');
  await store.open({ now: () => clock.now() });
  try {
    const life = await EngineLife.open({
      options: engineOptions,
      clock,
      patienceMs,
      interceptors: [...(intercept ? [intercept] : []), faults.intercept],
      onFinished({ instanceId, method }) {
        if (!traces.get(instanceId)?.push(method)) traces.set(instanceId, [method]);
      },
    });
    await life.settle();
    return new Harness(new Driver(life), faults, traces);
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

  /** @internal */
  constructor(driver: Driver, faults: Faults, traces: ReadonlyMap<string, readonly string[]>) {
    this.#driver = driver;
    this.#faults = faults;
    this.#traces = traces;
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
    return this.#driver.act(async (life) => {
      const first = await life.engine.start(process as string, input, options);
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
    this.#faults.plan(this.#driver.life.surroundings.options.processes ?? [], method, error, options);
  }

  /** Drops the engine without warning, and opens another on the same store. No virtual time passes. */
  async restart(changes: RestartOptions = {}): Promise<void> {
    refuseReserved(changes);
    if ('store' in changes || 'intercept' in changes) throw invalid('restart() cannot change `store` or `intercept`.');
    await this.#driver.restart(changes);
  }

  /** Drops the engine and closes the store, without waiting for any method. Safe to call twice. */
  close(): Promise<void> {
    return this.#driver.close();
  }

  #wrap(born: EngineLife, first: Handle, find: (engine: Engine) => Handle): HarnessHandle {
    return harnessHandle(this.#driver, { born, first, find }, () => [...(this.#traces.get(first.id) ?? [])]);
  }
}
