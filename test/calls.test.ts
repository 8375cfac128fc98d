import test from 'ava';
import { Engine, Group, Node, OnException, Process, ProcessCallError } from '@backstep/core';
import { calling } from './fixtures/killed-calling.js';
import { booking, calleeOf, pairs, rootOf, statusOf } from './support/calls.js';
import { engines } from './support/engines.js';
import { expireLeases } from './support/real-time.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';
import { startWorker } from './support/worker-process.js';

function callerOf(Callee, options = {}, inMemory = false) {
  @Process('caller', { inMemory })
  class Caller {
    input;
    output;
    @Node({ call: () => Callee, input: (p) => p.input, ...options }) ask(reply) {
      this.output = reply;
    }
  }
  return Caller;
}

async function opened(t, ...processes) {
  t.timeout(15_000);
  return (await engines(t, 'memory'))({ processes });
}

for (const { title, caller: callerInMemory, callee: inMemory } of pairs) {
  async function waiting(t, options?) {
    const log = [];
    const Booking = booking(log, inMemory);
    const Caller = callerOf(Booking, options, callerInMemory);
    return { log, Booking, Caller, engine: await opened(t, Caller, Booking) };
  }

  test(`${title}: the views name each other, and the caller settles as waiting`, async (t) => {
    const { engine, Caller } = await waiting(t);
    const caller = await engine.start(Caller);
    const callee = await calleeOf(engine, caller);
    t.like(await caller.settled(), { status: 'waiting', at: ['ask'], callees: [callee.id] });
    t.like(await callee.inspect(), { status: 'waiting', parentId: caller.id });
    const listed = async (query) => (await engine.list(query)).items.map(({ id }) => id);
    t.deepEqual(await listed({ process: 'caller', status: 'waiting' }), callerInMemory ? [] : [caller.id]);
    t.deepEqual(await listed({ parentId: caller.id }), inMemory ? [] : [callee.id]);
    await callee.send('go', 7);
    t.is(await caller.result(), 7);
    t.deepEqual((await caller.inspect()).callees, []);
  });

  test(`${title}: id names the callee`, async (t) => {
    const { engine, Caller } = await waiting(t, { id: (p) => `seat ${p.input}` });
    t.is((await calleeOf(engine, await engine.start(Caller, '4/é'))).id, 'seat 4/é');
  });

  test(`${title}: the id of a live instance awaits it and starts nothing`, async (t) => {
    const { engine, log, Booking, Caller } = await waiting(t, { id: () => 'seat' });
    const seat = await engine.start(Booking, undefined, { id: 'seat' });
    const callers = [await engine.start(Caller), await engine.start(Caller)];
    for (const caller of callers) await calleeOf(engine, caller);
    await seat.send('go', 7);
    t.deepEqual(await Promise.all(callers.map((caller) => caller.result())), [7, 7]);
    t.deepEqual(log, ['book']);
  });

  test(`${title}: cancelling a caller spares an instance that it only found`, async (t) => {
    const { engine, Booking, Caller } = await waiting(t, { id: () => 'seat' });
    const seat = await engine.start(Booking, undefined, { id: 'seat' });
    const caller = await engine.start(Caller);
    await calleeOf(engine, caller);
    await caller.settled();
    await caller.cancel();
    t.is((await seat.settled()).status, 'waiting');
  });

  test(`${title}: the id of another process fails the call and leaves that instance alone`, async (t) => {
    @Process('other', { inMemory })
    class Other {
      @Node({ receive: true }) go() {}
    }
    const Booking = booking([], inMemory);
    const Caller = callerOf(Booking, { id: () => 'seat' }, callerInMemory);
    const engine = await opened(t, Caller, Booking, Other);
    const other = await engine.start(Other, undefined, { id: 'seat' });
    t.is(rootOf(await t.throwsAsync(engine.run(Caller))).code, 'ID_IN_USE');
    t.is((await other.settled()).status, 'waiting');
  });

  test(`${title}: a frozen callee keeps its caller waiting`, async (t) => {
    @Process('fragile', { inMemory, freezeOnFailure: true })
    class Fragile {
      output;
      @Node() work() {
        if (this.output === undefined) throw new Error('broken');
      }
    }
    const Caller = callerOf(Fragile, {}, callerInMemory);
    const engine = await opened(t, Caller, Fragile);
    const caller = await engine.start(Caller);
    const callee = await calleeOf(engine, caller);
    t.deepEqual([await statusOf(callee), (await caller.settled()).status], ['frozen', 'waiting']);
    await callee.unfreeze({ variables: { output: 'mended' } });
    t.is(await caller.result(), 'mended');
  });

  for (const style of ['reply', 'transacted']) {
    test(`${title}, ${style}: the callee's schema converts or refuses its input`, async (t) => {
      const validate = async (text) => (text ? { value: text.trim() } : { issues: [{ message: 'no text' }] });
      @Process('echo', { inMemory, input: { '~standard': { version: 1, vendor: 'test', validate } } })
      class Echo {
        input;
        output;
        @Node() echo() {
          this.output = this.input;
        }
      }
      const Caller = callerOf(Echo, { style }, callerInMemory);
      const engine = await opened(t, Caller, Echo);
      t.is(await engine.run(Caller, ' a '), 'a');
      const { cause } = await t.throwsAsync(engine.run(Caller, ''));
      t.true(cause instanceof ProcessCallError);
      t.is(cause.cause.code, 'INVALID_INPUT');
      t.regex(cause.message, /no text/);
    });
  }

  for (const on of ['ask', 'job']) {
    test(`${title}: a retry of '${on}' restarts a failed callee with new keys, then reuses its reply`, async (t) => {
      const keys = [];
      const replies = [];
      @Process('flaky', { inMemory })
      class Flaky {
        output;
        @Node() work(ctx) {
          this.output = keys.push(ctx.idempotencyKey);
          if (keys.length < 3) throw new Error('down');
        }
      }
      @Process('caller', { inMemory: callerInMemory })
      class Caller {
        @Group('job') @Node({ call: () => Flaky }) ask(reply) {
          if (replies.push(reply) === 1) throw new Error('in the method');
        }
        @Group('job') @Node() check() {
          if (on === 'job' && replies.length === 2) throw new Error('after it');
        }
        @OnException({ on, retry: 5 }) again() {}
      }
      await (await opened(t, Caller, Flaky)).run(Caller);
      t.deepEqual([keys.length, new Set(keys).size], [3, 3]);
      t.deepEqual(replies, on === 'job' ? [3, 3, 3] : [3, 3]);
    });
  }
}

