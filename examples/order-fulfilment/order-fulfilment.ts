import { Compensate, type Context, Group, inject, Node, OnException, Process } from '@backstep/core';
import { type Address, type Line, type Order, orderSchema, type Parcel, parcelSchema } from './order.js';
import { Pricing } from './pricing.js';
import { CardDeclined, GatewayDown, Invoices, Mailer, Payments } from './services.js';
import { OutOfStock, returnStock, takeStock } from './stock.js';

/** Takes an order from the shop to the carrier. Each node is committed before the next one starts. */
@Process('order-fulfilment', { input: orderSchema, freezeOnFailure: true, snapshots: true })
export class OrderFulfilment {
  declare messages: 'shipped';
  input!: Order;
  output?:
    | { outcome: 'shipped'; tracking: string }
    | { outcome: 'declined' }
    | { outcome: 'out of stock'; sku: string };

  /** Set by going back to `price`, when the customer moves. */
  newAddress?: Address;
  totalCents = 0;
  chargeId = '';

  payments = inject(Payments);
  invoices = inject(Invoices);
  mailer = inject(Mailer);

  @Node({ call: () => Pricing, input: (p) => ({ lines: p.input.lines, address: p.newAddress ?? p.input.address }) })
  price(cents: number) {
    this.totalCents = cents;
  }

  @Group('lines', { forEach: (p) => p.input.lines, concurrency: 4 })
  @Node()
  async reserveStock(ctx: Context<OrderFulfilment, Line>) {
    // This SQL commits with the step, so it takes effect exactly once.
    const db = await ctx.db();
    await takeStock(db, ctx.item);
    const { sku, quantity } = ctx.item;
    await db('reservations').insert({ order_id: this.input.id, line: ctx.index, sku, quantity });
  }

  // Runs once for each line that was reserved, with that line as its item.
  @Compensate('reserveStock')
  async releaseStock(_: void, ctx: Context<OrderFulfilment, Line>) {
    const db = await ctx.db();
    await returnStock(db, ctx.item);
    await db('reservations').where({ order_id: this.input.id, line: ctx.index }).delete();
  }

  @Group('billing', { when: (p) => p.totalCents > 0 })
  @OnException({ error: GatewayDown, retry: { count: 3, delay: '200ms', backoff: 2 } })
  @Node({ timeout: '30s' })
  async charge(ctx: Context) {
    // A retry or a crash runs this again with the same key, so the gateway charges once.
    this.chargeId = await this.payments.charge(this.input, this.totalCents, ctx.idempotencyKey);
  }

  @Compensate('charge')
  refund(_: void, ctx: Context) {
    return this.payments.refund(this.chargeId, ctx.idempotencyKey);
  }

  @Group('billing/invoice', { transaction: true })
  @Node()
  writeInvoice(ctx: Context) {
    return this.invoices.write(this.input, this.chargeId, ctx.idempotencyKey);
  }

  // No rollback removes a file, so this runs if `book` fails, as well as on a cancel or a goBack.
  @Compensate('writeInvoice')
  deleteInvoice(invoiceId: string) {
    return this.invoices.remove(invoiceId);
  }

  @Group('billing/invoice')
  @Node()
  async book(ctx: Context) {
    const db = await ctx.db();
    await db('ledger').insert({ order_id: this.input.id, cents: this.totalCents });
  }

  @Compensate('book')
  async unbook(_: void, ctx: Context) {
    const db = await ctx.db();
    await db('ledger').where({ order_id: this.input.id }).delete();
  }

  // Once the parcel has left, nothing above is undone.
  @Node({ receive: parcelSchema, irreversible: true })
  shipped({ tracking }: Parcel) {
    this.output = { outcome: 'shipped', tracking };
  }

  @Node()
  tellCustomer(ctx: Context) {
    return this.mailer.sendShippingNotice(this.input, ctx.idempotencyKey);
  }

  // Skipping the whole process undoes its nodes and completes it: a declined card is an outcome, not a fault.
  @OnException({ on: '*', error: CardDeclined, afterExecute: 'skip' })
  decline() {
    this.output = { outcome: 'declined' };
  }

  @OnException({ on: '*', error: OutOfStock, afterExecute: 'skip' })
  turnDown({ sku }: OutOfStock) {
    this.output = { outcome: 'out of stock', sku };
  }
}
