import { Compensate, type Context, Group, inject, Node, OnException, OnMessage, Process, tickOf } from '@backstep/core';
import type {} from '@backstep/store-knex';
import { Gateway, Mailer } from './services.js';

const DAY_MS = 86_400_000;
/** Counted from the first attempt. */
const RETRY_DAYS = [1, 3, 7];
const PATIENTLY = { count: 30, delay: '10s', backoff: 2, maxDelay: '1h' };

/** One account's bill for one month. The account's schedule starts it. */
@Process('monthly-bill', {
  concurrency: { limit: 1, key: (p) => p.input.accountId },
  attributes: (p) => ({ account: p.input.accountId }),
  history: { keep: 50 },
  retention: '90d',
  freezeOnFailure: true,
})
export class MonthlyBill {
  declare messages: 'planChanged';
  input!: { accountId: string; timezone: string };
  output?: 'paid' | 'unpaid';
  period = '';
  cents = 0n;
  issuedAt = 0;
  /** The days after `issuedAt` on which a charge is yet to be tried. */
  daysLeft = [0, ...RETRY_DAYS];
  isPaid = false;
  gateway = inject(Gateway);
  mailer = inject(Mailer);

  // Once the month is settled, a cancel refunds nothing of it.
  @Group('month', { final: true })
  @Node()
  async issue(ctx: Context) {
    const { accountId, timezone } = this.input;
    const db = await ctx.db();
    const account = await db('accounts').where({ id: accountId }).first<{ cents: string }>('cents');
    // The tick names the month, even if an outage has put the run off into the next.
    this.period = tickOf(ctx.instanceId).toLocaleDateString('sv', { timeZone: timezone }).slice(0, 7);
    this.cents = BigInt(account.cents);
    this.issuedAt = ctx.now().getTime();
    await db('invoices').insert({ ...this.invoiceKey(), cents: String(this.cents), status: 'open' });
  }

  @Compensate('issue')
  async annul(_: void, ctx: Context) {
    await this.updateInvoice(ctx, { status: 'void' });
  }

  @Group('month/collect', { until: (p) => p.isPaid || p.daysLeft.length === 0 })
  @Node({ when: (p) => p.daysLeft[0] !== 0, delay: (p) => new Date(p.issuedAt + p.daysLeft[0]! * DAY_MS) })
  awaitRetryDay() {}

  /** A customer who is behind and changes plan is charged the new price at once, and keeps the retries that are left. */
  @OnMessage({ on: 'awaitRetryDay', afterExecute: 'skip' })
  async planChanged({ cents }: { cents: bigint }, ctx: Context) {
    this.cents = cents;
    this.daysLeft.unshift(0);
    await this.updateInvoice(ctx, { cents: String(cents) });
  }

  @Group('month/collect')
  @OnException({ retry: PATIENTLY })
  @Node({ rate: { limit: 1000, per: '1s', name: 'gateway' } })
  async charge(ctx: Context) {
    const chargeId = await this.gateway.charge(this.input.accountId, this.cents, ctx.idempotencyKey);
    this.isPaid = chargeId !== undefined;
    this.daysLeft.shift();
    return chargeId;
  }

  @Compensate('charge')
  async refund(chargeId: string | undefined, ctx: Context) {
    if (chargeId !== undefined) await this.gateway.refund(chargeId, ctx.idempotencyKey);
  }

  @Group('month')
  @Node()
  async settle(ctx: Context) {
    this.output = this.isPaid ? 'paid' : 'unpaid';
    await this.updateInvoice(ctx, { status: this.output });
  }

  @OnException({ retry: PATIENTLY, afterExecute: 'skip' })
  @Node()
  async notify(ctx: Context) {
    const text = `Your invoice for ${this.period} is ${this.output}.`;
    await this.mailer.send(this.input.accountId, text, ctx.idempotencyKey);
  }

  private invoiceKey() {
    return { account_id: this.input.accountId, period: this.period };
  }

  private async updateInvoice(ctx: Context, change: { status?: string; cents?: string }) {
    const db = await ctx.db();
    await db('invoices').where(this.invoiceKey()).update(change);
  }
}
