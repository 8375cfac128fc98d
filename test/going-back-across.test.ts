import { Compensate, Group, Node, Process } from '@backstep/core';
import { across, note } from './support/going-back-across.js';

@Process('rounds', { snapshots: true })
class Rounds {
  done = [];
  @Group('each', { forEach: (p) => p.input }) @Node() a(ctx) {
    note(ctx, `a${ctx.item}`);
    this.done.push(ctx.item);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across(
  'only the rounds gone back over run again, with new keys',
  Rounds,
  async (t, { run, news, keys, variables }) => {
    news();
    await run.goBack(2);
    await run.goBack(1);
    t.deepEqual(news(), ['-a3', '-a2', 'a2', 'a3', '-a3', 'a3']);
    t.is(new Set([...keys('a1'), ...keys('a2'), ...keys('a3'), ...keys('-a3')]).size, 8);
    t.deepEqual((await variables()).done, [1, 2, 3]);
  },
  { input: [1, 2, 3] },
);

const many = Array.from({ length: 300 }, (_, index) => index);
across(
  'a long forEach that has ended still knows its items',
  Rounds,
  async (t, { run, news, variables }) => {
    news();
    await run.goBack(90, { variables: { input: [] } });
    const tail = many.slice(210);
    t.deepEqual(news(), [...tail.toReversed().map((n) => `-a${n}`), ...tail.map((n) => `a${n}`)]);
    await run.goBack(100);
    t.deepEqual((await variables()).done, many);
  },
  { input: many },
);

@Process('fork', { snapshots: true })
class Fork {
  @Node() first(ctx) {
    note(ctx, `first${ctx.item ?? ''}`);
  }
  @Compensate('first') unFirst(_, ctx) {
    note(ctx, `-first${ctx.item ?? ''}`);
  }
  @Group('fork', { parallel: 'all' }) @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Group('fork') @Node({ receive: true }) b() {}
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Node() joined(ctx) {
    note(ctx, `joined${ctx.item ?? ''}`);
  }
  @Compensate('joined') unJoined(_, ctx) {
    note(ctx, `-joined${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('going back past a join reopens only the branches crossed', Fork, async (t, { run, news, at }) => {
  await run.send('b');
  news();
  await run.goBack({ to: 'joined' });
  t.deepEqual(news(), ['-joined', 'joined']);
  await run.goBack(2);
  t.deepEqual([news(), await at()], [['-joined', '-b'], ['b']]);
  await run.send('b');
  await run.cancel();
  t.deepEqual(news(), ['joined', '-joined', '-b', '-a', '-first']);
});
across('a finished branch runs again beside one that still waits', Fork, async (t, { run, news, at }) => {
  news();
  await run.goBack({ to: 'a' });
  t.deepEqual([news(), await at()], [['-a', 'a'], ['b']]);
  await run.send('b');
  t.deepEqual(news(), ['joined']);
});

@Process('wide', { snapshots: true })
class Wide {
  done = [];
  @Group('each', { forEach: () => many.slice(0, 40), parallel: 'all', concurrency: 40 })
  @Node()
  a(ctx) {
    note(ctx, `a${ctx.item}`);
    this.done.push(ctx.item);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
for (const steps of [1, 25, 40]) {
  across(
    `going back ${steps} into forty joined branches repeats just those`,
    Wide,
    async (t, { run, news, variables, at }) => {
      const crossed = (await variables()).done.slice(-steps);
      news();
      await run.goBack(steps);
      const ran = news();
      t.deepEqual(
        ran.slice(0, steps),
        crossed.toReversed().map((n) => `-a${n}`),
      );
      t.deepEqual(ran.slice(steps).toSorted(), crossed.map((n) => `a${n}`).toSorted());
      t.deepEqual(
        (await variables()).done.toSorted((x, y) => x - y),
        many.slice(0, 40),
      );
      t.deepEqual(await at(), ['end']);
      await run.cancel();
      t.is(news().length, 40);
    },
  );
}

@Process('race', { snapshots: true })
class Race {
  @Group('race', { parallel: 'any' }) @Group('race/slow') @Node() hold(ctx) {
    note(ctx, `hold${ctx.item ?? ''}`);
  }
  @Compensate('hold') unHold(_, ctx) {
    note(ctx, `-hold${ctx.item ?? ''}`);
  }
  @Group('race/slow') @Node({ receive: true }) slow() {}
  @Group('race') @Node({ receive: true }) fast() {}
  @Compensate('fast') unFast(_, ctx) {
    note(ctx, `-fast${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across(
  'a race can be run again only from before the undone node of its loser',
  Race,
  async (t, { run, news, at, keys }) => {
    await run.send('fast');
    t.deepEqual(news(), ['hold', '-hold']);
    await t.throwsAsync(run.goBack({ to: 'fast' }), { name: 'GoBackError' });
    await run.goBack({ to: 'hold' });
    t.deepEqual(
      [news(), await at()],
      [
        ['-fast', 'hold'],
        ['fast', 'slow'],
      ],
    );
    t.is(new Set(keys('hold')).size, 2);
    await run.send('slow');
    t.deepEqual([news(), await at()], [[], ['end']]);
  },
);

@Process('settled', { snapshots: true })
class Settled {
  @Group('deal', { final: true }) @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Group('deal') @Node() b(ctx) {
    note(ctx, `b${ctx.item ?? ''}`);
  }
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('going back undoes a final group, which then settles again', Settled, async (t, { run, news }) => {
  await run.goBack(2);
  await run.goBack(1);
  await run.cancel();
  t.deepEqual(news(), ['a', 'b', '-b', '-a', 'a', 'b', '-b', 'b']);
});
across('in the middle of a final group again, a cancel undoes its first part', Settled, async (t, { run, news }) => {
  await run.goBack(1, { suspend: true });
  await run.cancel();
  t.deepEqual(news(), ['a', 'b', '-b', '-a']);
});

@Process('settledrounds', { snapshots: true })
class SettledRounds {
  @Group('each', { forEach: () => [1, 2, 3], final: true }) @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Group('each') @Node() b(ctx) {
    note(ctx, `b${ctx.item ?? ''}`);
  }
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('going back into a final round leaves earlier rounds settled', SettledRounds, async (t, { run, news }) => {
  news();
  await run.goBack(3, { suspend: true });
  await run.cancel();
  t.deepEqual(news(), ['-b3', '-a3', '-b2', '-a2']);
});
