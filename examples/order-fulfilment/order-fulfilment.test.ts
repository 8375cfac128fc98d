import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createHarness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Order } from './order.js';
import { Pricing } from './pricing.js';
import { Records } from './records.js';
import { GatewayDown } from './services.js';
import { createShopTables, placeOrder } from './shop.js';

const mugs: Order = { id: 'A-1', card: 'good', lines: [{ sku: 'mug', quantity: 4, unitCents: 850 }] };

async function setUp(t: ExecutionContext) {
  const folder = await mkdtemp(join(tmpdir(), 'backstep-orders-'));
  t.teardown(() => rm(folder, { recursive: true }));
  const records = new Records(folder);
  const store = KnexStore.connect(`sqlite:${join(folder, 'shop.db')}`);
  const { knex } = store;
  await createShopTables(knex);
  await knex('stock').insert(['jug', 'mug', 'sample'].map((sku) => ({ sku, available: 10 })));
  const levels = async () => Object.fromEntries((await knex('stock')).map((row) => [row.sku, row.available]));
  const h = await createHarness({
    processes: [OrderFulfilment, Pricing],
    services: [[Records, records]],
    store,
    patience: '20s',
  });
  t.teardown(() => h.close());
  const books = async () => ({
    charges: await records.count('charge'),
    refunds: await records.count('refund'),
    invoices: await records.count('invoice'),
    booked: await knex('ledger').pluck('cents'),
    reserved: await knex('reservations').pluck('quantity'),
  });
  return { h, records, store, books, levels };
}

const paid = { charges: 1, refunds: 0, invoices: 1, booked: [3400], reserved: [4] };

test('a paid order waits for the carrier, through a restart', async (t) => {
  const { h, records } = await setUp(t);
  const order = await h.start(OrderFulfilment, mugs);
  t.like(await order.inspect(), { status: 'waiting', at: ['shipped'], variables: { totalCents: 3400 } });
  await h.restart();
  await order.send('shipped', { tracking: '1Z' });
  t.deepEqual(await order.result(), { outcome: 'shipped', tracking: '1Z' });
  t.deepEqual(await order.trace(), [
    'price',
    'reserveStock',
    'charge',
    'writeInvoice',
    'book',
    'shipped',
    'tellCustomer',
  ]);
  t.is(await records.count('charge'), 1);
});

test('a charge is retried after 200 ms, and again 400 ms later', async (t) => {
  const { h, records } = await setUp(t);
  h.failAt('charge', new GatewayDown(), { times: 2 });
  await h.start(OrderFulfilment, mugs);
  await h.advance('599ms');
  t.is(await records.count('charge'), 0);
  await h.advance('1ms');
  t.is(await records.count('charge'), 1);
});

test('a webhook that comes early and twice ships the order once it is paid', async (t) => {
  const { h } = await setUp(t);
  const order = await h.start(OrderFulfilment, { ...mugs, card: 'flaky' });
  await order.send('shipped', { tracking: '1Z' }, { key: 'parcel-1' });
  await order.send('shipped', { tracking: '1Z' }, { key: 'parcel-1' });
  t.like(await order.inspect(), { status: 'waiting' });
  await h.advance('1s');
  t.deepEqual(await order.result(), { outcome: 'shipped', tracking: '1Z' });
});

test('a declined card releases the stock', async (t) => {
  const { h, books } = await setUp(t);
  const order = await h.start(OrderFulfilment, { ...mugs, card: 'declined' });
  t.deepEqual(await order.result(), { outcome: 'declined' });
  t.deepEqual(await order.trace(), ['price', 'reserveStock', 'decline', 'releaseStock']);
  t.like(await books(), { charges: 0 });
  t.deepEqual((await books()).reserved, []);
});

const line = (sku: string, quantity: number) => ({ sku, quantity, unitCents: 100 });

test('each line takes its own stock, and a cancel returns it', async (t) => {
  const { h, levels } = await setUp(t);
  const order = await h.start(OrderFulfilment, {
    ...mugs,
    lines: [line('jug', 3), ...Array.from({ length: 5 }, () => line('mug', 2))],
  });
  t.deepEqual(await levels(), { jug: 7, mug: 0, sample: 10 });
  await order.cancel();
  t.deepEqual(await levels(), { jug: 10, mug: 10, sample: 10 });
});

