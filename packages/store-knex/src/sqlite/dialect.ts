import type { Dialect, PooledConnection, Session } from '../dialect.js';
import { createTables, DELETE_BELONGINGS } from '../schema.js';
import { claim } from './claim.js';
import {
  betterSqlite3Driver,
  sqlite3Driver,
  type BetterDatabase,
  type Driver,
  type Sqlite3Database,
} from './drivers.js';
import { gate, GATE_ROUTINE } from './gate.js';
import { send, SEND_ROUTINE } from './send.js';
import { openSession } from './session.js';
import { syntax } from './syntax.js';
import { write, WRITE_ROUTINES } from './write.js';

const TABLES = createTables({
  key: 'text',
  time: 'integer',
  asTieBreak: syntax.asTieBreak,
  oftenUpdated: '',
  smallRows: 'WITHOUT ROWID',
});
const ERASE_ROUTINE = `CREATE TRIGGER backstep_erase AFTER DELETE ON backstep_instances BEGIN ${DELETE_BELONGINGS} END;`;
/** A plain BEGIN takes the write lock only later, when SQLite can no longer wait for it. */
const BEGIN = 'BEGIN IMMEDIATE';

const drivers = new WeakMap<PooledConnection, Driver>();
const sessions = new WeakMap<PooledConnection, Session>();

function sqliteOn(makeDriver: (connection: PooledConnection) => Driver): Dialect {
  function driverOf(connection: PooledConnection): Driver {
    if (!drivers.has(connection)) drivers.set(connection, makeDriver(connection));
    return drivers.get(connection)!;
  }

  async function firstSession(connection: PooledConnection): Promise<Session> {
    const session = await openSession(driverOf(connection));
    sessions.set(connection, session);
    return session;
  }

  return {
    syntax,
    exclusive: true,
    migrations: [TABLES + SEND_ROUTINE + WRITE_ROUTINES + GATE_ROUTINE + ERASE_ROUTINE],
    adopt: 'PRAGMA journal_mode = WAL',
    beginMigration: BEGIN,
    findFormatTable: `SELECT '1' FROM sqlite_schema WHERE name = 'backstep_format'`,
    session: (connection) => sessions.get(connection) ?? firstSession(connection),
    joinedSession: driverOf,
    begin: () => BEGIN,
    interrupt: (connection) => driverOf(connection).interrupt(),
    // After OR ROLLBACK or a full disk, each later statement would commit by itself. BEGIN works only in that case.
    lostTransaction: (session) =>
      session.execute('BEGIN').then(
        () => true,
        () => false,
      ),
    write,
    claim,
    gate,
    send,
  };
}

export const sqlite3 = sqliteOn((connection) => sqlite3Driver(connection as Sqlite3Database));
export const betterSqlite3 = sqliteOn((connection) => betterSqlite3Driver(connection as BetterDatabase));
