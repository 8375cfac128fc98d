/**
 * What a store holds. To a store, `state`, record values and message bodies are opaque text: well-formed Unicode with
 * no control character other than tab and line feed. Ids, names and keys are well-formed and hold no control character.
 * Times are milliseconds since 1970 on the store's clock.
 */

/** Where an instance stands. */
export type Status = 'running' | 'waiting' | 'suspended' | 'frozen' | EndedStatus;

/** The statuses that are final. */
export type EndedStatus = 'completed' | 'failed' | 'cancelled';

/** The statuses of an instance that can still move. */
export const LIVE_STATUSES: readonly Status[] = ['running', 'waiting', 'suspended', 'frozen'];

/** Whether an instance with this status can never move again. */
export function hasEnded(status: Status): status is EndedStatus {
  return status === 'completed' || status === 'failed' || status === 'cancelled';
}

/** One version of one process. */
export interface ProcessVersion {
  readonly process: string;
  readonly version: number;
}

/** An instance without its state, as listings show it. */
export interface InstanceSummary extends ProcessVersion {
  readonly id: string;
  readonly status: Status;
  /** The nodes that it stood at when its lease was last released. */
  readonly at: readonly string[];
  readonly parentId: string | undefined;
  readonly createdAt: number;
  /** When it was created or its lease was last released. */
  readonly updatedAt: number;
}

/** An instance's row. */
export interface InstanceRow extends InstanceSummary {
  readonly state: string;
  /** Raised by each claim. A new row has 0. */
  readonly epoch: number;
  /** Raised by each update. A new row has 0. */
  readonly serial: number;
  /** Whether a worker took it and has not released it. The lease may have run out. */
  readonly leased: boolean;
  /** The end of the lease, or else the time from which it may be claimed. */
  readonly dueAt: number | undefined;
  /** How many messages it has ever been sent. */
  readonly received: number;
  /** How many claims have found a lease run out, since the last update with `progressed`. */
  readonly crashes: number;
}

/** A row with its stored messages in order of `seq`, read at one moment. */
export interface LoadedInstance extends InstanceRow {
  readonly inbox: readonly StoredMessage[];
}

/** A message on its way to an instance. */
export interface Message {
  readonly to: string;
  readonly body: string;
  /** A second message with this key to this instance is dropped, for as long as the instance is stored. */
  readonly key?: string | undefined;
}

/** A message that awaits its instance. */
export interface StoredMessage {
  /** The instance's `received` count, this message included. */
  readonly seq: number;
  readonly body: string;
  readonly sentAt: number;
}

/** Text that an instance keeps apart from its row. Keys are ASCII and sort by their bytes. */
export type InstanceRecord = readonly [key: string, value: string];

/** The keys from `from` up to, but without, `to`. */
export type KeyRange = readonly [from: string, to: string];

/** Names and values that an instance can be found by, each name once. */
export type Attributes = readonly (readonly [name: string, value: string])[];

/** Of the instances that are due, those with a higher priority are claimed first. */
export type Priority = -1 | 0 | 1;

/** An instance to create. */
export interface NewInstance extends ProcessVersion {
  readonly id: string;
  readonly status: Status;
  readonly state: string;
  readonly at: readonly string[];
  readonly parentId?: string | undefined;
  /** 0 by default. */
  readonly priority?: Priority | undefined;
  readonly attributes?: Attributes | undefined;
  /** If given, it is born leased for so long, and `dueAt` is ignored. */
  readonly leaseMs?: number | undefined;
  /** From when it may be claimed: 0 for at once. Without it, only a message wakes it. */
  readonly dueAt?: number | undefined;
  readonly put?: readonly InstanceRecord[] | undefined;
}

/** An instance that another one creates with its own update. */
export interface Spawn extends NewInstance {
  /** If the id exists nothing is created, and a message with this body goes to the instance that asked. */
  readonly ifTaken?: string | undefined;
}

/** Creates an instance, unless its id exists. */
export interface CreateWrite extends NewInstance {
  readonly kind: 'create';
}

/** Replaces an instance's state. All of it takes effect, or none if the row is not leased at `epoch` and `serial`. */
export interface UpdateWrite {
  readonly kind: 'update';
  readonly id: string;
  readonly epoch: number;
  readonly serial: number;
  readonly state: string;
  /** If given, the update is also refused when the row's `received` count is higher than this. */
  readonly ifSeen?: number | undefined;
  /** Sets `crashes` to 0. */
  readonly progressed: boolean;
  /** Gives up the lease. Without it, the status, the lease and `dueAt` stay as they are. */
  readonly release?: Release | undefined;
  /** Moves the instance to another version of its process. */
  readonly version?: number | undefined;
  /** Takes the place of all its attributes. */
  readonly attributes?: Attributes | undefined;
  /** Records to delete. They go before `put` is applied. */
  readonly remove?: readonly KeyRange[] | undefined;
  /** Records to insert or replace, each key once. */
  readonly put?: readonly InstanceRecord[] | undefined;
  /** The `seq` of each stored message to delete. */
  readonly consume?: readonly number[] | undefined;
  readonly spawn?: readonly Spawn[] | undefined;
  /** Delivered in order, after `spawn`. One whose instance is unknown or has ended, or whose key is known, is dropped. */
  readonly send?: readonly Message[] | undefined;
}

/** How an instance is left when its lease is given up. An ended one loses its stored messages and is never due. */
export interface Release {
  readonly status: Status;
  readonly at: readonly string[];
  readonly dueAt: number | undefined;
  /** The `received` count that the worker knew. If the row's is higher, the instance is due at once. */
  readonly seen: number;
  /** Only `status`, `at` and `updatedAt` are set: the lease and `dueAt` stay as they are. */
  readonly keepLease?: boolean | undefined;
}

/** One instance's part in a commit. */
export type Write = CreateWrite | UpdateWrite;

/** What became of a write. */
export type WriteOutcome =
  /** `received` is the row's count after the commit. */
  | { readonly kind: 'written'; readonly received: number }
  /** The id of a create exists, or an update was fenced. Nothing changed. */
  | { readonly kind: 'refused' }
  /** The database will not take this write; with a `StoreUnavailableError`, not for now. Nothing changed. */
  | { readonly kind: 'rejected'; readonly error: unknown };

/** What became of a message. A known key counts as `duplicate` even after the instance has ended. */
export type SendOutcome =
  | { readonly kind: 'stored'; readonly seq: number; readonly claimed?: LoadedInstance | undefined }
  | { readonly kind: 'duplicate' | 'unknown' | 'ended' | 'full' };

/** The description of a process version that tools read in place of its code. */
export interface StoredDefinition extends ProcessVersion {
  readonly outline: string;
}

/** An instance's move at a gate, which lets at most `limit` instances in at a time. */
export interface GateRequest {
  readonly name: string;
  readonly limit: number;
  readonly id: string;
  /** Both are safe to repeat: joining again keeps the place, and leaving what was never joined does nothing. */
  readonly action: 'join' | 'leave';
  /** The queue is in order of priority, then of joining. */
  readonly priority: Priority;
}

/** Asks for a turn under a rate, whose turns lie at least `intervalMs` apart. */
export interface RateRequest {
  readonly name: string;
  readonly intervalMs: number;
}