test('a line that is short releases the other lines, and nothing is charged', async (t) => {
  const { h, books, levels } = await setUp(t);
  await h.start(OrderFulfilment, mugs);
  const order = await h.start(OrderFulfilment, {
    ...mugs,
    id: 'A-2',
    lines: [line('jug', 3), line('mug', 7), line('sample', 1)],
  });
  t.deepEqual(await order.result(), { outcome: 'out of stock', sku: 'mug' });
  t.deepEqual(await levels(), { jug: 10, mug: 6, sample: 10 });
  t.deepEqual(await books(), paid);
});

test('a long outage freezes the order until an operator retries it', async (t) => {
  const { h } = await setUp(t);
  h.failAt('charge', new GatewayDown(), { times: 4 });
  const order = await h.start(OrderFulfilment, mugs);
  await h.advance('1m');
  t.like(await order.inspect(), { status: 'frozen', at: ['charge'] });
  await order.unfreeze();
  t.like(await order.inspect(), { status: 'waiting', at: ['shipped'] });
});

test('a cancelled order nets to zero', async (t) => {
  const { h, books } = await setUp(t);
  const order = await h.start(OrderFulfilment, mugs);
  t.deepEqual(await books(), paid);
  await order.cancel();
  t.deepEqual((await order.trace()).slice(-4), ['unbook', 'deleteInvoice', 'refund', 'releaseStock']);
  t.deepEqual(await books(), { charges: 1, refunds: 1, invoices: 0, booked: [], reserved: [] });
});

test('no invoice file stays without its ledger row', async (t) => {
  const { h, books } = await setUp(t);
  h.failAt('book', new Error('the books are closed'), { times: 1 });
  const order = await h.start(OrderFulfilment, mugs);
  t.deepEqual(await books(), { ...paid, invoices: 0, booked: [] });
  await order.unfreeze();
  t.deepEqual(await books(), paid);
});

test('a failure after shipping undoes nothing', async (t) => {
  const { h, books } = await setUp(t);
  h.failAt('tellCustomer', new Error('no such mailbox'));
  const order = await h.start(OrderFulfilment, mugs);
  await order.send('shipped', { tracking: '1Z' });
  await order.unfreeze({ action: 'fail' });
  t.like(await order.inspect(), { status: 'failed' });
  t.deepEqual(await books(), paid);
});

test('an order gets both its row and its process, or neither', async (t) => {
  const { store } = await setUp(t);
  const shop = await Engine.open({ store, processes: [OrderFulfilment, Pricing], worker: false });
  t.teardown(() => shop.close());
  await t.throwsAsync(placeOrder(store.knex, shop, { ...mugs, id: 'empty', lines: [] }));
  await placeOrder(store.knex, shop, mugs);
  t.deepEqual(await store.knex('orders').pluck('id'), ['A-1']);
  t.deepEqual(
    (await shop.list()).items.map(({ id }) => id),
    ['A-1'],
  );
});

test('a free order is not billed', async (t) => {
  const { h } = await setUp(t);
  const order = await h.start(OrderFulfilment, { ...mugs, lines: [{ sku: 'sample', quantity: 1, unitCents: 0 }] });
  t.deepEqual(await order.trace(), ['price', 'reserveStock']);
});

test('an order whose address changes is refunded, priced again and shipped', async (t) => {
  const { h, books, levels } = await setUp(t);
  const order = await h.start(OrderFulfilment, mugs);
  await order.goBack({ to: 'price' }, { variables: { newAddress: { city: 'Oslo', abroad: true } } });
  await order.send('shipped', { tracking: '1Z' });
  t.deepEqual(await order.result(), { outcome: 'shipped', tracking: '1Z' });
  t.deepEqual(await books(), { ...paid, charges: 2, refunds: 1, booked: [4300] });
  t.like(await levels(), { mug: 6 });
});
