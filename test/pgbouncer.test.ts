import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import test, { type ExecutionContext } from 'ava';
import {
  approveAll,
  cleanOutcome,
  createLedger,
  outcome,
  processes,
  range,
  startAll,
} from './fixtures/fleet/shipment.js';
import { findPgBouncer, startPgBouncer } from './support/pgbouncer.js';
import { findPostgres, startPostgres } from './support/postgres-server.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

/** Two workers and a client, with default settings. The client runs nothing, so the workers must find all work. */
async function shipThrough(t: ExecutionContext, connect: () => KnexStore) {
  const reports: unknown[] = [];
  const report = (...parts: unknown[]) => void reports.push(parts);
  const open = async (store: KnexStore, worker: boolean) => {
    const engine = await Engine.open({ store, processes, worker, logger: { warn: report, error: report } });
    t.teardown(() => engine.close({ grace: 0 }));
    return engine;
  };
  const store = connect();
  await createLedger(store.knex);
  const [client] = await Promise.all([open(store, false), open(connect(), true), open(connect(), true)]);

  const shipments = await startAll(client, range(100));
  await Promise.all(shipments.map((shipment) => shipment.settled()));
  await approveAll(client, range(100));
  t.deepEqual(await outcome(client, store.knex, 100), cleanOutcome(100));
  t.deepEqual(reports, []);
}

const withPgBouncer = findPostgres() && findPgBouncer() ? test.serial : test.serial.skip;

withPgBouncer('SQL, messages, timers and calls work through PgBouncer in transaction mode', async (t) => {
  const server = await startPostgres();
  t.teardown(() => server.stop());
  const bouncer = await startPgBouncer(server.url);
  t.teardown(() => bouncer.stop());
  await shipThrough(t, () => KnexStore.connect(bouncer.url));
});

for (const kind of sqlKinds) {
  test.serial(`${kind}: all work is found although every notification is lost`, async (t) => {
    const database = await freshDatabase(t, kind);
    await shipThrough(t, () => Object.assign(database.store() as KnexStore, { watch: () => () => {} }));
  });
}
