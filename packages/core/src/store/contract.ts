import type {
  Attributes,
  GateRequest,
  InstanceRecord,
  InstanceRow,
  InstanceSummary,
  KeyRange,
  LoadedInstance,
  Message,
  ProcessVersion,
  RateRequest,
  SendOutcome,
  Status,
  StoredDefinition,
  UpdateWrite,
  Write,
  WriteOutcome,
} from './records.js';

/**
 * Where instances are kept. A store knows no rule of a process: it keeps rows, records and messages, and fences writes.
 *
 * A method rejects with a `StoreUnavailableError` when trying again may help. The outcome of a write is then unknown.
 */
export interface Store {
  /** Makes or migrates the tables. Several engines may open one store object; each calls `close` once. */
  open(options: OpenOptions): Promise<void>;

  /** Frees what the store made itself, once its last engine has closed it. It can be opened again. */
  close(): Promise<void>;

  /** Stores the given definitions in place of their earlier texts, and returns all that are stored. */
  define(definitions: readonly StoredDefinition[], within?: Within): Promise<StoredDefinition[]>;

  /**
   * Leases instances whose `dueAt` has come: by priority, then from each process in turn, in the order given, and
   * within a process the longest due first. Each gets a higher epoch and the status `running`
   * (a frozen or suspended one keeps its status). No two calls get the same instance.
   */
  claim(request: ClaimRequest): Promise<Claimed>;

  /** Sets leases to end `leaseMs` from now. Gives each one's `received` count, or `undefined` if the lease is lost. */
  renew(leases: readonly Lease[], leaseMs: number): Promise<(number | undefined)[]>;

  /** Makes writes durable, and gives an outcome for each. Updates are of distinct instances; creates may repeat an id. */
  commit(writes: readonly Write[], within?: Within): Promise<WriteOutcome[]>;

  /** Stores a message, raises the instance's `received`, and makes it due at once unless it is leased. */
  send(message: Message, options: SendOptions): Promise<SendOutcome>;

  /** The rows of those of the ids that exist, in any order. */
  load(ids: readonly string[], within?: Within): Promise<InstanceRow[]>;

  /** An instance's stored messages with a `seq` above `afterSeq`, and its `received` count at that same moment. */
  inbox(id: string, afterSeq: number): Promise<Pick<LoadedInstance, 'inbox' | 'received'>>;

  /** An instance's records in any of the ranges, which do not overlap, in order of key. */
  read(id: string, ranges: readonly KeyRange[], within?: Within): Promise<InstanceRecord[]>;

  /** Instances by `createdAt` and id, newest first. */
  list(query: ListQuery): Promise<InstanceSummary[]>;

  /** How many instances match, or `upTo` if more do. */
  count(filter: InstanceFilter, upTo: number): Promise<number>;

  /** Deletes up to `limit` ended instances with all that belongs to them, and tells how many. */
  prune(query: PruneQuery): Promise<number>;

  /**
   * Applies the requests in order, atomically for each gate, and tells for each whether its instance is inside
   * afterwards. Each other instance that is let in is sent a message with the body `wake`.
   */
  gate(requests: readonly GateRequest[], wake: string): Promise<boolean[]>;

  /** Gives each request the time of its turn: now, or `intervalMs` after the last turn given under that name. */
  reserve(requests: readonly RateRequest[]): Promise<number[]>;

  /** Present if the application's SQL can commit with a checkpoint. */
  readonly sql?: SqlSupport | undefined;

  /** Hints that something may be due. They may be lost, or come for nothing. Returns a function that ends them. */
  watch?(onHint: () => void): () => void;
}

/** What an engine tells a store as it opens it. */
export interface OpenOptions {
  /** Takes the place of the database's clock, for tests in virtual time. */
  readonly now?: (() => number) | undefined;
}

/** A transaction to work in: the application's own, or the `db` of a `SqlTransaction`. */
export type Within = unknown;

/** What a worker can take on. */
export interface ClaimRequest {
  readonly processes: readonly ProcessVersion[];
  /** With 0, only the times are reported. */
  readonly limit: number;
  readonly leaseMs: number;
}

