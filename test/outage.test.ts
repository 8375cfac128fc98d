import { Engine, type EngineOptions, StoreUnavailableError } from '@backstep/core';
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
import { latch } from './support/engines.js';
import { findPostgres, type PostgresServer, startPostgres } from './support/postgres-server.js';
import { startWorker } from './support/worker-process.js';

const withPostgres = findPostgres() ? test.serial : test.serial.skip;

async function ownDatabase(t: ExecutionContext): Promise<PostgresServer> {
  const server = await startPostgres();
  t.teardown(() => server.stop());
  const { knex } = KnexStore.connect(server.url);
  await createLedger(knex).finally(() => knex.destroy());
  return server;
}

async function open(t: ExecutionContext, store: KnexStore, options: Partial<EngineOptions> = {}) {
  const reports: unknown[][] = [];
  const report = (...parts: unknown[]) => void reports.push(parts);
  const engine = await Engine.open({ store, processes, logger: { warn: report, error: report }, ...options });
  t.teardown(() => engine.close({ grace: 0 }));
  return { engine, reports };
}

for (const immediate of [false, true]) {
  withPostgres(
    `PostgreSQL ${immediate ? 'crashes' : 'restarts'} while 250 instances recover, and no handler fires`,
    async (t) => {
      const server = await ownDatabase(t);
      const doomed = startWorker(t, new URL('fixtures/fleet/hung.ts', import.meta.url), server.url, '250');
      await doomed.line('hung');
      await doomed.kill();

      const underWay = latch();
      let steps = 0;
      const onEvent = () => ++steps === 50 && underWay.open();
      const store = KnexStore.connect(server.url);
      const { engine, reports } = await open(t, store, { onEvent, lease: '3s' });
      await underWay.opened;
      await server.restart({ immediate });

      t.deepEqual(await outcome(engine, store.knex, 250), cleanOutcome(250));
      t.true(
        reports.some(([, fault]) => fault instanceof StoreUnavailableError),
        'The restart met work under way.',
      );
    },
  );
}

withPostgres('an outage is reported once, is met with ever longer pauses, and ends with all work done', async (t) => {
  const server = await ownDatabase(t);
  const store = KnexStore.connect(server.url);
  const failedAt: number[] = [];
  const backedOff = latch();
  const claim = store.claim.bind(store);
  store.claim = (request) =>
    claim(request).catch((fault: unknown) => {
      if (failedAt.push(performance.now()) === 9) backedOff.open();
      throw fault;
    });
  const { engine, reports } = await open(t, store, { poll: 5 });
  const shipments = await startAll(engine, range(50));
  await Promise.all(shipments.map((shipment) => shipment.settled()));

  await server.halt();
  const late = startAll(engine, range(50, 50));
  await backedOff.opened;
  // A slow machine only lengthens the pause, so this bound cannot fail by chance.
  t.true(failedAt[8]! - failedAt[7]! > 500);
  t.is(reports.length, 1);
  t.regex(String(reports[0]![0]), /cannot use its store/);
  t.true(reports[0]![1] instanceof StoreUnavailableError);

  await server.resume();
  await late;
  await approveAll(engine, range(100));
  t.deepEqual(await outcome(engine, store.knex, 100), cleanOutcome(100));
  t.regex(String(reports.at(-1)![0]), /can use its store again/);
  t.true(reports.length <= 4, `${reports.length} reports`);
});
