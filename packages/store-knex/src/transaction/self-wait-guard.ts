import { AsyncLocalStorage } from 'node:async_hooks';
import { BackstepError } from '@backstep/core';
import type { Knex } from 'knex';

/** How long a caller may wait when it only seems to be the one that holds the connection. */
const BENEFIT_OF_DOUBT_MS = 250;

const IN_METHOD =
  "This method's ctx.db() transaction holds SQLite's only connection, so the outer Knex or the engine would wait for " +
  'ever. Use ctx.db() for SQL and ctx.send() for messages, or do this in another node.';
const IN_APPLICATION =
  "Your own transaction holds SQLite's only connection, so this call would wait for ever. Pass the transaction to " +
  'the call, or make the call after it has ended.';

/** Turns a wait for SQLite's only connection, by the very code that holds it, into an error that says so. */
export class SelfWaitGuard {
  readonly #client: Knex.Client;
  readonly #method = new AsyncLocalStorage<() => boolean>();
  readonly #application = new AsyncLocalStorage<Knex.Transaction>();
  #applicationTransactions = 0;

  constructor(client: Knex.Client) {
    this.#client = client;
    const acquire = client.acquireConnection.bind(client) as () => Promise<unknown>;
    client.acquireConnection = async () => {
      this.check();
      return acquire();
    };

    const follow = (container: (transaction: Knex.Transaction) => unknown) => (transaction: Knex.Transaction) =>
      this.#follow(transaction, container);
    // oxlint-disable-next-line typescript/unbound-method -- Knex also calls it on clients derived from this one.
    const { transaction } = client;
    client.transaction = function (container: Parameters<typeof follow>[0], config, outer) {
      return transaction.call(this, follow(container), config, outer);
    };
  }

  /** Runs a process method. */
  run<Result>(holdsConnection: () => boolean, method: () => Result): Result {
    return this.#method.run(holdsConnection, method);
  }

  /** Throws if the caller is a method whose transaction is open. */
  check(): void {
    if (this.#method.getStore()?.()) throw selfWait(IN_METHOD);
  }

  /** Whether the caller may be the one that holds the connection. */
  suspectsCaller(): boolean {
    const isInApplication = this.#application.getStore()?.isCompleted() === false;
    return isInApplication || (this.#method.getStore()?.() ?? false);
  }

  /** Takes the connection for one of the store's operations. */
  acquireForStore(): Promise<unknown> {
    const acquiring = this.#client.acquireConnection() as Promise<unknown>;
    const transaction = this.#application.getStore();
    if (!transaction || transaction.isCompleted()) return acquiring;
    return this.#impatiently(acquiring, IN_APPLICATION, () => !transaction.isCompleted());
  }

  #follow(transaction: Knex.Transaction, container: (transaction: Knex.Transaction) => unknown): unknown {
    const forget = () => {
      if (--this.#applicationTransactions === 0) this.#application.disable();
    };
    this.#applicationTransactions++;
    transaction.executionPromise.then(forget, forget);
    return this.#application.run(transaction, container, transaction);
  }

  #impatiently(acquiring: Promise<unknown>, reason: string, isStillHeld: () => boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (!isStillHeld()) return;
        reject(selfWait(reason));
        acquiring.then((connection) => this.#client.releaseConnection(connection)).catch(() => {});
      }, BENEFIT_OF_DOUBT_MS);
      void acquiring.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}

function selfWait(reason: string): BackstepError {
  return new BackstepError('CONNECTION_HELD', reason);
}
