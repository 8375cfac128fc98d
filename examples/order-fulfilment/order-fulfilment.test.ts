import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHarness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Order } from './order.js';
import { Records } from './records.js';
import { GatewayDown } from './services.js';

const mugs: Order = { id: 'A-1', card: 'good', lines: [{ sku: 'mug', quantity: 4, unitCents: 850 }] };

async function setUp(t: ExecutionContext) {
  const folder = await mkdtemp(join(tmpdir(), 'backstep-orders-'));
  t.teardown(() => rm(folder, { recursive: true }));
  const records = new Records(folder);
  const h = await createHarness({ processes: [OrderFulfilment], services: [[Records, records]] });
  t.teardown(() => h.close());
  return { h, records };
}

test('a paid order waits for the carrier, through a restart', async (t) => {
  const { h, records } = await setUp(t);
  const order = await h.start(OrderFulfilment, mugs);
  t.like(await order.inspect(), { status: 'waiting', at: ['shipped'], variables: { totalCents: 3400 } });
  await h.restart();
  await order.send('shipped', { tracking: '1Z' });
  t.deepEqual(await order.result(), { outcome: 'shipped', tracking: '1Z' });
  t.deepEqual(await order.trace(), ['price', 'reserveStock', 'charge', 'writeInvoice', 'shipped']);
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
  const { h, records } = await setUp(t);
  const order = await h.start(OrderFulfilment, { ...mugs, card: 'declined' });
  t.deepEqual(await order.result(), { outcome: 'declined' });
  t.deepEqual(await order.trace(), ['price', 'reserveStock', 'releaseStock']);
  t.is(await records.count('reservation'), 0);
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

test('a free order is not billed', async (t) => {
  const { h } = await setUp(t);
  const order = await h.start(OrderFulfilment, { ...mugs, lines: [{ sku: 'sample', quantity: 1, unitCents: 0 }] });
  t.deepEqual(await order.trace(), ['price', 'reserveStock']);
});
