import { BackstepError, type Within } from '@backstep/core';
import type { Knex } from 'knex';
import type { Connections } from '../connections.js';
import type { PooledConnection, Session } from '../dialect.js';
import { toStoreError } from '../faults.js';

/** An open transaction that the store's operations can take part in. */
export interface Joinable {
  /** Runs an operation after those before it. */
  use<Result>(operation: (session: Session) => Promise<Result>): Promise<Result>;
  afterEnd(callback: () => void): void;
}

const joinables = new WeakMap<object, Joinable>();

/** Makes an object stand for a transaction as a `Within`. */
export function registerJoinable(within: object, joinable: Joinable): void {
  joinables.set(within, joinable);
}

/** The transaction that a `Within` stands for. */
export function join(within: Within, connections: Connections): Joinable {
  const transaction = within as Knex.Transaction;
  const known = joinables.get(transaction);
  if (known) return known;
  if (typeof within !== 'function' || !transaction.isTransaction) {
    throw invalid('That is not a Knex transaction. Pass the trx that knex.transaction() gives.');
  }
  if ((transaction.client as Knex.Client).driverName !== connections.client.driverName) {
    throw invalid("That transaction is on another kind of database. Open it on the store's own Knex.");
  }
  const joinable = joinApplication(transaction, connections);
  registerJoinable(transaction, joinable);
  return joinable;
}

function joinApplication(transaction: Knex.Transaction, { dialect }: Connections): Joinable {
  let queue: Promise<unknown> = Promise.resolve();

  function checkOpen(): void {
    if (transaction.isCompleted()) throw invalid('That transaction has ended. Await the call before it commits.');
  }

  async function run<Result>(operation: (session: Session) => Promise<Result>): Promise<Result> {
    const connection = (await (transaction.client as Knex.Client).acquireConnection()) as PooledConnection;
    const session = dialect.joinedSession(connection);
    // Checked before each statement: after the end, the connection may be someone else's.
    return operation({
      async query(sql, parameters) {
        checkOpen();
        return session.query(sql, parameters);
      },
      async execute(sql) {
        checkOpen();
        return session.execute(sql);
      },
    });
  }

  return {
    use(operation) {
      const result = queue.then(() => run(operation)).catch((error: unknown) => Promise.reject(toStoreError(error)));
      queue = result.catch(() => {});
      return result;
    },
    afterEnd(callback) {
      let outermost = transaction;
      while (outermost.parentTransaction) outermost = outermost.parentTransaction;
      outermost.executionPromise.then(callback, callback);
    },
  };
}

function invalid(message: string): BackstepError {
  return new BackstepError('INVALID_TRANSACTION', message);
}
