import { once } from 'node:events';
import { Compensate, Group, Node, Process } from '@backstep/core';
import { latch } from './engines.js';

export class OutOfStock extends Error {
  sku = 'A-1';
}

const homes = ['durable', 'in-memory'];
export const pairs = homes.flatMap((caller) =>
  homes.map((callee) => ({
    name: `${caller} calls ${callee}`,
    callerInMemory: caller === 'in-memory',
    calleeInMemory: callee === 'in-memory',
  })),
);

/**
 * A caller and a callee that changes its input. The caller's input says what else happens: `slow` holds the callee
 * up (for an hour or, as a transacted one may not wait, until `release`), `fails` has it throw, `stuck` holds up the
 * calling method, and `lingers` keeps the caller alive for two hours after the call.
 */
export function callPair({ callerInMemory, calleeInMemory, style }, timeout?) {
  const seen = { calleeIds: [], keys: [], finished: [], replies: [], undone: [] };
  let gate = latch();
  const hold = async ({ signal }) => {
    gate = latch();
    await Promise.race([gate.opened, once(signal, 'abort')]);
    signal.throwIfAborted();
  };

  @Process('stock', { inMemory: calleeInMemory })
  class Stock {
    input;
    output;
    @Node() begin(ctx) {
      seen.calleeIds.push(ctx.instanceId);
      seen.keys.push(ctx.idempotencyKey);
      this.input.basket.items.push('gift');
    }
    @Node({ when: (p) => p.input.slow, ...(style === 'transacted' ? {} : { delay: '1h' }) })
    async dawdle(ctx) {
      if (style === 'transacted') await hold(ctx);
    }
    @Node() answer() {
      if (this.input.fails) throw new OutOfStock('none left', { cause: new RangeError('shelf 4') });
      this.output = { ...this.input.basket, total: 40n };
      seen.finished.push(this.output);
    }
  }

  @Process('order', { inMemory: callerInMemory })
  class Order {
    input;
    output;
    basket = { items: ['book'], due: new Date(5) };
    @Node() prepare() {}
    @Compensate('prepare') unprepare() {
      seen.undone.push('prepare');
    }
    @Node({ call: () => Stock, style, timeout, input: (p) => ({ ...p.input, basket: p.basket }) })
    async reserve(reply, ctx) {
      if (this.input.stuck) await hold(ctx);
      seen.replies.push(reply);
    }
    @Node({ when: (p) => p.input.lingers, delay: '2h' }) linger() {}
    @Node() close() {
      this.output = this.basket;
    }
  }
  return { Order, processes: [Order, Stock], seen, release: () => gate.open() };
}

/** A transaction around a transacted call. Each method writes its name to `ledger`; the input names one that throws. */
export function ledgerPair({ callerInMemory, calleeInMemory }) {
  const undone = [];
  const write = async (ctx, name, thrower) => {
    await (await ctx.db())('ledger').insert({ name });
    if (name === thrower) throw new OutOfStock(name);
    return `${name} receipt`;
  };

  @Process('books', { inMemory: calleeInMemory })
  class Books {
    input;
    @Node() debit(ctx) {
      return write(ctx, 'debit', this.input);
    }
    @Node() credit(ctx) {
      return write(ctx, 'credit', this.input);
    }
    @Compensate('debit') undebit(receipt) {
      undone.push(receipt);
    }
    @Compensate('credit') uncredit(receipt) {
      undone.push(receipt);
    }
  }

  @Process('sale', { inMemory: callerInMemory })
  class Sale {
    input;
    @Group('sale', { transaction: true }) @Node() before(ctx) {
      return write(ctx, 'before', this.input);
    }
    @Group('sale')
    @Node({ call: () => Books, style: 'transacted', input: (p) => p.input })
    book(_, ctx) {
      return write(ctx, 'book', this.input);
    }
    @Group('sale') @Node() after(ctx) {
      return write(ctx, 'after', this.input);
    }
    @Compensate('before') unbefore(receipt) {
      undone.push(receipt);
    }
  }
  return { Sale, processes: [Sale, Books], undone };
}
