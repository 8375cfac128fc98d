import { Compensate, Engine, Group, MemoryStore, Node, OnException, OnTimeout, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { latch } from './support/engines.js';
import { started } from './support/started.js';

async function harness(t, ...processes) {
  const h = await createHarness({ processes });
  t.teardown(() => h.close());
  return h;
}

async function engineOf(t, ...processes) {
  const engine = await Engine.open({ store: new MemoryStore(), processes });
  t.teardown(() => engine.close({ grace: 0 }));
  return engine;
}

const aborted = ({ signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));

test('skipping a frozen implicit transaction goes on with what follows it', async (t) => {
  @Process('batch', { commit: 'wait', freezeOnFailure: true })
  class Batch {
    @Node() prepare() {}
    @Node() notify() {
      throw new Error('down');
    }
    @Node({ receive: true }) approve() {}
    @Node() pay() {}
  }
  const { run } = await started(t, Batch);
  await run.unfreeze({ action: 'skip' });
  t.like(await run.inspect(), { status: 'waiting', at: ['approve'] });
});

test('a running instance under a concurrency limit goes on after going back to its start', async (t) => {
  const [entered, released] = [latch(), latch()];
  let runs = 0;
  @Process('limited', { concurrency: 1, snapshots: true })
  class Limited {
    output;
    @Node() async first() {
      runs++;
      entered.open();
      await released.opened;
    }
    @Node({ when: () => runs < 2, receive: true }) hold() {}
    @Node() last() {
      this.output = runs;
    }
  }
  const run = await (await engineOf(t, Limited)).start(Limited, undefined);
  await entered.opened;
  await t.throwsAsync(run.goBack(1, { timeout: 100 }), { code: 'REQUEST_PENDING' });
  released.open();
  t.is(await run.result(), 2);
});

test('a retry of a parallel group gives new keys to new rounds of a loop in a branch', async (t) => {
  const keys: string[] = [];
  let failures = 1;
  @Process('instalments')
  class Instalments {
    paid = 0;
    @Group('both', { parallel: 'all' })
    @Group('both/each', { while: (p: Instalments) => p.paid < 3 })
    @Node()
    pay(ctx) {
      if (this.paid === 2 && failures-- > 0) throw new Error('down');
      keys.push(ctx.idempotencyKey);
      this.paid++;
    }
    @Group('both') @Node() other() {}
    @OnException({ on: 'both', retry: 1 }) again() {}
  }
  const { run } = await started(t, Instalments);
  await run.result();
  t.deepEqual([keys.length, new Set(keys).size], [3, 3]);
});

@Process('slow-callee')
class SlowCallee {
  @Node({ delay: '2m' }) work() {}
}

@Process('shipping', { snapshots: true })
class Shipping {
  @Node() charge() {}
  @Compensate('charge') refund() {}
  @Node({ call: () => SlowCallee, irreversible: true }) ship() {}
  @Node({ receive: true }) delivered() {}
}

async function shippedWhileSuspended(t) {
  const h = await harness(t, Shipping, SlowCallee);
  const run = await h.start(Shipping, undefined);
  await run.suspend();
  await h.advance('2m');
  return run;
}

test('a cancel undoes nothing before an irreversible call whose callee has completed', async (t) => {
  const run = await shippedWhileSuspended(t);
  await run.cancel();
  t.false((await run.trace()).includes('refund'));
});

test('going back does not cross an irreversible call whose callee has completed', async (t) => {
  const run = await shippedWhileSuspended(t);
  await t.throwsAsync(run.goBack({ to: 'charge' }), { message: /irreversible/ });
});

test('a cancel starts no further node of an implicit transaction', async (t) => {
  const entered = latch();
  const log: string[] = [];
  @Process('order', { commit: 'wait' })
  class Order {
    @Node() charge() {}
    @Compensate('charge') refund() {
      log.push('refund');
    }
    @Node() async pack(ctx) {
      const stopped = aborted(ctx);
      entered.open();
      await stopped;
    }
    @Node({ irreversible: true }) ship() {
      log.push('ship');
    }
    @Node({ receive: true }) delivered() {}
  }
  const run = await (await engineOf(t, Order)).start(Order, undefined);
  await entered.opened;
  await run.cancel();
  t.deepEqual(log, ['refund']);
});

test("the loser of a race is aborted under commit: 'wait' too", async (t) => {
  @Process('race', { commit: 'wait' })
  class Race {
    output;
    @Group('quotes', { parallel: 'any' }) @Node() async slow(ctx) {
      await aborted(ctx);
    }
    @Group('quotes') @Node() async fast() {}
    @Node() done() {
      this.output = 'done';
    }
  }
  t.is(await (await engineOf(t, Race)).run(Race, undefined), 'done');
});

test('a retried loop gets the messages of its undone rounds again', async (t) => {
  let failures = 1;
  @Process('poll')
  class Poll {
    votes: string[] = [];
    @Group('each', { while: (p: Poll) => p.votes.length < 2 }) @Node({ receive: true }) vote(name: string) {
      this.votes.push(name);
    }
    @Compensate('vote') withdraw() {
      this.votes.pop();
    }
    @Group('each') @Node() tally() {
      if (this.votes.length === 2 && failures-- > 0) throw new Error('down');
    }
    @OnException({ on: 'each', retry: 1 }) again() {}
  }
  const { run } = await started(t, Poll);
  await run.send('vote', 'a');
  await run.send('vote', 'b');
  const { status, variables } = await run.inspect();
  t.deepEqual([status, variables.votes], ['completed', ['a', 'b']]);
});

test('a call that completed while a timeout was handled is undone when its group is given up', async (t) => {
  @Process('trip')
  class Trip {
    @Group('stay') @Node({ call: () => SlowCallee }) book() {}
    @Compensate('book') unbook() {}
    @OnTimeout({ on: 'stay', after: '1m', afterExecute: 'resume', path: 'decide' }) late() {}
    @Node({ receive: true }) decide() {
      throw new Error('give up');
    }
    @OnException({ on: 'stay', afterExecute: 'skip' }) giveUp() {}
  }
  const h = await harness(t, Trip, SlowCallee);
  const run = await h.start(Trip, undefined);
  await h.advance('1m');
  await h.advance('1m');
  await run.send('decide');
  t.true((await run.trace()).includes('unbook'));
});

test('an irreversible node in the path of a handler does not bar the retry of its node', async (t) => {
  @Process('payment')
  class Payment {
    @Node() pay(ctx) {
      if (ctx.attempt === 1) throw new Error('declined');
    }
    @OnException({ on: 'pay', retry: 1, path: 'email' }) declined() {}
    @Node({ irreversible: true }) email() {}
  }
  const { run } = await started(t, Payment);
  t.is((await run.inspect()).status, 'completed');
});

test('a message that beat its timeout is not lost while its node awaits a turn under a rate', async (t) => {
  @Process('rated')
  class Rated {
    @Node({ receive: true, rate: { limit: 1, per: '1h' } }) approve() {}
    @OnTimeout({ on: 'approve', after: '10m', afterExecute: 'skip' }) expired() {}
  }
  const h = await harness(t, Rated);
  const runs = [await h.start(Rated, undefined), await h.start(Rated, undefined)];
  for (const run of runs) await run.send('approve');
  await h.advance('2h');
  t.deepEqual(await runs[1].trace(), ['approve']);
});

test('a group with a transacted call can be skipped inside a transaction', async (t) => {
  @Process('pricing')
  class Pricing {
    @Node() price() {
      throw new Error('down');
    }
  }
  @Process('quote')
  class Quote {
    @Node() reserve() {}
    @Compensate('reserve') release() {}
    @Group('tx', { transaction: true })
    @Group('tx/optional')
    @Node({ call: () => Pricing, style: 'transacted' })
    ask() {}
    @Group('tx') @Node() book() {}
    @OnException({ on: 'tx/optional', afterExecute: 'skip' }) without() {}
  }
  const run = await (await harness(t, Quote, Pricing)).start(Quote, undefined);
  t.is((await run.inspect()).status, 'completed');
});

test('a retry inside a transaction that would repeat an irreversible node freezes', async (t) => {
  let shipped = 0;
  @Process('sealed')
  class Sealed {
    @Group('tx', { transaction: true }) @Group('tx/inner') @Node({ irreversible: true }) ship() {
      shipped++;
    }
    @Group('tx/inner') @Node() bill() {
      throw new Error('down');
    }
    @OnException({ on: 'tx/inner', retry: 1 }) again() {}
  }
  const { run } = await started(t, Sealed);
  t.deepEqual([(await run.inspect()).status, shipped], ['frozen', 1]);
});
