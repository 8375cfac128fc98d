import { setImmediate } from 'node:timers/promises';
import { Compensate, type Context, Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { eventually, stage } from './support/branch-gates.js';
import { engines } from './support/engines.js';
import { storeKinds } from './support/stores.js';

test('while tests before each round, until after it', async (t) => {
  @Process('loops')
  class Loops {
    input!: number;
    output = { before: 0, after: 0 };
    @Group('a', { while: (p) => p.output.before < p.input }) @Node() before() {
      this.output.before++;
    }
    @Group('b', { until: (p) => p.output.after >= p.input }) @Node() after() {
      this.output.after++;
    }
  }
  const engine = await (await engines(t, 'memory'))({ processes: [Loops] });
  t.deepEqual(await engine.run(Loops, 0), { before: 0, after: 1 });
  t.deepEqual(await engine.run(Loops, 3), { before: 3, after: 3 });
});

test('nested forEach groups give item, index and items, and pass over an empty list', async (t) => {
  @Process('nested')
  class Nested {
    output: unknown[] = [];
    @Group('words', { forEach: () => ['ab', '', 'c'] })
    @Group('words/letters', { forEach: (_, ctx) => String(ctx.item).split('') })
    @Node()
    visit(ctx: Context) {
      this.output.push([ctx.item, ctx.index, ctx.items]);
    }
  }
  t.deepEqual(await (await (await stage(t)).start(Nested)).result(), [
    ['a', 0, ['ab', 'a']],
    ['b', 1, ['ab', 'b']],
    ['c', 0, ['c', 'c']],
  ]);
});

test('concurrency bounds the rounds that overlap', async (t) => {
  let [entered, running, peak] = [0, 0, 0];
  @Process('bounded')
  class Bounded {
    @Group('each', { forEach: () => 'abcdefghi'.split(''), concurrency: 3 })
    @Node()
    async work(ctx: Context) {
      entered++;
      peak = Math.max(peak, ++running);
      await eventually(() => entered >= Math.min(9, ctx.index + 3));
      running--;
    }
  }
  await (await (await stage(t)).start(Bounded)).result();
  t.deepEqual({ entered, peak }, { entered: 9, peak: 3 });
});

for (const kind of storeKinds) {
  test(`${kind}: forEach reads a long list once, across waits and restarts`, async (t) => {
    const { start } = await stage(t, kind);
    const items = Array.from({ length: 300 }, (_, index) => new Date(index));
    const seen: unknown[] = [];
    @Process('long')
    class Long {
      list = [...items];
      @Group('each', { forEach: (p) => p.list }) @Node() visit(ctx: Context) {
        seen.push(ctx.item);
        this.list = [];
      }
      @Group('each') @Node({ receive: true, when: (_, ctx) => ctx.index % 140 === 5 }) go(_: string) {}
    }
    let long = await start(Long);
    for (const visited of [6, 146, 286]) {
      await long.settled();
      t.is(seen.length, visited);
      long = await start(Long);
      await long.send('go', 'on');
    }
    await long.result();
    t.deepEqual(seen, items);
  });
}

for (const final of [false, true]) {
  test(`a failure undoes ${final ? 'only the open round of a final loop' : 'every round, newest first'}`, async (t) => {
    const undone: unknown[] = [];
    @Process('rounds')
    class Rounds {
      @Group('each', { forEach: () => ['a', 'b', 'c'], final }) @Node() book(ctx: Context) {
        return ctx.index * 10;
      }
      @Group('each') @Node() check(ctx: Context) {
        if (ctx.item === 'c') throw new Error('last');
      }
      @Compensate('book') unbook(result: number, ctx: Context) {
        undone.push([result, ctx.item, ctx.index]);
      }
    }
    await t.throwsAsync((await (await stage(t)).start(Rounds)).result());
    t.deepEqual(
      undone,
      [
        [20, 'c', 2],
        [10, 'b', 1],
        [0, 'a', 0],
      ].slice(0, final ? 1 : 3),
    );
  });
}

test('each round has its own key and its own retries, and a retry keeps the key', async (t) => {
  const keys: string[] = [];
  @Process('keys')
  class Keys {
    rounds = 0;
    @Group('loop', { while: (p) => p.rounds < 3 })
    @OnException({ retry: 1 })
    @Node()
    charge(ctx: Context) {
      keys.push(ctx.idempotencyKey);
      if (ctx.attempt === 1) throw new Error('once');
      this.rounds++;
    }
  }
  await (await (await stage(t)).start(Keys)).result();
  t.deepEqual(
    keys.map((key) => keys.indexOf(key)),
    [0, 0, 2, 2, 4, 4],
  );
});

for (const commit of ['node', 'wait'] as const) {
  test(`a loop of sync nodes starves neither the event loop nor another instance (commit: ${commit})`, async (t) => {
    let [rounds, stopped] = [0, false];
    @Process('spin', { commit })
    class Spin {
      // The bound turns starvation into a failure instead of a hang.
      @Group('loop', { until: () => stopped || rounds >= 200_000 }) @Node() spin() {
        rounds++;
      }
    }
    @Process('stop')
    class Stop {
      @Node() stop() {
        stopped = true;
      }
    }
    const engine = await (await engines(t, 'memory'))({ processes: [Spin, Stop] });
    const spinning = engine.run(Spin, undefined);
    await eventually(() => rounds > 0);
    await setImmediate();
    await engine.run(Stop, undefined);
    await spinning;
    t.true(rounds < 200_000);
  });
}
