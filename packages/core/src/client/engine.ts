import { v7 as timeOrderedId } from 'uuid';
import { processNameOf } from '../definition/compile.js';
import { type Duration, toMilliseconds } from '../definition/duration.js';
import { suggest } from '../definition/faults.js';
import type { Graph, ProcessClass } from '../definition/graph.js';
import type { Outline } from '../definition/outline.js';
import type { InputOf, NodeName, OutputOf, VariablesOf } from '../definition/process-types.js';
import { BackstepError } from '../errors.js';
import { headingFor } from '../machine/heading.js';
import type { Birth } from '../runtime/birth.js';
import { checkId } from '../runtime/limits.js';
import { validate } from '../runtime/messages.js';
import { engineClosed } from '../runtime/observer.js';
import { Runtime } from '../runtime/runtime.js';
import { checkKeys, invalidOption } from './check-options.js';
import { type EngineOptions, settingsOf } from './engine-options.js';
import { Handle } from './handle.js';
import { InstanceLink } from './instance-link.js';
import { overlayOf } from './overlay.js';
import { type ListOptions, type Page, pageOf, queryOf } from './listing.js';

/** Options of `engine.start` and `engine.run`. */
export interface StartOptions<P = unknown> {
  /** If an instance has this id already, nothing starts and that one is returned. By default, a new UUID. */
  readonly id?: string;
  /** The application's own Knex transaction: nothing runs until it commits, and nothing remains if it rolls back. */
  readonly transaction?: unknown;
  /** Begin at this node, or these branches' nodes, as if all before had run. For tests, and for taking over work. */
  readonly at?: NodeName<P> | readonly NodeName<P>[];
  /** Laid over the initial variables. */
  readonly variables?: Partial<VariablesOf<P>>;
}

/** The arguments that follow the class. The input may be left out if the process has none. */
export type StartArgs<P> =
  undefined extends InputOf<P>
    ? [input?: InputOf<P>, options?: StartOptions<P>]
    : [input: InputOf<P>, options?: StartOptions<P>];

/** Starts and runs processes on one store. Any number of engines can share a store. */
export class Engine {
  readonly #runtime: Runtime;
  #closing: Promise<void> | undefined;

  private constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Checks the processes, makes or migrates the store's tables, and takes up the work that is due. */
  static async open(options: EngineOptions): Promise<Engine> {
    const runtime = new Runtime(settingsOf(options));
    await runtime.open();
    return new Engine(runtime);
  }

  /** Starts an instance, and resolves once that is committed. By name, it starts the newest version that a worker has stored. */
  start<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<Handle<P>>;
  start(process: string, input?: unknown, options?: StartOptions): Promise<Handle>;
  async start(process: ProcessClass | string, input?: unknown, options: StartOptions = {}): Promise<Handle> {
    return new Handle(await this.#start(process, input, options));
  }

  /** Starts an instance and resolves with its output. */
  run<P extends object>(process: ProcessClass<P>, ...rest: StartArgs<P>): Promise<OutputOf<P>>;
  run(process: string, input?: unknown, options?: StartOptions): Promise<unknown>;
  async run(process: ProcessClass | string, input?: unknown, options: StartOptions = {}): Promise<unknown> {
    if (options.transaction !== undefined) {
      throw invalidOption(
        'run() would wait for ever, as nothing runs until the transaction commits. Use start(), then result().',
      );
    }
    return new Handle(await this.#start(process, input, options)).result();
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

  /** The description of each process version that a worker on this store has had. */
  async definitions(): Promise<Outline[]> {
    const { outlines, outage } = this.#open();
    return outage.insist(() => outlines.define([]));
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

  async #start(process: ProcessClass | string, input: unknown, options: StartOptions): Promise<InstanceLink> {
    const runtime = this.#open();
    const { catalog, memory } = runtime;
    checkKeys(options, ['id', 'transaction', 'at', 'variables'], 'start()');
    const id = options.id === undefined ? timeOrderedId() : checkId(options.id, 'The id', runtime.limits);
    const graph = typeof process === 'string' ? catalog.newest(process) : catalog.ofClass(process);
    const { name, version, inMemory, keepSnapshots } = graph ?? (await this.#storedOutline(process as string));
    if (inMemory) this.#checkInMemory(graph as Graph, options);
    const valid = graph?.inputSchema
      ? await validate(graph.inputSchema, input, 'INVALID_INPUT', `The input of '${name}'`)
      : input;
    const startAt = options.at === undefined ? undefined : [options.at].flat();
    if (graph !== undefined && startAt !== undefined) headingFor(graph, startAt);
    const birth: Birth = {
      id,
      process: name,
      version,
      input: catalog.codec.encode(valid, 'input'),
      keepSnapshots: runtime.snapshotsFor({ name, keepSnapshots }, id),
      variables: overlayOf(options.variables, catalog.codec),
      inherited:
        graph === undefined || startAt !== undefined
          ? { unchecked: graph === undefined || undefined, startAt }
          : undefined,
    };
    const keepsake = inMemory || memory.has(id) ? memory.keepsake(id) : undefined;
    const isCreated =
      (inMemory || keepsake === undefined) && (await runtime.home(inMemory).start(birth, options.transaction));
    const link = new InstanceLink(runtime, id, name, isCreated ? { process: name, version } : undefined, keepsake);
    if (!isCreated) await link.version(options.transaction);
    return link;
  }

  #checkInMemory({ name }: Graph, { transaction }: StartOptions): void {
    if (!this.#runtime.settings.runs)
      throw invalidOption(`'${name}' is in memory, so it cannot start on an engine with \`worker: false\`.`);
    if (transaction !== undefined)
      throw invalidOption(`'${name}' is in memory, so its start cannot join a transaction. Start it after the commit.`);
  }

  async #storedOutline(process: string): Promise<Outline> {
    const outlines = await this.definitions();
    const [newest] = outlines.filter(({ name }) => name === process).toSorted((a, b) => b.version - a.version);
    if (newest !== undefined) return newest;
    const names = [...new Set([...outlines, ...this.#runtime.catalog.graphs].map(({ name }) => name))];
    const fix = names.length === 0 ? 'Start a worker that has it first.' : suggest(process, names);
    throw new BackstepError('UNKNOWN_PROCESS', `No worker on this store has had a process '${process}'. ${fix}`);
  }
}
