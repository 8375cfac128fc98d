import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A process class, as the engine sees it. */
export type ProcessClass<P extends object = object> = new () => P;

/** What a condition is told besides the process object. */
export interface ConditionContext<Item = unknown> {
  /** The item of the innermost `forEach` round. */
  readonly item: Item;
  /** The number of the innermost round, from 0. */
  readonly index: number;
  /** The items of all enclosing `forEach` groups, outermost first. */
  readonly items: readonly unknown[];
  now(): Date;
}

/** A user's synchronous function of the process object. */
export type Expression<T> = (process: object, context: ConditionContext) => T;

/** Milliseconds, or a function that gives a duration or a `Date`. */
export type Delay = number | Expression<unknown>;

/** A validated process: a tree of groups and nodes, with handlers on them. */
export interface Graph {
  readonly name: string;
  readonly version: number;
  readonly processClass: ProcessClass;
  readonly inputSchema: StandardSchemaV1 | undefined;
  readonly inMemory: boolean;
  readonly commit: 'node' | 'wait';
  readonly freezeOnFailure: boolean;
  /** How many snapshots to keep, if the process asks for them. */
  readonly keepSnapshots: number | undefined;
  /** By the older version that each starts from. */
  readonly migrations: ReadonlyMap<number, (state: unknown) => unknown>;
  /** Those with a key come first. */
  readonly concurrency: readonly { readonly limit: number; readonly key?: Expression<unknown> }[];
  readonly rate: Rate | undefined;
  readonly priority: -1 | 0 | 1;
  readonly attributes: ((process: object) => unknown) | undefined;
  readonly keepHistory: number | undefined;
  readonly retentionMs: number | undefined;
  /** The main flow: a sequence with the key `*`. */
  readonly root: GroupElement;
  /** Every node and group by key, those in handlers' paths too. */
  readonly elements: ReadonlyMap<string, Element>;
  /** Every handler by key. */
  readonly handlers: ReadonlyMap<string, Handler>;
  /** Every message that a node or an `@OnMessage` takes, by name. */
  readonly messages: ReadonlyMap<string, Reception>;
  /** The classes named in `error` options. */
  readonly errorClasses: readonly (abstract new (...args: never[]) => unknown)[];
}

export interface Rate {
  readonly intervalMs: number;
  readonly name: string | undefined;
}

export type Element = NodeElement | GroupElement;

interface Scope {
  /** What stored positions use: a node's name, a group's path followed by `/`, or `*`. */
  readonly key: string;
  /** A node's name, a group's path, or `*`. */
  readonly name: string;
  /** None for the root and for the top of a handler's path. */
  readonly parent: GroupElement | undefined;
  /** The child of `parent` that is declared after this one. */
  readonly next: Element | undefined;
  readonly when: Expression<unknown> | undefined;
  /** Each list is in the order of declaration. */
  readonly onException: readonly ExceptionHandler[];
  readonly onTimeout: readonly TimeoutHandler[];
  readonly onMessage: readonly MessageHandler[];
  /** Whether a node with an undo, or a transacted call, can run inside it, in the paths of its handlers too. */
  readonly hasUndo: boolean;
}

export interface NodeElement extends Scope {
  readonly kind: 'node';
  readonly timeoutMs: number | undefined;
  readonly rate: Rate | undefined;
  readonly irreversible: boolean;
  /** At most one of `receive`, `delay` and `call` is set. */
  readonly receive: Reception | undefined;
  readonly delay: Delay | undefined;
  readonly call: Call | undefined;
  /** The name of its `@Compensate` method. */
  readonly undo: string | undefined;
}

export interface Reception {
  readonly schema: StandardSchemaV1 | undefined;
  readonly match: ((payload: unknown, process: object, context: ConditionContext) => unknown) | undefined;
}

export interface Call {
  /** Resolved once all graphs are built, so it may be the caller's own. */
  readonly callee: Graph;
  readonly style: 'reply' | 'transacted' | 'oneWay';
  readonly input: Expression<unknown> | undefined;
  readonly id: Expression<unknown> | undefined;
}

export interface GroupElement extends Scope {
  readonly kind: 'group';
  /** Empty only in a root. */
  readonly children: readonly Element[];
  /** How the children run, in each round if there is a loop. */
  readonly flow: 'sequence' | 'condition' | 'event' | 'parallel';
  readonly loop: Loop | undefined;
  /** How many branches must finish: of the children if `flow` is parallel, else of the rounds. All is `Infinity`. */
  readonly needed: number;
  /** Holds the whole group, with all its rounds. */
  readonly transaction: boolean;
  readonly final: boolean;
}

/** A group with `forEach` never has a parallel `flow`: there, `parallel` makes branches of the rounds. */
export type Loop =
  | { readonly kind: 'while' | 'until'; readonly test: Expression<unknown> }
  /** The rounds are branches if `concurrency` is above 1 or `needed` is finite. `parallel` alone gives `Infinity`. */
  | { readonly kind: 'forEach'; readonly items: Expression<unknown>; readonly concurrency: number };

export type Handler = ExceptionHandler | TimeoutHandler | MessageHandler;

interface HandlerBase {
  /** Unique in the graph and stable over deploys: the method's name, with `#2` and so on for its further decorators. */
  readonly key: string;
  /** None for a handler that is stacked on a node. */
  readonly method: string | undefined;
  readonly path: Element | undefined;
}

export interface ExceptionHandler extends HandlerBase {
  readonly kind: 'exception';
  /** It throws only if the user's predicate does. */
  readonly matches: (error: unknown) => boolean;
  readonly afterExecute: 'skip' | 'resume' | 'rethrow';
  readonly retry: RetryPolicy | undefined;
  readonly executeOnRollback: boolean;
  readonly compensate: boolean;
}

export interface RetryPolicy {
  readonly count: number;
  /** Milliseconds (0 by default), or a function that gives a duration. */
  readonly delay: number | ((error: unknown, attempt: number) => unknown);
  /** What each further delay is multiplied by (1 by default). */
  readonly backoff: number;
  readonly maxDelayMs: number;
  /** The largest part of a delay, from 0 to 1, that chance may take off it. `jitter: true` is 0.5. */
  readonly jitter: number;
}

export interface TimeoutHandler extends HandlerBase {
  readonly kind: 'timeout';
  readonly method: string;
  readonly after: Delay;
  readonly afterExecute: 'skip' | 'resume';
}

export interface MessageHandler extends HandlerBase, Reception {
  readonly kind: 'message';
  readonly method: string;
  readonly afterExecute: 'skip' | 'resume';
}
