import { KnexStore } from '@backstep/store-knex';
import type { ExecutionContext } from 'ava';
import { freshDatabase, type SqlKind } from './stores.js';

/** Counts calls on the driver's own connection and prepared statements, as the store bypasses Knex's events. */
function spyOn(target: any, count: () => void) {
  for (const name of ['query', 'run', 'all', 'get', 'exec', 'prepare']) {
    const method = target[name];
    if (typeof method !== 'function') continue;
    target[name] = function (...args: unknown[]) {
      // better-sqlite3 sets its busy timeout by a statement, which never reaches the file.
      if (name !== 'prepare' && !String(args[0]).startsWith('PRAGMA busy_timeout')) count();
      const result = method.apply(this, args);
      if (name === 'prepare') spyOn(result, count);
      return result;
    };
  }
}

/** A store on a fresh database, and a function that counts the statements that some work sends to it. */
export async function countingStore(t: ExecutionContext, kind: SqlKind) {
  let statements = 0;
  const afterCreate = (connection: unknown, done: () => void) => {
    spyOn(connection, () => statements++);
    done();
  };
  const knex = (await freshDatabase(t, kind)).knex({ pool: { min: 1, max: 1, afterCreate } });
  const statementsOf = async (work: () => Promise<unknown>) => {
    const before = statements;
    await work();
    return statements - before;
  };
  return { store: new KnexStore(knex), statementsOf };
}
