import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { BackstepError } from '@backstep/core';
import createKnex, { type Knex } from 'knex';
import type { Dialect } from './dialect.js';
import { postgres } from './postgres/dialect.js';
import { betterSqlite3, sqlite3 } from './sqlite/dialect.js';

/** How `KnexStore.connect` reaches its database. */
export interface ConnectOptions {
  /** The package that opens a SQLite file: `sqlite3` by default. Within one program, use only one of them on a file. */
  readonly driver?: 'sqlite3' | 'better-sqlite3' | undefined;
  /** The most connections in the pool on PostgreSQL: 10 by default. SQLite always has one. */
  readonly poolSize?: number | undefined;
  /** Refuses a database that has no Backstep tables, in place of making them. */
  readonly mustExist?: boolean | undefined;
}

const DIALECTS = new Map(Object.entries({ sqlite3, 'better-sqlite3': betterSqlite3, pg: postgres }));

/** The dialect of an application's Knex. */
export function dialectOf(knex: Knex): Dialect {
  if (typeof knex !== 'function' || !knex.client || knex.isTransaction) {
    throw invalid(
      'new KnexStore() takes a Knex instance that is not a transaction. For a URL, use KnexStore.connect().',
    );
  }
  const { dialect, driverName } = knex.client as Knex.Client;
  // Redshift and CockroachDB are reached through the driver of PostgreSQL, but lack what the store needs.
  const name = dialect === 'postgresql' || dialect === 'sqlite3' ? driverName : dialect;
  const found = DIALECTS.get(name);
  if (found) return found;
  throw new BackstepError(
    'UNSUPPORTED_DATABASE',
    `KnexStore does not support the Knex client '${name}'. Use 'pg', 'sqlite3' or 'better-sqlite3'.`,
  );
}

/** Makes a Knex for a URL. No error repeats the URL, which may hold a password. */
export function knexFor(url: string, options: ConnectOptions): Knex {
  const config = configFor(typeof url === 'string' ? url.trim() : '', options);
  try {
    // Each failure reaches a caller as an error, so Knex need not print it too.
    return createKnex({ ...config, log: { warn() {}, error() {} } });
  } catch (cause) {
    if (!String(cause).includes('npm install')) throw cause;
    const message = `The database driver '${config.client}' could not be loaded. Run: npm install ${config.client}`;
    throw new BackstepError('DRIVER_MISSING', message, { cause });
  }
}

function configFor(url: string, options: ConnectOptions): Knex.Config & { client: string } {
  const { driver = 'sqlite3', poolSize = 10, mustExist, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw invalid(`KnexStore.connect() has no option '${unknown}'. Use driver, poolSize or mustExist.`);
  if (/^postgres(ql)?:\/\//i.test(url)) {
    if (!Number.isInteger(poolSize) || poolSize < 1)
      throw invalid(`poolSize must be a whole number from 1, not ${poolSize}.`);
    return { client: 'pg', connection: { connectionString: url, keepAlive: true }, pool: { min: 0, max: poolSize } };
  }
  const file = /^sqlite:(?:\/\/)?(.*)$/i.exec(url)?.[1];
  if (!file) throw invalid('A database URL is sqlite:FILE, or starts with postgres:// or postgresql://.');
  if (!['sqlite3', 'better-sqlite3'].includes(driver)) {
    throw invalid(`The SQLite driver is 'sqlite3' or 'better-sqlite3', not '${driver}'.`);
  }
  const filename = file === ':memory:' ? file : resolve(file);
  const needed = mustExist ? filename : dirname(filename);
  if (!existsSync(needed)) {
    const what = mustExist ? 'SQLite file' : 'directory';
    throw new BackstepError('STORE_NOT_FOUND', `There is no ${what} at ${needed}. Check the path in the URL.`);
  }
  return { client: driver, connection: { filename }, useNullAsDefault: true };
}

function invalid(message: string): BackstepError {
  return new BackstepError('INVALID_STORE', message);
}