test('the id of a completed instance gives its output and starts nothing', async (t) => {
  const log = [];
  const Booking = booking(log);
  const Caller = callerOf(Booking, { id: () => 'seat' });
  const engine = await opened(t, Caller, Booking);
  const seat = await engine.start(Booking, undefined, { id: 'seat' });
  await seat.send('go', 7);
  await seat.result();
  t.deepEqual([await engine.run(Caller), log], [7, ['book']]);
});

for (const inMemory of [false, true]) {
  for (const style of ['reply', 'transacted']) {
    test(`${inMemory ? 'in-memory' : 'durable'} ${style} recursion goes to limits.callDepth, no further`, async (t) => {
      @Process('depth', { inMemory })
      class Depth {
        input;
        output = 0;
        @Node({ when: (p) => p.input > 0, call: () => Depth, input: (p) => p.input - 1, style }) descend(below) {
          this.output = below + 1;
        }
      }
      const engine = await opened(t, Depth);
      t.is(await engine.run(Depth, 100), 100);
      const error = await t.throwsAsync(engine.run(Depth, 101));
      t.regex(error.message, /limits\.callDepth/);
      t.is(rootOf(error).code, 'LIMIT_EXCEEDED');
    });
  }
}

for (const use of ['db', 'send']) {
  test(`an in-memory callee of a durable caller is refused ${use}(), and told of 'transacted'`, async (t) => {
    @Process('leaky', { inMemory: true })
    class Leaky {
      @Node() async work(ctx) {
        await (use === 'db' ? ctx.db() : ctx.send('seat', 'go', 1));
      }
    }
    const Caller = callerOf(Leaky);
    const engine = await (await engines(t, 'sqlite3'))({ processes: [Caller, Leaky] });
    await t.throwsAsync(engine.run(Caller), { message: /transacted/ });
  });
}

