import { setTimeout as sleep } from 'node:timers/promises';
import { Compensate, type Context, Group, inject, Node, NodeTimeoutError, OnException, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createHarness, type HarnessOptions } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { eventually } from '../../../test/support/branch-gates.js';
import { latch } from '../../../test/support/engines.js';
import { freshDatabase, sqlKinds, storeKinds } from '../../../test/support/stores.js';

class Work {
  run(_ctx: Context): unknown {
    return 'real';
  }
}

@Process('order', { snapshots: true })
class Order {
  output?: string;
  work = inject(Work);

  @OnException({ retry: { count: 2, delay: '1s', backoff: 1, jitter: 0 } })
  @Node()
  async charge(ctx: Context) {
    await this.work.run(ctx);
  }

  @Compensate('charge')
  refund() {}

  @Node({ receive: true })
  shipped(tracking: string) {
    this.output = tracking;
  }
}

@Process('bounded', { freezeOnFailure: true })
class Bounded {
  output?: unknown;
  work = inject(Work);

  @Node({ timeout: '30s' })
  async ask(ctx: Context) {
    this.output = await this.work.run(ctx);
  }
}

@Process('reminders')
class Reminders {
  output: number[] = [];

  @Group('daily', { while: (p: Reminders) => p.output.length < 60 })
  @Node({ delay: '1d' })
  remind(ctx: Context) {
    this.output.push(ctx.now().getTime());
  }
}

@Process('caller')
class Caller {
  @Node({ call: () => Order, id: () => 'inner' })
  order() {}
}

@Process('fleeting', { inMemory: true })
class Fleeting {
  output?: string;

  @Node({ delay: '1h' })
  wake() {
    this.output = 'awake';
  }
}

const DAY = 86_400_000;
const NOW = Date.UTC(2030, 0, 1);
const never = () => new Promise(() => {});
const doing = (run: Work['run']): HarnessOptions => ({ services: [[Work, { run }]], patience: 100 });

async function open(t: ExecutionContext, options: HarnessOptions = {}) {
  const h = await createHarness({ processes: [Order, Bounded, Reminders, Caller, Fleeting], now: NOW, ...options });
  t.teardown(() => h.close());
  return h;
}

for (const kind of storeKinds) {
  test(`${kind}: retries wait for virtual time, and a handle outlives a restart`, async (t) => {
    const h = await open(t, { store: (await freshDatabase(t, kind)).store() });
    h.failAt('charge', new Error('down'), { times: 2 });
    const order = await h.start(Order);
    await h.advance(1999);
    t.deepEqual(await order.trace(), []);
    await h.restart();
    await h.advance(1);
    await order.goBack({ to: 'charge' });
    await order.send('shipped', '1Z');
    t.is(await order.result(), '1Z');
    t.deepEqual(await order.trace(), ['charge', 'refund', 'charge', 'shipped']);
  });

  test(`${kind}: a method that a restart cut off runs again, and its late end does not count`, async (t) => {
    const gates: ((value: string) => void)[] = [];
    const store = (await freshDatabase(t, kind)).store();
    const h = await open(t, { store, ...doing(() => new Promise((resolve) => gates.push(resolve))) });
    const bounded = await h.start(Bounded);
    await h.restart();
    gates[0]!('dead');
    gates[1]!('alive');
    t.is(await bounded.result(), 'alive');
    t.deepEqual(await bounded.trace(), ['ask']);
    t.is(h.now().getTime(), NOW);
  });
}

for (const kind of sqlKinds) {
  test(`${kind}: a restart rolls back the SQL of a method that hangs`, async (t) => {
    const store = (await freshDatabase(t, kind)).store() as KnexStore;
    let runs = 0;
    const inserted = latch();
    const insert = async (ctx: Context) => {
      const db = await ctx.db();
      await db('ledger').insert({ run: ++runs });
      inserted.open();
      if (runs === 1) await never();
    };
    const h = await open(t, { store, ...doing(insert) });
    await store.knex.schema.createTable('ledger', (table) => void table.integer('run'));
    // The harness cannot tell slow SQL from a hang, so the end of each run's SQL is awaited here.
    const order = await h.start(Order);
    await inserted.opened;
    await h.restart();
    await eventually(async () => (await order.inspect()).status === 'waiting');
    t.deepEqual(await store.knex('ledger'), [{ run: 2 }]);
  });
}

