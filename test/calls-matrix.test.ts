import { CancelledError, NodeTimeoutError, ProcessCallError, UnhandledProcessError } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { callPair, ledgerPair, OutOfStock, pairs } from './support/call-pairs.js';
import { latch } from './support/engines.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

const basket = { items: ['book'], due: new Date(5) };
const reply = { items: ['book', 'gift'], due: new Date(5), total: 40n };

// A few tests at a time: their waits overlap, and PostgreSQL does not run out of connections.
const lanes = Array.from({ length: 6 }, () => Promise.resolve());
async function takeTurn(t) {
  const { open, opened } = latch();
  lanes.push(opened);
  t.teardown(open);
  await lanes.shift();
}

async function harness(t, database, options) {
  const h = await createHarness({ store: database.store(), types: { OutOfStock }, ...options });
  t.teardown(() => h.close());
  return h;
}

const causeOf = async (t, run) => (await t.throwsAsync(run.result(), { instanceOf: UnhandledProcessError })).cause;

async function causeOfCall(t, run, seen) {
  const error = await causeOf(t, run);
  t.true(error instanceof ProcessCallError);
  t.like(error, { process: 'stock', calleeId: seen.calleeIds[0] });
  t.deepEqual([seen.replies, seen.undone], [[], ['prepare']]);
  return error.cause;
}

function styleSuite(kind, pair, style) {
  const isOneWay = style === 'oneWay';
  const it = (title, given, body) =>
    test(`${kind}, ${pair.name}, ${style}: ${title}`, async (t) => {
      await takeTurn(t);
      const { timeout, ...input } = given;
      const { Order, processes, seen, release } = callPair({ ...pair, style }, timeout);
      const isHeld = input.stuck || (input.slow && style === 'transacted');
      const h = await harness(t, await freshDatabase(t, kind), { processes, patience: isHeld ? '50ms' : '5s' });
      await body(t, { h, run: await h.start(Order, input), seen, release });
    });

  it(`the method gets the callee's ${isOneWay ? 'id' : 'output'}`, {}, async (t, { run, seen }) => {
    await run.result();
    t.deepEqual(seen.replies, isOneWay ? seen.calleeIds : [reply]);
    t.deepEqual(seen.finished, [reply]);
  });

  it('the callee changes its input without the caller seeing it', {}, async (t, { run, seen }) => {
    t.deepEqual(await run.result(), basket);
    t.deepEqual(seen.finished[0].items, ['book', 'gift']);
  });

  if (isOneWay) {
    it('a failure stays with the callee', { fails: true, slow: true }, async (t, { h, run, seen }) => {
      const failure = causeOf(t, h.engine.handle(seen.calleeIds[0]));
      await h.advance('1h');
      t.true((await failure) instanceof OutOfStock);
      t.deepEqual(await run.result(), basket);
    });

    it(
      'the callee may outlast the timeout',
      { slow: true, lingers: true, timeout: '1m' },
      async (t, { h, run, seen }) => {
        await h.advance('2h');
        t.deepEqual(await run.result(), basket);
        t.deepEqual(seen.finished, [reply]);
      },
    );

    it('the timeout bounds the method', { stuck: true, timeout: '1m' }, async (t, { h, run }) => {
      await h.advance('1m');
      t.true((await causeOf(t, run)) instanceof NodeTimeoutError);
    });
  } else {
    it('a failure reaches the caller with its cause', { fails: true }, async (t, { run, seen }) => {
      const cause = await causeOfCall(t, run, seen);
      t.true(cause instanceof OutOfStock);
      t.like(cause, { message: 'none left', sku: 'A-1' });
      t.deepEqual(cause.cause, new RangeError('shelf 4'));
    });

    it(
      'a timeout fails the call and stops the callee',
      { slow: true, timeout: '1m' },
      async (t, { h, run, seen, release }) => {
        await h.advance('59s');
        t.deepEqual(seen.undone, []);
        await h.advance('1s');
        t.true((await causeOfCall(t, run, seen)) instanceof NodeTimeoutError);
        release();
        await h.advance('2h');
        t.deepEqual(seen.finished, []);
      },
    );
  }

  it(
    `a cancel ${isOneWay ? 'spares' : 'stops'} the callee`,
    { slow: true, lingers: true },
    async (t, { h, run, seen, release }) => {
      await run.cancel('changed my mind');
      await t.throwsAsync(run.result(), { instanceOf: CancelledError });
      release();
      await h.advance('2h');
      t.is(seen.calleeIds.length, 1);
      t.deepEqual([seen.finished, seen.undone], [isOneWay ? [reply] : [], ['prepare']]);
      if (style === 'reply' && !pair.calleeInMemory)
        t.like(await h.handle(seen.calleeIds[0]).inspect(), { status: 'cancelled' });
    },
  );

  const survives = !pair.calleeInMemory && style !== 'transacted';
  const isRepeated = !survives && !pair.callerInMemory && !isOneWay;
  const fate = survives ? 'runs on, once' : isRepeated ? 'is called again with the same keys' : 'is gone';
  it(`after a crash the callee ${fate}`, { slow: true, lingers: true }, async (t, { h, run, seen, release }) => {
    t.is(seen.keys.length, 1);
    const [key] = seen.keys;
    await h.restart();
    // Only the repeat is let go: in a process that died, the first run would never return.
    if (isRepeated) release();
    await h.advance('4h');
    t.deepEqual(seen.keys, isRepeated ? [key, key] : [key]);
    t.deepEqual(seen.finished, survives || isRepeated ? [reply] : []);
    if (pair.callerInMemory) {
      t.deepEqual((await h.engine.list({ process: 'order' })).items, []);
      t.is(seen.replies.length, isOneWay ? 1 : 0);
    } else {
      t.deepEqual(await run.result(), basket);
      t.deepEqual(seen.replies, isOneWay ? seen.calleeIds : [reply]);
    }
  });
}

