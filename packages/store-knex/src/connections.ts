import { BackstepError } from '@backstep/core';
import type { Knex } from 'knex';
import type { Dialect, PooledConnection, Session } from './dialect.js';
import { codeOf, isPassingFault, toStoreError } from './faults.js';
import { SelfWaitGuard } from './transaction/self-wait-guard.js';
import { Turns } from './transaction/turns.js';

/** A connection taken from the pool. */
export interface Loan {
  readonly connection: PooledConnection;
  readonly session: Session;
  /** Gives it back, with the error that its use ended in, if any. */
  readonly end: (error?: unknown) => void;
}

const DEFAULT_POOL_SIZE = 10;
const shared = new WeakMap<Knex.Client, Connections>();

/** The stores' use of one Knex's pool. */
export class Connections {
  /** Present where the pool's one connection can be waited for by its own holder. */
  readonly guard: SelfWaitGuard | undefined;
  readonly #spares: Loan[] = [];
  #returning: NodeJS.Immediate | undefined;
  readonly #poolSize: number;
  readonly #transactionTurns: Turns;

  private constructor(
    readonly client: Knex.Client,
    readonly dialect: Dialect,
  ) {
    const pool = client.pool as { max?: number } | undefined;
    const { connectionPool } = client.config as { connectionPool?: { options?: { max?: number } } };
    this.#poolSize = pool?.max ?? connectionPool?.options?.max ?? DEFAULT_POOL_SIZE;
    this.#transactionTurns = new Turns(dialect.exclusive ? 1 : this.#poolSize - 1);
    this.guard = dialect.exclusive ? new SelfWaitGuard(client) : undefined;
  }

  /** Stores on one Knex share these, so that together they keep to its limits. */
  static of(client: Knex.Client, dialect: Dialect): Connections {
    if (!shared.has(client)) shared.set(client, new Connections(client, dialect));
    return shared.get(client)!;
  }

  /** Runs an operation on a connection of its own. */
  async use<Result>(operation: (session: Session) => Promise<Result>): Promise<Result> {
    const loan = this.#takeSpare() ?? (await this.#borrow());
    try {
      const result = await operation(loan.session);
      this.#spare(loan);
      return result;
    } catch (error) {
      loan.end(error);
      throw toStoreError(error);
    }
  }

  /** One commit follows another at once, and the pool costs as much as a step. So a connection is kept for that moment. */
  #spare(loan: Loan): void {
    if (this.#isPoolAwaited()) return loan.end();
    this.#spares.push(loan);
    if (this.#returning !== undefined) return;
    this.#returning = setImmediate(() => {
      this.#returning = undefined;
      for (const spare of this.#spares.splice(0)) spare.end();
    });
  }

  #takeSpare(): Loan | undefined {
    return this.#isPoolAwaited() || this.#spares.at(-1)?.connection.__knex__disposed ? undefined : this.#spares.pop();
  }

  #isPoolAwaited(): boolean {
    return (this.client.pool as { numPendingAcquires?(): number } | undefined)?.numPendingAcquires?.() !== 0;
  }

  /** Takes a connection for the application's SQL. On PostgreSQL, one always stays free for checkpoints and renewals. */
  async borrowForTransaction(): Promise<Loan> {
    if (!this.dialect.exclusive && this.#poolSize < 2) {
      throw new BackstepError(
        'POOL_TOO_SMALL',
        'ctx.db() needs a pool of at least 2 connections, as one stays free to renew leases. Raise the size of the pool.',
      );
    }
    this.guard?.check();
    const endTurn = await this.#transactionTurns.take();
    try {
      const loan = this.#takeSpare() ?? (await this.#borrow());
      return {
        ...loan,
        end(error) {
          loan.end(error);
          endTurn();
        },
      };
    } catch (error) {
      endTurn();
      throw error;
    }
  }

  async #borrow(): Promise<Loan> {
    const { client, dialect, guard } = this;
    if (!client.pool) {
      throw new BackstepError('STORE_CLOSED', 'The store is closed, or its Knex was destroyed. Close engines first.');
    }
    let connection: PooledConnection | undefined;
    const end = (error?: unknown) => {
      if (!connection) return;
      // The driver may notice that its socket is dead only after the pool has lent it again.
      if (!dialect.exclusive && endsConnection(error)) connection.__knex__disposed ??= error;
      void client.releaseConnection(connection);
    };
    try {
      connection = (await (guard ? guard.acquireForStore() : client.acquireConnection())) as PooledConnection;
      return { connection, session: await dialect.session(connection), end };
    } catch (error) {
      end(error);
      throw toStoreError(error);
    }
  }
}

function endsConnection(error: unknown): boolean {
  return isPassingFault(error) && !codeOf(error).startsWith('40');
}
