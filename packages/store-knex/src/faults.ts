import { BackstepError, StoreUnavailableError } from '@backstep/core';

const NETWORK = /^E(CONN[A-Z]+|PIPE|TIMEDOUT|HOST[A-Z]+|NET[A-Z]+|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL)$/;
/** Connection faults, serialisation failures, deadlocks, shutdowns, too many clients, and a session that idled out. */
const PASSING = /^(08...|40001|40P01|57P0[1235]|53300|25P03|SQLITE_(BUSY|PROTOCOL).*)$/;
/** The driver and the pool give these no code. */
const LOST = /Connection terminated|is not queryable|timeout expired|timeout exceeded when|^aborted$|Timeout acquiring/;
/** Timeouts, a standby, and a lack of disk or memory: the application's SQL may have asked for these, the store's not. */
const STRAINED = /^(53...|55P03|57014|58...|25006|SQLITE_(LOCKED|FULL|IOERR|NOMEM|INTERRUPT).*)$/;
/** No such database or user, a wrong password, or a file that is no database. */
const WRONG_URL = /^(3D000|28000|28P01|SQLITE_(NOTADB|CANTOPEN))$/;
const BAD_DATA = /^((22|23|54|P0)...|SQLITE_(CONSTRAINT|TOOBIG|MISMATCH).*|ERR_INVALID_ARG_TYPE)$/;

/** The driver's code for an error, or an empty string. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Whether the failure of any statement, the application's too, is a fault of the store that may pass. */
export function isPassingFault(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof BackstepError) return false;
  const code = codeOf(error);
  // PostgreSQL files a wrong number of bindings under the same code as PgBouncer does its outages.
  if (code === '08P01') return !error.message.includes('bind message');
  // The application has reset the session, and with it the store's named statements.
  if (code === '26000') return error.message.includes('backstep_');
  return code ? PASSING.test(code) || NETWORK.test(code) : LOST.test(error.message);
}

/** Whether the database refuses a write for what it holds. */
export function isBadData(error: unknown): boolean {
  return error instanceof RangeError || BAD_DATA.test(codeOf(error));
}

/** What the store throws when one of its own statements fails. */
export function toStoreError(error: unknown): unknown {
  // Knex's own message blames a full pool, also when the server is silent.
  if (error instanceof Error && error.name === 'KnexTimeoutError') {
    const reason = "no connection came in time, as the database does not answer or all of the pool's are in use";
    return new StoreUnavailableError(new Error(reason, { cause: error }));
  }
  return isPassingFault(error) || STRAINED.test(codeOf(error)) ? new StoreUnavailableError(error) : error;
}

/** What the store throws when it cannot be opened, which is most often for a wrong URL. */
export function toOpeningError(error: unknown): unknown {
  if (error instanceof StoreUnavailableError) error.message += '. Check the URL, and that the database runs.';
  if (!WRONG_URL.test(codeOf(error))) return error;
  const message = `The store cannot be opened: ${(error as Error).message}. Check the URL.`;
  return new BackstepError('INVALID_STORE', message, { cause: error });
}
