import { Compensate, type Context, Group, Node, OnException, Process } from '@backstep/core';
import type { World } from './world.js';

export const ITEMS = [1, 2, 3];
export const TALLY = 'tally';

export class Declined extends Error {}

export interface Plan {
  id: string;
  fate: 'complete' | 'fail' | 'cancel' | 'goBack';
  declines: number;
}

/** An outside system that drops repeats by their idempotency key. */
export class Outside {
  readonly effects = new Map<string, { order: string; node: string; undoKeys: Set<string> }>();
  /** What handlers saw that no process threw. */
  readonly strangeErrors: unknown[] = [];

  apply(order: string, { node, idempotencyKey: key }: Context) {
    if (!this.effects.has(key)) this.effects.set(key, { order, node, undoKeys: new Set() });
    return key;
  }

  undo(key: string, ctx: Context) {
    this.effects.get(key)!.undoKeys.add(ctx.idempotencyKey);
  }
}

export function processesOf(world: World, outside: Outside) {
  @Process('shipment')
  class Shipment {
    input!: string;
    output?: string;

    @Node()
    async pack(ctx: Context) {
      this.output = outside.apply(this.input, ctx);
      await world.dawdle();
      return this.output;
    }

    @Compensate('pack')
    unpack(key: string, ctx: Context) {
      outside.undo(key, ctx);
    }

    @Node({ delay: '2s' })
    deliver() {}
  }

  @Process('order', { snapshots: true })
  class Order {
    input!: Plan;
    items: number[] = [];
    checks: string[] = [];

    @Node()
    reserve(ctx: Context) {
      return outside.apply(this.input.id, ctx);
    }

    @Compensate('reserve')
    async release(key: string, ctx: Context) {
      outside.undo(key, ctx);
      await world.dawdle();
    }

    @Group('checks', { parallel: 'all' })
    @OnException({ error: Declined, retry: { count: 2, delay: '1s' } })
    @Node()
    async charge(ctx: Context) {
      if (ctx.attempt <= this.input.declines) throw new Declined();
      const key = outside.apply(this.input.id, ctx);
      await world.dawdle();
      this.checks.push('charge');
      return key;
    }

    @Group('checks')
    @Node({ delay: '1s' })
    async insure(ctx: Context) {
      await world.dawdle();
      this.checks.push('insure');
      return outside.apply(this.input.id, ctx);
    }

    @Compensate('charge')
    refund(key: string, ctx: Context) {
      outside.undo(key, ctx);
    }

    @Compensate('insure')
    uninsure(key: string, ctx: Context) {
      outside.undo(key, ctx);
    }

    @Node({ call: () => Shipment, input: (p: Order) => p.input.id })
    ship(packKey: string) {
      return packKey;
    }

    @Compensate('ship')
    recall(packKey: string, ctx: Context) {
      outside.undo(packKey, ctx);
    }

    @Group('items', { until: (p: Order) => p.items.length >= ITEMS.length })
    @Node({ receive: true })
    item(item: number) {
      this.items.push(item);
    }

    @Node()
    async report(ctx: Context) {
      await ctx.send(TALLY, 'note', this.input.id);
      if (this.input.fate === 'fail') throw new Declined();
    }

    @OnException({ on: '*' })
    witness(error: unknown) {
      if (!(error instanceof Declined)) outside.strangeErrors.push(error);
    }
  }

  @Process('tally')
  class Tally {
    orders: string[] = [];

    @Group('notes', { while: () => true })
    @Node({ receive: true })
    note(order: string) {
      this.orders.push(order);
    }
  }

  return [Order, Shipment, Tally];
}
