import { v7 as timeOrderedId } from 'uuid';
import { type Duration, toMilliseconds } from '../definition/duration.js';
import { suggest } from '../definition/faults.js';
import type { Graph, ProcessClass } from '../definition/graph.js';
import { PRIORITIES } from '../definition/option-rules.js';
import type { PriorityName } from '../definition/options.js';
import type { Outline } from '../definition/outline.js';
import type { InputOf, NodeName, VariablesOf } from '../definition/process-types.js';
import { BackstepError } from '../errors.js';
import { headingFor } from '../machine/heading.js';
import type { Birth } from '../runtime/birth.js';
import { checkId } from '../runtime/limits.js';
import { validate } from '../runtime/messages.js';
import type { Runtime } from '../runtime/runtime.js';
import { checkChoice, checkKeys, invalidOption } from '../definition/check-options.js';
import { InstanceLink } from './instance-link.js';
import { checkSpelling, overlayOf } from './overlay.js';

/** Options of `engine.start` and `engine.run`. */
export interface StartOptions<P = unknown> {
  /** If an instance has this id already, nothing starts and that one is returned. By default, a new UUID. */
  readonly id?: string;
  /** The application's own Knex transaction: nothing runs until it commits, and nothing remains if it rolls back. */
  readonly transaction?: unknown;
  /** Begin only after this long, or at this time. */
  readonly delay?: Duration | Date;
  /** In place of the process's own. */
  readonly priority?: PriorityName;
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

const KNOWN = ['id', 'transaction', 'delay', 'priority', 'at', 'variables'];

/** Starts an instance, or finds the one that has its id. */
export async function startInstance(
  runtime: Runtime,
  process: ProcessClass | string,
  input: unknown,
  options: StartOptions,
): Promise<InstanceLink> {
  const { catalog, memory } = runtime;
  checkKeys(options, KNOWN, 'start()');
  const id = options.id === undefined ? timeOrderedId() : checkId(options.id, 'The id', runtime.limits);
  const graph = typeof process === 'string' ? catalog.newest(process) : catalog.ofClass(process);
  const {
    name,
    version,
    inMemory,
    keepSnapshots,
    priority = 0,
  } = graph ?? (await storedOutline(runtime, process as string, options.transaction));
  if (inMemory) checkInMemory(runtime, name, options);
  const valid = graph?.inputSchema
    ? await validate(graph.inputSchema, input, 'INVALID_INPUT', `The input of '${name}'`)
    : input;
  const birth: Birth = {
    id,
    process: name,
    version,
    input: catalog.codec.encode(valid, 'input'),
    keepSnapshots: runtime.snapshotsFor({ name, keepSnapshots }, id),
    variables: overlayOf(options.variables, catalog.codec),
    inherited: {
      unchecked: graph === undefined || undefined,
      startAt: startNodes(graph, options),
      notBefore: startTime(runtime, options),
      priority: (options.priority === undefined ? priority : priorityOf(options.priority)) || undefined,
      trace: runtime.telemetry?.begin({ instanceId: id, process: name, callerTrace: undefined }),
    },
  };
  if (graph !== undefined && birth.variables !== undefined) checkSpelling(graph, birth.variables, ['input']);
  const keepsake = inMemory || memory.has(id) ? memory.keepsake(id) : undefined;
  const isCreated =
    (inMemory || keepsake === undefined) && (await runtime.home(inMemory).start(birth, options.transaction));
  const link = new InstanceLink(runtime, id, name, isCreated ? { process: name, version } : undefined, keepsake);
  if (!isCreated) await link.version(options.transaction);
  return link;
}

function priorityOf(name: unknown): -1 | 0 | 1 {
  return PRIORITIES[checkChoice(name, ['low', 'normal', 'high'], '`priority`')];
}

function startNodes(graph: Graph | undefined, { at }: StartOptions): string[] | undefined {
  const nodes = at === undefined ? undefined : [at].flat();
  if (graph !== undefined && nodes !== undefined) headingFor(graph, nodes);
  return nodes;
}

function startTime({ clock }: Runtime, { delay }: StartOptions): number | undefined {
  if (delay === undefined) return undefined;
  const time = delay instanceof Date ? delay.getTime() : clock.now() + toMilliseconds(delay, '`delay`');
  if (Number.isNaN(time)) throw invalidOption('`delay` is an invalid Date. Give a duration or a valid Date.');
  return time > clock.now() ? time : undefined;
}

function checkInMemory({ settings }: Runtime, name: string, { transaction }: StartOptions): void {
  if (!settings.runs)
    throw invalidOption(`'${name}' is in memory, so it cannot start on an engine with \`worker: false\`.`);
  if (transaction === undefined) return;
  throw invalidOption(`'${name}' is in memory, so its start cannot join a transaction. Start it after the commit.`);
}

export async function storedOutline(
  { outage, outlines, catalog }: Runtime,
  process: string,
  within?: unknown,
): Promise<Outline> {
  const stored = await (within === undefined ? outage.insist(() => outlines.all()) : outlines.all(within));
  const [newest] = stored.filter(({ name }) => name === process).toSorted((a, b) => b.version - a.version);
  if (newest !== undefined) return newest;
  const names = [...new Set([...stored, ...catalog.graphs].map(({ name }) => name))];
  const fix = names.length === 0 ? 'Start a worker that has it first.' : suggest(process, names);
  throw new BackstepError('UNKNOWN_PROCESS', `No worker on this store has had a process '${process}'. ${fix}`);
}
