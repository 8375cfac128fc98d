import {
  type Lease,
  type SqlSupport,
  type SqlTransaction,
  type Store,
  StoreUnavailableError,
  type Write,
  type WriteOutcome,
} from '@backstep/core';
import { Delivery } from './delivery.js';
import type { Saboteur } from './saboteur.js';

/** One engine's way to the store. It knows what is under way, and can be cut as by the death of a program. */
export class StoreLine {
  /** What the engine is given. The harness opens and closes the real store, so that its data outlives the engine. */
  readonly store: Store;
  /** Goes up whenever a call begins or ends. */
  activity = 0;
  private isCut = false;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly transactionCalls = new Set<Promise<unknown>>();
  /** The real transaction behind each open one that the engine holds. */
  private readonly transactions = new Map<SqlTransaction | undefined, SqlTransaction>();
  private readonly leases = new Map<string, Lease>();

  constructor(
    private readonly real: Store,
    private readonly saboteur: Saboteur | undefined,
    private readonly crash: () => void,
  ) {
    this.store = {
      open: async () => {},
      close: async () => {},
      define: (...args) => this.pass(() => real.define(...args)),
      renew: (...args) => this.pass(() => real.renew(...args)),
      load: (...args) => this.pass(() => real.load(...args)),
      inbox: (...args) => this.pass(() => real.inbox(...args)),
      read: (...args) => this.pass(() => real.read(...args)),
      list: (...args) => this.pass(() => real.list(...args)),
      count: (...args) => this.pass(() => real.count(...args)),
      prune: (...args) => this.pass(() => real.prune(...args)),
      gate: (...args) => this.pass(() => real.gate(...args)),
      reserve: (...args) => this.pass(() => real.reserve(...args)),
      claim: (request) =>
        this.pass(async () => {
          const claimed = await real.claim(request);
          for (const instance of claimed.instances) this.hold(instance);
          return claimed;
        }),
      commit: (writes, within) =>
        this.pass(async () => {
          // A write in the test's own transaction is not yet a commit.
          const landed = within === undefined ? this.announce(writes) : undefined;
          const outcomes = await real.commit(writes, within);
          for (const [index, write] of writes.entries()) {
            const isBornLeased = write.kind === 'create' && write.leaseMs !== undefined;
            if (isBornLeased && outcomes[index]?.kind === 'written') this.hold({ id: write.id, epoch: 0 });
          }
          landed?.(outcomes);
          return outcomes;
        }),
      send: (message, options) =>
        this.pass(async () => {
          const outcome = await Delivery.send(() => real.send(message, options));
          if (outcome.kind === 'stored' && outcome.claimed) this.hold(outcome.claimed);
          return outcome;
        }),
      sql: real.sql && this.sqlSupport(real.sql),
    };
  }

  /** Whether a call is under way that can end. One that queues behind a method's SQLite transaction cannot. */
  get isBusy(): boolean {
    const isHeld = this.real.sql?.exclusive === true && this.transactions.size > 0;
    return this.transactionCalls.size > 0 || (this.calls.size > 0 && !isHeld);
  }

  /** Lets nothing more through from this very moment. Then rolls back what is open, and ends the engine's leases. */
  async cut(): Promise<void> {
    this.isCut = true;
    await Promise.all([...this.transactions.values()].map((transaction) => transaction.rollback()));
    await Promise.allSettled([...this.calls, ...this.transactionCalls]);
    // The store passes over the leases that were given up since.
    if (this.leases.size > 0) await this.real.renew([...this.leases.values()], 0);
  }

  /** Tells the saboteur of a commit. Gives what to call with its outcomes. */
  private announce(writes: readonly Write[]): (outcomes: readonly WriteOutcome[]) => void {
    const landed = this.saboteur?.committing(writes);
    return (outcomes) => {
      if (this.isCut || !outcomes.some(({ kind }) => kind === 'written')) return;
      const aftermath = landed?.();
      if (aftermath === 'crash') this.crash();
      if (aftermath === 'lose-ack')
        throw new StoreUnavailableError(new Error('The acknowledgement of a commit was lost.'));
    };
  }

  private hold({ id, epoch }: Lease): void {
    this.leases.set(id, { id, epoch });
  }

  /** Every call goes through here. A dead engine can neither make one nor learn how one ended. */
  private async pass<T>(call: () => Promise<T>, underWay = this.calls): Promise<T> {
    this.checkWhole();
    const pending = call();
    underWay.add(pending);
    this.activity++;
    try {
      const result = await pending;
      this.checkWhole();
      return result;
    } finally {
      underWay.delete(pending);
      this.activity++;
    }
  }

  private checkWhole(): void {
    if (this.isCut) throw new StoreUnavailableError(new Error('The harness has dropped this engine.'));
  }

  private sqlSupport(sql: SqlSupport): SqlSupport {
    return {
      exclusive: sql.exclusive,
      begin: (deadlineMs) =>
        this.pass(async () => {
          const transaction = await sql.begin(deadlineMs);
          if (this.isCut) await transaction.rollback();
          return this.watch(transaction);
        }),
      guard: (open, method) => sql.guard(() => this.transactions.get(open()), method),
      mayBeHeldByCaller: () => sql.mayBeHeldByCaller(),
      afterEnd: (within, callback) => sql.afterEnd(within, callback),
    };
  }

  private watch(real: SqlTransaction): SqlTransaction {
    const pass = <T>(call: () => Promise<T>): Promise<T> => this.pass(call, this.transactionCalls);
    const end = <T>(call: () => Promise<T>): Promise<T> =>
      pass(() => call().finally(() => this.transactions.delete(watched)));
    const watched: SqlTransaction = {
      get db() {
        return real.db;
      },
      enter: (contained) => pass(() => real.enter(contained)),
      leave: (keep) => pass(() => real.leave(keep)),
      commit: (write) =>
        end(async () => {
          const landed = this.announce(write ? [write] : []);
          const outcome = await real.commit(write);
          landed([outcome]);
          return outcome;
        }),
      rollback: () => end(() => real.rollback()).catch(() => undefined),
    };
    this.transactions.set(watched, real);
    return watched;
  }
}
