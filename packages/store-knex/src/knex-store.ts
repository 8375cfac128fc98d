import type {
  Claimed,
  ClaimRequest,
  GateRequest,
  InstanceFilter,
  InstanceRecord,
  InstanceRow,
  InstanceSummary,
  KeyRange,
  Lease,
  ListQuery,
  LoadedInstance,
  Message,
  OpenOptions,
  PruneQuery,
  RateRequest,
  SendOptions,
  SendOutcome,
  SqlSupport,
  Store,
  StoredDefinition,
  Within,
  Write,
  WriteOutcome,
} from '@backstep/core';
import type { Knex } from 'knex';
import { dialectOf, knexFor, type ConnectOptions } from './connect.js';
import { Connections } from './connections.js';
import type { Dialect, Session, VirtualNow } from './dialect.js';
import { toOpeningError } from './faults.js';
import { commit, makesDue } from './operations/commit.js';
import { define } from './operations/define.js';
import { inbox } from './operations/inbox.js';
import { count, list } from './operations/list.js';
import { load } from './operations/load.js';
import { migrate } from './operations/migrate.js';
import { prune } from './operations/prune.js';
import { read } from './operations/read.js';
import { renew } from './operations/renew.js';
import { reserve } from './operations/reserve.js';
import { send } from './operations/send.js';
import { postgres } from './postgres/dialect.js';
import { listen } from './postgres/listen.js';
import { StepTransaction, type Checkpointer } from './transaction/step-transaction.js';
import { join } from './transaction/within.js';

/** Keeps instances in SQLite or PostgreSQL, in tables whose names start with `backstep_`. */
export class KnexStore implements Store {
  /** The Knex that the store works through. The application may use it too. */
  readonly knex: Knex;
  readonly sql: SqlSupport;
  readonly #dialect: Dialect;
  readonly #connections: Connections;
  readonly #watchers = new Set<() => void>();
  /** Present if the store made its Knex, and so has to destroy it. */
  #connectOptions: ConnectOptions | undefined;
  #clock: (() => number) | undefined;
  #openCount = 0;
  #closing: Promise<void> | undefined;
  #stopListening: (() => void) | undefined;

  /** Works through the application's Knex, which the application destroys after it has closed its engines. */
  constructor(knex: Knex) {
    this.knex = knex;
    this.#dialect = dialectOf(knex);
    this.#connections = Connections.of(knex.client as Knex.Client, this.#dialect);
    this.sql = this.#sqlSupport();
  }

  /** Makes a store with a pool of its own, for `sqlite:FILE` or a `postgres://` URL. It connects when it is opened. */
  static connect(url: string, options: ConnectOptions = {}): KnexStore {
    const store = new KnexStore(knexFor(url, options));
    store.#connectOptions = options;
    return store;
  }

