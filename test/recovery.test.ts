import test from 'ava';
import { Engine } from '@backstep/core';
import { Declined, outside, Payment, processes, Shipment } from './fixtures/recovery/processes.js';
import { freshDatabase, sqlKinds } from './support/stores.js';
import { startWorker } from './support/worker-process.js';

/** Has a child run what `begin` starts, kills it inside `method`, and lets a worker in this process take over. */
async function killInside(t, kind, method, begin) {
  const database = await freshDatabase(t, kind);
  const open = async (worker) => {
    const engine = await Engine.open({ store: database.store(), processes, worker, poll: 20 });
    t.teardown(() => engine.close());
    return engine;
  };
  const handle = await begin(await open(false));
  const child = startWorker(t, new URL('fixtures/recovery/worker.ts', import.meta.url), database.url, kind, method);
  const interrupted = await child.line(new RegExp(`^${method} `));
  await child.kill();
  t.is(await child.exited, 'SIGKILL');
  const effects = [];
  outside.effect = (name, key) => effects.push(`${name} ${key}`);
  await open(true);
  return { output: await handle.result(), handle, interrupted, effects };
}

for (const kind of sqlKinds) {
  test.serial(`${kind}: after a SIGKILL, another worker repeats only the interrupted node, with its key`, async (t) => {
    const { output, handle, interrupted, effects } = await killInside(t, kind, 'label', async (client) => {
      const shipment = await client.start(Shipment);
      await shipment.send('label');
      return shipment;
    });
    t.deepEqual(
      output.map(([node, pid]) => [node, pid === process.pid]),
      [
        ['pack', false],
        ['label', true],
        ['post', true],
      ],
    );
    t.deepEqual([effects[0], effects.length], [interrupted, 2]);
    t.deepEqual(
      (await handle.history()).map(({ name }) => name),
      ['pack', 'label', 'post'],
    );
  });

  test.serial(`${kind}: after a SIGKILL in a handler, the same handler gets the same error`, async (t) => {
    const { output, interrupted, effects } = await killInside(t, kind, 'apologise', (client) => client.start(Payment));
    t.deepEqual(effects, [interrupted]);
    t.true(output instanceof Declined && output.cause instanceof RangeError);
    t.like(output, { message: 'no funds', code: 'DECLINED', cause: { message: 'limit' } });
  });
}
