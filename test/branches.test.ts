import {
  Compensate,
  type Context,
  Engine,
  Group,
  Node,
  OnException,
  Process,
  VariableConflictError,
} from '@backstep/core';
import test from 'ava';
import { eventually, stage } from './support/branch-gates.js';
import { engines } from './support/engines.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

test('a choice runs the first child that holds, or none', async (t) => {
  @Process('choice')
  class Choice {
    input!: number;
    output: string[] = [];
    @Group('size', { choose: 'condition' })
    @Group('size/large', { when: (p) => p.input > 100 })
    @Node()
    large() {
      this.output.push('large');
    }
    @Group('size/large') @Node() review() {
      this.output.push('review');
    }
    @Group('size') @Node({ when: (p) => p.input > 10 }) medium() {
      this.output.push('medium');
    }
    @Node() end() {
      this.output.push('end');
    }
  }
  const engine = await (await engines(t, 'memory'))({ processes: [Choice] });
  t.deepEqual(await engine.run(Choice, 500), ['large', 'review', 'end']);
  t.deepEqual(await engine.run(Choice, 50), ['medium', 'end']);
  t.deepEqual(await engine.run(Choice, 5), ['end']);
});

test('ten overlapping branches share a counter through ctx.update', async (t) => {
  let entered = 0;
  @Process('counter')
  class Counter {
    output = 123;
    @Group('each', { forEach: () => upTo(10), parallel: 'all' })
    @Node()
    async add(ctx: Context<Counter>) {
      entered++;
      await eventually(() => entered === 10);
      ctx.update((p) => {
        p.output++;
      });
    }
  }
  t.is(await (await (await stage(t)).start(Counter)).result(), 133);
});

test('sync nodes never overlap, so they may change the same variable', async (t) => {
  @Process('counter')
  class Counter {
    output = 123;
    @Group('each', { forEach: () => upTo(10), parallel: 'all' }) @Node() add() {
      this.output++;
    }
  }
  t.is(await (await (await stage(t)).start(Counter)).result(), 133);
});

test('overlapping nodes work on copies, merged by key, member and push', async (t) => {
  const { start, after } = await stage(t);
  let entered = false;
  @Process('merge')
  class Merge {
    output = { list: ['old'], map: new Map<string, number>(), set: new Set(['old']), a: 0, b: 0 };
    @Group('both', { parallel: 'all' })
    @Node()
    async first() {
      await eventually(() => entered);
      this.output.a = 1;
      this.output.list.push('a');
      this.output.map.set('a', 1);
      this.output.set.delete('old');
    }
    @Group('both')
    @Node()
    async second() {
      entered = true;
      await after('first');
      t.is(this.output.a, 0);
      this.output.b = 2;
      this.output.list.push('b');
      this.output.map.set('b', 2);
      this.output.set.add('b');
    }
  }
  t.deepEqual(await (await start(Merge)).result(), {
    list: ['old', 'a', 'b'],
    map: new Map([
      ['a', 1],
      ['b', 2],
    ]),
    set: new Set(['b']),
    a: 1,
    b: 2,
  });
});

type Shared = { count: number; list: number[] };
const clashes: [string, string, (p: Shared) => unknown][] = [
  ['setting a field to equal values', 'count', (p) => (p.count = 1)],
  ['assigning past the end of an array', 'list', (p) => (p.list[0] = 1)],
];
for (const [title, path, change] of clashes) {
  test(`${title} conflicts at the later node, which is undone`, async (t) => {
    const { start, after } = await stage(t);
    const undone: string[] = [];
    let entered = false;
    @Process('clash')
    class Clash {
      count = 0;
      list: number[] = [];
      @Group('both', { parallel: 'all' })
      @Node()
      async early() {
        await eventually(() => entered);
        change(this);
      }
      @Group('both')
      @Node()
      async late() {
        entered = true;
        await after('early');
        change(this);
        return 'receipt';
      }
      @Compensate('late') undo(result: string) {
        undone.push(result);
      }
    }
    const { cause } = await t.throwsAsync((await start(Clash)).result());
    if (!(cause instanceof VariableConflictError)) throw cause;
    t.like(cause, { node: 'late', otherNode: 'early' });
    t.true(cause.path.includes(path));
    t.deepEqual(undone, ['receipt']);
  });
}

test("with 'any', a running loser is aborted, a waiting one stops, and both are undone", async (t) => {
  const { start, after } = await stage(t);
  const log: string[] = [];
  let entered = false;
  @Process('race')
  class Race {
    @Group('race', { parallel: 'any' })
    @Node()
    async win() {
      await after('hold');
      await eventually(() => entered);
    }
    @Group('race/waiting') @Node() hold() {}
    @Group('race/waiting') @Node({ receive: true }) never() {
      log.push('never');
    }
    @Group('race/running') @Node() book() {}
    @Group('race/running')
    @Node()
    async hang(ctx: Context) {
      entered = true;
      await eventually(() => ctx.signal.aborted);
      log.push('aborted');
      ctx.signal.throwIfAborted();
    }
    @Compensate('win') unwin() {
      log.push('unwin');
    }
    @Compensate('hold') release() {
      log.push('release');
    }
    @Compensate('book') unbook() {
      log.push('unbook');
    }
    @Node({ receive: true }) end() {}
  }
  const race = await start(Race);
  t.like(await race.settled(), { status: 'waiting', at: ['end'] });
  t.deepEqual(log.sort(), ['aborted', 'release', 'unbook']);
});

