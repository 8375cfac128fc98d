import type { Dialect, Parameter, PooledConnection, Session } from '../dialect.js';
import { createTables, DELETE_BELONGINGS } from '../schema.js';
import { claim, CLAIM_ROUTINE } from './claim.js';
import { gate, GATE_ROUTINE } from './gate.js';
import { send, SEND_ROUTINE } from './send.js';
import { ENTRY_POINT, syntax } from './syntax.js';
import { write, WRITE_ROUTINE } from './write.js';

/** The part of the `pg` package's client that the store uses. */
export interface PgClient extends PooledConnection {
  readonly processID?: number;
  query<Row>(query: string | object): Promise<{ rows: [Row][] }>;
  on(event: 'notification', listener: (notification: { payload?: string }) => void): void;
  on(event: 'end' | 'error', listener: () => void): void;
  end(): Promise<void>;
}

/** Half of each page stays free, since the rows of a page tend to be rewritten together, and in place only if they fit. */
const TABLES = createTables({
  key: 'text COLLATE "C"',
  time: 'float8',
  asTieBreak: syntax.asTieBreak,
  oftenUpdated: 'WITH (fillfactor = 50)',
  smallRows: '',
});

const ERASE_ROUTINE = `
  CREATE FUNCTION backstep_erase() RETURNS trigger ${ENTRY_POINT} AS $$ BEGIN ${DELETE_BELONGINGS} RETURN NULL; END $$;
  CREATE TRIGGER backstep_erase AFTER DELETE ON backstep_instances FOR EACH ROW EXECUTE FUNCTION backstep_erase();`;

/** A call of one of the store's functions, each of which has one text. */
const CALL = /^SELECT (backstep_\w+)\(/;
const AS_JSON = { getTypeParser: () => JSON.parse };
/** Lets the store's own timer come first. The server's limits are for a worker that has hung or vanished. */
const SERVER_MARGIN_MS = 1000;
const MAX_SETTING_MS = 2 ** 31 - 1;

function sessionOn(connection: PooledConnection, namesCalls = false): Session {
  const client = connection as PgClient;
  return {
    async query<Row>(text: string, values: readonly Parameter[]) {
      const name = namesCalls ? CALL.exec(text)?.[1] : undefined;
      const { rows } = await client.query<Row>({ name, text, values, rowMode: 'array', types: AS_JSON });
      return rows.map(([row]) => row);
    },
    execute: async (sql) => {
      await client.query(sql);
    },
  };
}

const sessions = new WeakMap<PooledConnection, Session>();

/**
 * A named statement saves a sixth of a lone commit, but is lost behind a pooler such as PgBouncer. A pooler makes up
 * the process id that it gives a client, so one that is the server's own shows that there is none.
 */
async function firstSession(connection: PooledConnection): Promise<Session> {
  const [serverPid] = await sessionOn(connection).query<number>('SELECT pg_backend_pid()', []);
  const session = sessionOn(connection, serverPid === (connection as PgClient).processID);
  sessions.set(connection, session);
  return session;
}

function begin(deadlineMs: number): string {
  const limitMs = Math.min(Math.ceil(deadlineMs) + SERVER_MARGIN_MS, MAX_SETTING_MS);
  return `BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${limitMs};
    SELECT set_config('statement_timeout', '${limitMs}', true) WHERE current_setting('statement_timeout') = '0'`;
}

export const postgres: Dialect = {
  syntax,
  exclusive: false,
  migrations: [TABLES + SEND_ROUTINE + WRITE_ROUTINE + CLAIM_ROUTINE + GATE_ROUTINE + ERASE_ROUTINE],
  beginMigration: `BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT pg_advisory_xact_lock(hashtext('backstep'), hashtext(current_schema()))`,
  findFormatTable: `SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'backstep_format'`,
  session: (connection) => sessions.get(connection) ?? firstSession(connection),
  joinedSession: sessionOn,
  begin,
  interrupt(connection) {
    connection.__knex__disposed = 'Backstep closed it to end a transaction';
    (connection as PgClient).end().catch(() => {});
  },
  lostTransaction: async () => false,
  write,
  claim,
  gate,
  send,
};
