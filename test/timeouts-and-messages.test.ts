import { Compensate, Group, Node, OnException, OnMessage, OnTimeout, Process } from '@backstep/core';
import test from 'ava';
import { z } from 'zod';
import { engines, JumpingClock, latch } from './support/engines.js';
import { started } from './support/started.js';
import { freshDatabase, storeKinds } from './support/stores.js';

const handlerFor = (trigger, options) =>
  trigger === 'timeout' ? OnTimeout({ after: '1h', ...options }) : OnMessage(options);

function review(trigger, options, commit = 'node') {
  const handler = handlerFor(trigger, options);
  @Process('review', { commit })
  class Review {
    output = 0;
    @Group('p', { parallel: 'all' }) @Group('p/g') @Node() ask() {}
    @Compensate('ask') unask() {}
    @Group('p/g') @Node({ receive: true }) answer() {}
    @Group('p/g') @Node() file() {}
    @Group('p') @Node({ receive: true }) other() {}
    @Node() end() {}
    @handler interrupt() {
      this.output++;
    }
  }
  return Review;
}

const afterSkip = { answer: ['file', 'other', 'end'], 'p/g': ['other', 'end'], p: ['end'], '*': [] };

for (const commit of ['node', 'wait']) {
  for (const trigger of ['timeout', 'message']) {
    for (const [on, skipped] of Object.entries(afterSkip)) {
      for (const afterExecute of ['skip', 'resume']) {
        test(`commit '${commit}': a ${trigger} on '${on}' with ${afterExecute}, across restarts`, async (t) => {
          const { h, run } = await started(t, review(trigger, { on, afterExecute }, commit));
          await h.restart();
          await (trigger === 'timeout' ? h.advance('1h') : run.send('interrupt'));
          for (const name of ['answer', 'other']) {
            await h.restart();
            if ((await run.inspect()).status === 'waiting') await run.send(name);
          }
          t.is(await run.result(), 1);
          const rest = afterExecute === 'skip' ? skipped : ['answer', 'file', 'other', 'end'];
          t.deepEqual(await run.trace(), ['ask', 'interrupt', ...rest]);
        });
      }
    }
  }
}

test('handlers do not act once their scope has closed', async (t) => {
  for (const trigger of ['timeout', 'message']) {
    const { h, run } = await started(t, review(trigger, { on: 'p/g', afterExecute: 'skip' }));
    await run.send('answer');
    await (trigger === 'timeout' ? h.advance('1d') : run.send('interrupt'));
    await run.send('other');
    t.is(await run.result(), 0);
  }
});

for (const kind of storeKinds) {
  for (const [minutes, count] of [
    [59, 0],
    [61, 1],
  ]) {
    test(`${kind}: with no worker up, a message after ${minutes} minutes against a timeout of an hour`, async (t) => {
      const process = review('timeout', { on: 'answer', afterExecute: 'skip' });
      const { h, run } = await started(t, process, undefined, (await freshDatabase(t, kind)).store());
      await run.send('other');
      await h.restart({ worker: false });
      await h.advance(`${minutes}m`);
      await run.send('answer');
      await h.advance('1d');
      await h.restart({ worker: true });
      t.is(await run.result(), count);
      t.deepEqual(await run.trace(), ['ask', 'other', count ? 'interrupt' : 'answer', 'file', 'end']);
    });
  }
}

@Process('reminders')
class Reminders {
  output = [];
  @Node({ delay: '10h' }) before() {}
  @Group('g') @Node({ delay: '30m' }) ask() {}
  @Group('g') @Node({ receive: true }) answer() {}
  @OnTimeout({ on: 'g', after: '1h', afterExecute: 'resume' }) remind(ctx) {
    this.output.push(ctx.idempotencyKey);
  }
  @OnTimeout({ on: 'g', after: (p) => p.input, afterExecute: 'skip' }) escalate() {}
  @OnMessage({ on: 'g', afterExecute: 'resume' }) poke(_, ctx) {
    this.output.push(ctx.idempotencyKey);
  }
}