for (const kind of storeKinds) {
  test.serial(`${kind}: 100 callees of parallel rounds each run once across a restart`, async (t) => {
    const log = [];
    const Booking = booking(log);
    const seats = Array.from({ length: 100 }, (_, seat) => seat);
    @Process('party')
    class Party {
      output = [];
      @Group('seats', { forEach: () => seats, parallel: 'all', concurrency: 100 })
      @Node({ call: () => Booking })
      seat(reply) {
        this.output.push(reply);
      }
    }
    const open = await engines(t, kind, { processes: [Party, Booking] });
    const first = await open();
    const party = await first.start(Party);
    const { callees } = await party.settled();
    t.is(new Set(callees).size, 100);
    const answer = (engine, some) => Promise.all(some.map((seat) => engine.handle(callees[seat]).send('go', seat)));
    await answer(first, seats.slice(0, 50));
    await first.close();
    const second = await open();
    await answer(second, seats.slice(50));
    t.deepEqual(
      (await second.handle(party.id).result()).toSorted((a, b) => a - b),
      seats,
    );
    t.is(log.length, 100);
  });

  test(`${kind}: a callee outlives its caller's worker on another, and its reply waits`, async (t) => {
    const Booking = booking([]);
    const Caller = callerOf(Booking);
    const open = await engines(t, kind);
    const other = await open({ processes: [Booking] });
    const first = await open({ processes: [Caller, Booking] });
    const caller = await first.start(Caller);
    const callee = other.handle((await calleeOf(first, caller)).id);
    await first.close();
    await callee.send('go', 7);
    t.is(await callee.result(), 7);
    t.is(await (await open({ processes: [Caller, Booking] })).handle(caller.id).result(), 7);
  });

  test(`${kind}: after a close, a lost in-memory callee is called again, and finds its durable callee`, async (t) => {
    t.timeout(15_000);
    const [log, keys] = [[], []];
    const Booking = booking(log);
    @Process('broker', { inMemory: true })
    class Broker {
      output;
      @Node() note(ctx) {
        keys.push(ctx.idempotencyKey);
      }
      @Node({ call: () => Booking }) book(reply) {
        this.output = reply;
      }
    }
    const Caller = callerOf(Broker);
    const open = await engines(t, kind, { processes: [Caller, Broker, Booking] });
    const first = await open();
    const caller = await first.start(Caller);
    const seat = await calleeOf(first, await calleeOf(first, caller));
    await first.close();
    const second = await open();
    await second.handle(seat.id).send('go', 7);
    t.is(await second.handle(caller.id).result(), 7);
    t.deepEqual([keys, log], [[keys[0], keys[0]], ['book']]);
  });
}

for (const kind of sqlKinds) {
  test(`${kind}: nested transacted calls commit or roll back as one`, async (t) => {
    @Process('nest')
    class Nest {
      input;
      @Node() async write(ctx) {
        await (await ctx.db())('ledger').insert({ entry: this.input });
      }
      @Node({ when: (p) => p.input.length > 1, call: () => Nest, input: (p) => p.input.slice(1), style: 'transacted' })
      descend() {}
    }
    const Caller = callerOf(Nest, { style: 'transacted' });
    @Process('regret')
    class Regret {
      @Node({ call: () => Caller, input: () => 'xyz', style: 'transacted' }) ask() {
        throw new Error('regret');
      }
    }
    const { store, entries } = await withLedger(t, kind);
    const engine = await Engine.open({ store, processes: [Regret, Caller, Nest] });
    t.teardown(() => engine.close());
    await t.throwsAsync(engine.run(Regret), { message: /regret/ });
    await engine.run(Caller, 'abc');
    t.deepEqual(await entries(), ['abc', 'bc', 'c']);
  });
}

async function withLedger(t, kind) {
  const database = await freshDatabase(t, kind);
  const store = database.store();
  await store.knex.schema.createTable('ledger', (table) => table.text('entry'));
  return { store, url: database.url, entries: () => store.knex('ledger').orderBy('entry').pluck('entry') };
}

for (const kind of sqlKinds.filter((name) => name !== 'better-sqlite3')) {
  for (const method of ['write', 'take']) {
    test(`${kind}: a SIGKILL in '${method}' neither loses nor doubles a durable callee`, async (t) => {
      const { store, url, entries } = await withLedger(t, kind);
      const child = startWorker(t, new URL('fixtures/killed-calling.ts', import.meta.url), url, kind, method);
      await child.line('reached');
      t.is(await child.exited, 'SIGKILL');
      await expireLeases(store);
      const ran = [];
      const engine = await Engine.open({ store, processes: calling((name) => ran.push(name)), poll: 20 });
      t.teardown(() => engine.close());
      const entry = await engine.handle('clerk').result();
      t.deepEqual(await entries(), [entry]);
      t.deepEqual(ran, method === 'write' ? ['write', 'answer', 'take'] : ['take']);
      t.is((await engine.list({ process: 'entry' })).items.length, 1);
    });
  }
}
