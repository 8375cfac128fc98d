import { Compensate, type Context, Group, Node, OnException, OnTimeout, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { engines } from './support/engines.js';
import { start } from './support/patterns.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';

/** A process that holds a seat until it is paid for, with the journal of its effects. */
function booking() {
  const journal: string[] = [];
  @Process('booking', { inMemory: true, snapshots: true })
  class Booking {
    output?: string;
    seat = '1A';

    @Node()
    hold() {
      journal.push(`hold ${this.seat}`);
      return this.seat;
    }

    @Compensate('hold')
    release(seat: string) {
      journal.push(`release ${seat}`);
    }

    @Node({ receive: true })
    paid(by: string) {
      if (by === 'nobody') throw new RangeError('no payer');
      this.output = `${this.seat} for ${by}`;
    }
  }
  return { Booking, journal };
}

async function startBooking(t: ExecutionContext) {
  const { Booking, journal } = booking();
  const engine = await (await engines(t, 'memory'))({ processes: [Booking] });
  const run = await engine.start(Booking, undefined, { id: 'b-1' });
  await run.settled();
  return { Booking, journal, engine, run };
}

test('a waiting instance can be inspected and sent to by its id, but is not listed', async (t) => {
  const { engine } = await startBooking(t);
  const run = engine.handle('b-1');
  t.like(await run.inspect(), { process: 'booking', status: 'waiting', at: ['paid'], variables: { seat: '1A' } });
  t.true((await run.history()).some(({ name }) => name === 'hold'));
  t.deepEqual((await engine.list()).items, []);
  await run.send('paid', 'guest');
  t.is(await run.result(), '1A for guest');
});

test('after the end, a handle already held still answers, and a new one finds nothing', async (t) => {
  const { engine, run } = await startBooking(t);
  await run.send('paid', 'guest');
  await run.result();
  await engine.idle();
  t.is(await run.result(), '1A for guest');
  t.like(await run.inspect(), { status: 'completed', variables: { seat: '1A' } });
  t.like(await run.settled(), { status: 'completed' });
  const nodes = (await run.history()).filter(({ kind }) => kind === 'node');
  t.deepEqual(
    nodes.map(({ name }) => name),
    ['hold', 'paid'],
  );
  await t.throwsAsync(run.send('paid', 'late'), { code: 'INSTANCE_ENDED' });
  await t.throwsAsync(engine.handle('b-1').inspect(), { code: 'UNKNOWN_INSTANCE' });
});

test('a repeated id joins the live instance, and is free again after its end', async (t) => {
  const { Booking, journal, engine, run } = await startBooking(t);
  const again = await engine.start(Booking, undefined, { id: 'b-1' });
  await again.send('paid', 'first');
  t.is(await run.result(), '1A for first');
  t.deepEqual(journal, ['hold 1A']);
  const next = await engine.start(Booking, undefined, { id: 'b-1' });
  await next.send('paid', 'second');
  t.deepEqual([await next.result(), await again.result()], ['1A for second', '1A for first']);
});

test('a failure undoes the finished nodes, and keeps its cause', async (t) => {
  const { journal, run } = await startBooking(t);
  await run.send('paid', 'nobody');
  const error = await t.throwsAsync(run.result(), { name: 'UnhandledProcessError' });
  t.true(error.cause instanceof RangeError);
  t.deepEqual(journal, ['hold 1A', 'release 1A']);
});

test('a cancel undoes the finished nodes', async (t) => {
  const { journal, run } = await startBooking(t);
  await run.cancel();
  await t.throwsAsync(run.result(), { name: 'CancelledError' });
  t.deepEqual(journal, ['hold 1A', 'release 1A']);
});

test('going back undoes, and goes on with the variables laid over', async (t) => {
  const { journal, run } = await startBooking(t);
  await run.goBack({ to: 'hold' }, { variables: { seat: '2B' } });
  await run.send('paid', 'guest');
  t.is(await run.result(), '2B for guest');
  t.deepEqual(journal, ['hold 1A', 'release 1A', 'hold 2B']);
});

test('a suspended instance keeps its message until it is resumed', async (t) => {
  const { run } = await startBooking(t);
  await run.suspend();
  await run.send('paid', 'guest');
  t.like(await run.settled(), { status: 'suspended' });
  await run.resume();
  t.is(await run.result(), '1A for guest');
});

test('closing the engine ends a waiting instance, and rejects those who await it', async (t) => {
  const { Booking } = booking();
  const open = await engines(t, 'sqlite3', { processes: [Booking] });
  const engine = await open();
  const run = await engine.start(Booking);
  await run.settled();
  await Promise.all([t.throwsAsync(run.result(), { code: 'ENGINE_CLOSED' }), engine.close()]);
  await t.throwsAsync((await open()).handle(run.id).inspect(), { code: 'UNKNOWN_INSTANCE' });
});

test('branches wait apart, for a timer and for a message that times out', async (t) => {
  @Process('waits', { inMemory: true })
  class Waits {
    output: string[] = [];

    @Group('both', { parallel: 'all' })
    @Node({ delay: '2h' })
    slept() {
      this.output.push('slept');
    }

    @Group('both')
    @Node({ receive: true })
    answered() {}

    @OnTimeout({ on: 'answered', after: '1h', afterExecute: 'skip' })
    gaveUp() {
      this.output.push('gave up');
    }
  }
  const { h, run } = await start(t, Waits);
  await h.advance('1h');
  t.like(await run.inspect(), { status: 'waiting', at: ['slept'] });
  await h.advance('1h');
  t.deepEqual(await run.result(), ['gave up', 'slept']);
});

test('a handler retries, then the instance freezes until an operator mends it', async (t) => {
  const attempts: number[] = [];
  @Process('flaky', { inMemory: true, freezeOnFailure: true })
  class Flaky {
    isMended = false;

    @OnException({ retry: { count: 1, delay: '1m' } })
    @Node()
    work(ctx: Context) {
      attempts.push(ctx.attempt);
      if (!this.isMended) throw new Error('broken');
    }
  }
  const h = await createHarness({ processes: [Flaky] });
  t.teardown(() => h.close());
  const run = await h.start(Flaky);
  await h.advance('1m');
  t.like(await run.inspect(), { status: 'frozen', at: ['work'] });
  await run.unfreeze({ variables: { isMended: true } });
  t.like(await run.inspect(), { status: 'completed' });
  t.deepEqual(attempts, [1, 2, 1]);
});

for (const kind of storeKinds) {
  test(`${kind}: an in-memory and a durable instance send to each other`, async (t) => {
    @Process('echo')
    class Echo {
      @Node({ receive: true })
      ping(from: string, ctx: Context) {
        ctx.send(from, 'pong', 7n);
      }
    }
    @Process('asker', { inMemory: true })
    class Asker {
      output?: bigint;

      @Node()
      ask(ctx: Context) {
        ctx.send('echo', 'ping', ctx.instanceId);
      }

      @Node({ receive: true })
      pong(value: bigint) {
        this.output = value;
      }
    }
    const engine = await (await engines(t, kind))({ processes: [Echo, Asker] });
    await engine.start(Echo, undefined, { id: 'echo' });
    t.is(await engine.run(Asker), 7n);
  });
}

for (const kind of sqlKinds) {
  test(`${kind}: the SQL of a node commits, and that of a failed one is dropped`, async (t) => {
    @Process('writer', { inMemory: true })
    class Writer {
      @Group('rows', { forEach: () => ['kept', 'dropped'] })
      @OnException({ afterExecute: 'skip' })
      @Node()
      async write(ctx: Context) {
        await (await ctx.db())('notes').insert({ text: ctx.item });
        if (ctx.item === 'dropped') throw new Error('not this one');
      }
    }
    const database = await freshDatabase(t, kind);
    const knex = database.knex();
    await knex.schema.createTable('notes', (table) => void table.text('text'));
    const engine = await (await engines(t, 'memory'))({ store: database.store(), processes: [Writer] });
    await engine.run(Writer);
    t.deepEqual(await knex('notes').pluck('text'), ['kept']);
  });
}
