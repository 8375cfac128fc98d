import { Compensate, type Context, Group, Node, Process } from '@backstep/core';

/** Orders are numbered from 1. One in this many calls another process. */
export const CALL_EVERY = 4;
/** One order in this many waits for approval, and is taken back to its start first. */
export const BACK_EVERY = 10;

/** The ledger has no unique key and undos add rows, so anything done twice stays visible. */
async function record(ctx: Context, order: number, entry: string, amount: number): Promise<number> {
  const db = await ctx.db();
  await db('ledger').insert({ order_number: order, entry, amount });
  return amount;
}

@Process('shipment')
export class Shipment {
  input!: { order: number; price: number };
  output?: number;

  @Node()
  async ship(ctx: Context) {
    this.output = await record(ctx, this.input.order, 'ship', this.input.price * 100);
  }
}

@Process('order', { snapshots: true })
export class Order {
  input!: number;
  output?: number;
  rate = 1;
  amounts: number[] = [];

  @Node()
  book(ctx: Context) {
    return this.add(ctx, 'book', 1);
  }

  @Compensate('book')
  async unbook(amount: number, ctx: Context) {
    await record(ctx, this.input, 'unbook', -amount);
  }

  @Group('fulfil', { parallel: 'all' })
  @Node()
  reserve(ctx: Context) {
    return this.add(ctx, 'reserve', 10);
  }

  @Compensate('reserve')
  async release(amount: number, ctx: Context) {
    await record(ctx, this.input, 'release', -amount);
  }

  @Group('fulfil')
  @Node({
    when: (p) => p.input % CALL_EVERY === 0,
    call: () => Shipment,
    input: (p) => ({ order: p.input, price: p.input * p.rate }),
  })
  shipped(amount: number) {
    this.amounts.push(amount);
  }

  @Node({ when: (p) => p.input % BACK_EVERY === 0, receive: true })
  approved(fee: number) {
    this.amounts.push(fee);
  }

  @Node()
  total() {
    this.output = this.amounts.reduce((sum, amount) => sum + amount, 0);
  }

  private async add(ctx: Context, entry: string, factor: number): Promise<number> {
    const amount = await record(ctx, this.input, entry, this.input * this.rate * factor);
    this.amounts.push(amount);
    return amount;
  }
}

export const processes = [Order, Shipment];
