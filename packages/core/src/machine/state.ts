import type { EndedStatus, KeyRange } from '../store/records.js';
import type { Entry } from './history.js';

/** Values are encoded text wherever the machine holds them. */
type Encoded = string;

/** One open scope, loop round or handler run. */
export interface Frame {
  /** The key of an element, or of a handler. */
  readonly at: string;
  /** The tick of its entry. All that happens inside it gets a later one. */
  mark: number;
  /** Set on a round of the loop `at`. */
  readonly round?: Round;
  /** Set on a run of the handler `at`. */
  readonly handling?: Handling;
  /** Retries spent, by handler. */
  retries?: Record<string, number>;
  /** When each `@OnTimeout` falls due, by handler. */
  timers?: Record<string, number>;
  /** How many exceptions its handlers have taken. */
  failures?: number;
  /** An irreversible node has finished inside it. */
  sealed?: true;
  /** The prefix of the records that keep received messages and lists of items for its retries. */
  memo?: string;
  /** The elements in a `forEach` that a migration sends it to, until the list has been read. */
  heading?: string[];
  /** A node's message or reply; `null` once its delay has passed. */
  held?: Encoded | null;
  /** A node's method has thrown since it got `held`. */
  threw?: true;
  callee?: Callee;
  loop?: LoopProgress;
  join?: Join;
  /** On the root frame: how the instance is going to end. */
  ending?: Ending;
}

export interface Round {
  readonly index: number;
  /** What stands for this round in idempotency keys. */
  readonly label: number;
  readonly item?: Encoded;
  /** The instance's count of runs as the round began. */
  readonly runs?: number;
}

export interface LoopProgress {
  /** The next round of a `forEach`; the current or next one of any other loop. */
  index: number;
  /** Rounds that earlier attempts finished, so that their keys are not used for new rounds. */
  offset?: number;
  count?: number;
  /** The items if they are small, or else the prefix of the records that hold them. `#label ` may lead one. */
  items?: Encoded[] | string;
}

export interface Join {
  readonly mark: number;
  open: number;
  done: number;
  /** Branches that an exception has left. */
  failed: number;
  winners?: string[];
}

export interface Handling {
  /** The depth of the handler's scope in the same stack. */
  readonly scope: number;
  /** Tells this run from the handler's others in idempotency keys. */
  readonly label: number;
  readonly fault?: Fault;
  readonly payload?: Encoded;
  /** What a timeout or a message interrupted. */
  interrupted?: Todo;
  readonly beforeRollback?: true;
}

export interface Callee {
  /** Set aside for the node's undo, should the callee complete and the node be stopped. */
  readonly tick: number;
  readonly id: string;
  readonly dueAt?: number | undefined;
  /** Kept if either side is in memory. No commit can then start or cancel the callee, so the caller's worker does. */
  readonly input?: Encoded | undefined;
  /** The id belonged to an instance that this call did not start, and which will send no reply. */
  found?: true;
  cancelled?: 'timeout' | 'stop';
  /** Why it did not complete. */
  failure?: Encoded;
}

/** A frame, by its strand's id and its depth. */
export type Spot = readonly [strand: string, depth: number];

/** An exception on its way through the scopes. */
export interface Fault {
  readonly error: Encoded;
  /** The name of what threw. */
  readonly node: string;
  /** Where `unfreeze` tries again, and with what. */
  readonly retryAt: Spot;
  readonly again: Todo;
  /** The frame after which `resume` goes on. Without one, it acts as `skip`. */
  readonly resumeAt?: Spot | undefined;
  /** What `unfreeze` skips after an implicit rollback: an open frame, or the slot of a scope that lies ahead again. */
  readonly skipAt?: Spot | string;
  /** It freezes the instance once its transaction has rolled back. */
  readonly freezes?: true;
  /** The handlers that have run for it. */
  readonly ran: readonly string[];
}

export interface Ending {
  readonly status: EndedStatus;
  readonly error?: Encoded;
  readonly node?: string;
  readonly reason?: string | undefined;
}

/** Which undo records to work through. */
export type UndoSelection =
  | { readonly range: KeyRange; /** Only branches' records, and not these branches'. */ readonly winners?: string[] }
  | 'goingBack';

