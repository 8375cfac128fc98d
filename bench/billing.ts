// Runs one billing day of examples/subscription-billing on a throwaway PostgreSQL, then checks the invoices.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createBillingTables, subscribe } from '../examples/subscription-billing/accounts.js';
import { MonthlyBill } from '../examples/subscription-billing/monthly-bill.js';
import { Gateway, type Mailer } from '../examples/subscription-billing/services.js';
import { onEmptyDatabase, stopDatabases } from './databases.js';

const size = Number((process.argv[2] ?? '100000').replaceAll(/[,_]/g, ''));
if (!Number.isInteger(size) || size < 1) {
  console.error('Usage: npm run bench:billing -- [ACCOUNTS]\nACCOUNTS is a whole number from 1 (100000).');
  process.exit(1);
}

const SUBSCRIBERS_AT_ONCE = 50;
const STALL_MS = 120_000;
const priceOf = (n: number): bigint => BigInt(500 + (n % 7) * 100);
const secondsSince = (start: number): number => (performance.now() - start) / 1000;

// Real time, moved so that the billing day need not be waited for.
let offsetMs = Date.parse('2029-12-31T00:00Z') - Date.now();
const clock: Clock = {
  now: () => Date.now() + offsetMs,
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(ms, 2 ** 31 - 1));
    return () => clearTimeout(timer);
  },
};

const charges = new Map<string, bigint>();
let mailed = 0;
const gateway: Gateway = {
  charge: async (_account, cents, key) => (charges.set(key, cents), key),
  refund: async (chargeId) => void charges.delete(chargeId),
};
const mailer: Mailer = { send: async () => void (mailed += 1) };

async function billingDay(url: string): Promise<boolean> {
  const store = KnexStore.connect(url);
  const { knex } = store;
  const container = { get: (id: unknown) => (id === Gateway ? gateway : mailer) };
  const engine = await Engine.open({ store, processes: [MonthlyBill], container, clock });
  try {
    await createBillingTables(knex);
    let start = performance.now();
    let next = 0;
    let owed = 0n;
    const subscriber = async (): Promise<void> => {
      for (let n = next++; n < size; n = next++) {
        owed += priceOf(n);
        await subscribe(knex, engine, { id: `c${n}`, timezone: 'America/New_York', cents: priceOf(n) });
      }
    };
    await Promise.all(Array.from({ length: SUBSCRIBERS_AT_ONCE }, subscriber));
    await engine.idle();
    console.log(`Subscribed ${size} accounts in ${secondsSince(start).toFixed(1)} s.`);

    offsetMs = Date.parse('2030-01-01T14:00Z') - Date.now();
    start = performance.now();
    for (let seen = 0, movedAt = Date.now(); seen < size && Date.now() - movedAt < STALL_MS; await sleep(100))
      if (mailed > seen) [seen, movedAt] = [mailed, Date.now()];
    await engine.idle();
    const seconds = secondsSince(start);
    console.log(`Billed them in ${seconds.toFixed(1)} s: ${Math.round(size / seconds)} accounts a second.`);

    const invoices = await knex('invoices').select<{ period: string; status: string; cents: string }[]>();
    const paid = invoices.filter(({ period, status }) => period === '2030-01' && status === 'paid');
    const checks: [what: string, found: number | bigint, expected: number | bigint][] = [
      ['invoices', invoices.length, size],
      ['paid invoices', paid.length, size],
      ['cents invoiced', paid.reduce((sum, { cents }) => sum + BigInt(cents), 0n), owed],
      ['charges', charges.size, size],
      ['cents charged', [...charges.values()].reduce((sum, cents) => sum + cents, 0n), owed],
      ['completed bills', await engine.count({ process: MonthlyBill, status: 'completed' }), size],
    ];
    for (const [what, found, expected] of checks)
      console.log(`${what}: ${found}${found === expected ? '' : `, but ${expected} were expected`}`);
    console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB.`);
    return checks.every(([, found, expected]) => found === expected);
  } finally {
    await engine.close();
  }
}

if (!(await onEmptyDatabase('postgres', billingDay).finally(stopDatabases))) process.exitCode = 1;
