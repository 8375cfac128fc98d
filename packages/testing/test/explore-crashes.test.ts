import assert from 'node:assert/strict';
import { Compensate, type Context, inject, MemoryStore, Node, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { exploreCrashes, type Harness } from '@backstep/testing';
import test from 'ava';

class Gateway {
  charges = new Set<unknown>();
  refunds = new Set<string>();
  constructor(readonly usesKeys = true) {}
}

@Process('sale', { snapshots: true })
class Sale {
  gateway = inject(Gateway);
  output: number[] = [];

  @Node()
  charge(ctx: Context) {
    this.gateway.charges.add(this.gateway.usesKeys ? ctx.idempotencyKey : Symbol());
  }

  @Compensate('charge')
  refund(_: void, ctx: Context) {
    this.gateway.refunds.add(ctx.idempotencyKey);
  }

  @Node({ receive: true })
  packed(count: number) {
    this.output.push(count);
  }

  @Node({ delay: '1d' })
  ship() {}
}

const shop = (usesKeys = true) => {
  const world = new Gateway(usesKeys);
  return { processes: [Sale], services: [[Gateway, world]] as const, world };
};

async function sell(h: Harness, { world }: { world: Gateway }) {
  const sale = await h.start(Sale);
  await sale.send('packed', 2);
  await h.advance('1d');
  assert.deepEqual(await sale.result(), [2]);
  assert.equal(world.charges.size, 1);
  assert.equal((await h.engine.list()).items.length, 1);
}

test('a charge without an idempotency key is caught, with its point and its cause', async (t) => {
  const error = await t.throwsAsync(exploreCrashes({ setup: () => shop(false), scenario: sell }), {
    code: 'CRASH_POINT_FAILED',
    message: /run 1 of charge\(\) in 'sale', before its commit.*only: 'charge:1:before-commit'.*BACKSTEP_CRASH_POINT/s,
  });
  t.true(error.cause instanceof assert.AssertionError);
});

test('the same charge with a key passes each kind of point', async (t) => {
  const { points, missed, runs } = await exploreCrashes({ setup: shop, scenario: sell });
  t.deepEqual(
    points.filter((name) => name.startsWith('charge')),
    ['charge:1:before-commit', 'charge:1:after-commit', 'charge:1:lost-ack'],
  );
  t.deepEqual({ missed, runs }, { missed: [], runs: points.length + 1 });
});

for (const kind of ['memory', 'sqlite']) {
  test(`calls made side by side, going back and cancelling each take effect once on ${kind}`, async (t) => {
    const { points } = await exploreCrashes({
      setup: () => ({ ...shop(), store: kind === 'memory' ? new MemoryStore() : KnexStore.connect('sqlite::memory:') }),
      async scenario(h, { world }) {
        const sales = await Promise.all([h.start(Sale), h.start(Sale)]);
        await Promise.all(sales.map((sale) => sale.send('packed', 1)));
        await h.restart();
        assert.ok(await sales[0].goBack({ to: 'charge' }));
        assert.deepEqual((await sales[0].inspect()).at, ['packed']);
        await sales[1].cancel();
        assert.equal((await sales[1].inspect()).status, 'cancelled');
        assert.deepEqual([world.charges.size, world.refunds.size], [3, 2]);
      },
    });
    t.true(points.includes('refund:2:before-commit'));
  });
}

test.serial('one point runs alone, by option or by environment variable', async (t) => {
  const options = { setup: () => shop(false), scenario: sell };
  const only = 'charge:1:lost-ack';
  t.deepEqual(await exploreCrashes({ ...options, only }), { runs: 1, points: [only], missed: [] });
  process.env.BACKSTEP_CRASH_POINT = only;
  t.teardown(() => void Reflect.deleteProperty(process.env, 'BACKSTEP_CRASH_POINT'));
  t.like(await exploreCrashes(options), { runs: 1, points: [only] });
  await t.throwsAsync(exploreCrashes({ ...options, only: 'chrage' }), { code: 'UNKNOWN_CRASH_POINT' });
});

test('a scenario that is too long, empty, wrong without a crash, or on a used store is refused', async (t) => {
  await t.throwsAsync(exploreCrashes({ setup: shop, scenario: sell, maxPoints: 3 }), { code: 'LIMIT_EXCEEDED' });
  await t.throwsAsync(exploreCrashes({ setup: shop, scenario() {} }), { code: 'NO_CRASH_POINTS' });
  await t.throwsAsync(exploreCrashes({ setup: shop, scenario: () => assert.fail() }), { code: 'SCENARIO_FAILED' });
  const store = new MemoryStore();
  await t.throwsAsync(exploreCrashes({ setup: () => ({ ...shop(), store }), scenario: sell }), {
    message: /same store/,
  });
});
