import { type Context, Group, Node, OnException, Process } from '@backstep/core';
import type { Feature } from '../feature.js';
import { Counting, counting } from './flow.js';

@Process('handlers')
class Handlers extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  fail() {
    throw new RangeError('Handled.');
  }

  @OnException({ on: 'fail', error: RangeError, afterExecute: 'skip' })
  count() {
    this.output++;
  }
}

@Process('retries')
class Retries extends Counting {
  @OnException({ retry: Infinity })
  @Node()
  flaky(ctx: Context) {
    if (ctx.attempt < this.input) throw new Error('Once more.');
    this.output = ctx.attempt;
  }
}

@Process('transactions')
class Transactions extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Group('rounds/both', { transaction: true })
  @Node()
  async take() {
    this.output--;
  }

  @Group('rounds/both')
  @Node()
  async give() {
    this.output += 2;
  }
}

@Process('sql-nodes')
class SqlNodes extends Counting {
  @Node()
  async prepare(ctx: Context) {
    await (await ctx.db()).raw('create table if not exists entries (amount integer)');
  }

  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async insert(ctx: Context) {
    await (await ctx.db())('entries').insert({ amount: ++this.output });
  }
}

export default [
  counting('handlers', 'handled failures', 300, Handlers),
  counting('retries', 'attempts', 300, Retries),
  counting('transactions', 'transactions', 500, Transactions),
  { ...counting('sql-nodes', 'nodes', 200, SqlNodes), needsSql: true },
] satisfies Feature[];
