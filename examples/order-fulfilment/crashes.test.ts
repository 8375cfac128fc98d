import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KnexStore } from '@backstep/store-knex';
import { exploreCrashes, type HarnessHandle } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Order } from './order.js';
import { Pricing } from './pricing.js';
import { Records } from './records.js';
import { createShopTables, placeOrder } from './shop.js';
import { seedStock } from './stock.js';

const lines = [
  { sku: 'jug', quantity: 1, unitCents: 1200 },
  { sku: 'mug', quantity: 4, unitCents: 850 },
];
const placed: Order = { id: 'A-1', card: 'good', lines };

/** Places the order, drives it, and checks the books, with a crash at each point in turn. */
async function explore(
  t: ExecutionContext,
  expected: object,
  drive: (order: HarnessHandle<OrderFulfilment>) => Promise<void>,
) {
  const folder = await mkdtemp(join(tmpdir(), 'backstep-crashes-'));
  t.teardown(() => rm(folder, { recursive: true }));
  const { points, missed } = await exploreCrashes({
    async setup() {
      const records = new Records(await mkdtemp(join(folder, 'run-')));
      const store = KnexStore.connect('sqlite::memory:');
      await createShopTables(store.knex);
      await seedStock(store.knex, lines, 0);
      return {
        processes: [OrderFulfilment, Pricing],
        services: [[Records, records]] as const,
        store,
        patience: '20s',
        world: records,
      };
    },
    async scenario(h, { store: { knex }, world: records }) {
      await placeOrder(knex, h.engine, placed);
      const order = h.handle(OrderFulfilment, placed.id);
      await order.settled();
      await drive(order);
      const books = {
        status: (await order.inspect()).status,
        charges: await records.count('charge'),
        refunds: await records.count('refund'),
        invoices: await records.count('invoice'),
        booked: await knex('ledger').pluck('cents'),
        reserved: await knex('reservations').orderBy('sku').pluck('quantity'),
        onShelf: await knex('stock').orderBy('sku').pluck('available'),
      };
      assert.deepEqual(books, expected);
    },
  });
  t.log(`${points.length} crash points, ${missed.length} missed`);
  return points;
}

const shipped = { status: 'completed', invoices: 1, reserved: [1, 4], onShelf: [0, 0] };

test('under a crash at every point, an order is charged once and its stock balances', async (t) => {
  const points = await explore(t, { ...shipped, charges: 1, refunds: 0, booked: [4600] }, (order) =>
    order.send('shipped', { tracking: '1Z' }),
  );
  t.true(points.includes('book:1:lost-ack'));
});

test('under a crash at every point, a change of address leaves one net charge', async (t) => {
  const points = await explore(t, { ...shipped, charges: 2, refunds: 1, booked: [5500] }, async (order) => {
    await order.goBack({ to: 'price' }, { variables: { newAddress: { city: 'Oslo', abroad: true } } });
    await order.send('shipped', { tracking: '1Z' });
  });
  t.true(points.includes('charge:2:before-commit'));
});

test('under a crash at every point, a cancelled order nets to zero', async (t) => {
  const undone = {
    status: 'cancelled',
    charges: 1,
    refunds: 1,
    invoices: 0,
    booked: [],
    reserved: [],
    onShelf: [1, 4],
  };
  const points = await explore(t, undone, (order) => order.cancel());
  t.true(points.includes('releaseStock:2:after-commit'));
});
