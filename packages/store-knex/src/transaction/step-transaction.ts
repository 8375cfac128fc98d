import {
  BackstepError,
  StoreUnavailableError,
  type SqlTransaction,
  type UpdateWrite,
  type WriteOutcome,
} from '@backstep/core';
import type { Knex } from 'knex';
import type { Connections, Loan } from '../connections.js';
import type { Session } from '../dialect.js';
import { isPassingFault, toStoreError } from '../faults.js';
import { closed, MethodUse, type Failure } from './method-use.js';
import { registerJoinable, type Joinable } from './within.js';

const MAX_TIMER_MS = 2 ** 31 - 1;

/** Writes a checkpoint on a session, and is told when its transaction has committed. */
export interface Checkpointer {
  write(session: Session, write: UpdateWrite): Promise<WriteOutcome>;
  committed(write: UpdateWrite, outcome: WriteOutcome): void;
}

/** The transaction that holds one step's SQL and its checkpoint. Its statements run one at a time. */
export class StepTransaction implements SqlTransaction, Joinable {
  readonly db: unknown = this;
  readonly #connections: Connections;
  readonly #loan: Loan;
  readonly #checkpointer: Checkpointer;
  readonly #deadline: NodeJS.Timeout;
  readonly #afterEnd: (() => void)[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #running = false;
  /** A transacted callee's methods lie inside the use of the node that called it. */
  readonly #uses: { statements: MethodUse; contained: boolean }[] = [];
  /** Why nothing can commit any more. */
  #doom: Failure | undefined;
  #fault: StoreUnavailableError | undefined;
  #ending: Promise<unknown> | undefined;

  private constructor(connections: Connections, loan: Loan, checkpointer: Checkpointer, deadlineMs: number) {
    this.#connections = connections;
    this.#loan = loan;
    this.#checkpointer = checkpointer;
    this.#deadline = setTimeout(() => this.#expire(deadlineMs), Math.min(deadlineMs, MAX_TIMER_MS));
    registerJoinable(this, this);
  }

  static async begin(connections: Connections, checkpointer: Checkpointer, deadlineMs: number) {
    const loan = await connections.borrowForTransaction();
    const transaction = new StepTransaction(connections, loan, checkpointer, deadlineMs);
    try {
      await loan.session.execute(connections.dialect.begin(deadlineMs));
      if (!transaction.isOpen) throw new StoreUnavailableError(transaction.#doom?.error);
    } catch (error) {
      await transaction.rollback();
      throw toStoreError(error);
    }
    return transaction;
  }

  get isOpen(): boolean {
    return this.#ending === undefined;
  }

  async enter(contained: boolean): Promise<Knex.Transaction> {
    if (!this.isOpen) throw this.#refusal();
    if (contained) await this.use((session) => session.execute('SAVEPOINT backstep_method'));
    const statements = new MethodUse({
      client: this.#connections.client,
      connection: this.#loan.connection,
      run: (statement) => this.#run(statement),
      adopt: (db) => registerJoinable(db, this),
    });
    this.#uses.push({ statements, contained });
    return statements.open();
  }

  async leave(keep: boolean): Promise<Failure | undefined> {
    const use = this.#uses.pop();
    use?.statements.close();
    await this.#queue;
    const failure = use?.statements.failure;
    if (!use?.contained) {
      this.#doom ??= failure;
    } else if (this.isOpen && !this.#doom && !this.#fault) {
      const undo = keep && !failure ? '' : 'ROLLBACK TO backstep_method; ';
      await this.use((session) => session.execute(`${undo}RELEASE backstep_method`)).catch((error: unknown) => {
        this.#doom ??= { error };
      });
    }
    if (this.#fault) throw this.#fault;
    return this.#doom ?? failure;
  }

  async commit(write: UpdateWrite | undefined): Promise<WriteOutcome> {
    let outcome: WriteOutcome = { kind: 'written', received: 0 };
    try {
      while (this.#uses.length > 0) await this.leave(true);
      if (this.#fault || this.#doom || !this.isOpen) throw this.#refusal();
      if (write) outcome = await this.use((session) => this.#checkpointer.write(session, write));
      if (outcome.kind !== 'written') return outcome;
      if (!this.isOpen) throw this.#refusal();
      await this.#end(() => this.#loan.session.execute('COMMIT'));
      if (write) this.#checkpointer.committed(write, outcome);
      return outcome;
    } catch (thrown) {
      const error = toStoreError(thrown);
      if (error instanceof StoreUnavailableError) throw error;
      return { kind: 'rejected', error };
    } finally {
      await this.rollback();
    }
  }

  async rollback(): Promise<void> {
    if (this.isOpen && this.#running) this.#connections.dialect.interrupt(this.#loan.connection);
    await (this.#ending ?? this.#end()).catch(() => {});
  }

  async use<Result>(operation: (session: Session) => Promise<Result>): Promise<Result> {
    try {
      return await this.#run(() => operation(this.#loan.session));
    } catch (error) {
      throw toStoreError(error);
    }
  }

  afterEnd(callback: () => void): void {
    if (this.#ending) this.#ending.then(callback, callback);
    else this.#afterEnd.push(callback);
  }

  #run<Result>(statement: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(async () => {
      if (!this.isOpen || this.#fault) throw this.#refusal();
      this.#running = true;
      try {
        return await statement();
      } catch (error) {
        throw await this.#assess(error);
      } finally {
        this.#running = false;
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Notes what a failed statement means for the transaction, and gives the error for its caller. */
  async #assess(error: unknown): Promise<unknown> {
    if (!this.isOpen) return this.#refusal();
    if (isPassingFault(error)) return (this.#fault = new StoreUnavailableError(error));
    if (await this.#connections.dialect.lostTransaction(this.#loan.session)) this.#doom ??= { error };
    return error;
  }

  #refusal(): unknown {
    return this.#fault ?? (this.#doom ? this.#doom.error : closed());
  }

  #expire(deadlineMs: number): void {
    const message =
      `The ctx.db() transaction was still open after ${deadlineMs} ms, and was rolled back. ` +
      'Do slow work before ctx.db(), or in a node of its own.';
    this.#doom ??= { error: new BackstepError('TRANSACTION_DEADLINE', message) };
    void this.rollback();
  }

  /** Rolls back unless `commit` is given and works, then gives the connection back. */
  #end(commit?: () => Promise<void>): Promise<unknown> {
    clearTimeout(this.#deadline);
    const { session, end } = this.#loan;
    let fault: unknown;
    const rollBack = () => session.execute('ROLLBACK').catch((error: unknown) => (fault = error));
    const finish = async () => {
      try {
        await (commit ?? rollBack)();
      } catch (error) {
        // On SQLite, a COMMIT that fails leaves the transaction open.
        await rollBack();
        throw error;
      } finally {
        end(fault ?? this.#fault?.cause);
        for (const callback of this.#afterEnd) queueMicrotask(callback);
      }
    };
    return (this.#ending = this.#queue.then(finish));
  }
}
