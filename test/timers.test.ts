import { Group, Node, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { engines, JumpingClock } from './support/engines.js';
import { freshDatabase, storeKinds } from './support/stores.js';

const DAY = 86_400_000;

@Process('sleeper')
class Sleeper {
  @Node() lieDown(ctx) {
    this.since = ctx.now();
  }
  @Node({ delay: (p) => p.input }) wake(ctx) {
    this.output = ctx.now() - this.since;
  }
}

@Process('offer')
class Offer {
  @Group('race', { choose: 'event' }) @Node({ receive: true }) accept() {
    this.output = 'accepted';
  }
  @Group('race') @Node({ delay: '1h' }) expire() {
    this.output = 'expired';
  }
}

async function harness(t, kind = 'memory') {
  const h = await createHarness({ processes: [Sleeper], store: (await freshDatabase(t, kind)).store() });
  t.teardown(() => h.close());
  return h;
}

for (const kind of storeKinds) {
  test(`${kind}: a wait past 24.8 days fires once and on time, with a restart midway`, async (t) => {
    const h = await harness(t, kind);
    const sleeper = await h.start(Sleeper, '60d');
    await h.advance('30d');
    await h.restart();
    await h.advance(30 * DAY - 1);
    t.like(await sleeper.inspect(), { status: 'waiting', at: ['wake'] });
    await h.advance(1);
    t.is(await sleeper.result(), 60 * DAY);
    await h.advance('90d');
    t.deepEqual(await sleeper.trace(), ['lieDown', 'wake']);
  });

  test(`${kind}: in real time a short timer fires and one of 500 years does not`, async (t) => {
    const engine = await (await engines(t, kind, { processes: [Sleeper], poll: false }))();
    const long = await engine.start(Sleeper, 182_500 * DAY);
    await long.settled();
    t.true((await engine.run(Sleeper, '40ms')) >= 40);
    const { status, wakesAt, variables } = await long.inspect();
    t.is(status, 'waiting');
    t.is(Math.round((wakesAt - variables.since) / DAY), 182_500);
  });

  for (const [sentAfterMs, outcome] of [
    [60_000, 'accepted'],
    [DAY, 'expired'],
  ]) {
    test(`${kind}: with no worker up, the earlier of a message and a timer wins (${outcome})`, async (t) => {
      const clock = new JumpingClock();
      const open = await engines(t, kind, { processes: [Offer], clock });
      const first = await open();
      await (await first.start(Offer, undefined, { id: 'a' })).settled();
      await first.close();
      clock.aheadMs = sentAfterMs;
      await (await open({ worker: false })).handle('a').send('accept');
      clock.aheadMs = 2 * DAY;
      t.is(await (await open()).handle('a').result(), outcome);
    });
  }

  test(`${kind}: waiting instances hold no timer, lease or place in a worker`, async (t) => {
    const timers = new Set();
    const clock = {
      now: Date.now,
      after(ms, callback) {
        const cancel = () => {
          clearTimeout(timer);
          timers.delete(timer);
        };
        const timer = setTimeout(() => {
          cancel();
          callback();
        }, ms);
        timers.add(timer);
        return cancel;
      },
    };
    const store = (await freshDatabase(t, kind)).store();
    const engine = await (await engines(t, 'memory', { store, clock, processes: [Offer], concurrency: 2 }))();
    const offers = await Promise.all(Array.from({ length: 40 }, () => engine.start(Offer)));
    await engine.idle();
    const rows = await store.load(offers.map(({ id }) => id));
    t.is(rows.filter(({ status, leased }) => status === 'waiting' && !leased).length, 40);
    t.true(timers.size <= 4, `${timers.size} timers`);
  });
}

test('a Date is an absolute time, and one in the past does not wait', async (t) => {
  const h = await harness(t);
  const past = await h.start(Sleeper, new Date(0));
  t.is(await past.result(), 0);
  const { since } = (await past.inspect()).variables;
  const future = await h.start(Sleeper, new Date(since.getTime() + DAY));
  await h.advance('3d');
  t.is(await future.result(), DAY);
});

for (const delay of ['soon', -1, new Date(NaN), undefined]) {
  test(`a computed delay of ${String(delay)} is the node's exception`, async (t) => {
    const sleeper = await (await harness(t)).start(Sleeper, delay);
    t.like(await t.throwsAsync(sleeper.result()), { node: 'wake', cause: { code: 'INVALID_DURATION' } });
  });
}
