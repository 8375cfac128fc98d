import test from 'ava';
import { cluster, kinds } from './fixtures/workers/cluster.js';
import { Job, Short, Sleeper } from './fixtures/workers/processes.js';

/** Far longer than a test may take: work goes on only if the close hands it over, and a timer left behind shows. */
const LEASE_MS = 3_600_000;

for (const kind of kinds) {
  for (const ownPool of [true, false]) {
    const pool = ownPool ? "the application's pool" : "the store's own pool";

    test.serial(
      `${kind}: close lets a short node end and hands on a sleeper and a hung node, on ${pool}`,
      async (t) => {
        const { spawn, open, client } = await cluster(t, kind, LEASE_MS);
        const closing = spawn({
          ownPool,
          hold: 'forever',
          start: [
            ['sleeper', LEASE_MS, 'long sleeper'],
            ['job', { sql: 'none' }, 'hung'],
            ['sleeper', 3000, 'sleeper'],
            ['short', null, 'short'],
          ],
          close: { afterBegun: 2, graceMs: 45_000, lastOut: 'short' },
        });
        if (ownPool) t.is(await closing.line(/^rows/), 'rows 0');
        await closing.line('closed');
        t.is(await closing.exited, 0);
        t.like(await client.handle('short').inspect(), { variables: { output: ['child'] }, at: ['second'] });

        const next = await open();
        await next.handle(Job, 'hung').send('confirm');
        t.is(await next.handle(Job, 'hung').result(), 'test');
        t.deepEqual(await next.handle(Short, 'short').result(), ['child', 'test']);
        t.like(await next.handle(Sleeper, 'sleeper').result(), { worker: 'test' });
        t.like(await next.handle('long sleeper').inspect(), { status: 'waiting' });
      },
    );

    test.serial(`${kind}: close rolls back a hung node that holds ctx.db(), on ${pool}`, async (t) => {
      const { spawn, open, ledger } = await cluster(t, kind, LEASE_MS);
      const closing = spawn({
        ownPool,
        hold: 'forever',
        start: [['job', { sql: 'before' }, 'hung']],
        close: { afterBegun: 1, graceMs: 100 },
      });
      if (ownPool) t.is(await closing.line(/^rows/), 'rows 0');
      await closing.line('closed');
      t.is(await closing.exited, 0);

      const job = (await open()).handle(Job, 'hung');
      t.like(await job.settled(), { status: 'waiting', variables: { worker: 'test' } });
      t.deepEqual(await ledger('hung', 'worker'), ['test']);
    });
  }

  test.serial(
    `${kind}: close aborts the signal of a node that outlasts the grace, and keeps nothing of it`,
    async (t) => {
      const { spawn, open, ledger } = await cluster(t, kind, LEASE_MS);
      const closing = spawn({
        hold: 'untilAborted',
        start: [['job', { sql: 'after' }, 'slow']],
        close: { afterBegun: 1, graceMs: 100 },
      });
      await closing.line('slow ended');
      t.is(await closing.exited, 0);

      const job = (await open()).handle(Job, 'slow');
      t.like(await job.settled(), { status: 'waiting', variables: { worker: 'test' } });
      t.deepEqual(await ledger('slow', 'worker'), ['test']);
      t.false((await job.history()).some(({ error }) => error));
    },
  );
}
