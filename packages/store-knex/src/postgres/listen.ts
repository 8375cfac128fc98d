import type { Knex } from 'knex';
import { postgres, type PgClient } from './dialect.js';
import { CHANNEL } from './syntax.js';

const RECONNECT_MS = 5000;

/**
 * Passes on other programs' hints, from a connection outside the pool. Polling finds the same work later, so a failure
 * only leads to another try. Returns a function that stops it.
 */
export function listen(client: Knex.Client, onHint: () => void): () => void {
  // A pool that the application made itself does not tell how to connect.
  if ('connectionPool' in client.config) return () => {};
  let stopped = false;
  let connection: PgClient | undefined;
  let retry: NodeJS.Timeout | undefined;

  const disconnect = () => void connection?.end().catch(() => {});

  async function listenUntilLost(): Promise<void> {
    const current = (connection = (await client.acquireRawConnection()) as PgClient);
    if (stopped) return;
    const lost = new Promise<void>((resolve) => current.on('end', resolve));
    const session = postgres.joinedSession(current);
    const [schema] = await session.query<string>('SELECT to_json(current_schema())', []);
    current.on('notification', ({ payload }) => payload === schema && onHint());
    await session.execute(`LISTEN ${CHANNEL}`);
    // Something may have come due while nobody listened.
    onHint();
    await lost;
  }

  function again(): void {
    disconnect();
    if (!stopped && client.pool) retry = setTimeout(start, RECONNECT_MS).unref();
  }

  function start(): void {
    listenUntilLost().then(again, again);
  }

  start();
  return () => {
    stopped = true;
    clearTimeout(retry);
    disconnect();
  };
}
