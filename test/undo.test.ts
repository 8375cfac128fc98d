import { Compensate, Group, Node, NodeTimeoutError, OnException, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { latch } from './support/engines.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';

const down = new Error('down');
const always = { times: Infinity };

/** Four nodes with undos; the middle two form the group `stay`. `calls` gets each run of a method. */
function trip({ stay = {}, handler = {}, outer = {}, process = {} }: any = {}) {
  const calls = [];
  const note = (ctx, result?) => calls.push({ name: ctx.node, key: ctx.idempotencyKey, result });
  @Process('trip', process)
  class Trip {
    @Node() flight(ctx) {
      return note(ctx);
    }
    @Group('stay', stay) @Node() hotel(ctx) {
      return note(ctx);
    }
    @Group('stay') @Node() car(ctx) {
      return note(ctx);
    }
    @Node() pay(ctx) {
      return note(ctx);
    }
    @Compensate('flight') unflight(result, ctx) {
      note(ctx, result);
    }
    @Compensate('hotel') unhotel(result, ctx) {
      note(ctx, result);
    }
    @Compensate('car') uncar(result, ctx) {
      note(ctx, result);
    }
    @Compensate('pay') unpay(result, ctx) {
      note(ctx, result);
    }
    @OnException({ on: 'stay', ...handler }) inner() {}
    @OnException({ on: '*', ...outer }) global() {}
  }
  return { Trip, calls, keysOf: (method) => calls.filter(({ name }) => name === method).map(({ key }) => key) };
}

async function harness(t, store, process, options = {}) {
  const h = await createHarness({ processes: [process], store, ...options });
  t.teardown(() => h.close());
  return h;
}

const skip = { afterExecute: 'skip' };
const irreversible = { irreversible: true };
/** A title, the options of the trip, the node that throws once, the status, and the methods that finish after `flight`. */
const rules: [string, object, string, string, string][] = [
  [
    'a failure runs the handler, then the undos newest first',
    {},
    'pay',
    'failed',
    'hotel car global uncar unhotel unflight',
  ],
  ['skip undoes only its own group', { handler: skip }, 'car', 'completed', 'hotel inner unhotel pay'],
  [
    'a retry undoes its group first',
    { handler: { retry: 1 } },
    'car',
    'completed',
    'hotel inner unhotel hotel car pay',
  ],
  ['resume undoes nothing', { handler: { afterExecute: 'resume' } }, 'car', 'completed', 'hotel inner pay'],
  [
    'rethrow leaves the undoing to an outer resume',
    { outer: { afterExecute: 'resume' } },
    'car',
    'completed',
    'hotel inner global pay',
  ],
  [
    'rethrow leaves the undoing to an outer skip',
    { outer: skip },
    'car',
    'completed',
    'hotel inner global unhotel unflight',
  ],
  [
    'skip with compensate: false undoes nothing',
    { handler: { ...skip, compensate: false } },
    'car',
    'completed',
    'hotel inner pay',
  ],
  [
    'a retry with compensate: false undoes nothing',
    { handler: { retry: 1, compensate: false } },
    'car',
    'completed',
    'hotel inner hotel car pay',
  ],
  [
    'a rollback undoes before the handler runs',
    { stay: { transaction: true }, handler: skip },
    'car',
    'completed',
    'hotel unhotel inner pay',
  ],
  [
    'a committed transaction is undone node by node',
    { stay: { transaction: true } },
    'pay',
    'failed',
    'hotel car global uncar unhotel unflight',
  ],
  ['freezing undoes nothing', { process: { freezeOnFailure: true } }, 'pay', 'frozen', 'hotel car global'],
  ['a finished final group is passed over', { stay: { final: true } }, 'pay', 'failed', 'hotel car global unflight'],
  [
    'an unfinished final group is undone',
    { stay: { final: true } },
    'car',
    'failed',
    'hotel inner global unhotel unflight',
  ],
];

/** One group, with an irreversible node in its middle. */
function shipment(handler = {}) {
  @Process('shipment')
  class Shipment {
    @Group('all') @Node() charge() {}
    @Group('all') @Node(irreversible) ship() {}
    @Group('all') @Node() bill() {}
    @Group('all') @Node() notify() {}
    @Compensate('charge') refund() {}
    @Compensate('bill') unbill() {}
    @OnException({ on: 'all', ...handler }) handle() {}
  }
  return Shipment;
}

for (const kind of storeKinds) {
  const open = async (t, process, options?) => harness(t, (await freshDatabase(t, kind)).store(), process, options);

  for (const [title, options, failing, status, trace] of rules) {
    test.serial(`${kind}: ${title}`, async (t) => {
      const { Trip } = trip(options);
      const h = await open(t, Trip);
      h.failAt(failing, down);
      const run = await h.start(Trip);
      t.is((await run.trace()).join(' '), `flight ${trace}`);
      t.like(await run.inspect(), { status });
    });
  }

  test.serial(
    `${kind}: each visit is undone once, with its own result, and only a committed undo changes a key`,
    async (t) => {
      const { Trip, calls, keysOf } = trip({ handler: { retry: 1, afterExecute: 'resume' } });

      const h = await open(t, Trip);
      h.failAt('car', down);
      h.failAt('pay', down);
      const run = await h.start(Trip);
      const undos = calls.filter(({ name }) => name.startsWith('un'));
      // A node returns its own place among the calls.
      t.deepEqual(
        undos.map(({ name, result }) => [name, result]),
        [
          ['unhotel', 2],
          ['uncar', 5],
          ['unhotel', 4],
          ['unflight', 1],
        ],
      );
      t.not(keysOf('hotel')[0], keysOf('hotel')[1]);
      t.is(new Set(calls.map(({ key }) => key)).size, calls.length);
      t.deepEqual(
        (await run.history()).filter((step) => step.kind === 'undo').map(({ name }) => name),
        undos.map(({ name }) => name),
      );
    },
  );

  for (const transaction of [false, true]) {
    test.serial(
      `${kind}: a ${transaction ? 'rollback' : 'retry'} keeps the keys of nodes that were not undone`,
      async (t) => {
        const keys = { undone: new Set(), plain: new Set(), throwing: new Set() };
        @Process('keys')
        class Keys {
          @Group('g', transaction ? { transaction } : {}) @Node() undone(ctx) {
            keys.undone.add(ctx.idempotencyKey);
          }
          @Group('g') @Node() plain(ctx) {
            keys.plain.add(ctx.idempotencyKey);
          }
          @Group('g') @Node() throwing(ctx) {
            keys.throwing.add(ctx.idempotencyKey);
            if (ctx.attempt < 3) throw down;
          }
          @Compensate('undone') undo() {}
          @Compensate('throwing') never() {
            t.fail();
          }
          @OnException({ on: 'g', retry: { count: 2, delay: '1s' } }) handle() {}
        }
        const h = await open(t, Keys);
        const run = await h.start(Keys);
        await h.restart();
        await h.advance('1m');
        await run.result();
        t.deepEqual(
          Object.values(keys).map(({ size }) => size),
          [3, 1, 1],
        );
      },
    );
  }

  for (const [title, failing, handler, status, trace] of [
    ['nothing up to an irreversible node is undone', 'notify', {}, 'failed', 'charge ship bill handle unbill'],
    ['an irreversible node that threw bars nothing', 'ship', {}, 'failed', 'charge handle refund'],
    ['skip stops undoing at an irreversible node', 'notify', skip, 'completed', 'charge ship bill handle unbill'],
    ['a retry that would repeat an irreversible node freezes', 'bill', { retry: 1 }, 'frozen', 'charge ship handle'],
  ] as const) {
    test.serial(`${kind}: ${title}`, async (t) => {
      const Shipment = shipment(handler);
      const h = await open(t, Shipment);
      h.failAt(failing, down);
      const run = await h.start(Shipment);
      t.is((await run.trace()).join(' '), trace);
      t.like(await run.inspect(), { status });
      if (status !== 'frozen') return;
      await run.unfreeze();
      t.is((await run.trace()).join(' '), `${trace} bill notify`);
    });
  }

  test.serial(`${kind}: a method that returned is undone though its commit is refused`, async (t) => {
    const refunded = [];
    @Process('refused')
    class Refused {
      callback;
      @Node() charge() {
        this.callback = () => {};
        return { at: new Date(5), cents: 7n };
      }
      @Compensate('charge') refund(result) {
        refunded.push(result);
      }
    }
    const run = await (await open(t, Refused)).start(Refused);
    t.like((await t.throwsAsync(run.result())).cause, { code: 'UNSTORABLE_VALUE' });
    t.deepEqual(refunded, [{ at: new Date(5), cents: 7n }]);
  });

  test.serial(`${kind}: a node that timed out is not undone, and the error has its key`, async (t) => {
    let key;
    @Process('slow')
    class Slow {
      @Node({ timeout: '1s' }) charge(ctx) {
        key = ctx.idempotencyKey;
        return latch().opened;
      }
      @Compensate('charge') refund() {}
    }
    const h = await open(t, Slow, { patience: 10 });
    const run = await h.start(Slow);
    await h.advance('1s');
    const { cause } = await t.throwsAsync(run.result());
    t.true(cause instanceof NodeTimeoutError);
    t.like(cause, { idempotencyKey: key });
    t.deepEqual(await run.trace(), []);
  });

  test.serial(`${kind}: a crash in the second of three undos repeats only that one, with its key`, async (t) => {
    const { Trip, calls, keysOf } = trip();
    const h = await open(t, Trip, {
      patience: 10,
      intercept({ method }, proceed) {
        const result = proceed();
        return method === 'unhotel' && keysOf(method).length === 1 ? latch().opened : result;
      },
    });
    h.failAt('pay', down);
    const run = await h.start(Trip);
    await h.restart();
    await t.throwsAsync(run.result(), { code: 'UNHANDLED' });
    t.deepEqual(
      calls.slice(3).map(({ name }) => name),
      ['uncar', 'unhotel', 'unhotel', 'unflight'],
    );
    t.is(new Set(keysOf('unhotel')).size, 1);
  });

  test.serial(`${kind}: a failing undo backs off across a restart, and holds up the older ones`, async (t) => {
    const { Trip } = trip();
    const h = await open(t, Trip);
    h.failAt('pay', down);
    h.failAt('unhotel', new Error('busy'), { times: 3 });
    const run = await h.start(Trip);
    await h.advance(300);
    await h.restart();
    await h.advance(4949);
    t.is((await run.trace()).at(-1), 'uncar');
    await h.advance(1);
    t.deepEqual((await run.trace()).slice(3), ['global', 'uncar', 'unhotel', 'unflight']);
    t.like((await t.throwsAsync(run.result())).cause, { message: 'down' });
  });

  for (const [action, status, rest] of [
    ['retry', 'completed', ['unhotel', 'pay']],
    ['skip', 'completed', ['pay']],
    ['fail', 'failed', ['unflight']],
  ] as const) {
    test.serial(`${kind}: an undo that keeps failing freezes, and '${action}' goes on`, async (t) => {
      const { Trip } = trip({ handler: skip });
      const h = await open(t, Trip, { undoRetries: ['1s'] });
      h.failAt('car', down);
      h.failAt('unhotel', new Error('busy'), action === 'retry' ? { times: 2 } : always);
      const run = await h.start(Trip);
      await h.advance('1s');
      await h.restart();
      t.like(await run.inspect(), { status: 'frozen', error: { message: 'busy' } });
      await run.unfreeze({ action });
      t.deepEqual(await run.trace(), ['flight', 'hotel', 'inner', ...rest]);
      t.like(await run.inspect(), { status });
    });
  }

  test.serial(
    `${kind}: an undo after a rollback sees the variables of the throw, and its changes and sends are discarded`,
    async (t) => {
      const seen = [];
      @Process('rolled-back')
      class RolledBack {
        stage = 'committed';
        @Group('tx', { transaction: true }) @Node() write() {
          this.stage = 'written';
        }
        @Group('tx') @Node() fail() {
          this.stage = 'throwing';
          throw down;
        }
        @Node({ receive: true }) ping() {}
        @Compensate('write') erase(_, ctx) {
          seen.push(this.stage);
          this.stage = 'erased';
          ctx.send(ctx.instanceId, 'ping');
        }
        @OnException({ on: 'tx', afterExecute: 'skip' }) handle() {
          seen.push(this.stage);
        }
      }
      const h = await open(t, RolledBack);
      h.failAt('erase', down);
      const run = await h.start(RolledBack);
      await h.restart();
      await h.advance('1s');
      t.deepEqual(seen, ['throwing', 'committed']);
      t.like(await run.inspect(), { status: 'waiting', at: ['ping'], variables: { stage: 'committed' } });
    },
  );
}

for (const kind of sqlKinds) {
  for (const transaction of [false, true]) {
    test.serial(
      `${kind}: an undo's SQL ${transaction ? 'is discarded after a rollback' : 'commits once, though it is retried'}`,
      async (t) => {
        let tries = 0;
        @Process('ledger')
        class Ledger {
          @Group('g', transaction ? { transaction } : {}) @Node() async book(ctx) {
            await (await ctx.db())('ledger').insert({ amount: 5 });
          }
          @Group('g') @Node() fail() {
            throw down;
          }
          @Compensate('book') async unbook(_, ctx) {
            await (await ctx.db())('ledger').insert({ amount: -5 });
            if (++tries === 1) throw down;
          }
        }
        const database = await freshDatabase(t, kind);
        const knex = database.knex();
        await knex.schema.createTable('ledger', (table) => table.integer('amount'));
        const h = await harness(t, database.store(), Ledger, { patience: '20s' });
        const run = await h.start(Ledger);
        await h.advance('1s');
        t.like(await run.inspect(), { status: 'failed' });
        t.is(tries, 2);
        t.deepEqual(await knex('ledger').orderBy('amount').pluck('amount'), transaction ? [] : [-5, 5]);
      },
    );
  }
}