test('a running loser that has an undo is left to finish, then undone', async (t) => {
  const { start, after } = await stage(t);
  const undone: string[] = [];
  let entered = false;
  @Process('race')
  class Race {
    @Group('race', { parallel: 'any' }) @Node() async win() {
      await eventually(() => entered);
    }
    @Group('race')
    @Node()
    async charge(ctx: Context) {
      entered = true;
      await after('win');
      return ctx.signal.aborted ? 'aborted' : 'paid';
    }
    @Compensate('charge') refund(result: string) {
      undone.push(result);
    }
  }
  await (await start(Race)).result();
  t.deepEqual(undone, ['paid']);
});

test('two of three rounds suffice, and the third is undone', async (t) => {
  const withdrawn: unknown[] = [];
  @Process('vote')
  class Vote {
    output: string[] = [];
    @Group('each', { forEach: () => ['a', 'b', 'c'], parallel: 2 }) @Node() ask() {}
    @Group('each')
    @Node({ receive: true, match: (who, _, ctx) => who === ctx.item })
    approve(who: string) {
      this.output.push(who);
    }
    @Compensate('ask') withdraw(_: void, ctx: Context) {
      withdrawn.push(ctx.item);
    }
  }
  const vote = await (await stage(t)).start(Vote);
  await vote.send('approve', 'c');
  t.like(await vote.settled(), { status: 'waiting' });
  await vote.send('approve', 'a');
  t.deepEqual(await vote.result(), ['c', 'a']);
  t.deepEqual(withdrawn, ['b']);
});

test("a branch sends the message that another's event choice awaits", async (t) => {
  @Process('signal')
  class Signal {
    output: string[] = [];
    @Group('both', { parallel: 'all' })
    @Node()
    async tell(ctx: Context) {
      await ctx.send(ctx.instanceId, 'yes', 'yes');
    }
    @Group('both/answer', { choose: 'event' }) @Node({ receive: true }) no() {
      this.output.push('no');
    }
    @Group('both/answer') @Node({ receive: true }) yes(word: string) {
      this.output.push(word);
    }
  }
  t.deepEqual(await (await (await stage(t)).start(Signal)).result(), ['yes']);
});

for (const ending of ['finish', 'cancel']) {
  test(`${ending} stops every branch, and ${ending === 'cancel' ? 'undoes them' : 'undoes nothing'}`, async (t) => {
    const undone: unknown[] = [];
    @Process('ending')
    class Ending {
      @Group('each', { forEach: () => upTo(3), parallel: 'all' }) @Node() book() {}
      @Group('each') @Node({ receive: true }) stop(_: string, ctx: Context) {
        ctx.finish();
      }
      @Compensate('book') unbook(_: void, ctx: Context) {
        undone.push(ctx.item);
      }
      @Node() unreached() {
        t.fail();
      }
    }
    const handle = await (await stage(t)).start(Ending);
    await handle.settled();
    await (ending === 'cancel' ? handle.cancel() : handle.send('stop', 'now'));
    t.like(await handle.settled(), { status: ending === 'cancel' ? 'cancelled' : 'completed' });
    t.deepEqual(undone, ending === 'cancel' ? [2, 1, 0] : []);
  });
}

for (const kind of storeKinds) {
  test(`${kind}: forty waiting branches keep their places across restarts`, async (t) => {
    const { start } = await stage(t, kind);
    let asked = 0;
    @Process('wide')
    class Wide {
      output: number[] = [];
      @Group('each', { forEach: () => upTo(40), parallel: 'all' }) @Node() ask() {
        asked++;
      }
      @Group('each')
      @Node({ receive: true, match: (item, _, ctx) => item === ctx.item })
      answer(_: number, ctx: Context) {
        this.output.push(ctx.index);
      }
    }
    let wide = await start(Wide);
    for (const item of upTo(40).reverse()) {
      if (item % 13 === 0) {
        await wide.settled();
        wide = await start(Wide);
      }
      await wide.send('answer', item);
    }
    t.deepEqual(
      (await wide.result()).sort((a, b) => a - b),
      upTo(40),
    );
    t.is(asked, 40);
  });
}

for (const kind of sqlKinds) {
  test(`${kind}: each branch's transaction commits or rolls back on its own`, async (t) => {
    const database = await freshDatabase(t, kind);
    @Process('ledger')
    class Ledger {
      output: number[] = [];
      @Group('each', { forEach: () => upTo(6), parallel: 'all' })
      @Group('each/book', { transaction: true })
      @Node()
      async insert(ctx: Context) {
        const db = await ctx.db();
        await db('ledger').insert({ item: ctx.index });
        this.output.push(ctx.index);
      }
      @Group('each/book')
      @Node()
      async check(ctx: Context) {
        const db = await ctx.db();
        await db('ledger').insert({ item: ctx.index + 10 });
        if (ctx.index % 2) throw new Error('odd');
      }
      @OnException({ on: 'each/book', afterExecute: 'skip' }) drop() {}
    }
    const knex = database.knex();
    await knex.schema.createTable('ledger', (table) => table.integer('item'));
    const engine = await Engine.open({ store: database.store(), processes: [Ledger] });
    t.teardown(() => engine.close({ grace: 0 }));
    t.deepEqual(
      (await engine.run(Ledger, undefined)).sort((a, b) => a - b),
      [0, 2, 4],
    );
    t.deepEqual(await knex('ledger').orderBy('item').pluck('item'), [0, 2, 4, 10, 12, 14]);
  });
}
