import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { cluster, kinds } from './fixtures/workers/cluster.js';
import { host, Job, Short, Sleeper } from './fixtures/workers/processes.js';

/** For a worker whose lease is to run out. */
const LEASE_MS = 1200;
/** For one whose lease is to hold: it does through a stall of almost five seconds. */
const HEALTHY_LEASE_MS = 6000;
/** For one that takes over. On SQLite, its transactions must end within a third of this. */
const HEIR = { lease: '30s' } as const;
const HOUR_MS = 3_600_000;

for (const kind of kinds) {
  // A paused process that holds SQLite's one writer stops every other, so only PostgreSQL has 'before'.
  for (const sql of ['none', 'after', ...(kind === 'postgres' ? (['before'] as const) : [])] as const) {
    test.serial(`${kind}: a worker paused past its lease commits nothing when it wakes (SQL: ${sql})`, async (t) => {
      const { spawn, open, ledger, store } = await cluster(t, kind, LEASE_MS);
      const paused = spawn({ hold: 'untilResumed', start: [['job', { sql }, 'job']] });
      await paused.line('job began');
      // Holding the write lock shows that the child is not stopped in the middle of a write.
      if (kind === 'postgres') paused.pause();
      else {
        await store.knex.transaction(async (trx) => {
          await trx('ledger').where({ instance: 'nobody' }).delete();
          paused.pause();
        });
      }

      const other = await open(HEIR);
      const job = other.handle(Job, 'job');
      t.like(await job.settled(), { status: 'waiting', variables: { worker: 'test' } });
      const history = await job.history();
      await other.close();

      paused.resume();
      await paused.line('job ended');
      const client = await open({ worker: false });
      t.deepEqual(await client.run(Short), ['child', 'child'], 'the woken worker still works');
      const after = client.handle(Job, 'job');
      t.deepEqual(await after.history(), history);
      await after.send('confirm');
      t.is(await after.result(), 'test');
      t.deepEqual(await ledger('job', 'worker'), sql === 'none' ? [] : ['test']);
    });
  }

  test.serial(`${kind}: a worker that dies for good has its work finished by one already running`, async (t) => {
    const { spawn, open, ledger } = await cluster(t, kind, LEASE_MS);
    const ids = ['a', 'b', 'c'];
    const doomed = spawn({ hold: 'forever', start: ids.map((id) => ['job', { sql: 'after' }, id]) });
    await doomed.line('c began');
    const survivor = await open(HEIR);
    for (const id of ids) await survivor.handle(Job, id).send('confirm');
    await doomed.kill();
    for (const id of ids) {
      t.is(await survivor.handle(Job, id).result(), 'test');
      t.deepEqual(await ledger(id, 'worker'), ['test']);
    }
  });

  for (const hours of [0, 5, -5]) {
    const clock = hours === 0 ? 'right' : `${hours} hours off`;

    // These mostly wait, so they do it side by side.
    test(`${kind}: a healthy node that lasts three leases runs once (its worker's clock is ${clock})`, async (t) => {
      const { spawn, open } = await cluster(t, kind, HEALTHY_LEASE_MS);
      const id = `long-${kind}-${hours}`;
      const holder = spawn({ hold: 'forever', skewMs: hours * HOUR_MS, start: [['job', { sql: 'none' }, id]] });
      await holder.line(`${id} began`);
      const rival = await open();
      await sleep(3 * HEALTHY_LEASE_MS);
      t.false(host.said.includes(`${id} began`));
      t.like(await rival.handle(id).inspect(), { status: 'running', revision: 0 });

      await holder.kill();
      t.like(await rival.handle(id).settled(), { status: 'waiting', at: ['confirm'] }, 'the lease still runs out');
    });

    if (hours === 0) continue;

    test.serial(`${kind}: a worker whose clock is ${clock} steals no lease and keeps timers on time`, async (t) => {
      const { spawn, client, store } = await cluster(t, kind, LEASE_MS);
      const held = await client.start(Job, { sql: 'none' });
      const claimed = await store.claim({ processes: [{ process: 'job', version: 1 }], limit: 1, leaseMs: HOUR_MS });
      t.is(claimed.instances.length, 1);
      const skewed = spawn({ skewMs: hours * HOUR_MS, start: [['sleeper', HOUR_MS, 'later']] });
      await skewed.line('started');

      const startedAt = Date.now();
      const woken = await client.run(Sleeper, 500);
      t.is(woken?.worker, 'child');
      // The engine's clock may differ from the database's by a round trip, which is long on a busy machine.
      t.true(Date.now() - startedAt >= 400, 'not early');
      t.true(Math.abs(woken!.now - Date.now()) < 60_000, 'ctx.now() is the true time');

      const later = await client.handle('later').settled();
      t.is(later.status, 'waiting');
      t.true(Math.abs(later.wakesAt!.getTime() - startedAt - HOUR_MS) < 60_000, 'its own timers are in true time');
      t.like(await held.inspect(), { status: 'running', revision: 0 });
    });
  }
}
