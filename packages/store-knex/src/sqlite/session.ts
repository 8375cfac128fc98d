import { setTimeout as sleep } from 'node:timers/promises';
import { BackstepError } from '@backstep/core';
import type { Session } from '../dialect.js';
import { codeOf } from '../faults.js';
import type { Driver } from './drivers.js';

const BUSY_TIMEOUT_MS = 5000;
const MAX_PAUSE_MS = 8;

/** Sets a connection up for durable use, and gives a session that waits for locks without holding up the program. */
export async function openSession(driver: Driver): Promise<Session> {
  const [appTimeoutMs = 0] = await driver.query<number>('PRAGMA busy_timeout', []);

  // SQLite's own wait blocks a thread, perhaps the very one that the lock's holder needs. So it is on only between the
  // store's statements, for the application's.
  async function whenFree<Result>(statement: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    for (let attempt = 1; ; attempt++) {
      driver.setBusyTimeout(0);
      try {
        return await statement();
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() - start > BUSY_TIMEOUT_MS) throw error;
      } finally {
        driver.setBusyTimeout(Math.max(appTimeoutMs, BUSY_TIMEOUT_MS));
      }
      await sleep(Math.random() * Math.min(attempt, MAX_PAUSE_MS));
    }
  }

  const session: Session = {
    query: (sql, parameters) => whenFree(() => driver.query(sql, parameters)),
    execute: (sql) => whenFree(() => driver.execute(sql)),
  };
  await session.execute('PRAGMA synchronous = FULL');
  const [encoding] = await session.query<string>('SELECT json_quote(encoding) FROM pragma_encoding', []);
  if (encoding === 'UTF-8') return session;
  throw new BackstepError('UNSUPPORTED_DATABASE', `This SQLite file is in ${encoding}. Use one in UTF-8, the default.`);
}
