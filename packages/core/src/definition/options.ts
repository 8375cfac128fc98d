import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Duration } from './duration.js';
import type { ConditionContext } from './graph.js';
import type { InputOf } from './process-types.js';

// Taken from a method, whose parameters may be annotated more narrowly, as in `ctx: ConditionContext<Line>`.
type Callback<Args extends unknown[], Result> = { call(...args: Args): Result }['call'];

/** A synchronous function of the process object that changes nothing. */
export type ProcessFunction<P, Result> = Callback<[process: P, context: ConditionContext], Result>;

/** A duration, or a function that gives a duration or the time to wait for. */
export type DelayOption<P> = Duration | ProcessFunction<P, Duration | Date>;

/** Says whether a message is the awaited one. One that is not stays stored. */
export type MessageMatcher<P, Payload> = Callback<[payload: Payload, process: P, context: ConditionContext], boolean>;

/** How a node calls a process: await its reply, run it within the caller's transaction, or only start it. */
export type CallStyle = 'reply' | 'transacted' | 'oneWay';

/** A class of things that can be thrown. */
export type ErrorClass = abstract new (...args: never[]) => unknown;

/** The options of `@Process`. */
export interface ProcessOptions<P = unknown> {
  /** An instance belongs to a name and a version. 1 by default. */
  version?: number;
  /** Checks the input at the start. */
  input?: StandardSchemaV1;
  /** Write nothing to the store, and end with the engine. */
  inMemory?: boolean;
  /** Commit after each node (the default), or only at waits. */
  commit?: 'node' | 'wait';
  /** On an unhandled exception, wait for an operator instead of failing. */
  freezeOnFailure?: boolean;
  /** Keep the newest snapshots (100 by default), which `goBack` needs. */
  snapshots?: boolean | { keep?: number };
  /** By older version, how its live instances become instances of this one. */
  migrate?: Readonly<Record<number, Migration>>;
  /** How many instances may be between their start and their end, on all workers: in all, or for each `key`. */
  concurrency?: number | ConcurrencyOptions<P> | readonly (number | ConcurrencyOptions<P>)[];
  /** How often instances may begin, on all workers. */
  rate?: RateOptions;
  /** Which instances go first when workers or limits are short. `'normal'` by default. */
  priority?: PriorityName;
  /** Values that `engine.list` can find an instance by. They are worked out at each commit, and never encrypted. */
  attributes?: Callback<[process: P], Readonly<Record<string, AttributeValue | null | undefined>>>;
  /** Keep only the newest entries of the history, for a process that never ends. */
  history?: { keep: number };
  /** Delete an instance this long after it has ended. By default, never. */
  retention?: Duration;
}

/** What an instance can be found by. */
export type AttributeValue = string | number | boolean | bigint;

/** The priorities of an instance. */
export type PriorityName = 'low' | 'normal' | 'high';

/** A live instance, as a migration sees it. */
export interface MigrationState<Variables = Record<string, unknown>> {
  variables: Variables;
  /** The nodes that it stands at. */
  at: string[];
}

/** Gives an older instance's variables and position in the new version. What it leaves out stays. */
export type Migration = Callback<[state: MigrationState], { variables?: object; at?: readonly string[] }>;

/** A limit on the instances of a process. */
export interface ConcurrencyOptions<P = unknown> {
  limit: number;
  /** The limit holds for each value of this apart. It is read once, at the start. */
  key?: ProcessFunction<P, string | number | bigint>;
}

/** At most `limit` in any period of `per`, evenly spaced. */
export interface RateOptions {
  limit: number;
  per: Duration;
  /** All nodes and processes that give one name share one rate. */
  name?: string;
}

/** The options of `@Node`. At most one of `receive`, `delay` and `call` may be given. */
export interface NodeOptions<
  P = unknown,
  Payload = unknown,
  Receive = boolean | StandardSchemaV1,
  Callee = unknown,
  Style = CallStyle,
