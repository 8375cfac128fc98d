import { once } from 'node:events';
import { CancelledError, Compensate, Group, Node, OnException, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { engines, latch } from './support/engines.js';
import { freshDatabase, storeKinds } from './support/stores.js';

@Process('order', { freezeOnFailure: true })
class Order {
  output;
  @Node() reserve() {}
  @Node({ receive: true }) paid(amount: number) {
    this.output = amount;
  }
  @Node({ delay: '1h' }) ship() {}
  @Compensate('reserve') release() {}
  @Compensate('paid') refund() {}
  @OnException({ on: '*' }) handle() {}
}

/** Its last node, which has an undo, runs `body`. */
function payment(body) {
  const log = [];
  @Process('payment')
  class Payment {
    @Node() async charge(ctx) {
      await body(ctx);
      log.push(ctx.signal.aborted ? 'aborted' : 'charged');
      return 'ch_1';
    }
    @Compensate('charge') refund(id) {
      log.push(`refunded ${id}`);
    }
  }
  return { Payment, log };
}

for (const kind of storeKinds) {
  const it = (title, body) => test.serial(`${kind}: ${title}`, body);
  const begin = async (t, process: any = Order, options = {}) => {
    const h = await createHarness({ processes: [process], store: (await freshDatabase(t, kind)).store(), ...options });
    t.teardown(() => h.close());
    return { h, run: (await h.start(process)) as any };
  };

  it('cancel undoes, runs no handler, drops the timer and keeps its first reason', async (t) => {
    const { h, run } = await begin(t);
    await run.send('paid', 5);
    await run.cancel('changed my mind');
    await run.cancel('again');
    await h.restart();
    await h.advance('2h');
    t.deepEqual(await run.trace(), ['reserve', 'paid', 'refund', 'release']);
    t.like(await t.throwsAsync(run.result(), { instanceOf: CancelledError }), { reason: 'changed my mind' });
    await t.throwsAsync(run.send('paid', 5), { code: 'INSTANCE_ENDED' });
  });

  it('a completed instance refuses cancel, suspend and resume', async (t) => {
    const { h, run } = await begin(t);
    await run.send('paid', 5);
    await h.advance('1h');
    for (const call of ['cancel', 'suspend', 'resume']) await t.throwsAsync(run[call](), { code: 'INSTANCE_ENDED' });
    t.is(await run.result(), 5);
  });

  for (const status of ['frozen', 'suspended']) {
    it(`cancel undoes a ${status} instance`, async (t) => {
      const { h, run } = await begin(t);
      h.failAt('paid', new Error('down'));
      if (status === 'suspended') await run.suspend();
      await run.send('paid', 5);
      t.like(await run.inspect(), { status });
      const before = await run.trace();
      await run.cancel();
      t.deepEqual(await run.trace(), [...before, 'release']);
      t.like(await run.inspect(), { status: 'cancelled' });
    });
  }

  it('a cancel that freezes in an undo ends as cancelled once unfrozen', async (t) => {
    const { h, run } = await begin(t, Order, { undoRetries: [] });
    h.failAt('release', new Error('down'));
    await run.cancel('why');
    t.like(await run.inspect(), { status: 'frozen' });
    await run.unfreeze();
    t.deepEqual(await run.trace(), ['reserve', 'release']);
    t.like(await t.throwsAsync(run.result()), { code: 'CANCELLED', reason: 'why' });
  });

  for (const from of ['the same', 'another']) {
    const running = async (t, process, begun) => {
      const open = await engines(t, kind, { processes: [process] });
      const worker = await open();
      const { id } = await worker.start(process);
      await begun.opened;
      return (from === 'another' ? await open({ worker: false }) : worker).handle(id);
    };

    it(`a cancel from ${from} engine lets a last node with an undo succeed, then undoes it`, async (t) => {
      const [begun, gate] = [latch(), latch()];
      const { Payment, log } = payment(() => (begun.open(), gate.opened));
      const run = await running(t, Payment, begun);
      await t.throwsAsync(run.cancel('stop', { timeout: 60 }), { code: 'REQUEST_PENDING' });
      gate.open();
      await t.throwsAsync(run.result(), { instanceOf: CancelledError });
      t.deepEqual(log, ['charged', 'refunded ch_1']);
    });

    it(`a cancel from ${from} engine aborts a node with no undo, and no handler sees that`, async (t) => {
      const begun = latch();
      const log = [];
      @Process('download')
      class Download {
        @Node() prepare() {}
        @Node() async fetch({ signal }) {
          begun.open();
          await once(signal, 'abort');
          log.push('aborted');
          signal.throwIfAborted();
        }
        @Compensate('prepare') clean() {
          log.push('cleaned');
        }
        @OnException({ on: '*', retry: 2 }) handle() {
          log.push('handled');
        }
      }
      const run = await running(t, Download, begun);
      await run.cancel();
      t.like(await run.inspect(), { status: 'cancelled' });
      t.deepEqual(log, ['aborted', 'cleaned']);
    });
  }

  it('after a crash, the node that may have begun runs again before a cancel undoes it', async (t) => {
    const keys = [];
    const { Payment, log } = payment((ctx) => keys.push(ctx.idempotencyKey) === 1 && latch().opened);
    const { h, run } = await begin(t, Payment, { patience: 20 });
    await run.cancel();
    await h.restart();
    await t.throwsAsync(run.result(), { instanceOf: CancelledError });
    t.deepEqual(log, ['charged', 'refunded ch_1']);
    t.deepEqual(keys, [keys[0], keys[0]]);
  });

  it('an instance that is cancelled before any worker has had it runs nothing', async (t) => {
    const { Payment, log } = payment(() => {});
    const open = await engines(t, kind, { processes: [Payment] });
    const run = await (await open({ worker: false })).start(Payment);
    await t.throwsAsync(run.cancel('early', { timeout: 60 }), { code: 'REQUEST_PENDING' });
    await open();
    await t.throwsAsync(run.result(), { instanceOf: CancelledError });
    t.deepEqual(log, []);
  });

  it('a suspended instance keeps its messages across a restart, until it is resumed', async (t) => {
    const { h, run } = await begin(t);
    await run.suspend();
    await run.suspend();
    await run.send('paid', 5);
    await h.restart();
    t.like(await run.inspect(), { status: 'suspended', at: ['paid'] });
    t.deepEqual(await run.trace(), ['reserve']);
    await run.resume();
    await run.resume();
    t.deepEqual(
      (await run.history()).map((step) => step.kind),
      ['node', 'suspend', 'resume', 'node'],
    );
  });

  it('suspending neither fires nor moves a timer', async (t) => {
    const { h, run } = await begin(t);
    await run.send('paid', 5);
    const { wakesAt } = await run.inspect();
    await run.suspend();
    await h.advance('30m');
    await run.resume();
    t.like(await run.inspect(), { status: 'waiting', wakesAt });
    await run.suspend();
    await h.advance('1d');
    t.deepEqual(await run.trace(), ['reserve', 'paid']);
    await run.resume();
    t.is(await run.result(), 5);
  });

  it('suspend lets the running node commit, and starts no other', async (t) => {
    const gate = latch();
    @Process('steps')
    class Steps {
      aborted;
      @Node() async first(ctx) {
        await gate.opened;
        this.aborted = ctx.signal.aborted;
      }
      @Node() second() {}
    }
    const { run } = await begin(t, Steps, { patience: 20 });
    await run.suspend();
    gate.open();
    await run.suspend();
    t.like(await run.inspect(), { status: 'suspended', at: ['second'], variables: { aborted: false } });
    await run.resume();
    t.deepEqual(await run.trace(), ['first', 'second']);
  });

  for (const transaction of [false, true]) {
    const early = (after) => {
      @Process('early')
      class Early {
        output = [];
        @Group('g', transaction ? { transaction } : {}) @Node() first() {
          this.output.push('first');
        }
        @Group('g') @Node() decide(ctx) {
          ctx.finish();
          this.output.push('decide');
          after();
        }
        @Group('g') @Node() rest() {
          this.output.push('rest');
        }
        @Node() last() {
          this.output.push('last');
        }
        @Compensate('first') undo() {}
        @OnException({ on: 'g', afterExecute: 'skip' }) handle() {}
      }
      return Early;
    };
    const where = transaction ? 'in a transaction' : 'in a group';

    it(`ctx.finish() ${where} commits, completes and undoes nothing`, async (t) => {
      const { run } = await begin(
        t,
        early(() => {}),
      );
      t.deepEqual(await run.result(), ['first', 'decide']);
      t.deepEqual(await run.trace(), ['first', 'decide']);
    });

    it(`ctx.finish() ${where} is dropped if its node throws`, async (t) => {
      const { run } = await begin(
        t,
        early(() => {
          throw new Error('down');
        }),
      );
      t.deepEqual(await run.result(), transaction ? ['last'] : ['first', 'last']);
    });
  }
}