test("a timeout counts from the scope's entry, and with resume it alone starts again", async (t) => {
  const { h, run } = await started(t, Reminders, '210m');
  await h.advance('10h59m');
  t.deepEqual(await run.trace(), ['before', 'ask']);
  await h.advance('1m');
  t.is((await run.trace()).at(-1), 'remind');
  await h.restart();
  await h.advance('150m');
  t.deepEqual(await run.trace(), ['before', 'ask', 'remind', 'remind', 'remind', 'escalate']);
});

test('`after` may give a Date', async (t) => {
  const { h, run } = await started(t, Reminders, new Date(Date.now() + 10.75 * 3_600_000));
  await h.advance('11h');
  t.deepEqual(await run.trace(), ['before', 'ask', 'escalate']);
});

test('each run of a handler has its own idempotency key', async (t) => {
  const { h, run } = await started(t, Reminders, '1d');
  await h.advance('12h');
  await run.send('poke');
  await h.restart();
  await run.send('poke');
  await h.advance('1h');
  await run.send('answer');
  t.is(new Set(await run.result()).size, 5);
});

test('@OnMessage checks its schema, takes early messages in order, and leaves those that do not match', async (t) => {
  @Process('notes')
  class Notes {
    output = [];
    @Node({ receive: true }) open() {}
    @Node({ receive: true }) close() {}
    @OnMessage({ on: 'close', afterExecute: 'resume', schema: z.string().trim(), match: (text) => text !== 'spam' })
    note(text) {
      this.output.push(text);
    }
  }
  const { run } = await started(t, Notes);
  await t.throwsAsync(run.send('note', 5), { code: 'INVALID_MESSAGE' });
  for (const text of [' a ', 'spam', 'b']) await run.send('note', text);
  t.deepEqual(await run.trace(), []);
  await run.send('open');
  await run.send('close');
  t.deepEqual(await run.result(), ['a', 'b']);
});

test('handlers in forEach branches act on their own item', async (t) => {
  @Process('lines')
  class Lines {
    output = [];
    @Group('each', { forEach: () => [3, 2, 1], parallel: 'all' }) @Node({ receive: true }) ship() {}
    @OnMessage({ on: 'ship', afterExecute: 'skip', match: (n, _p, ctx) => n === ctx.item }) drop(_, ctx) {
      this.output.push(`dropped ${ctx.item}`);
    }
    @OnTimeout({ on: 'ship', afterExecute: 'skip', after: (_p, ctx) => ctx.item * 1000 }) late(ctx) {
      this.output.push(`late ${ctx.item}`);
    }
  }
  const { h, run } = await started(t, Lines);
  await run.send('drop', 2);
  await h.advance('3s');
  t.deepEqual(await run.result(), ['dropped 2', 'late 1', 'late 3']);
});

for (const trigger of ['timeout', 'message']) {
  const decorate = (options) => handlerFor(trigger, options);
  const fire = (h, run) => (trigger === 'timeout' ? h.advance('1h') : run.send('interrupt'));

  for (const afterExecute of ['skip', 'resume']) {
    test(`the path of a ${trigger} may wait and holds the scope until its ${afterExecute}`, async (t) => {
      @Process('escalation')
      class Escalation {
        @Node({ receive: true }) answer() {}
        @Group('boss') @Node() tell() {}
        @Group('boss') @Node({ receive: true }) decide() {}
        @Node() end() {}
        @decorate({ on: 'answer', afterExecute, path: 'boss' }) interrupt() {}
      }
      const { h, run } = await started(t, Escalation);
      await fire(h, run);
      await h.restart();
      await run.send('answer');
      t.deepEqual(await run.trace(), ['interrupt', 'tell']);
      await run.send('decide');
      const rest = afterExecute === 'skip' ? ['end'] : ['answer', 'end'];
      t.deepEqual(await run.trace(), ['interrupt', 'tell', 'decide', ...rest]);
    });
  }

  for (const commit of ['node', 'wait']) {
    test(`commit '${commit}': what a ${trigger} handler throws arises at its scope`, async (t) => {
      @Process('throwing', { commit })
      class Throwing {
        @Group('g') @Node() book() {}
        @Compensate('book') unbook() {}
        @Group('g') @Node({ receive: true }) answer() {}
        @Node() end() {}
        @decorate({ on: 'g', afterExecute: 'resume' }) interrupt() {
          throw new RangeError('too late');
        }
        @OnException({ on: 'answer', afterExecute: 'skip' }) inner() {}
        @OnException({ on: 'g', error: RangeError, afterExecute: 'skip' }) outer() {}
      }
      const { h, run } = await started(t, Throwing);
      await fire(h, run);
      t.deepEqual(await run.trace(), ['book', 'outer', 'unbook', 'end']);
    });
  }

  test(`a ${trigger} lets a running node end, and acts before the next`, async (t) => {
    const [entered, release, log, clock] = [latch(), latch(), [], new JumpingClock()];
    @Process('busy')
    class Busy {
      @Group('g') @Node() async slow(ctx) {
        entered.open();
        await release.opened;
        log.push(ctx.signal.aborted ? 'aborted' : 'slow');
      }
      @Group('g') @Node() next() {
        log.push('next');
      }
      @decorate({ on: 'g', afterExecute: 'skip' }) interrupt() {
        log.push('interrupt');
      }
    }
    const engine = await (await engines(t, 'memory', { processes: [Busy], clock }))();
    const run = await engine.start(Busy);
    await entered.opened;
    if (trigger === 'timeout') clock.aheadMs = 7_200_000;
    else await run.send('interrupt');
    release.open();
    await run.result();
    t.deepEqual(log, ['slow', 'interrupt']);
  });
}

