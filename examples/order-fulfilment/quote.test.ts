import { KnexStore } from '@backstep/store-knex';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { Pricing } from './pricing.js';
import { Quote, Reservation } from './quote.js';
import { createShopTables } from './shop.js';

test('a quote holds its stock for 15 minutes, through a restart', async (t) => {
  const store = KnexStore.connect('sqlite::memory:');
  await createShopTables(store.knex);
  await store.knex('stock').insert({ sku: 'mug', available: 10 });
  const available = () => store.knex('stock').pluck('available');
  const h = await createHarness({ processes: [Quote, Pricing, Reservation], store, patience: '20s' });
  t.teardown(() => h.close());
  const quote = await h.start(Quote, { sku: 'mug', quantity: 4, unitCents: 850 });
  t.like(await quote.result(), { cents: 3400 });
  await h.restart();
  await h.advance('14m');
  t.deepEqual(await available(), [6]);
  await h.advance('1m');
  t.deepEqual(await available(), [10]);
});
