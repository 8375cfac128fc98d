import { processNameOf } from '../definition/metadata.js';
import { type Duration, toMilliseconds } from '../definition/duration.js';
import type { ProcessClass } from '../definition/graph.js';
import type { Outline } from '../definition/outline.js';
import type { OutputOf } from '../definition/process-types.js';
import { checkId } from '../runtime/limits.js';
import { engineClosed } from '../runtime/observer.js';
import { Runtime } from '../runtime/runtime.js';
import { prune } from '../runtime/upkeep.js';
import { declarationOf, declarationsOf, POLICY_KEYS, type ScheduleOptions } from '../schedules/declaration.js';
import { Schedules } from '../schedules/schedules.js';
import { checkCount, checkKeys, invalidOption } from '../definition/check-options.js';
import { type EngineOptions, settingsOf } from './engine-options.js';
import { Handle } from './handle.js';
import { InstanceLink } from './instance-link.js';
import { type CountOptions, filterOf, type ListOptions, type Page, pageOf, queryOf } from './listing.js';
import { type StartArgs, startInstance, type StartOptions } from './starting.js';

/** Options of `engine.prune`. */
export interface PruneOptions {
  /** Delete the instances that ended at least this long ago. */
  readonly olderThan: Duration;
  /** Only those of this process. */
  readonly process?: string | ProcessClass;
}

/** Starts and runs processes on one store. Any number of engines can share a store. */
export class Engine {
  readonly #runtime: Runtime;
  readonly #schedules: Schedules;
  #closing: Promise<void> | undefined;

  private constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#schedules = new Schedules(runtime);
  }

  /** Checks the processes, makes or migrates the store's tables, and takes up the work that is due. */
  static async open(options: EngineOptions): Promise<Engine> {
    const settings = settingsOf(options);
    const runtime = (settings.catalog.runtime = new Runtime(settings));
    const declarations = options.schedules === undefined ? [] : await declarationsOf(runtime, options.schedules);
    await runtime.open();
    const engine = new Engine(runtime);
    try {
      for (const declaration of declarations) await engine.#schedules.declare(declaration);
    } catch (error) {
      await engine.close();
      throw error;
    }
    return engine;
  }

  /** Starts the newest version that a worker has stored under this name, and resolves once that is committed. */
  start(process: string, input?: unknown, options?: StartOptions): Promise<Handle>;
  /** Starts an instance, and resolves once that is committed. */
  start<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<Handle<P>>;
  async start(process: ProcessClass | string, input?: unknown, options: StartOptions = {}): Promise<Handle> {
    return new Handle(await startInstance(this.#open(), process, input, options));
  }

  /** Starts a process by its name, and resolves with its output. */
  run(process: string, input?: unknown, options?: StartOptions): Promise<unknown>;
  /** Starts an instance and resolves with its output. */
  run<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<OutputOf<P>>;
  async run(process: ProcessClass | string, input?: unknown, options: StartOptions = {}): Promise<unknown> {
    if (options.transaction !== undefined) {
      throw invalidOption(
        'run() would wait for ever, as nothing runs until the transaction commits. Use start(), then result().',
      );
    }
    return new Handle(await startInstance(this.#open(), process, input, options)).result();
  }

  /** Starts a process at each tick of a cron text, once however many workers run. The same name again replaces it. */
  schedule<P extends object>(name: string, process: ProcessClass<P>, options: ScheduleOptions<P>): Promise<void>;
  schedule(name: string, process: string, options: ScheduleOptions): Promise<void>;
  async schedule(name: string, process: ProcessClass | string, options: ScheduleOptions): Promise<void> {
    checkKeys(options, POLICY_KEYS, 'schedule()');
    await this.#schedules.declare(await declarationOf(this.#open(), { ...options, name, process }));
  }

  /** Ends a schedule, and tells whether there was one. Resolves once a worker has done so. What it started goes on. */
  unschedule(name: string): Promise<boolean> {
    return this.#schedules.remove(name);
  }

  /** A handle for an instance that exists. With the class, it is typed. */
  handle<P extends object>(process: ProcessClass<P>, id: string): Handle<P>;
  handle(id: string): Handle;
  handle(processOrId: ProcessClass | string, id?: string): Handle {
    const runtime = this.#runtime;
    const isTyped = typeof processOrId === 'function';
    const expected = isTyped ? (processNameOf(processOrId) ?? runtime.catalog.ofClass(processOrId)).name : undefined;
    return new Handle(
      new InstanceLink(runtime, checkId(isTyped ? id : processOrId, 'The id', runtime.limits), expected),
    );
  }

  /** One page of the durable instances, newest first. */
  async list(options: ListOptions = {}): Promise<Page> {
    const { durable, outage } = this.#open();
    const query = queryOf(options);
    return pageOf(await outage.insist(() => durable.store.list(query)), query);
  }

  /** How many durable instances match. An exact count of very many takes time in proportion; `upTo` bounds that. */
  async count({ upTo = Infinity, ...query }: CountOptions = {}): Promise<number> {
    const { durable, outage } = this.#open();
    const filter = filterOf(query, 'count()');
    const most = Math.min(checkCount(upTo, '`upTo`'), Number.MAX_SAFE_INTEGER);
    return outage.insist(() => durable.store.count(filter, most));
  }

  /** Deletes ended instances wholly, in small batches, and tells how many. Their ids can then be used again. */
  async prune(options: PruneOptions): Promise<number> {
    const runtime = this.#open();
    checkKeys(options, ['olderThan', 'process'], 'prune()');
    const endedBefore = runtime.clock.now() - toMilliseconds(options.olderThan, '`olderThan`') + 1;
    const { process } = filterOf({ process: options.process }, 'prune()');
    return prune(runtime, { process, endedBefore }, () => runtime.isClosed);
  }

  /** The description of each process version that a worker on this store has had. */
  async definitions(): Promise<Outline[]> {
    const { outlines, outage } = this.#open();
    return outage.insist(() => outlines.all());
  }

  /** Runs all that is due, and resolves once nothing runs: with the time at which more falls due, if there is one. */
  async idle(): Promise<Date | undefined> {
    const time = await this.#open().settle();
    return time === undefined ? undefined : new Date(time);
  }

  /** Lets running steps end, for at most `grace` ('10s'), and hands the rest to other workers. Safe to call twice. */
  async close(options: { readonly grace?: Duration } = {}): Promise<void> {
    checkKeys(options, ['grace'], 'close()');
    this.#closing ??= this.#runtime.close(toMilliseconds(options.grace ?? '10s', '`grace`'));
    await this.#closing;
  }

  #open(): Runtime {
    if (this.#runtime.isClosed) throw engineClosed();
    return this.#runtime;
  }
}