/** What a claim found. */
export interface Claimed {
  readonly instances: LoadedInstance[];
  /** The store's clock. */
  readonly now: number;
  /** The earliest `dueAt` of those processes' instances, leased or not, other than the ones just claimed. */
  readonly nextDueAt: number | undefined;
}

/** A worker's hold on an instance. */
export interface Lease {
  readonly id: string;
  readonly epoch: number;
}

/** How to store a message. */
export interface SendOptions {
  /** The outcome is `full` if the instance holds this many messages already. */
  readonly maxStored: number;
  /** The outcome is `unknown` unless the instance is of this version. It saves a read. */
  readonly expect?: ProcessVersion | undefined;
  /** Also claims the instance, if it is not leased and belongs to one of these processes. It saves a round trip. */
  readonly claim?: Omit<ClaimRequest, 'limit'> | undefined;
  readonly within?: Within;
}

/** Which instances are meant. Every given condition must hold. */
export interface InstanceFilter {
  readonly process?: string | undefined;
  readonly version?: number | undefined;
  readonly statuses?: readonly Status[] | undefined;
  readonly parentId?: string | undefined;
  /** A node among the `at` of an instance that is waiting, suspended or frozen. */
  readonly at?: string | undefined;
  readonly attributes?: Attributes | undefined;
  /** `createdAt` is at or after this. */
  readonly createdFrom?: number | undefined;
  readonly createdBefore?: number | undefined;
  /** It is due and not leased: it waits only for a worker. */
  readonly isDue?: boolean | undefined;
}

/** Which ended instances to delete. */
export interface PruneQuery {
  readonly id?: string | undefined;
  readonly process?: string | undefined;
  /** Their `updatedAt` is before this. */
  readonly endedBefore?: number | undefined;
  readonly limit: number;
}

/** One page of a listing. */
export interface ListQuery extends InstanceFilter {
  /** The last instance of the page before. */
  readonly after?: Pick<InstanceSummary, 'createdAt' | 'id'> | undefined;
  readonly limit: number;
}

/** The side of a store that runs the application's SQL. */
export interface SqlSupport {
  /** True if nothing else can use the store while a transaction is open, as on SQLite. */
  readonly exclusive: boolean;

  /** Waits for a connection and opens a transaction. `deadlineMs` after that, it rolls back and refuses further use. */
  begin(deadlineMs: number): Promise<SqlTransaction>;

  /**
   * Runs a process method. On an exclusive store, a use of the outer connection from inside it, while `open()` gives a
   * transaction, fails at once with the reason, where it would otherwise wait for ever.
   */
  guard<T>(open: () => SqlTransaction | undefined, method: () => T): T;

  /** Whether the running code may hold an exclusive store's connection. Its calls must then not be batched with others'. */
  mayBeHeldByCaller(): boolean;

  /** Calls back once the application's own transaction has committed or rolled back. */
  afterEnd(within: Within, callback: () => void): void;
}

/** The application's SQL for one step. Only one of its methods is called at a time. */
export interface SqlTransaction {
  /** Stands for this transaction as a `Within`. */
  readonly db: unknown;

  /** Begins one method's use, and gives what its `ctx.db()` resolves with. With `contained`, under a savepoint. Uses nest. */
  enter(contained: boolean): Promise<unknown>;

  /**
   * Ends that use: what `enter` gave refuses further statements, and those under way are awaited. A contained use is
   * rolled back unless `keep` is set and no statement failed. Gives the error of the first statement that failed outside
   * a savepoint of the user's own, or of the deadline. Rejects with a `StoreUnavailableError` if any statement met a
   * fault of the store, even one that the method caught.
   */
  leave(keep: boolean): Promise<{ readonly error: unknown } | undefined>;

  /**
   * Writes the checkpoint, if there is one, and commits. With any outcome but `written`, all is rolled back; `rejected`
   * carries the error of the user's SQL at COMMIT, or of the deadline.
   */
  commit(write: UpdateWrite | undefined): Promise<WriteOutcome>;

  /** Rolls back, at any moment and any number of times. It never rejects. */
  rollback(): Promise<void>;
}