  async open({ now }: OpenOptions = {}): Promise<void> {
    this.#openCount++;
    if (now) this.#clock = now;
    try {
      await this.#closing;
      if (this.#connectOptions && !this.#connections.client.pool) this.knex.initialize();
      await this.#use((session) => migrate(session, this.#dialect, this.#connectOptions?.mustExist ?? false));
    } catch (error) {
      await this.close();
      throw toOpeningError(error);
    }
  }

  async close(): Promise<void> {
    if (this.#openCount > 0 && --this.#openCount > 0) return;
    this.#watchers.clear();
    this.#listenIfWatched();
    if (this.#connectOptions) await (this.#closing ??= this.knex.destroy().finally(() => (this.#closing = undefined)));
  }

  define(definitions: readonly StoredDefinition[], within?: Within): Promise<StoredDefinition[]> {
    return this.#use((session) => define(session, this.#dialect.syntax, definitions), within);
  }

  claim(request: ClaimRequest): Promise<Claimed> {
    return this.#use((session) => this.#dialect.claim(session, this.#now(), request));
  }

  renew(leases: readonly Lease[], leaseMs: number): Promise<(number | undefined)[]> {
    return this.#use((session) => renew(session, this.#dialect.syntax, this.#now(), leases, leaseMs));
  }

  async commit(writes: readonly Write[], within?: Within): Promise<WriteOutcome[]> {
    // SQLite undoes a failed statement by itself, where PostgreSQL would abort the whole transaction.
    const mode = within === undefined ? 'shared' : this.#dialect === postgres ? 'contained' : undefined;
    const outcomes = await this.#use(
      async (session) => (writes.length > 0 ? commit(session, this.#dialect, this.#now(), writes, mode) : []),
      within,
    );
    this.#hintIfDue(writes, outcomes, within);
    return outcomes;
  }

  async send(message: Message, options: SendOptions): Promise<SendOutcome> {
    const { within } = options;
    const outcome = await this.#use((session) => send(session, this.#dialect, this.#now(), message, options), within);
    if (outcome.kind === 'stored' && !outcome.claimed) this.#hint(within);
    return outcome;
  }

  load(ids: readonly string[], within?: Within): Promise<InstanceRow[]> {
    return this.#use((session) => load(session, this.#dialect.syntax, ids), within);
  }

  inbox(id: string, afterSeq: number): Promise<Pick<LoadedInstance, 'inbox' | 'received'>> {
    return this.#use((session) => inbox(session, this.#dialect.syntax, id, afterSeq));
  }

  read(id: string, ranges: readonly KeyRange[], within?: Within): Promise<InstanceRecord[]> {
    return this.#use((session) => read(session, this.#dialect.syntax, id, ranges), within);
  }

  list(query: ListQuery): Promise<InstanceSummary[]> {
    return this.#use((session) => list(session, this.#dialect.syntax, this.#now(), query));
  }

  count(filter: InstanceFilter, upTo: number): Promise<number> {
    return this.#use((session) => count(session, this.#dialect.syntax, this.#now(), filter, upTo));
  }

  prune(query: PruneQuery): Promise<number> {
    return this.#use((session) => prune(session, this.#dialect, this.#now(), query));
  }

  async gate(requests: readonly GateRequest[], wake: string): Promise<boolean[]> {
    const answers = await this.#use((session) => this.#dialect.gate(session, this.#now(), requests, wake));
    this.#hint();
    return answers;
  }

  reserve(requests: readonly RateRequest[]): Promise<number[]> {
    return this.#use((session) => reserve(session, this.#dialect.syntax, this.#now(), requests));
  }

  watch(onHint: () => void): () => void {
    const watcher = () => onHint();
    this.#watchers.add(watcher);
    this.#listenIfWatched();
    return () => {
      this.#watchers.delete(watcher);
      this.#listenIfWatched();
    };
  }

  async #use<Result>(operation: (session: Session) => Promise<Result>, within?: Within): Promise<Result> {
    return (within === undefined ? this.#connections : join(within, this.#connections)).use(operation);
  }

  #now(): VirtualNow {
    return this.#clock?.() ?? null;
  }

  #sqlSupport(): SqlSupport {
    const connections = this.#connections;
    const { guard, dialect } = connections;
    const checkpointer: Checkpointer = {
      write: async (session, write) => (await commit(session, dialect, this.#now(), [write]))[0]!,
      committed: (write, outcome) => this.#hintIfDue([write], [outcome]),
    };
    return {
      exclusive: dialect.exclusive,
      begin: (deadlineMs) => StepTransaction.begin(connections, checkpointer, deadlineMs),
      guard: (open, method) =>
        guard ? guard.run(() => (open() as StepTransaction | undefined)?.isOpen ?? false, method) : method(),
      mayBeHeldByCaller: () => guard?.suspectsCaller() ?? false,
      afterEnd: (within, callback) => join(within, connections).afterEnd(callback),
    };
  }

  #hintIfDue(writes: readonly Write[], outcomes: readonly WriteOutcome[], within?: Within): void {
    const now = this.#now() ?? Date.now();
    if (writes.some((write, place) => makesDue(write, outcomes[place]!, now))) this.#hint(within);
  }

  #hint(within?: Within): void {
    if (within !== undefined) this.sql.afterEnd(within, () => this.#hint());
    else for (const watcher of this.#watchers) queueMicrotask(watcher);
  }

  #listenIfWatched(): void {
    if (this.#watchers.size === 0) {
      this.#stopListening?.();
      this.#stopListening = undefined;
    } else if (this.#dialect === postgres) {
      this.#stopListening ??= listen(this.#connections.client, () => this.#hint());
    }
  }
}
