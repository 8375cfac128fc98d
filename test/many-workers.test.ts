import { Engine, Node, Process } from '@backstep/core';
import test from 'ava';
import { cleanOutcome, createLedger, outcome, range } from './fixtures/fleet/shipment.js';
import { latch } from './support/engines.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';
import { startWorker, type WorkerProcess } from './support/worker-process.js';

const fixture = (name: string) => new URL(`fixtures/fleet/${name}.ts`, import.meta.url);

async function releaseTogether(workers: WorkerProcess[], line: string) {
  await Promise.all(workers.map((worker) => worker.line(line)));
  for (const worker of workers) worker.resume();
}

for (const kind of sqlKinds) {
  test.serial(`${kind}: four processes finish 1,000 instances, and use up no retry`, async (t) => {
    const database = await freshDatabase(t, kind);
    const knex = database.knex();
    await createLedger(knex);
    const workers = [0, 250, 500, 750].map((own) =>
      startWorker(t, fixture('shipper'), kind, database.url, '250', `${own}`, `${(own + 250) % 1000}`),
    );
    await releaseTogether(workers, 'ready');
    await releaseTogether(workers, 'started');
    await Promise.all(workers.map((worker) => worker.line('done')));

    const client = await Engine.open({ store: database.store(), worker: false });
    t.teardown(() => client.close());
    t.deepEqual(await outcome(client, knex, 1000), cleanOutcome(1000));
  });
}

test.serial('twelve processes race to boot an empty database and to start one id, which runs once', async (t) => {
  // Processes are dear, so the same twelve visit each kind of database.
  const databases = await Promise.all(sqlKinds.map(async (kind) => [kind, (await freshDatabase(t, kind)).url]));
  const workers = range(12).map((n) => startWorker(t, fixture('contender'), `${n}`, JSON.stringify(databases)));

  for (const kind of sqlKinds) {
    await releaseTogether(workers, 'ready');
    await releaseTogether(workers, 'open');
    const reports = await Promise.all(workers.map(async (worker) => JSON.parse(await worker.line(/^\{/))));
    t.regex(reports[0].winner, /^\d+$/, kind);
    t.is(new Set(reports.map(({ winner }) => winner)).size, 1, kind);
    t.deepEqual(reports.map(({ runs }) => runs).filter(Boolean), [1], kind);
  }
});

@Process('door')
class Door {
  output?: string;

  @Node()
  prepare() {}

  @Node({ receive: true })
  knock(visitor: string) {
    this.output = visitor;
  }
}

for (const kind of storeKinds) {
  test.serial(`${kind}: a message that arrives just before its instance parks still wakes it`, async (t) => {
    const database = await freshDatabase(t, kind);
    const store = database.store();
    const [parking, sent, parked] = [latch(), latch(), latch()];
    const commit = store.commit.bind(store);
    store.commit = async (writes, within) => {
      if (!writes.some((write) => write.kind === 'update' && write.release?.status === 'waiting'))
        return commit(writes, within);
      parking.open();
      await sent.opened;
      return commit(writes, within).finally(parked.open);
    };
    const options = { processes: [Door], poll: false } as const;
    const receiver = await Engine.open({ ...options, store });
    const senderStore = database.store();
    const sender = await Engine.open({ ...options, store: senderStore, worker: false });
    t.teardown(() => Promise.all([receiver.close({ grace: 0 }), sender.close()]));

    const door = await receiver.start(Door, undefined);
    await parking.opened;
    await sender.handle(Door, door.id).send('knock', 'Ada');
    // From here the receiver takes on nothing, as if it had died on parking: only the row can tell of the message.
    const closed = receiver.close();
    sent.open();
    await parked.opened;
    await closed;

    const [row] = await senderStore.load([door.id]);
    if (!t.not(row?.dueAt, undefined, 'The instance is parked for good, with a message in its inbox.')) return;
    const successor = await Engine.open({ ...options, store: database.store() });
    t.teardown(() => successor.close());
    t.is(await successor.handle(Door, door.id).result(), 'Ada');
  });
}