test('an in-memory SQLite database survives a restart', async (t) => {
  const h = await open(t, { store: KnexStore.connect('sqlite::memory:') });
  const order = await h.start(Order);
  await h.restart();
  t.like(await order.inspect(), { status: 'waiting', at: ['shipped'] });
});

test('advance stops at each due time, and fulfils a result that was asked for first', async (t) => {
  const h = await open(t);
  const result = (await h.start(Reminders)).result();
  await h.advance('30d');
  await h.restart();
  await h.advance('31d');
  t.deepEqual(
    await result,
    Array.from({ length: 60 }, (_, day) => NOW + (day + 1) * DAY),
  );
  t.is(h.now().getTime(), NOW + 61 * DAY);
});

test('an in-memory process runs on virtual time', async (t) => {
  const h = await open(t);
  const [output] = await Promise.all([h.run(Fleeting), h.advance('2h')]);
  t.is(output, 'awake');
});

test('harnesses share neither time nor services', async (t) => {
  const [faked, real] = await Promise.all([
    open(
      t,
      doing(() => 'fake'),
    ),
    open(t),
  ]);
  await faked.advance('1d');
  t.deepEqual([await faked.run(Bounded), await real.run(Bounded), real.now().getTime()], ['fake', 'real', NOW]);
});

test('real I/O is awaited, even in a node with a timeout', async (t) => {
  const h = await open(t, { ...doing(() => sleep(300)), patience: undefined });
  const bounded = await h.start(Bounded);
  await h.advance('1m');
  t.like(await bounded.inspect(), { status: 'completed' });
});

test('advance times out a node that hangs', async (t) => {
  const h = await open(t, doing(never));
  const bounded = await h.start(Bounded);
  await h.advance(29_999);
  await t.throwsAsync(bounded.result(), { message: /ask\(\) to return/ });
  await h.advance(1);
  const error = await t.throwsAsync(bounded.result(), { code: 'INSTANCE_STUCK', message: /frozen at 'ask'/ });
  t.true(error.cause instanceof NodeTimeoutError);
});

test('a gate can be opened after a cancel', async (t) => {
  let release = () => {};
  const h = await open(
    t,
    doing(() => new Promise<void>((resolve) => (release = resolve))),
  );
  const order = await h.start(Order);
  await order.cancel();
  release();
  t.like(await order.settled(), { status: 'cancelled' });
  t.deepEqual(await order.trace(), ['charge', 'refund']);
});

test('result says what an instance waits for', async (t) => {
  const h = await open(t, { patience: 100 });
  await t.throwsAsync(h.run(Reminders), { code: 'INSTANCE_STUCK', message: /timer that is due at 2030-01-02T00:00/ });
  await t.throwsAsync(h.run(Caller), { message: /callee 'inner'.*message 'shipped'/ });
  const order = h.handle(Order, 'inner');
  await order.suspend();
  await t.throwsAsync(order.result(), { message: /suspended/ });
});

test('an operator call returns while an undo backs off', async (t) => {
  const h = await open(t);
  const order = await h.start(Order);
  h.failAt('refund', new Error('down'));
  await order.cancel();
  t.deepEqual(await order.trace(), ['charge']);
  await h.advance('250ms');
  t.like(await order.inspect(), { status: 'cancelled' });
});

test('a refused operator call rejects', async (t) => {
  const order = await (await open(t)).start(Order);
  await t.throwsAsync(order.goBack(9), { name: 'GoBackError' });
});

test('bad input is refused with the fix', async (t) => {
  const h = await open(t);
  t.throws(() => h.failAt('chrage', new Error()), { code: 'UNKNOWN_METHOD', message: /Did you mean 'charge'/ });
  t.throws(() => h.failAt('charge', new Error(), { times: 0 }), { code: 'INVALID_OPTION' });
  for (const options of [{ now: 'soon' }, { services: [Work, {}] }, { lease: '1s' }, { store: 'sqlite:x' }]) {
    await t.throwsAsync(createHarness(options as never), { code: 'INVALID_OPTION' });
  }
  await h.close();
  await t.throwsAsync(h.start(Order), { code: 'ENGINE_CLOSED' });
});
