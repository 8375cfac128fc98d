import { type Context, Node, Process, type ProcessOptions } from '@backstep/core';
import type { ChainState } from '../contract.js';

/** Ten async nodes that each add 1. With `inserts`, each also inserts a row. */
export function chainProcess(options: ProcessOptions = {}, inserts = false) {
  @Process('chain', options)
  class Chain {
    input!: ChainState;
    output?: ChainState;
    count = 0;

    @Node() first(ctx: Context) {
      this.count = this.input.count;
      return this.add(ctx);
    }
    @Node() second(ctx: Context) {
      return this.add(ctx);
    }
    @Node() third(ctx: Context) {
      return this.add(ctx);
    }
    @Node() fourth(ctx: Context) {
      return this.add(ctx);
    }
    @Node() fifth(ctx: Context) {
      return this.add(ctx);
    }
    @Node() sixth(ctx: Context) {
      return this.add(ctx);
    }
    @Node() seventh(ctx: Context) {
      return this.add(ctx);
    }
    @Node() eighth(ctx: Context) {
      return this.add(ctx);
    }
    @Node() ninth(ctx: Context) {
      return this.add(ctx);
    }
    @Node() async tenth(ctx: Context) {
      await this.add(ctx);
      this.output = { ...this.input, count: this.count };
    }

    async add(ctx: Context) {
      this.count += 1;
      if (inserts) await (await ctx.db())('ledger').insert({ amount: this.count });
    }
  }
  return Chain;
}
