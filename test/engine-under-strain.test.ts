import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Context, Engine, MemoryStore, Node, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import test from 'ava';
import { engines, latch } from './support/engines.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

const logger = { warn() {}, error() {} };
const onPostgres = sqlKinds.includes('postgres') ? test.serial : () => {};

@Process('quick')
class Quick {
  output?: string;
  @Node() work() {
    this.output = 'done';
  }
}

@Process('waits')
class Waits {
  @Node({ receive: true }) go(_: number) {}
}

onPostgres("sends in the application's open transaction hold up no other instance", async (t) => {
  const gates = [latch(), latch()];
  @Process('busy')
  class Busy {
    input!: number;
    @Node() async work() {
      await gates[this.input]!.opened;
    }
    @Node({ receive: true }) go(_: number) {}
  }
  const knex = (await freshDatabase(t, 'postgres')).knex({ pool: { min: 0, max: 10 } });
  const engine = await Engine.open({ store: new KnexStore(knex), processes: [Busy, Quick], logger });
  t.teardown(() => engine.close({ grace: 0 }));
  const handles = [await engine.start(Busy, 0), await engine.start(Busy, 1)];
  await knex.transaction(async (transaction) => {
    for (const handle of handles) await handle.send('go', 1, { transaction });
    for (const gate of gates) {
      gate.open();
      await sleep(50);
    }
    t.is(await engine.run(Quick), 'done');
  });
});

test.serial('an instance started from a node is not taken for that node when it uses the outer Knex', async (t) => {
  const knex = (await freshDatabase(t, 'sqlite3')).knex();
  const holding = latch();
  @Process('child')
  class Child {
    output?: string;
    @Node() async query() {
      await holding.opened;
      await knex.raw('select 1');
      this.output = 'done';
    }
  }
  @Process('parent')
  class Parent {
    @Node() async work(ctx: Context) {
      await engine.start(Child, undefined, { id: 'child' });
      await ctx.db();
      holding.open();
      await sleep(50);
    }
  }
  const engine: Engine = await Engine.open({ store: new KnexStore(knex), processes: [Parent, Child], logger });
  t.teardown(() => engine.close({ grace: 0 }));
  await engine.run(Parent);
  t.is(await engine.handle(Child, 'child').result(), 'done');
});

test.serial('a long node that orderly closes hand on is not taken for a crash loop', async (t) => {
  let begun = latch();
  let hangs = true;
  @Process('long')
  class Long {
    output?: string;
    @Node() async work() {
      begun.open();
      if (hangs) await new Promise(() => {});
      this.output = 'done';
    }
  }
  const open = await engines(t, 'sqlite3', { processes: [Long], logger });
  for (let deploy = 0; deploy < 6; deploy++) {
    const engine = await open();
    await engine.start(Long, undefined, { id: 'long' });
    await begun.opened;
    begun = latch();
    await engine.close({ grace: 0 });
  }
  hangs = false;
  t.is((await (await open()).handle(Long, 'long').settled()).status, 'completed');
});

test.serial("a client without the class starts by name and sends in the application's transaction", async (t) => {
  const database = await freshDatabase(t, 'sqlite3');
  const worker = await Engine.open({ store: database.store(), processes: [Waits] });
  await worker.start(Waits, undefined, { id: 'first' });
  await worker.close();
  const knex = database.knex();
  const client = await Engine.open({ store: new KnexStore(knex), worker: false });
  t.teardown(() => client.close());
  await t.notThrowsAsync(knex.transaction((transaction) => client.handle('first').send('go', 1, { transaction })));
  await t.notThrowsAsync(knex.transaction((transaction) => client.start('waits', undefined, { transaction })));
});

test.serial('a node that holds ctx.db() sends to a process that its engine lacks', async (t) => {
  @Process('sender')
  class Sender {
    @Node() async work(ctx: Context) {
      await ctx.db();
      await ctx.send('receiver', 'go', 1);
    }
  }
  const open = await engines(t, 'sqlite3', { logger });
  const sender = await open({ processes: [Sender] });
  await (await open({ processes: [Waits] })).start(Waits, undefined, { id: 'receiver' });
  await t.notThrowsAsync(sender.run(Sender));
});

test.serial('awaiting many results costs work in proportion to their number', async (t) => {
  const engine = await Engine.open({ store: new MemoryStore(), processes: [Waits] });
  t.teardown(() => engine.close({ grace: 0 }));
  const now = performance.now.bind(performance);
  let readings = 0;
  performance.now = () => (readings++, now());
  t.teardown(() => void (performance.now = now));
  const count = 1500;
  for (let i = 0; i < count; i++) {
    (await engine.start(Waits)).result().catch(() => {});
    await nextTurn();
  }
  t.true(readings < 200 * count, `${readings} readings of the clock`);
});

test.serial('a one-way in-memory callee that cannot be made does not hang its caller', async (t) => {
  @Process('callee', { inMemory: true })
  class Callee {
    input!: string;
    @Node() work() {}
  }
  @Process('caller')
  class Caller {
    @Node({ call: () => Callee, style: 'oneWay', input: () => 'x'.repeat(5000) }) tell(_: string) {}
  }
  const open = await engines(t, 'memory', { logger });
  const engine = await open({ processes: [Caller, Callee], limits: { variablesSize: 2000 } });
  await t.notThrowsAsync(engine.run(Caller));
});

onPostgres("a node's EXECUTE of a statement that does not exist is the node's exception", async (t) => {
  @Process('typo')
  class Typo {
    @Node() async work(ctx: Context) {
      await (await ctx.db()).raw('EXECUTE no_such_statement');
    }
  }
  const engine = await (await engines(t, 'postgres'))({ processes: [Typo], logger });
  t.is(await engine.run(Typo).catch(() => 'failed'), 'failed');
});

test.serial('a request that timed out is no longer polled for', async (t) => {
  const store = new MemoryStore();
  const client = await Engine.open({ store, processes: [Waits], worker: false });
  t.teardown(() => client.close());
  const handle = await client.start(Waits);
  await t.throwsAsync(handle.suspend({ timeout: 10 }), { code: 'REQUEST_PENDING' });
  const load = store.load.bind(store);
  let loads = 0;
  store.load = (...rest) => (loads++, load(...rest));
  await sleep(200);
  t.true(loads <= 1, `${loads} more readings`);
});