> {
  /** Run only if this holds. */
  when?: ProcessFunction<P, boolean>;
  /** Bounds the method's own run, or a call's reply. */
  timeout?: Duration;
  /** How often the method may run, on all workers. Each attempt waits for its turn. */
  rate?: RateOptions;
  /** A point of no return: neither `goBack` nor any undo crosses it. */
  irreversible?: boolean;
  /** First wait for the message that has the node's name. A schema checks its payload. */
  receive?: Receive;
  /** Take only a message for which this holds. */
  match?: MessageMatcher<P, Payload>;
  /** First wait for this time. */
  delay?: DelayOption<P>;
  /** First call this process; the method gets its output. */
  call?: () => new () => Callee;
  /** The callee's input. */
  input?: ProcessFunction<P, NoInfer<InputOf<Callee>>>;
  /** The callee's id. By default it derives from the node's idempotency key. */
  id?: ProcessFunction<P, string>;
  /** `'reply'` by default. With `'oneWay'` the method gets the callee's id. */
  style?: Style;
}

/** The options of `@Group`, given once, on the group's first node. With none it is a sequence. */
export interface GroupOptions<P = unknown> {
  /** Enter only if this holds. */
  when?: ProcessFunction<P, boolean>;
  /** All of it commits together or not at all. */
  transaction?: boolean;
  /** One child runs: the first whose `when` holds, or the one whose opening wait ends first. */
  choose?: 'condition' | 'event';
  /** The children, or the rounds of `forEach`, are branches: go on when all, one or this many have finished. */
  parallel?: 'all' | 'any' | number;
  /** A loop that is tested before each round. */
  while?: ProcessFunction<P, boolean>;
  /** A loop that is tested after each round. */
  until?: ProcessFunction<P, boolean>;
  /** A round per item, with `ctx.item` and `ctx.index`. */
  forEach?: ProcessFunction<P, Iterable<unknown>>;
  /** How many rounds of `forEach` may overlap: 1 by default, and all with `parallel`. */
  concurrency?: number;
  /** Once the group, or a round of it, has finished, only `goBack` can undo its nodes. */
  final?: boolean;
}

/** How often a scope is tried again, and how long to wait in between. */
export interface RetryOptions {
  /** The retries after the first attempt. */
  count: number;
  /** The wait before the first retry. None by default. */
  delay?: Duration | Callback<[error: unknown, attempt: number], Duration>;
  /** What each further delay is multiplied by. 1 by default. */
  backoff?: number;
  /** The longest delay. */
  maxDelay?: Duration;
  /** The largest part of a delay, from 0 to 1, that chance may take off it. `true` is 0.5. */
  jitter?: boolean | number;
}

/** The options of `@OnException`. */
export interface ExceptionOptions {
  /** A node's name, a group's path or `'*'`. Required on a handler method; left out when stacked on a node. */
  on?: string;
  /** The errors to handle. Any, by default. */
  error?: ErrorClass | readonly ErrorClass[] | Callback<[error: unknown], boolean>;
  /** Once no retry is left: go on after the scope, go on after the node that threw, or pass it on (the default). */
  afterExecute?: 'skip' | 'resume' | 'rethrow';
  /** Restart the scope. */
  retry?: number | RetryOptions;
  /** Run before a transaction rolls back. */
  executeOnRollback?: boolean;
  /** Undo the scope's finished nodes on `retry` or `skip`. True by default. */
  compensate?: boolean;
  /** A node or group that leaves the main flow and runs as the rest of the handler. */
  path?: string;
}

/** What `@OnTimeout` and `@OnMessage` share. */
export interface InterruptOptions {
  /** A node's name, a group's path or `'*'`. */
  on: string;
  /** Leave the scope, or return to it. */
  afterExecute: 'skip' | 'resume';
  /** A node or group that leaves the main flow and runs as the rest of the handler. */
  path?: string;
}

/** The options of `@OnTimeout`. */
export interface TimeoutOptions<P = unknown> extends InterruptOptions {
  /** Counted from the scope's entry. */
  after: DelayOption<P>;
}

/** The options of `@OnMessage`. */
export interface MessageOptions<P = unknown, Payload = unknown> extends InterruptOptions {
  /** Checks the payload. */
  schema?: StandardSchemaV1;
  /** Take only a message for which this holds. */
  match?: MessageMatcher<P, Payload>;
}
