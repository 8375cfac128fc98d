import { Compensate, type Context, Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { eventually, stage } from './support/branch-gates.js';

test('a handler inside a branch leaves the other branches alone', async (t) => {
  const { start, after } = await stage(t);
  @Process('inside')
  class Inside {
    output: string[] = [];
    @Group('both', { parallel: 'all' }) @Group('both/a') @Node() book() {}
    @Group('both/a') @Node() fail() {
      throw new Error('a');
    }
    @Group('both/b') @Node() async slow(ctx: Context) {
      await after('unbook');
      t.false(ctx.signal.aborted);
    }
    @Group('both/b') @Node() next() {
      this.output.push('next');
    }
    @OnException({ on: 'both/a', afterExecute: 'skip' }) handle() {
      this.output.push('handle');
    }
    @Compensate('book') unbook() {
      this.output.push('unbook');
    }
  }
  t.deepEqual(await (await start(Inside)).result(), ['handle', 'unbook', 'next']);
});

const outcomes = {
  skip: ['handled 0', 'end'],
  resume: ['end', 'handled 0', 'handled 1', 'next 0', 'next 1', 'next 2', 'next 3'],
};
for (const afterExecute of ['skip', 'resume'] as const) {
  test(`two branches fail while two write, and the group's handler says ${afterExecute}`, async (t) => {
    const { start, after } = await stage(t);
    const log: string[] = [];
    let entered = 0;
    @Process('outside')
    class Outside {
      output: Record<number, boolean> = {};
      @Group('each', { forEach: () => [0, 1, 2, 3], parallel: 'all' })
      @Node()
      async work(ctx: Context) {
        entered++;
        await (ctx.index === 0 ? eventually(() => entered === 4) : after('work'));
        if (ctx.index < 2) throw new Error(String(ctx.index));
        this.output[ctx.index] = true;
      }
      @Group('each') @Node() next(ctx: Context) {
        log.push(`next ${ctx.index}`);
      }
      @OnException({ on: 'each', afterExecute })
      handle(error: Error) {
        t.deepEqual(this.output, { 2: true, 3: true });
        log.push(`handled ${error.message}`);
      }
      @Node() end() {
        log.push('end');
      }
    }
    const handle = await start(Outside);
    t.deepEqual(await handle.result(), { 2: true, 3: true });
    t.is(log[0], 'handled 0');
    t.deepEqual(log.toSorted(), outcomes[afterExecute].toSorted());
    const errors = (await handle.history()).flatMap(({ error }) => (error instanceof Error ? [error.message] : []));
    t.deepEqual(new Set(errors), new Set(['0', '1']));
  });
}

test('a retry of a parallel group undoes its branches and starts them all again', async (t) => {
  const { start, after } = await stage(t);
  const log: string[] = [];
  @Process('again')
  class Again {
    repaired = false;
    @Group('both', { parallel: 'all' }) @Node() book() {
      log.push('book');
    }
    @Group('both') @Node() async check() {
      await after('book');
      if (!this.repaired) throw new Error('broken');
    }
    @OnException({ on: 'both', retry: 1 }) repair() {
      this.repaired = true;
      log.push('repair');
    }
    @Compensate('book') unbook() {
      log.push('unbook');
    }
  }
  await (await start(Again)).result();
  t.deepEqual(log, ['book', 'repair', 'unbook', 'book']);
});

const thaws = [
  ['retry', 'completed', ['book', 'check', 'check', 'next']],
  ['skip', 'completed', ['book', 'check', 'next']],
  ['fail', 'failed', ['book', 'check', 'unbook']],
] as const;
for (const [action, status, expected] of thaws) {
  test(`a failing branch freezes the instance, and '${action}' goes on after a restart`, async (t) => {
    const { start, after } = await stage(t, 'better-sqlite3');
    const log: string[] = [];
    let broken = true;
    @Process('frozen', { freezeOnFailure: true })
    class Frozen {
      @Group('both', { parallel: 'all' }) @Group('both/a') @Node() book() {
        log.push('book');
      }
      @Group('both/a') @Node({ receive: true }) go(_: string) {}
      @Group('both/b')
      @Node()
      async check() {
        await after('book');
        log.push('check');
        if (broken) throw new Error('broken');
      }
      @Group('both/b') @Node() next() {
        log.push('next');
      }
      @Compensate('book') unbook() {
        log.push('unbook');
      }
    }
    t.like(await (await start(Frozen)).settled(), { status: 'frozen' });
    broken = false;
    const handle = await start(Frozen);
    await handle.send('go', 'on');
    await handle.unfreeze({ action });
    t.like(await handle.settled(), { status });
    t.deepEqual(log, [...expected]);
  });
}

test('a failure after the join undoes the branches in reverse order of their commits', async (t) => {
  const { start, after } = await stage(t);
  const undone: string[] = [];
  @Process('joined')
  class Joined {
    @Group('both', { parallel: 'all' }) @Node() async late() {
      await after('early');
    }
    @Group('both') @Node() early() {}
    @Node() fail() {
      throw new Error('after');
    }
    @Compensate('early') undoEarly() {
      undone.push('early');
    }
    @Compensate('late') undoLate() {
      undone.push('late');
    }
  }
  await t.throwsAsync((await start(Joined)).result());
  t.deepEqual(undone, ['late', 'early']);
});
