import { once } from 'node:events';
import { Engine, Group, MemoryStore, Node, NodeTimeoutError, OnException, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { freshDatabase, storeKinds } from './support/stores.js';

class Busy extends Error {
  retryAfter = 700;
}

async function harness(t, Class, kind: any = 'memory') {
  const h = await createHarness({ processes: [Class], store: (await freshDatabase(t, kind)).store() });
  t.teardown(() => h.close());
  return h;
}

/** A process whose one node fails `failures` times, and what each of its attempts saw. */
function flaky(retry, failures = Infinity) {
  const calls = [];
  @Process('flaky')
  class Flaky {
    @Node() call(ctx) {
      calls.push({ attempt: ctx.attempt, key: ctx.idempotencyKey, time: ctx.now().getTime() });
      if (calls.length <= failures) throw new Busy(`failure ${calls.length}`);
    }
    @OnException({ on: 'call', error: Busy, retry }) handler() {}
  }
  const gaps = () => calls.slice(1).map(({ time }, index) => time - calls[index].time);
  return { Flaky, calls, gaps };
}

for (const kind of storeKinds) {
  test(`${kind}: two retries outlast two failures`, async (t) => {
    const { Flaky, calls } = flaky(2, 2);
    const run = await (await harness(t, Flaky, kind)).start(Flaky);
    t.deepEqual(
      calls.map(({ attempt }) => attempt),
      [1, 2, 3],
    );
    t.like(await run.inspect(), { status: 'completed' });
  });

  test(`${kind}: the delay, the counter and the key survive restarts`, async (t) => {
    const { Flaky, calls, gaps } = flaky({ count: 2, delay: '1m', backoff: 2 });
    const h = await harness(t, Flaky, kind);
    const run = await h.start(Flaky);
    await h.advance('59s');
    await h.restart();
    t.is(calls.length, 1);
    t.like(await run.inspect(), { status: 'waiting' });
    await h.advance('1s');
    await h.restart();
    await h.advance('1h');
    t.deepEqual(gaps(), [60_000, 120_000]);
    t.deepEqual(
      calls.map(({ attempt, key }) => [attempt, key]),
      [1, 2, 3].map((attempt) => [attempt, calls[0].key]),
    );
    t.like(await run.inspect(), { status: 'failed' });
  });
}

for (const retry of [0, 2]) {
  test(`with retry ${retry} the handler follows every failure, and the last error goes on`, async (t) => {
    const { Flaky } = flaky(retry);
    const run = await (await harness(t, Flaky)).start(Flaky);
    t.deepEqual(await run.trace(), Array(retry + 1).fill('handler'));
    t.like(await t.throwsAsync(run.result()), { cause: { message: `failure ${retry + 1}` } });
  });
}

for (const [title, retry, expected] of [
  ['a delay is constant by default', { count: 3, delay: '2s' }, [2000, 2000, 2000]],
  [
    'backoff grows the delay up to maxDelay',
    { count: 4, delay: 1000, backoff: 3, maxDelay: '10s' },
    [1000, 3000, 9000, 10_000],
  ],
  [
    'a delay function gets the error and the attempt',
    { count: 2, delay: (error, attempt) => error.retryAfter * attempt },
    [700, 1400],
  ],
  ['maxDelay bounds a delay function', { count: 1, delay: () => '3d', maxDelay: '5s' }, [5000]],
] as const) {
  test(title, async (t) => {
    const { Flaky, gaps } = flaky(retry);
    const h = await harness(t, Flaky);
    await h.start(Flaky);
    await h.advance('1h');
    t.deepEqual(gaps(), [...expected]);
  });
}

for (const [jitter, shortest] of [
  [true, 5000],
  [0.1, 9000],
] as const) {
  test(`jitter ${jitter} varies the delay and only shortens it`, async (t) => {
    const { Flaky, gaps } = flaky({ count: 20, delay: '10s', jitter });
    const h = await harness(t, Flaky);
    await h.start(Flaky);
    await h.advance('1h');
    t.is(gaps().filter((gap) => gap >= shortest && gap <= 10_000).length, 20);
    t.true(new Set(gaps()).size > 1);
  });
}

test('a delay function that throws passes its error outward', async (t) => {
  const { Flaky, calls } = flaky({
    count: 2,
    delay: () => {
      throw new RangeError('no delay');
    },
  });
  const run = await (await harness(t, Flaky)).start(Flaky);
  t.like(await t.throwsAsync(run.result()), { cause: { message: 'no delay' } });
  t.is(calls.length, 1);
});

test("a group restarts from its first node with the handler's repairs and each node's own key", async (t) => {
  const keys = [];
  @Process('repair')
  class Repair {
    card = 'old';
    output = 0;
    @Node() before() {}
    @Group('pay') @Node() quote(ctx) {
      keys.push(ctx.idempotencyKey);
      this.output++;
    }
    @Group('pay') @Node() charge(ctx) {
      keys.push(ctx.idempotencyKey);
      if (this.card === 'old') throw new Busy();
    }
    @OnException({ on: 'pay', retry: 1 }) swap() {
      this.card = 'new';
    }
  }
  const run = await (await harness(t, Repair)).start(Repair);
  t.deepEqual(await run.trace(), ['before', 'quote', 'swap', 'quote', 'charge']);
  t.is(await run.result(), 2);
  t.not(keys[0], keys[1]);
  t.deepEqual(keys.slice(2), keys.slice(0, 2));
});

test("resume follows a group's retries, and its counter stays spent", async (t) => {
  @Process('spent')
  class Spent {
    @Group('all') @Node() first() {}
    @Group('all') @Node() second() {
      throw new Busy();
    }
    @Group('all') @Node() third() {
      throw new Busy();
    }
    @Group('all') @Node() fourth() {}
    @OnException({ on: 'all', retry: 1, afterExecute: 'resume' }) handler() {}
  }
  const run = await (await harness(t, Spent)).start(Spent);
  t.deepEqual(await run.trace(), ['first', 'handler', 'first', 'handler', 'handler', 'fourth']);
});

test("the global handler's retry restarts the process and resets inner counters", async (t) => {
  @Process('outer-retry')
  class OuterRetry {
    @Node() first() {}
    @Node() call() {
      throw new Busy();
    }
    @OnException({ on: 'call', retry: 1 }) inner() {}
    @OnException({ on: '*', retry: 1, afterExecute: 'skip' }) outer() {}
  }
  const run = await (await harness(t, OuterRetry)).start(OuterRetry);
  const pass = ['first', 'inner', 'inner', 'outer'];
  t.deepEqual(await run.trace(), [...pass, ...pass]);
});

test('each loop round has a fresh counter and a key of its own', async (t) => {
  const calls = [];
  const keys = new Set();
  @Process('rounds')
  class Rounds {
    @Group('each', { forEach: () => ['a', 'b'] }) @OnException({ retry: 1, afterExecute: 'skip' }) @Node() call(ctx) {
      calls.push(`${ctx.item}${ctx.attempt}`);
      keys.add(ctx.idempotencyKey);
      throw new Busy();
    }
  }
  await (await harness(t, Rounds)).start(Rounds);
  t.deepEqual(calls, ['a1', 'a2', 'b1', 'b2']);
  t.is(keys.size, 2);
});

test('a retry waits for a path that asks for a repair', async (t) => {
  @Process('ask')
  class Ask {
    output = 'old';
    @OnException({ path: 'newCard', retry: 1 }) @Node() charge() {
      if (this.output === 'old') throw new Busy();
    }
    @Node({ receive: true }) newCard(card: string) {
      this.output = card;
    }
  }
  const run = await (await harness(t, Ask)).start(Ask);
  await run.send('newCard', 'new');
  t.deepEqual(await run.trace(), ['newCard', 'charge']);
  t.is(await run.result(), 'new');
});

test('a timeout aborts the signal, carries the key, drops late changes and can be retried', async (t) => {
  const attempts = [];
  @Process('slow')
  class Slow {
    output = [];
    @Node({ timeout: '20ms' }) async call(ctx) {
      attempts.push({ signal: ctx.signal, key: ctx.idempotencyKey });
      if (ctx.attempt === 1) await once(ctx.signal, 'abort');
      this.output.push(ctx.attempt);
    }
    @OnException({ on: 'call', error: NodeTimeoutError, retry: 1 }) late(error) {
      this.output.push(error.idempotencyKey);
    }
  }
  const engine = await Engine.open({ store: new MemoryStore(), processes: [Slow] });
  t.teardown(() => engine.close());
  t.deepEqual(await engine.run(Slow), [attempts[1].key, 2]);
  t.deepEqual(
    attempts.map(({ signal }) => signal.aborted),
    [true, false],
  );
});

test('a node that ignores its signal still times out', async (t) => {
  @Process('hung')
  class Hung {
    @Node({ timeout: 10 }) call() {
      return new Promise(() => {});
    }
  }
  const engine = await Engine.open({ store: new MemoryStore(), processes: [Hung] });
  t.teardown(() => engine.close());
  t.like(await t.throwsAsync(engine.run(Hung)), { cause: { code: 'NODE_TIMEOUT', node: 'call', timeoutMs: 10 } });
});
