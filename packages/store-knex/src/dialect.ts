import type { Claimed, ClaimRequest, GateRequest } from '@backstep/core';
import type { Batch } from './operations/batch.js';
import type { SendReply } from './operations/send.js';

/** A value bound to `$1`, `$2` and so on. */
export type Parameter = string | number | Buffer | null;

/** Runs the store's own SQL. It goes straight to the driver, past Knex's compiler and the application's hooks. */
export interface Session {
  /** Runs a statement whose one column holds JSON, and gives that column parsed. */
  query<Row>(sql: string, parameters: readonly Parameter[]): Promise<Row[]>;
  /** Runs statements that have neither parameters nor results. */
  execute(sql: string): Promise<void>;
}

/** A driver's connection, as Knex's pool holds it. */
export interface PooledConnection {
  /** Once this is set, the pool closes the connection in place of lending it again. */
  __knex__disposed?: unknown;
}

/** The time that takes the place of the database's clock, if any. */
export type VirtualNow = number | null;

/** The pieces of SQL that differ between the databases. */
export interface Syntax {
  /** The function that makes a JSON array of its arguments. */
  readonly array: string;
  /** The aggregate that makes a JSON array of its rows. */
  readonly collect: string;
  /** The time: `$1`, or the database's clock if that is null. */
  readonly now: string;
  /** Ends a SELECT that locks its rows for an update. */
  readonly locking: string;
  /** A FROM clause that looks up rows `t` of a table by index, for each element `e.value` of a JSON array. */
  lookUp(array: string, table: string, condition: string): string;
  /** Follows a column, to find by index the rows whose value a subquery gives. */
  among(subquery: string): string;
  /** A table with a row for each element of a JSON array, in its column `value`. */
  elements(array: string): string;
  /** Whether the text of a JSON array holds a string. */
  holds(array: string, text: string): string;
  /** Follows a table, to name the index to use. */
  indexedBy(index: string): string;
  /** Follows an id that orders the rows of one time, in a search and in its index. */
  readonly asTieBreak: string;
  /** Opens a transaction in which the planner keeps to indexes, if it needs telling. */
  readonly beginSearch?: string;
  /** A FROM clause of the instances `t` that `rows`, a SELECT from its FROM on, gives for each row `l` of `lanes`. */
  perLane(rows: string): string;
  /** The same as a whole SELECT of one column, for `rows` without an order or a limit. It stops when its reader does. */
  allLanes(column: string, rows: string): string;
}

/** All that is particular to one kind of database. */
export interface Dialect {
  readonly syntax: Syntax;
  /** Whether an open transaction keeps everyone else from writing. */
  readonly exclusive: boolean;
  /** The script at index N takes the tables from format N to the next. */
  readonly migrations: readonly string[];
  /** Makes the settings that last in a database, once it is known to be the store's. */
  readonly adopt?: string;
  /** Opens a transaction that only one migrator can be in. */
  readonly beginMigration: string;
  /** Gives a row if the table `backstep_format` exists. */
  readonly findFormatTable: string;

  /** A session on a connection that the store took from the pool. */
  session(connection: PooledConnection): Session | Promise<Session>;
  /** A session on a connection that is in the application's transaction. */
  joinedSession(connection: PooledConnection): Session;
  /** Opens a transaction for the application's SQL. */
  begin(deadlineMs: number): string;
  /** Makes the statement under way end soon. */
  interrupt(connection: PooledConnection): void;
  /** After a failed statement: whether the database dropped the whole transaction. If so, an empty one is open. */
  lostTransaction(session: Session): Promise<boolean>;

  /** Applies a batch in one statement. Gives the `received` count of each write that took effect, by its place. */
  write(session: Session, now: VirtualNow, batch: Batch, isShared?: boolean): Promise<(number | null | undefined)[]>;
  claim(session: Session, now: VirtualNow, request: ClaimRequest): Promise<Claimed>;
  gate(session: Session, now: VirtualNow, requests: readonly GateRequest[], wake: string): Promise<boolean[]>;
  /** The parameters are: now, id, key, body, `maxStored`, the processes to claim, and `leaseMs`. */
  send(session: Session, parameters: readonly Parameter[]): Promise<SendReply[]>;
}