test('a timeout around a retried node runs on through its retry delays', async (t) => {
  let attempts = 0;
  @Process('flaky')
  class Flaky {
    @Group('g') @OnException({ retry: { count: 9, delay: '25m' } }) @Node() call() {
      throw new Error(`attempt ${++attempts}`);
    }
    @Node({ receive: true }) end() {}
    @OnTimeout({ on: 'g', after: '1h', afterExecute: 'skip' }) giveUp() {}
  }
  const { h, run } = await started(t, Flaky);
  await h.advance('1h');
  t.deepEqual((await run.inspect()).at, ['end']);
  await h.advance('1d');
  t.is(attempts, 3);
});

for (const boundary of ['none', 'parallel group', 'retry delay', 'undoing handler']) {
  test(`commit 'wait': what a later rollback leaves, with the boundary '${boundary}'`, async (t) => {
    const handling = {
      'retry delay': { retry: { count: 1, delay: '1m' } },
      'undoing handler': { afterExecute: 'skip' },
    }[boundary];
    let failures = handling ? 1 : 0;
    @Process('batch', { commit: 'wait', freezeOnFailure: true })
    class Batch {
      marks = [];
      @Node({ receive: true }) open() {}
      @Node() early() {
        this.marks.push('early');
      }
      @Group('g', boundary === 'parallel group' ? { parallel: 'all' } : {}) @Node() book() {}
      @(boundary === 'undoing handler' ? Compensate('book') : () => {}) unbook() {}
      @Group('g') @Node() flaky() {
        if (failures-- > 0) throw new Error('down');
      }
      @OnException({ on: 'g', ...handling }) handle() {}
      @Node() late() {
        this.marks.push('late');
      }
      @Node() doom(ctx) {
        ctx.setRollbackOnly();
      }
    }
    const { h, run } = await started(t, Batch);
    await run.send('open');
    await h.advance('1m');
    const { status, variables } = await run.inspect();
    t.deepEqual([status, variables.marks], ['frozen', boundary === 'none' ? [] : ['early']]);
  });
}

test("commit 'wait': a handler acts only between transactions, and its changes outlast a later rollback", async (t) => {
  @Process('noted', { commit: 'wait', freezeOnFailure: true })
  class Noted {
    marks = [];
    @Node({ receive: true }) open() {}
    @Node() begin() {}
    @Group('g') @Node() work() {
      this.marks.push('work');
    }
    @Group('g') @Node() more() {}
    @Node() doom(ctx) {
      ctx.setRollbackOnly();
    }
    @OnMessage({ on: 'g', afterExecute: 'skip' }) within() {}
    @OnMessage({ on: 'open', afterExecute: 'skip' }) atWait() {
      this.marks.push('atWait');
    }
  }
  const { run } = await started(t, Noted);
  await run.send('within');
  await run.send('atWait');
  t.deepEqual(await run.trace(), ['atWait', 'begin', 'work', 'more', 'doom']);
  const { status, variables } = await run.inspect();
  t.deepEqual([status, variables.marks], ['frozen', ['atWait']]);
});
