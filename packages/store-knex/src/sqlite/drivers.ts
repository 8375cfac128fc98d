import { promisify } from 'node:util';
import type { Parameter, Session } from '../dialect.js';

/** One SQLite connection, whichever driver made it. Each statement is prepared once. */
export interface Driver extends Session {
  setBusyTimeout(ms: number): void;
  interrupt(): void;
}

type Callback<Result = void> = (error: Error | null, result: Result) => void;

interface Sqlite3Statement {
  all(parameters: readonly Parameter[], callback: Callback<Record<string, string>[]>): void;
  finalize(callback: () => void): void;
}

/** The part of the `sqlite3` package's database that the store uses. */
export interface Sqlite3Database {
  prepare(sql: string, callback: Callback): Sqlite3Statement;
  exec(sql: string, callback: Callback): void;
  close(callback: Callback): void;
  configure(option: 'busyTimeout', ms: number): void;
  interrupt(): void;
}

interface BetterStatement {
  readonly reader: boolean;
  pluck(): BetterStatement;
  all(parameters: object): string[];
  run(parameters: object): unknown;
}

/** The part of the `better-sqlite3` package's database that the store uses. */
export interface BetterDatabase {
  prepare(sql: string): BetterStatement;
  exec(sql: string): void;
}

export function sqlite3Driver(database: Sqlite3Database): Driver {
  const statements = new Map<string, Sqlite3Statement>();

  const prepare = (sql: string) =>
    new Promise<Sqlite3Statement>((resolve, reject) => {
      const statement = database.prepare(sql.replaceAll(/\$(?=\d)/g, '?'), (error) => {
        if (error) return reject(error);
        statements.set(sql, statement);
        resolve(statement);
      });
    });

  const finalize = (sql: string, statement: Sqlite3Statement) =>
    new Promise<void>((resolve) => {
      statements.delete(sql);
      statement.finalize(resolve);
    });

  // The driver cannot close a database that has prepared statements, and the pool knows nothing of these.
  const close = database.close.bind(database);
  database.close = (callback) => {
    void Promise.all([...statements].map((entry) => finalize(...entry))).then(() => close(callback));
  };

  return {
    async query<Row>(sql: string, parameters: readonly Parameter[]) {
      const statement = statements.get(sql) ?? (await prepare(sql));
      const rows = await new Promise<Record<string, string>[]>((resolve, reject) => {
        statement.all(parameters, (error, result) => {
          // The driver does not reset a statement that failed, so it could keep a lock.
          if (error) void finalize(sql, statement).then(() => reject(error));
          else resolve(result);
        });
      });
      return rows.map((row) => JSON.parse(Object.values(row)[0]!) as Row);
    },
    execute: promisify(database.exec.bind(database)),
    setBusyTimeout: (ms) => database.configure('busyTimeout', ms),
    interrupt: () => database.interrupt(),
  };
}

export function betterSqlite3Driver(database: BetterDatabase): Driver {
  const statements = new Map<string, BetterStatement>();
  return {
    async query<Row>(sql: string, parameters: readonly Parameter[]) {
      let statement = statements.get(sql);
      if (!statement) statements.set(sql, (statement = database.prepare(sql)));
      const named = Object.fromEntries(parameters.map((value, index) => [index + 1, value]));
      if (statement.reader)
        return statement
          .pluck()
          .all(named)
          .map((json) => JSON.parse(json) as Row);
      statement.run(named);
      return [];
    },
    execute: async (sql) => database.exec(sql),
    setBusyTimeout: (ms) => database.exec(`PRAGMA busy_timeout = ${ms}`),
    // Its statements are synchronous, so none is under way when this is called.
    interrupt() {},
  };
}
