import { Compensate, Group, Node, OnException, Process } from '@backstep/core';
import { across, note } from './support/going-back-across.js';
import { sqlKinds } from './support/stores.js';

@Process('handled', { snapshots: true })
class Handled {
  broken = true;
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Node() b(ctx) {
    note(ctx, `b${ctx.attempt}`);
    if (this.broken) throw new Error('broken');
  }
  @OnException({ on: 'b', afterExecute: 'skip', path: 'mend' }) handle(error, ctx) {
    note(ctx, error.message);
  }
  @Group('mend') @Node() c(ctx) {
    note(ctx, `c${ctx.item ?? ''}`);
  }
  @Compensate('c') unC(_, ctx) {
    note(ctx, `-c${ctx.item ?? ''}`);
  }
  @Group('mend') @Node() d(ctx) {
    note(ctx, `d${ctx.item ?? ''}`);
  }
  @Compensate('d') unD(_, ctx) {
    note(ctx, `-d${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('going back into a handler and its path keeps the error', Handled, async (t, { run, news, at }) => {
  news();
  await run.goBack(1);
  t.deepEqual(news(), ['-d', 'd']);
  await run.goBack(3);
  t.deepEqual([news(), await at()], [['-d', '-c', 'broken', 'c', 'd'], ['end']]);
});
across('going back to a node that threw forgets the failure', Handled, async (t, { run, news }) => {
  news();
  await run.goBack({ to: 'b' }, { variables: { broken: false } });
  t.deepEqual(news(), ['-d', '-c', 'b1']);
});

@Process('retried', { snapshots: true })
class Retried {
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @OnException({ retry: { count: 5, delay: '1m' } })
  @Node()
  b(ctx) {
    note(ctx, `b${ctx.attempt}`);
    if (ctx.attempt < 3) throw new Error('busy');
  }
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('failed attempts are not steps, and their backoff is withdrawn', Retried, async (t, { h, run, news }) => {
  await h.advance('90s');
  await run.goBack(1);
  t.deepEqual(news(), ['a', 'b1', 'b2', '-a', 'a', 'b1']);
  await h.advance('59s');
  t.deepEqual(news(), []);
  await h.advance('1s');
  t.deepEqual(news(), ['b2']);
});
across(
  'a retried node starts again at its first attempt with a new key',
  Retried,
  async (t, { h, run, news, keys }) => {
    await h.advance('2m');
    news();
    await run.goBack(1);
    await h.advance('2m');
    t.deepEqual(news(), ['-b', 'b1', 'b2', 'b3']);
    t.deepEqual(keys('b1'), keys('b3'));
    t.is(new Set(keys('b1')).size, 2);
  },
);

@Process('optional', { snapshots: true })
class Optional {
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Node({ when: (p) => p.wanted === true }) b(ctx) {
    note(ctx, `b${ctx.item ?? ''}`);
  }
  @Node() c(ctx) {
    note(ctx, `c${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('a skipped node is no step, and its condition is asked again', Optional, async (t, { run, news }) => {
  await t.throwsAsync(run.goBack({ to: 'b' }), { name: 'GoBackError' });
  await run.goBack(2, { variables: { wanted: true } });
  t.deepEqual(news(), ['a', 'c', 'a', 'b', 'c']);
});
across('a condition is asked again of the variables laid over its node', Optional, async (t, { run, news }) => {
  await run.goBack(2, { variables: { wanted: true } });
  news();
  await run.goBack({ to: 'b' }, { variables: { wanted: false } });
  t.deepEqual(news(), ['c']);
});

@Process('chain', { snapshots: true })
class Chain {
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Node() b(ctx) {
    note(ctx, `b${ctx.item ?? ''}`);
  }
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Node() c(ctx) {
    note(ctx, `c${ctx.item ?? ''}`);
  }
  @Compensate('c') unC(_, ctx) {
    note(ctx, `-c${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
const thaws = {
  'a retry finishes the way back': [(run) => run.unfreeze(), ['-b', 'b', 'c'], 'waiting'],
  'a skip goes on without that undo': [(run) => run.unfreeze({ action: 'skip' }), ['b', 'c'], 'waiting'],
  'a cancel undoes the rest once': [(run) => run.cancel(), ['-b', '-a'], 'cancelled'],
  'going further back undoes the rest once': [(run) => run.goBack({ to: 'a' }), ['-b', '-a', 'a', 'b', 'c'], 'waiting'],
};
async function freezeOnTheWay(t, { h, run, news, status }) {
  h.failAt('unB', new Error('down'), { times: 4 });
  news();
  await run.goBack(2).catch(() => {});
  await h.advance('1h');
  t.deepEqual([news(), await status()], [['-c'], 'frozen']);
}
for (const [title, [act, ran, ending]] of Object.entries(thaws)) {
  across(`frozen on the way back, ${title}`, Chain, async (t, scene) => {
    await freezeOnTheWay(t, scene);
    await act(scene.run);
    t.deepEqual([scene.news(), await scene.status()], [ran, ending]);
  });
}
across('frozen on the way back, failing it undoes the earlier nodes', Chain, async (t, scene) => {
  await freezeOnTheWay(t, scene);
  await scene.run.unfreeze({ action: 'fail' });
  t.deepEqual([scene.news().filter((text) => text !== '-b'), await scene.status()], [['-a'], 'failed']);
});
across('frozen on the way back, no target counts an undone node as finished', Chain, async (t, scene) => {
  await freezeOnTheWay(t, scene);
  await t.throwsAsync(scene.run.goBack({ to: 'end' }), { name: 'GoBackError' });
  t.is(await scene.status(), 'frozen');
});

for (const [request, ran] of [
  ['cancel', ['-b', '-a']],
  ['goBack', ['-b', '-a', 'a', 'b', 'c']],
] as const) {
  across(`frozen on the way back, ${request} goes on after an undo's backoff`, Chain, async (t, scene) => {
    await freezeOnTheWay(t, scene);
    scene.h.failAt('unB', new Error('still down'));
    await (request === 'cancel' ? scene.run.cancel() : scene.run.goBack({ to: 'a' }));
    await scene.h.advance('1m');
    t.deepEqual(scene.news(), ran);
  });
}

@Process('rolledback', { snapshots: true })
class RolledBack {
  broken = true;
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Compensate('a') unA(_, ctx) {
    note(ctx, `-a${ctx.item ?? ''}`);
  }
  @Group('tx', { transaction: true }) @Node() b(ctx) {
    note(ctx, `b${ctx.item ?? ''}`);
  }
  @Compensate('b') unB(_, ctx) {
    note(ctx, `-b${ctx.item ?? ''}`);
  }
  @Group('tx') @Node() c() {
    if (this.broken) throw new Error('broken');
  }
  @OnException({ on: 'tx', afterExecute: 'skip' }) handle() {}
  @Node({ receive: true }) end() {}
}
across('a rolled-back transaction is not undone twice', RolledBack, async (t, { run, news, keys }) => {
  t.deepEqual(news(), ['a', 'b', '-b']);
  await run.goBack({ to: 'b' }, { variables: { broken: false } });
  t.deepEqual(news(), ['b']);
  t.is(new Set(keys('b')).size, 2);
  await run.cancel();
  t.deepEqual(news(), ['-b', '-a']);
});

function ledger(commit) {
  const inTransaction = (options?) => (commit === 'node' ? Group('tx', options) : () => {});
  @Process('ledger', { snapshots: true, commit })
  class Ledger {
    @Node({ receive: true }) open() {}
    @inTransaction({ transaction: true }) @Node() async debit(ctx) {
      await (await ctx.db())('ledger').insert({ line: 'debit' });
    }
    @Compensate('debit') async undebit(_, ctx) {
      await (await ctx.db())('ledger').insert({ line: '-debit' });
    }
    @inTransaction() @Node() async credit(ctx) {
      await (await ctx.db())('ledger').insert({ line: 'credit' });
    }
    @Compensate('credit') async uncredit(_, ctx) {
      await (await ctx.db())('ledger').insert({ line: '-credit' });
    }
    @Node({ receive: true }) end() {}
  }
  return Ledger;
}
for (const kind of sqlKinds) {
  for (const [commit, position] of [
    ['node', 'debit'],
    ['wait', 'open'],
  ]) {
    across(
      `a transaction is taken back whole, with its SQL undos (commit: ${commit})`,
      ledger(commit),
      async (t, { run, store, at }) => {
        await store.knex.schema.createTable('ledger', (table) => {
          table.increments();
          table.text('line');
        });
        await run.send('open');
        await run.goBack({ to: 'credit' }, { suspend: true });
        t.deepEqual(await at(), [position]);
        t.deepEqual(await store.knex('ledger').orderBy('id').pluck('line'), ['debit', 'credit', '-credit', '-debit']);
      },
      { kind },
    );
  }
}
