import { BackstepError, type Engine, type Handle } from '@backstep/core';
import type { Knex } from 'knex';
import { MonthlyBill } from './monthly-bill.js';

export interface Account {
  readonly id: string;
  readonly timezone: string;
  readonly cents: bigint;
}

/** Money is stored as text, because SQLite's drivers round integers past 2^53. */
export async function createBillingTables(knex: Knex): Promise<void> {
  await knex.schema
    .createTable('accounts', (table) => {
      table.string('id').primary();
      table.string('cents').notNullable();
    })
    .createTable('invoices', (table) => {
      table.string('account_id').notNullable();
      table.string('period').notNullable();
      table.primary(['account_id', 'period']);
      table.string('cents').notNullable();
      table.string('status').notNullable();
    });
}

/** Bills at 09:00 on the first of each month, by the customer's clock. Safe to repeat after a crash. */
export async function subscribe(knex: Knex, engine: Engine, { id, timezone, cents }: Account): Promise<void> {
  await knex('accounts')
    .insert({ id, cents: String(cents) })
    .onConflict('id')
    .ignore();
  const input = { accountId: id, timezone };
  await engine.schedule(`bill-${id}`, MonthlyBill, { cron: '0 9 1 * *', timezone, input, missed: 'all' });
}

/** Sets the price of later months, and of a bill that waits for a retry. */
export async function changePlan(knex: Knex, engine: Engine, id: string, cents: bigint): Promise<void> {
  await knex('accounts')
    .where({ id })
    .update({ cents: String(cents) });
  await forOpenBills(engine, id, (bill) => bill.send('planChanged', { cents }));
}

/** Ends the billing, and annuls a bill that is not yet settled. */
export async function unsubscribe(engine: Engine, id: string): Promise<void> {
  await engine.unschedule(`bill-${id}`);
  await forOpenBills(engine, id, (bill) => bill.cancel('unsubscribed'));
}

async function forOpenBills(engine: Engine, account: string, act: (bill: Handle<MonthlyBill>) => Promise<void>) {
  const status = ['running', 'waiting', 'suspended', 'frozen'] as const;
  const { items } = await engine.list({ process: MonthlyBill, attributes: { account }, status });
  for (const { id } of items) {
    await act(engine.handle(MonthlyBill, id)).catch((error: unknown) => {
      if (!(error instanceof BackstepError && error.code === 'INSTANCE_ENDED')) throw error;
    });
  }
}
