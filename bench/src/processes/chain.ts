import { type Context, Node, Process, type ProcessOptions } from '@backstep/core';
import type { ChainState } from '../contract.js';

class Counter {
  input!: ChainState;
  output?: ChainState;
  count = 0;

  finish() {
    this.output = { ...this.input, count: this.input.count + this.count };
  }
}

/** Ten async nodes that each add 1. */
export function chainProcess(options: ProcessOptions = {}) {
  @Process('chain', options)
  class Chain extends Counter {
    @Node() async add1() {
      this.count += 1;
    }
    @Node() async add2() {
      this.count += 1;
    }
    @Node() async add3() {
      this.count += 1;
    }
    @Node() async add4() {
      this.count += 1;
    }
    @Node() async add5() {
      this.count += 1;
    }
    @Node() async add6() {
      this.count += 1;
    }
    @Node() async add7() {
      this.count += 1;
    }
    @Node() async add8() {
      this.count += 1;
    }
    @Node() async add9() {
      this.count += 1;
    }
    @Node() async add10() {
      this.count += 1;
      this.finish();
    }
  }
  return Chain;
}

/** The same, and each node inserts a row. */
@Process('sql-chain')
export class SqlChain extends Counter {
  @Node() insert1(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert2(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert3(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert4(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert5(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert6(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert7(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert8(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() insert9(ctx: Context) {
    return this.insert(ctx);
  }
  @Node() async insert10(ctx: Context) {
    await this.insert(ctx);
    this.finish();
  }

  async insert(ctx: Context) {
    const db = await ctx.db();
    await db('ledger').insert({ amount: ++this.count });
  }
}
