import { BackstepError } from '@backstep/core';
import type { Knex } from 'knex';
import type { PooledConnection } from '../dialect.js';
import { controlsTransaction, savepointIn } from './statements.js';

/** The error of a statement, boxed since anything can be thrown. */
export interface Failure {
  readonly error: unknown;
}

/** The open transaction that a method's statements run in. */
export interface StatementHost {
  readonly client: Knex.Client;
  readonly connection: PooledConnection;
  /** Runs a statement after those before it. */
  run<Result>(statement: () => Promise<Result>): Promise<Result>;
  /** Makes a Knex transaction stand for this one as a `Within`. */
  adopt(db: Knex.Transaction): void;
}

type Container = (db: Knex.Transaction) => unknown;
type Query = string | { sql: string };
type Send = (connection: unknown, query: Query, ...rest: unknown[]) => Promise<unknown>;

/** What Knex's transactions have beyond their declared types. */
interface TransactionClient {
  query: Send;
  stream: Send;
  transaction: (container: Container, ...rest: unknown[]) => Promise<unknown>;
}

/** One method's use of a transaction: a real Knex transaction, whose statements are watched and whose end is not its own. */
export class MethodUse {
  /** The first statement that failed outside a savepoint of the user's own. */
  failure: Failure | undefined;
  readonly #host: StatementHost;
  readonly #failureAtSavepoint = new Map<string, Failure | undefined>();
  #openSavepoints = 0;
  #closed = false;

  constructor(host: StatementHost) {
    this.#host = host;
  }

  /** Makes the `db` that the method gets. It sends nothing to the database. */
  async open(): Promise<Knex.Transaction> {
    const { client, connection } = this.#host;
    const { transaction } = Object.getPrototypeOf(client) as TransactionClient;
    const db = await new Promise<Knex.Transaction>((resolve, reject) => {
      const made = transaction.call(client, resolve, { connection });
      // Knex begins a moment later, and the connection is in a transaction already.
      Object.assign(made, { begin: async () => {} }).catch(reject);
    });
    const refuse = () => this.#fail(notYours());
    Object.assign(db, { commit: refuse, rollback: refuse, isCompleted: () => this.#closed });
    this.#watch(db, false);
    return db;
  }

  /** Refuses further statements. */
  close(): void {
    this.#closed = true;
    if (this.#openSavepoints === 0) return;
    const message = 'The method ended while its db.transaction() was still open. Await it, or commit or roll it back.';
    this.failure ??= { error: new BackstepError('SAVEPOINT_LEFT_OPEN', message) };
  }

  #watch(db: Knex.Transaction, nested: boolean): void {
    const client = db.client as TransactionClient;
    for (const name of ['query', 'stream'] as const) {
      // Knex's own wrapper would refuse a RELEASE or ROLLBACK TO that had to wait for its turn.
      const send = (Object.getPrototypeOf(client) as TransactionClient)[name].bind(client);
      client[name] = (connection, query, ...rest) => {
        if (db.isCompleted() || this.#closed) return Promise.reject(closed());
        const sql = typeof query === 'string' ? query : query.sql;
        return this.#statement(sql, nested, (instead) => send(connection, instead ?? query, ...rest));
      };
    }
    const transaction = client.transaction.bind(client);
    client.transaction = (container, ...rest) => {
      if (this.#closed) return Promise.reject(closed());
      const watched: Container = (inner) => {
        this.#watch(inner, true);
        return container(inner);
      };
      const made = transaction(watched, ...rest);
      // Knex sends SAVEPOINT before it shows the new client, so that statement goes through this one.
      const { txid } = made as unknown as { txid: string };
      void Object.assign(made, { savepoint: (connection: unknown) => client.query(connection, `SAVEPOINT ${txid}`) });
      this.#openSavepoints++;
      const settled = () => this.#openSavepoints--;
      made.then(settled, settled);
      return made;
    };
    this.#host.adopt(db);
  }

  #statement(sql: string, nested: boolean, send: (instead?: string) => Promise<unknown>): Promise<unknown> {
    if (controlsTransaction(sql)) return this.#fail(notYours());
    return this.#host.run(async () => {
      try {
        const result = await send();
        const savepoint = savepointIn(sql);
        if (savepoint?.sets) this.#failureAtSavepoint.set(savepoint.name, this.failure);
        else if (savepoint && !nested) this.failure = this.#failureAtSavepoint.get(savepoint.name);
        return result;
      } catch (error) {
        if (!nested) this.failure ??= { error };
        // PostgreSQL cannot release a savepoint in which an error was swallowed, and Knex then leaves it as it is.
        else if (sql.startsWith('RELEASE ')) await send(sql.replace('RELEASE', 'ROLLBACK TO')).catch(() => {});
        throw error;
      }
    });
  }

  #fail(error: Error): Promise<never> {
    this.failure ??= { error };
    const refusal = Promise.reject(error);
    // The node fails with it anyway, so a call that nobody awaits must not crash the program.
    refusal.catch(() => {});
    return refusal;
  }
}

function notYours(): BackstepError {
  return new BackstepError(
    'TRANSACTION_NOT_YOURS',
    'The engine commits ctx.db() together with the step. To roll back, throw or call ctx.setRollbackOnly(); for a ' +
      'part that may fail alone, use db.transaction().',
  );
}

/** The error for a statement that comes too late. */
export function closed(): BackstepError {
  return new BackstepError(
    'TRANSACTION_CLOSED',
    'This ctx.db() transaction is over. Await each statement inside the method that called ctx.db().',
  );
}
