import { setTimeout as sleep } from 'node:timers/promises';
import { Compensate, Group, MemoryStore, Node, OnException, Process, ProcessCallError } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { Coverage, createHarness, type Harness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';

async function closing(t: ExecutionContext, opening: Promise<Harness>) {
  const h = await opening;
  t.teardown(() => h.close());
  return h;
}

@Process('three')
class Three {
  @Group('all', { parallel: 'all' }) @Node() a() {}
  @Group('all') @Node() b() {}
  @Group('all') @Node() c() {}
}

@Process('three-slow')
class ThreeSlow {
  @Group('all', { parallel: 'all' }) @Node() async a() {}
  @Group('all/b') @Node() b() {
    return sleep(Math.random() * 5);
  }
  @Group('all') @Node() c() {
    return sleep(Math.random() * 5);
  }
}

@Process('rate', { inMemory: true })
class Rate {
  @Node({ receive: true }) published() {}
}

@Process('price')
class Price {
  input!: number;
  output = 0;
  @Node({ call: () => Rate }) rate() {}
}

@Process('quote')
class Quote {
  output: unknown[] = [];
  @Node({ call: () => Price, input: () => 1 }) reply(cents: number) {
    this.output.push(cents);
  }
  @Node({ call: () => Price, input: () => 2, style: 'transacted' }) transacted(cents: number) {
    this.output.push(cents);
  }
  @Node({ call: () => Price, input: () => 3, style: 'oneWay', id: () => 'apart' }) oneWay(id: string) {
    this.output.push(id);
  }
}

@Process('buyer')
class Buyer {
  @Node({ call: () => Price, input: () => 1 }) ask() {}
}

@Process('order', { snapshots: true })
class Order {
  cents = 0;
  output = 0;
  @Node() charge() {
    this.cents = 5;
  }
  @Compensate('charge') refund() {}
  @Node({ receive: true }) ship() {
    this.output = this.cents;
  }
  @OnException({ on: 'ship' }) apologise() {}
  helper() {}
}

for (const process of [Three, ThreeSlow]) {
  for (const store of [undefined, 'sqlite::memory:']) {
    test(`seeds repeat, and cover all orders of ${process.name} on ${store ?? 'memory'}`, async (t) => {
      const orderOf = async (seed: number) => {
        const h = await closing(
          t,
          createHarness({
            processes: [process],
            seed,
            patience: '20s',
            store: store ? KnexStore.connect(store) : undefined,
          }),
        );
        return (await (await h.start(process.name === 'Three' ? 'three' : 'three-slow')).trace()).join('');
      };
      const orders = () => Promise.all(Array.from({ length: 20 }, (_, seed) => orderOf(seed)));
      const first = await orders();
      t.deepEqual(await orders(), first);
      t.is(new Set(first).size, 6);
    });
  }
}

test('a seed lets one branch wait for the next node of another', async (t) => {
  let open = () => {};
  const gate = new Promise<void>((resolve) => (open = resolve));
  @Process('gated')
  class Gated {
    @Group('all', { parallel: 'all' }) @Node() wait() {
      return gate;
    }
    @Group('all/other') @Node() async first() {}
    @Group('all/other') @Node() second() {
      open();
    }
  }
  const h = await closing(t, createHarness({ processes: [Gated], seed: 1 }));
  const gated = await h.start(Gated);
  await gated.result();
  t.deepEqual(await gated.trace(), ['first', 'second', 'wait']);
});

test('a stub answers each style of call, after a deploy too, and needs no callees', async (t) => {
  const h = await closing(t, createHarness({ processes: [Quote], stubs: [[Price, (count) => count * 10]] }));
  await h.restart({ processes: [Quote, Price] });
  t.deepEqual(await h.run(Quote), [10, 20, 'apart']);
  t.is(await h.handle(Price, 'apart').result(), 30);
  t.is(h.coverage().text, '3 of 3 nodes, handlers and undos ran.');
});

test('a stub that throws fails the call', async (t) => {
  const h = await closing(
    t,
    createHarness({ processes: [Buyer], stubs: [[Price, () => Promise.reject(new Error('no price'))]] }),
  );
  const { cause } = await t.throwsAsync(h.run(Buyer));
  t.true(cause instanceof ProcessCallError);
  t.regex(String(cause), /'price'.*no price/);
});

test('bad seeds, stubs and collectors are refused', async (t) => {
  const refusal = { code: 'INVALID_OPTION' };
  await t.throwsAsync(createHarness({ seed: 0.5 }), refusal);
  await t.throwsAsync(createHarness({ stubs: [[Date, () => {}]] }), refusal);
  // @ts-expect-error A stub is a function.
  await t.throwsAsync(createHarness({ stubs: [[Price, 10]] }), refusal);
  // @ts-expect-error A price is a number.
  await t.throwsAsync(createHarness({ seed: 0.5, stubs: [[Price, () => 'ten']] }), refusal);
  // @ts-expect-error It takes a collector.
  await t.throwsAsync(createHarness({ coverage: true }), refusal);
});

test('a test starts at a node with given variables', async (t) => {
  const h = await closing(t, createHarness({ processes: [Order] }));
  const order = await h.start(Order, undefined, { at: 'ship', variables: { cents: 7 } });
  await order.send('ship');
  t.is(await order.result(), 7);
  t.deepEqual(await order.trace(), ['ship']);
});

test('coverage lists what never ran, in one harness and in several', async (t) => {
  const coverage = new Coverage();
  const shipping = await closing(t, createHarness({ processes: [Order], coverage }));
  await (await shipping.start(Order)).send('ship');
  const cancelling = await closing(t, createHarness({ processes: [Order], coverage }));
  await (await cancelling.start(Order)).cancel();
  t.is(
    shipping.coverage().text,
    '2 of 4 nodes, handlers and undos ran. These never did:\n  order: handler apologise\n  order: undo refund',
  );
  t.like(coverage.report(), { total: 4, ran: 3, missed: [{ process: 'order', kind: 'handler', method: 'apologise' }] });
});

test('failAt refuses a method that the engine never runs, and what it replaces is not covered', async (t) => {
  const h = await closing(t, createHarness({ processes: [Order] }));
  t.throws(() => h.failAt('helper', new Error()), { code: 'UNKNOWN_METHOD' });
  h.failAt('charge', new Error());
  await h.start(Order);
  t.is(h.coverage().ran, 0);
});

test('a stuck instance names what it and its in-memory callee wait for', async (t) => {
  const h = await closing(t, createHarness({ processes: [Buyer, Price, Rate], patience: '200ms' }));
  await t.throwsAsync(h.run(Rate), { code: 'INSTANCE_STUCK', message: /the message 'published'/ });
  await t.throwsAsync(h.run(Buyer), {
    code: 'INSTANCE_STUCK',
    message: /'ask' for its callee.*'rate' for its callee.*the message 'published'/,
  });
});

test('going back gives no report while an undo waits to be retried', async (t) => {
  const h = await closing(t, createHarness({ processes: [Order] }));
  const order = await h.start(Order);
  h.failAt('refund', new Error('down'));
  t.is(await order.goBack({ to: 'charge' }), undefined);
  await h.advance('1s');
  t.deepEqual(await order.trace(), ['charge', 'refund', 'charge']);
});

test("failAt leaves a schedule's own node of the same name alone", async (t) => {
  @Process('job')
  class Job {
    @Node() start() {}
  }
  const schedules = [{ name: 'a', process: Job, cron: '@hourly' }];
  const h = await closing(t, createHarness({ processes: [Job], schedules, now: '2030-01-01T00:10Z' }));
  h.failAt('start', new Error('down'));
  await h.advance('2h');
  const { items } = await h.engine.list({ process: Job });
  t.deepEqual(
    items.map(({ status }) => status),
    ['completed', 'failed'],
  );
});

test('a short retention is applied without a stop at every minute', async (t) => {
  @Process('brief', { retention: '1m' })
  class Brief {
    @Node({ delay: '1d' }) end() {}
  }
  const store = new MemoryStore();
  const prune = store.prune.bind(store);
  let prunings = 0;
  store.prune = (query) => {
    prunings++;
    return prune(query);
  };
  const h = await closing(t, createHarness({ processes: [Brief], store }));
  await h.start(Brief);
  await h.advance('2d');
  t.is(await h.engine.count(), 0);
  t.true(prunings < 10);
});

test('the result of a queued instance names the concurrency limit', async (t) => {
  @Process('single', { concurrency: 1 })
  class Single {
    @Node({ receive: true }) go() {}
  }
  const h = await closing(t, createHarness({ processes: [Single], patience: '40ms' }));
  await h.start(Single);
  await t.throwsAsync(h.run(Single), { code: 'INSTANCE_STUCK', message: /`concurrency` limit/ });
});

test('a refused restart can be followed by another', async (t) => {
  const h = await closing(t, createHarness({ processes: [Three] }));
  const three = await h.start(Three, undefined, { delay: '1h' });
  await t.throwsAsync(h.restart({ processes: [Price] }), { code: 'DEFINITION' });
  await t.throwsAsync(h.advance('1h'), { code: 'DEFINITION' });
  await h.restart({ processes: [Three] });
  await h.advance('1h');
  t.is((await three.inspect()).status, 'completed');
  await t.throwsAsync(h.restart({ now: 1 } as never), { message: 'restart() cannot change `now`.' });
});

test('a stubbed class can be started', async (t) => {
  @Process('score')
  class Score {
    output?: number;
    @Node() ask() {
      this.output = 1;
    }
  }
  const h = await createHarness({ processes: [Score], stubs: [[Score, () => 720]] });
  t.teardown(() => h.close());
  t.is(await (await h.start(Score)).result(), 720);
});
