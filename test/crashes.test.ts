import { CancelledError, type Handle, StoreUnavailableError } from '@backstep/core';
import test, { type ExecutionContext } from 'ava';
import { cluster, kinds } from './fixtures/workers/cluster.js';
import { Poison, Short, Transfer } from './fixtures/workers/processes.js';
import { injectFault } from './fixtures/workers/write-faults.js';
import { expireLeases } from './support/real-time.js';
import type { SqlKind } from './support/stores.js';

/** Long, for the sake of SQLite's transaction deadline on a busy machine. The tests end dead workers' leases early. */
const LEASE_MS = 30_000;
const quiet = { warn() {}, error() {} };

type Cluster = Awaited<ReturnType<typeof cluster>>;

async function endsAsIfClean(t: ExecutionContext, transfer: Handle<Transfer>, ledger: Cluster['ledger']) {
  const { id } = transfer;
  t.deepEqual(await transfer.result(), ['check', 'debit', 'credit', 'receipt'], id);
  t.deepEqual(await ledger(id, 'node'), ['booked', 'credit', 'debit'], id);
  const history = await transfer.history();
  t.false(
    history.some(({ error }) => error),
    id,
  );
  return history.map(({ revision, kind, name }) => ({ revision, kind, name }));
}

/** Restarts a worker each time that the poison kills it, until the instance is frozen. */
async function freezePoison(t: ExecutionContext, kind: SqlKind) {
  const setup = await cluster(t, kind, LEASE_MS);
  const { client, spawn, store } = setup;
  const poison = await client.start(Poison, undefined, { id: 'poison' });
  const neighbours = await Promise.all([1, 2, 3].map(() => client.start(Short)));
  for (let deaths = 0; deaths < 8; deaths++) {
    const worker = spawn({ follow: 'poison' });
    if (await worker.line('settled frozen').catch(() => false)) {
      t.true(deaths >= 2, 'one crash is not a loop');
      t.like(await poison.inspect(), { status: 'frozen', at: ['explode'], error: { code: 'CRASH_LOOP' } });
      for (const neighbour of neighbours) {
        t.like(await neighbour.settled(), { status: 'completed' });
        t.false((await neighbour.history()).some(({ error }) => error));
      }
      return { ...setup, poison, worker };
    }
    t.is(await worker.exited, 'SIGKILL');
    await expireLeases(store);
  }
  throw new Error('The instance killed eight workers and was not frozen.');
}

for (const kind of kinds) {
  for (const when of ['before', 'after'] as const) {
    test.serial(`${kind}: a SIGKILL ${when} any write ends like a clean run`, async (t) => {
      const { spawn, open, ledger, store } = await cluster(t, kind, LEASE_MS);
      const histories = [];
      for (let write = 1, isStruck = true; isStruck; write++) {
        const id = `${when}-write-${write}`;
        const worker = spawn({ killAt: { write, when }, start: [['transfer', null, id]], follow: id });
        isStruck = !(await worker.line('settled completed').catch(() => false));
        if (isStruck) t.is(await worker.exited, 'SIGKILL');
        await worker.kill();
        await expireLeases(store);
        const engine = await open();
        // A caller whose start was never acknowledged repeats it.
        histories.push(await endsAsIfClean(t, await engine.start(Transfer, undefined, { id }), ledger));
        await engine.close();
      }
      const clean = histories.pop();
      t.true(histories.length >= 4, 'the start and each step were struck');
      for (const history of histories) t.deepEqual(history, clean!);
    });

    const loss = when === 'before' ? 'write' : 'acknowledgement';
    test.serial(`${kind}: any one lost ${loss} ends like a clean run`, async (t) => {
      const { open, ledger, store } = await cluster(t, kind, LEASE_MS);
      const engine = await open({ logger: quiet });
      const fault = { write: 0, when };
      const histories = [];
      let strikes = 0;
      while (strikes === fault.write) {
        fault.write++;
        injectFault(store, fault, () => {
          strikes++;
          throw new StoreUnavailableError(new Error('The connection was reset.'));
        });
        const transfer = await engine.start(Transfer, undefined, { id: `${loss}-${fault.write}` });
        histories.push(await endsAsIfClean(t, transfer, ledger));
      }
      t.true(strikes >= 4, 'the start and each step were struck');
      for (const history of histories) t.deepEqual(history, histories.at(-1)!);
    });
  }

  test.serial(
    `${kind}: a node that kills each worker freezes alone, and goes on when fixed and unfrozen`,
    async (t) => {
      const { poison, worker, open } = await freezePoison(t, kind);
      await worker.kill();
      await open();
      await poison.unfreeze();
      t.is(await poison.result(), 'test');
    },
  );

  test.serial(`${kind}: an instance frozen for its crashes is cancelled and undone without another`, async (t) => {
    const { poison, worker } = await freezePoison(t, kind);
    await Promise.all([poison.cancel(), worker.line('poison released')]);
    await t.throwsAsync(poison.result(), { instanceOf: CancelledError });
  });
}
