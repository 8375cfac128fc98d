import { Group, inject, Node, OnTimeout, Process } from '@backstep/core';
import test from 'ava';
import { Container, Token } from 'typedi';
import { engines, JumpingClock, latch } from './support/engines.js';
import { started } from './support/started.js';
import { sqlKinds, storeKinds } from './support/stores.js';

test('a branch that sorts a Map, a Set or an object keeps that order while another changes other fields', async (t) => {
  const counted = latch();
  @Process('ranking')
  class Ranking {
    map = new Map(Object.entries({ b: 2, a: 1 }));
    set = new Set([2, 1]);
    object: object = { y: 1, x: 1 };
    count = 0;
    output;
    @Group('both', { parallel: 'all' })
    @Node()
    async sort() {
      await counted.opened;
      this.map = new Map([...this.map].toReversed());
      this.set = new Set([0, 1, 2]);
      this.object = { x: 1, y: 1 };
    }
    @Group('both/other') @Node() add() {
      this.count++;
    }
    @Group('both/other') @Node() tell() {
      counted.open();
    }
    @Node() report() {
      this.output = [[...this.map.keys()], [...this.set], Object.keys(this.object), this.count];
    }
  }
  const open = await engines(t, 'memory', { processes: [Ranking] });
  t.deepEqual(await (await open()).run(Ranking, undefined), [['a', 'b'], [0, 1, 2], ['x', 'y'], 1]);
});

test('an async function given to ctx.update is the exception of its node', async (t) => {
  @Process('total')
  class Total {
    total = 0;
    @Node() add(ctx) {
      ctx.update(async (p) => (p.total += await Promise.resolve(1)));
    }
  }
  const { run } = await started(t, Total);
  t.like(await run.inspect(), { status: 'failed', error: { code: 'ASYNC_CONDITION' } });
});

test('a timeout at a date that resumes fires again only if the date has moved on', async (t) => {
  @Process('invoice')
  class Invoice {
    due = new Date(0);
    reminders = 0;
    @Node() issue(ctx) {
      this.due = new Date(+ctx.now() + 1000);
    }
    @Node({ receive: true }) paid() {}
    @OnTimeout({ on: 'paid', after: (p) => p.due, afterExecute: 'resume' })
    remind() {
      if (++this.reminders === 1) this.due = new Date(+this.due + 1000);
      if (this.reminders > 5) throw new Error('It keeps firing.');
    }
  }
  const { h, run } = await started(t, Invoice);
  await h.advance('1m');
  await run.send('paid');
  t.like(await run.inspect(), { status: 'completed', variables: { reminders: 2 } });
});

test('a client without the services of a process can give variables to a start and to a dry run', async (t) => {
  const MAILER = new Token<object>('mailer');
  @Process('letter', { snapshots: true })
  class Letter {
    mailer = inject(MAILER);
    copies = 1;
    @Node() write() {}
    @Node({ receive: true }) sign() {}
  }
  const open = await engines(t, 'memory', { processes: [Letter] });
  await open({ container: Container.of('letters').set(MAILER, {}) });
  const client = await open({ worker: false });
  const run = await client.start(Letter, undefined, { variables: { copies: 2 } });
  await run.settled();
  const { changes } = await run.goBack(1, { dryRun: true, variables: { copies: 3 } });
  t.deepEqual(changes, { copies: { from: 2, to: 3 } });
  await t.throwsAsync(client.start('letter', undefined, { variables: { copie: 2 } }), { code: 'REFUSED' });
});

for (const kind of storeKinds) {
  test(`an id that is used again does not get the reply of the erased instance's callee, on ${kind}`, async (t) => {
    @Process('double')
    class Double {
      input;
      output;
      @Node() work() {
        this.output = 2 * this.input;
      }
    }
    @Process('ask')
    class Ask {
      input;
      output;
      @Node({ call: () => Double, input: (p) => p.input }) ask(reply) {
        this.output = reply;
      }
    }
    const clock = new JumpingClock();
    const engine = await (await engines(t, kind))({ processes: [Ask, Double], clock });
    t.is(await engine.run(Ask, 1, { id: 'a' }), 2);
    await engine.handle('a').erase();
    clock.aheadMs += 1000;
    const error = await t.throwsAsync(engine.run(Ask, 5, { id: 'a' }));
    t.like(error, { cause: { cause: { code: 'ID_IN_USE' } } });
    for (const id of ['a', 'a:ask']) await engine.handle(id).erase();
    t.is(await engine.run(Ask, 5, { id: 'a' }), 10);
  });
}

for (const kind of sqlKinds) {
  test(`a transacted callee can send while only its caller has used SQL, on ${kind}`, async (t) => {
    @Process('listener')
    class Listener {
      output;
      @Node({ receive: true }) hear(word) {
        this.output = word;
      }
    }
    @Process('herald')
    class Herald {
      @Node() async announce(ctx) {
        await ctx.send('listener', 'hear', 'booked');
      }
    }
    @Process('booking')
    class Booking {
      @Group('all', { transaction: true }) @Node() async book(ctx) {
        await (await ctx.db()).raw('SELECT 1');
      }
      @Group('all') @Node({ call: () => Herald, style: 'transacted' }) tell() {}
    }
    const engine = await (await engines(t, kind))({ processes: [Listener, Herald, Booking] });
    const listener = await engine.start(Listener, undefined, { id: 'listener' });
    await engine.run(Booking, undefined);
    t.is(await listener.result(), 'booked');
  });
}

for (const kind of sqlKinds) {
  test(`a one-way call is refused an id of another process, and finds one of its own, on ${kind}`, async (t) => {
    @Process('parcel')
    class Parcel {
      @Node() ship() {}
    }
    @Process('order')
    class Order {
      input;
      @Node({ call: () => Parcel, style: 'oneWay', id: (p) => p.input }) async dispatch(_, ctx) {
        await (await ctx.db()).raw('SELECT 1');
      }
    }
    const engine = await (await engines(t, kind))({ processes: [Order, Parcel] });
    t.like(await t.throwsAsync(engine.run(Order, 'A-1', { id: 'A-1' })), { cause: { code: 'ID_IN_USE' } });
    for (const id of ['A-2', 'A-3']) await engine.run(Order, 'parcel', { id });
    t.is(await engine.count({ process: Parcel }), 1);
  });
}

test("a transacted callee that uses the engine while its caller holds SQLite's connection is told at once", async (t) => {
  @Process('census')
  class Census {
    @Node() count() {
      return engine.count();
    }
  }
  @Process('survey')
  class Survey {
    @Group('all', { transaction: true }) @Node() async book(ctx) {
      await (await ctx.db()).raw('SELECT 1');
    }
    @Group('all') @Node({ call: () => Census, style: 'transacted' }) ask() {}
  }
  const engine = await (await engines(t, 'sqlite3'))({ processes: [Census, Survey] });
  t.like(await t.throwsAsync(engine.run(Survey, undefined)), { cause: { cause: { code: 'CONNECTION_HELD' } } });
});

test('two swapped letters in the name of a short variable are refused', async (t) => {
  @Process('checkout')
  class Checkout {
    card = '';
    @Node() pay() {}
  }
  const engine = await (await engines(t, 'memory'))({ processes: [Checkout] });
  await t.throwsAsync(engine.start('checkout', undefined, { variables: { crad: '1' } }), { message: /mean 'card'/ });
});
