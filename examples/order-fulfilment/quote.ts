import { Compensate, type Context, Node, Process } from '@backstep/core';
import type { Line } from './order.js';
import { Pricing } from './pricing.js';
import { returnStock, takeStock } from './stock.js';

/** Keeps a line off the shelf for 15 minutes. It is durable, so the stock comes back even after a crash. */
@Process('reservation')
export class Reservation {
  input!: Line;

  @Node()
  async take(ctx: Context) {
    await takeStock(await ctx.db(), this.input);
  }

  @Compensate('take')
  async putBack(_: void, ctx: Context) {
    await returnStock(await ctx.db(), this.input);
  }

  @Node({ delay: '15m' })
  expire(ctx: Context) {
    return this.putBack(undefined, ctx);
  }
}

/** Answers a shopper at once, and stores nothing of its own. Only the reservation outlives it. */
@Process('quote', { inMemory: true })
export class Quote {
  input!: Line;
  output?: { cents: number; reservationId: string };
  cents = 0;

  @Node({ call: () => Pricing, input: (p) => ({ lines: [p.input] }) })
  price(cents: number) {
    this.cents = cents;
  }

  @Node({ call: () => Reservation, input: (p) => p.input, style: 'oneWay' })
  reserve(reservationId: string) {
    this.output = { cents: this.cents, reservationId };
  }
}