function transactionSuite(kind, pair) {
  const it = (title, thrower, body) =>
    test(`${kind}, ${pair.name}: a transacted callee's SQL ${title}`, async (t) => {
      await takeTurn(t);
      const database = await freshDatabase(t, kind);
      const knex = database.knex();
      await knex.schema.createTable('ledger', (table) => table.text('name'));
      const { Sale, processes, undone } = ledgerPair(pair);
      const run = await (await harness(t, database, { processes, patience: '5s' })).start(Sale, thrower);
      await body(t, { run, undone, rows: () => knex('ledger').orderBy('name').pluck('name') });
    });

  it("commits with its caller's", 'nobody', async (t, { run, undone, rows }) => {
    await run.result();
    t.deepEqual(await rows(), ['after', 'before', 'book', 'credit', 'debit']);
    t.deepEqual(undone, []);
  });

  for (const [who, thrower, undos] of [
    ['the calling method', 'book', ['credit receipt', 'debit receipt', 'before receipt']],
    ['a later node', 'after', ['credit receipt', 'debit receipt', 'before receipt']],
    ['the callee', 'credit', ['debit receipt', 'before receipt']],
  ] as const) {
    it(`rolls back, and its undos run, when ${who} throws`, thrower, async (t, { run, undone, rows }) => {
      const error = await causeOf(t, run);
      t.is(error instanceof ProcessCallError, thrower === 'credit');
      t.is((error.cause ?? error).message, thrower);
      t.deepEqual(await rows(), []);
      t.deepEqual(undone, undos);
    });
  }
}

for (const kind of sqlKinds.filter((name) => name !== 'better-sqlite3')) {
  for (const pair of pairs) {
    for (const style of ['reply', 'transacted', 'oneWay']) styleSuite(kind, pair, style);
    transactionSuite(kind, pair);
  }
}