/** What a strand does next. */
export type Todo =
  // Moves that the machine makes by itself.
  | {
      readonly kind:
        | 'first'
        | 'admit'
        | 'open'
        | 'start'
        | 'body'
        | 'round'
        | 'finish'
        | 'leave'
        | 'pass'
        | 'path'
        | 'handled';
    }
  /** Follows a round in which no method ran. */
  | { readonly kind: 'idleRound' }
  | { readonly kind: 'descend'; readonly to: string; readonly held: Encoded | null }
  | { readonly kind: 'raise'; readonly fault: Fault; readonly from: number }
  | { readonly kind: 'return'; readonly spot: Spot; readonly next: Todo }
  | { readonly kind: 'interrupt'; readonly handler: string; readonly handling: Handling }
  | { readonly kind: 'delay'; readonly ms: number; readonly next: Todo }
  | { readonly kind: 'turn'; readonly dueAt: number; readonly again: ThrottleTodo }
  | { readonly kind: 'restore' }
  | { readonly kind: 'reopen'; readonly next: Todo; readonly asksAgain: boolean }
  // States that it rests in.
  | { readonly kind: 'run'; /** Its wait has just ended, so nothing may come between. */ readonly woken?: true }
  | { readonly kind: 'call' | 'reply' | 'join' | 'halted' | 'end' }
  | WaitTodo
  | ThrottleTodo
  | { readonly kind: 'queue'; readonly next: Todo }
  | { readonly kind: 'backoff'; readonly ms: number; readonly dueAt: number; readonly next: Todo }
  | { readonly kind: 'escaped'; readonly fault: Fault; readonly tick: number }
  | StopTodo
  | UndoTodo
  | FrozenTodo;

export interface WaitTodo {
  readonly kind: 'wait';
  readonly since: number;
  readonly messages: readonly string[];
  /** When each delay ends, by node. */
  readonly timers: readonly (readonly [node: string, dueAt: number])[];
}

/** Awaits the time of its turn under a rate. */
export interface ThrottleTodo {
  readonly kind: 'throttle';
  readonly name: string;
  readonly intervalMs: number;
  readonly next: Todo;
}

/** Ends all that is inside the frame at `depth`. */
export interface StopTodo {
  readonly kind: 'stop';
  readonly depth: number;
  /** Running nodes that owe nothing are aborted and not awaited. */
  readonly abort?: true;
  readonly next: Todo;
}

export interface UndoTodo {
  readonly kind: 'undo';
  readonly select: UndoSelection;
  readonly next: Todo;
  readonly failures?: number;
  readonly dueAt?: number;
}

export interface FrozenTodo {
  readonly kind: 'frozen';
  readonly fault: Fault;
  /** The undo that keeps failing, if that is the cause. */
  readonly undoing?: { readonly todo: UndoTodo; readonly key: string };
}

export const ADMIT: Todo = { kind: 'admit' };
export const OPEN: Todo = { kind: 'open' };
export const START: Todo = { kind: 'start' };
export const BODY: Todo = { kind: 'body' };
export const ROUND: Todo = { kind: 'round' };
export const FINISH: Todo = { kind: 'finish' };
export const LEAVE: Todo = { kind: 'leave' };
/** Leaves an element whose `when` does not hold. */
export const PASS: Todo = { kind: 'pass' };
export const HANDLED: Todo = { kind: 'handled' };
export const RUN: Todo = { kind: 'run' };
export const CALL: Todo = { kind: 'call' };
export const JOIN: Todo = { kind: 'join' };
export const END: Todo = { kind: 'end' };

/** What it takes to undo one finished visit of a node. */
export interface UndoRecord {
  readonly tick: number;
  readonly strand: string;
  readonly node: string;
  readonly slot: string;
  readonly key: string;
  readonly index: number;
  readonly items: readonly Encoded[];
  readonly result?: Encoded;
  /** A callee's output that the node's method has yet to turn into `result`. */
  readonly reply?: Encoded;
  /** Its transaction rolled back: the record with the variables at the throw, which goes with the oldest undo. */
  readonly rolledBack?: { readonly variables: string; readonly oldest: boolean };
  /** The node belongs to a transacted callee. */
  readonly callee?:
    | { readonly process: string; readonly version: number; readonly id: string; variables: string }
    | undefined;
}

/** An undo that is next in line. */
export interface Undo extends UndoRecord {
  readonly recordKey: string;
  readonly variables: string | undefined;
}

/** A node's run, finished or not. `mark` tells the visits of one slot apart. */
export type Visit = readonly [node: string, rounds: string, mark: number];

