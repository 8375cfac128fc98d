import { type Context, Group, inject, Node, OnException, Process } from '@backstep/core';
import { type Order, orderSchema, type Parcel, parcelSchema } from './order.js';
import { CardDeclined, GatewayDown, Invoices, Payments, Warehouse } from './services.js';

/** Takes an order from the shop to the carrier. Each node is committed before the next one starts. */
@Process('order-fulfilment', { input: orderSchema, freezeOnFailure: true })
export class OrderFulfilment {
  declare messages: 'shipped';
  input!: Order;
  output?: { outcome: 'shipped'; tracking: string } | { outcome: 'declined' };

  totalCents = 0;
  reservationId = '';
  chargeId = '';

  warehouse = inject(Warehouse);
  payments = inject(Payments);
  invoices = inject(Invoices);

  @Node()
  price() {
    this.totalCents = this.input.lines.reduce((sum, line) => sum + line.quantity * line.unitCents, 0);
  }

  @Node()
  async reserveStock(ctx: Context) {
    this.reservationId = await this.warehouse.reserve(this.input.lines, ctx.idempotencyKey);
  }

  @Group('billing', { when: (p) => p.totalCents > 0 })
  @OnException({ error: GatewayDown, retry: { count: 3, delay: '200ms', backoff: 2 } })
  @Node({ timeout: '30s' })
  async charge(ctx: Context) {
    // A retry or a crash runs this again with the same key, so the gateway charges once.
    this.chargeId = await this.payments.charge(this.input, this.totalCents, ctx.idempotencyKey);
  }

  @Group('billing')
  @Node()
  async writeInvoice(ctx: Context) {
    await this.invoices.write(this.input, this.chargeId, ctx.idempotencyKey);
  }

  @Node({ receive: parcelSchema })
  shipped({ tracking }: Parcel) {
    this.output = { outcome: 'shipped', tracking };
  }

  // Skipping the whole process completes it: a declined card is an outcome, not a fault.
  @OnException({ on: '*', error: CardDeclined, afterExecute: 'skip' })
  async releaseStock() {
    await this.warehouse.release(this.reservationId);
    this.output = { outcome: 'declined' };
  }
}
