import { Engine, StoreUnavailableError } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { freshDatabase } from '../../test/support/stores.js';
import { changePlan, createBillingTables, subscribe, unsubscribe } from './accounts.js';
import { MonthlyBill } from './monthly-bill.js';
import { Gateway, Mailer } from './services.js';

const NOW = '2029-12-20T00:00Z';
const ZONES = ['America/New_York', 'Europe/Berlin', 'Pacific/Kiritimati', 'Asia/Kolkata'];
const HUGE = 2n ** 60n + 1n;

class FakeGateway {
  charges = new Map();
  refunds = [];
  declines = () => false;
  async charge(accountId, cents, key) {
    if (this.declines(cents)) return undefined;
    this.charges.set(key, cents);
    return key;
  }
  async refund(chargeId) {
    this.refunds.push(chargeId);
  }
}

async function database(t) {
  const knex = (await freshDatabase(t, 'better-sqlite3')).knex();
  await createBillingTables(knex);
  return { knex, store: new KnexStore(knex), gateway: new FakeGateway(), mailer: { send: async () => {} } };
}

async function oneAccount(t) {
  const { knex, store, gateway, mailer } = await database(t);
  const services = [
    [Gateway, gateway],
    [Mailer, mailer],
  ];
  const h = await createHarness({ processes: [MonthlyBill], store, services, now: NOW, patience: '20s' });
  t.teardown(() => h.close());
  await subscribe(knex, h.engine, { id: 'a', timezone: 'UTC', cents: 900n });
  return { h, knex, gateway, invoices: () => knex('invoices').orderBy('period').select('cents', 'status') };
}

test('a declined card is tried again after 1, 3 and 7 days', async (t) => {
  const { h, gateway, invoices } = await oneAccount(t);
  const days = [];
  gateway.declines = () => days.push(h.now().getUTCDate());
  await h.advance('30d');
  t.deepEqual(days, [1, 2, 4, 8]);
  t.deepEqual(await invoices(), [{ cents: '900', status: 'unpaid' }]);
});

test('a plan change ends the wait for a retry, and charges the new price', async (t) => {
  const { h, knex, gateway, invoices } = await oneAccount(t);
  gateway.declines = (cents) => cents > 500n;
  await h.advance('16d');
  await changePlan(knex, h.engine, 'a', 500n);
  await h.advance('1s');
  t.deepEqual(await invoices(), [{ cents: '500', status: 'paid' }]);
});

test('unsubscribing annuls the open bill and refunds no month that is settled', async (t) => {
  const { h, gateway, invoices } = await oneAccount(t);
  await h.advance('20d');
  gateway.declines = () => true;
  await h.advance('25d');
  await unsubscribe(h.engine, 'a');
  await h.advance('60d');
  t.deepEqual(
    (await invoices()).map(({ status }) => status),
    ['paid', 'void'],
  );
  t.deepEqual(gateway.refunds, []);
});

test('a cancel while the receipt cannot be sent refunds nothing', async (t) => {
  const { h, gateway, invoices } = await oneAccount(t);
  h.failAt('notify', new Error('mail is down'), { times: 30 });
  await h.advance('12d 10h');
  await unsubscribe(h.engine, 'a');
  t.is(await h.engine.count({ status: 'cancelled' }), 1);
  t.deepEqual([await invoices(), gateway.refunds], [[{ cents: '900', status: 'paid' }], []]);
});

test('100 accounts over 24 months, with the database down on a billing day, get one invoice a month', async (t) => {
  t.timeout(60_000);
  const { knex, store, gateway, mailer } = await database(t);
  let time = Date.parse(NOW);
  let refusals = 0;
  let isDown = false;
  // It fails amid the seventh month's charges, and each call that it refuses costs an hour.
  gateway.declines = () => void (isDown ||= refusals === 0 && gateway.charges.size === 630);
  for (const [owner, methods] of [
    [store, ['claim', 'commit', 'load', 'gate', 'reserve']],
    [store.sql, ['begin']],
  ]) {
    for (const method of methods) {
      const real = owner[method].bind(owner);
      owner[method] = async (...args) => {
        if (!isDown) return real(...args);
        time += 3_600_000;
        isDown = ++refusals < 6;
        throw new StoreUnavailableError(new Error('connection refused'));
      };
    }
  }
  const engine = await Engine.open({
    store,
    processes: [MonthlyBill],
    container: { get: (id) => (id === Gateway ? gateway : mailer) },
    clock: { now: () => time, after: () => () => {} },
    logger: { warn() {}, error() {} },
  });
  t.teardown(() => engine.close());
  for (let n = 0; n < 100; n++) await subscribe(knex, engine, { id: `c${n}`, timezone: ZONES[n % 4], cents: HUGE });
  while (time < Date.parse('2031-12-20')) {
    const next = await engine.idle();
    time = Math.min(Math.max(time + 1000, +next), Date.parse('2031-12-20'));
  }

  t.is(refusals, 6);
  const periods = await knex('invoices')
    .where({ status: 'paid', cents: String(HUGE) })
    .groupBy('period')
    .orderBy('period')
    .select('period')
    .count({ n: '*' });
  t.deepEqual(
    periods,
    Array.from({ length: 24 }, (_, m) => ({ period: new Date(Date.UTC(2030, m)).toISOString().slice(0, 7), n: 100 })),
  );
  t.is(
    [...gateway.charges.values()].reduce((sum, cents) => sum + cents),
    2400n * HUGE,
  );
  t.is(await engine.count({ status: ['failed', 'frozen'] }), 0);
});

test('bills are deleted 90 days after they end, and their invoices stay', async (t) => {
  const { h, invoices } = await oneAccount(t);
  await h.advance('180d');
  t.deepEqual([(await invoices()).length, await h.engine.count({ process: MonthlyBill })], [6, 3]);
});