/** The work of a strand since its last commit. It is never stored. */
export interface Transaction {
  /** `single` holds one method outside any other transaction. */
  readonly kind: 'single' | 'explicit' | 'implicit';
  /** The depth of the frame that it spans. */
  readonly depth: number;
  phase: 'running' | 'commit' | 'rollback';
  /** The strand's text as it began, which is what checkpoints hold meanwhile. */
  saved: string | undefined;
  /** The frames that an implicit transaction began in. */
  readonly firstStack: readonly Frame[] | undefined;
  /** It may have run before a crash, and so must run to its end to learn what it owes. */
  readonly isRerun: boolean;
  /** What follows the commit. */
  next: Todo;
  /** The stack as its last method ended, where a refused commit arises. */
  lastStack: Frame[] | undefined;
  readonly methods: { readonly kind: 'node' | 'handler' | 'undo'; readonly name: string }[];
  readonly visits: Visit[];
  owed: UndoRecord[];
  /** Changes to records, made at the commit. */
  readonly effects: (() => void)[];
  /** The lists that it has read for groups that can be retried, by record key. */
  lists: Map<string, ReadList> | undefined;
  /** Exceptions that arose inside it. */
  readonly notes: Entry[];
  irreversible: { readonly node: string; readonly tick: number } | undefined;
  finishesInstance: boolean;
  /** Set once it must roll back: the exception, the stack that it arose in, and the handlers still to run first. */
  failure:
    | {
        fault: Fault;
        readonly stack: Frame[];
        readonly slot: string;
        readonly handlers: { key: string; scope: number }[];
      }
    | undefined;
}

/** A new text for the record that labels a `forEach`'s items. */
export interface ReadList {
  readonly text: string;
  /** The text that it replaces. */
  readonly stored: string | undefined;
  /** No retry needs it, so a commit drops it. */
  readonly onlyIfFrozen: boolean;
  /** The frame that the record lasts as long as, and where that lies. */
  readonly keeper: Frame;
  readonly at: Spot;
}

/** The part of an instance's state that belongs to no strand. */
export interface Header {
  /** Counts up with each branch, undo record and the like, and never goes back. */
  tick: number;
  /** The number of entries in the history. */
  revision: number;
  /** How many methods have ended. */
  runs: number;
  /** Strands whose next method may have begun. */
  begun?: string[] | undefined;
  /** Which call suspended it. */
  suspended?: 'suspend' | 'goBack' | undefined;
  /** A cause for freezing that lies outside the process's own code. */
  frozen?: Encoded | undefined;
  goingBack?: GoingBack | undefined;
  /** Answers to give once the cancel or `goBack` under way is done. */
  answering?: [seq: number, answer: string][] | undefined;
  /** Some idempotency keys have changed, and records say which. */
  rekeyed?: true;
  /** It has records that only a live instance needs. */
  hasRecords?: true;
  snapshots?: SnapshotWindow | undefined;
  /** Its caller awaits a reply. */
  replyTo?: string | undefined;
  /** How many callers are above it. */
  callDepth?: number | undefined;
  /** It is in memory and has a durable caller, which would call it again after a crash. */
  repeatable?: true | undefined;
  /** It was started by a program that could not run its input schema. */
  unchecked?: true | undefined;
  /** Until it has begun, the nodes that it is to begin at. */
  startAt?: readonly string[] | undefined;
  /** Until it has begun, the time that it was started for. */
  notBefore?: number | undefined;
  /** The concurrency limits that it stands under until it ends. */
  gates?: (readonly [name: string, limit: number])[] | undefined;
  /** The nodes that migrations have renamed under it, oldest first. They keep their keys and their messages. */
  renamed?: (readonly [from: string, to: string])[] | undefined;
  /** The slots of scopes that an operator has skipped, until the transaction that passes over them commits. */
  skipping?: string[] | undefined;
  priority?: -1 | 1 | undefined;
  /** What ties its spans into one trace. */
  trace?: string | undefined;
  /** How often it has been tried by itself after crashes. */
  trials?: number | undefined;
}

export interface GoingBack {
  readonly seq: number;
  /** The snapshots from this step on hold the way back. */
  readonly fromStep: number;
  /** How many of the newest snapshots are crossed. */
  readonly crossed: number;
  readonly variables: Readonly<Record<string, Encoded>>;
  readonly reason: string | undefined;
  readonly suspended: Header['suspended'];
  /** The messages that it was waiting for when asked. */
  readonly waits: readonly string[];
}

export interface SnapshotWindow {
  readonly keep: number;
  /** The number of steps on the current line of history. */
  step: number;
  /** The earliest of them that can be taken back. */
  oldest: number;
  paged?: true;
  /** Records that only a way back across the step still needs. */
  garbage?: [step: number, from: string, to: string, since: number][];
}
