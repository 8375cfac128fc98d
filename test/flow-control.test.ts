import { Compensate, type Context, Engine, Group, MemoryStore, Node, OnException, Process } from '@backstep/core';
import type { ProcessOptions } from '@backstep/core';
import { exploreCrashes } from '@backstep/testing';
import test from 'ava';
import { engines, JumpingClock, latch } from './support/engines.js';
import { EPOCH, harnessOn } from './support/harness-on.js';
import { storeKinds } from './support/stores.js';

/** A process that notes when it begins, then stays live until it is told to finish. */
function job(options: ProcessOptions<{ input?: string }>) {
  const begun: string[] = [];
  const times: number[] = [];
  @Process('job', options)
  class Job {
    input?: string;
    @Node() begin(ctx: Context) {
      begun.push(ctx.instanceId);
      times.push(ctx.now().getTime() - EPOCH);
    }
    @Compensate('begin') undo(_: void, ctx: Context) {
      begun.push(`undo ${ctx.instanceId}`);
    }
    @Node({ receive: true }) finish(how: 'well' | 'badly') {
      if (how === 'badly') throw new Error('Bad');
    }
  }
  return { Job, begun, times };
}

const perKey = { limit: 1, key: (p: { input?: string }) => p.input! };

for (const kind of storeKinds.filter((one) => one !== 'better-sqlite3')) {
  test(`${kind}: a place is held from start to end, across waits and restarts, and passed on in order`, async (t) => {
    const { Job, begun } = job({ concurrency: 2 });
    const { h } = await harnessOn(t, kind, { processes: [Job] });
    for (const id of 'abdc') await h.start(Job, undefined, { id });
    await h.restart();
    await h.advance('30d');
    t.deepEqual(begun, ['a', 'b']);
    t.like(await h.handle('d').inspect(), { status: 'waiting' });
    await h.handle(Job, 'b').send('finish', 'well');
    t.deepEqual(begun, ['a', 'b', 'd']);
  });

  test(`${kind}: an instance that waits for its key takes no place in the overall limit`, async (t) => {
    const { Job, begun } = job({ concurrency: [2, perKey] });
    const { h } = await harnessOn(t, kind, { processes: [Job] });
    for (const id of ['a1', 'a2', 'b1', 'c1']) await h.start(Job, id[0], { id });
    t.deepEqual(begun, ['a1', 'b1']);
    await h.handle(Job, 'b1').send('finish', 'well');
    await h.handle(Job, 'c1').send('finish', 'well');
    t.deepEqual(begun, ['a1', 'b1', 'c1']);
    await h.handle(Job, 'a1').send('finish', 'well');
    t.deepEqual(begun, ['a1', 'b1', 'c1', 'a2']);
  });

  test(`${kind}: failing or cancelling frees a place after the undo, and cancelling leaves the queue`, async (t) => {
    const { Job, begun } = job({ concurrency: 1 });
    const { h } = await harnessOn(t, kind, { processes: [Job] });
    for (const id of 'abcde') await h.start(Job, undefined, { id });
    await h.handle('b').cancel();
    t.deepEqual(begun, ['a']);
    await h.handle(Job, 'a').send('finish', 'badly');
    await h.handle('c').cancel();
    t.deepEqual(begun, ['a', 'undo a', 'c', 'undo c', 'd']);
  });

  test(`${kind}: the queue goes by priority, then by arrival`, async (t) => {
    const { Job, begun } = job({ concurrency: 1, priority: 'low' });
    const { h } = await harnessOn(t, kind, { processes: [Job] });
    const priorities = { a: undefined, b: undefined, c: 'normal', d: 'high', e: 'high' } as const;
    for (const [id, priority] of Object.entries(priorities))
      await h.start(Job, '', { id, ...(priority && { priority }) });
    for (const id of 'adec') await h.handle(Job, id).send('finish', 'well');
    t.deepEqual(begun, ['a', 'd', 'e', 'c', 'b']);
  });

  test(`${kind}: two engines together keep to the limits`, async (t) => {
    const inside: string[] = [];
    const seen: string[][] = [];
    @Process('pair', { concurrency: [3, perKey] })
    class Pair {
      input!: string;
      @Node() enter() {
        inside.push(this.input);
        seen.push([...inside]);
      }
      @Node({ delay: 5 }) leave() {
        inside.splice(inside.indexOf(this.input), 1);
      }
    }
    const open = await engines(t, kind, { processes: [Pair] });
    const both = [await open(), await open()];
    await Promise.all(Array.from({ length: 30 }, (_, n) => both[n % 2]!.run(Pair, `key ${n % 5}`)));
    t.is(seen.length, 30);
    t.deepEqual(
      seen.filter((keys) => keys.length > 3 || new Set(keys).size < keys.length),
      [],
    );
  });

  test(`${kind}: a process's rate spaces its starts, across a restart, and saves up nothing`, async (t) => {
    const { Job, times } = job({ rate: { limit: 2, per: '1m' } });
    const { h } = await harnessOn(t, kind, { processes: [Job] });
    for (const _ of 'abc') await h.start(Job);
    await h.restart();
    await h.advance('10m');
    for (const _ of 'de') await h.start(Job);
    await h.advance('10m');
    t.deepEqual(times, [0, 30_000, 60_000, 600_000, 630_000]);
  });

  test(`${kind}: engines share a rate, and turns missed while all were down are spaced anew`, async (t) => {
    const { Job, begun } = job({ rate: { limit: 1, per: '1h' } });
    const clock = new JumpingClock();
    const open = await engines(t, kind, { processes: [Job], clock });
    const both = [await open(), await open()];
    for (const n of [0, 1, 2, 3]) await (await both[n % 2]!.start(Job)).settled();
    t.is(begun.length, 1);
    await Promise.all(both.map((engine) => engine.close()));
    clock.aheadMs = 24 * 3_600_000;
    await (await open()).idle();
    t.is(begun.length, 2);
  });

  test(`${kind}: a worker takes due instances by priority`, async (t) => {
    const { Job, begun } = job({});
    const open = await engines(t, kind, { processes: [Job] });
    const client = await open({ worker: false });
    for (const id of ['low', 'normal', 'high'] as const) await client.start(Job, '', { id, priority: id });
    await (await open({ concurrency: 1 })).idle();
    t.deepEqual(begun, ['high', 'normal', 'low']);
  });

  test(`${kind}: a long backlog of one process does not hold up another`, async (t) => {
    const { Job, begun } = job({});
    @Process('quiet')
    class Quiet {
      output?: number;
      @Node() look() {
        this.output = begun.length;
      }
    }
    const open = await engines(t, kind, { processes: [Job, Quiet] });
    const client = await open({ worker: false });
    await Promise.all(Array.from({ length: 60 }, () => client.start(Job)));
    const quiet = await client.start(Quiet);
    await open({ concurrency: 4 });
    t.true((await quiet.result())! < 10);
  });
}

for (const concurrency of [4, 20]) {
  test(`slow nodes of one process leave another process one of ${concurrency} slots`, async (t) => {
    const slow = latch();
    t.teardown(slow.open);
    @Process('slow')
    class Slow {
      @Node() crawl() {
        return slow.opened;
      }
    }
    const { Job, begun } = job({});
    const engine = await (await engines(t, 'memory'))({ processes: [Slow, Job], concurrency });
    await Promise.all(Array.from({ length: 40 }, () => engine.start(Slow)));
    await (await engine.start(Job, '', { id: 'quick' })).settled();
    t.deepEqual(begun, ['quick']);
  });
}

test('a holder keeps its place while frozen, suspended or taken back', async (t) => {
  const { Job, begun } = job({ concurrency: 1, freezeOnFailure: true, snapshots: true });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  const holder = await h.start(Job, '', { id: 'a' });
  await h.start(Job, '', { id: 'b' });
  await holder.goBack({ to: 'begin' }, { suspend: true });
  await holder.resume();
  await holder.send('finish', 'badly');
  t.like(await holder.inspect(), { status: 'frozen' });
  t.deepEqual(begun, ['a', 'undo a', 'a']);
  await holder.unfreeze({ action: 'skip' });
  t.is(begun.at(-1), 'b');
});

test('a queued instance keeps its messages, and does not begin while suspended', async (t) => {
  const { Job, begun } = job({ concurrency: 1 });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  const holder = await h.start(Job, '', { id: 'a' });
  const queued = await h.start(Job, '', { id: 'b' });
  await queued.send('finish', 'well');
  await queued.suspend();
  await holder.send('finish', 'well');
  t.deepEqual(begun, ['a']);
  await queued.resume();
  t.like(await queued.inspect(), { status: 'completed' });
});

test('a delayed start takes no place before its time', async (t) => {
  const { Job, begun } = job({ concurrency: 1 });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  await h.start(Job, '', { id: 'later', delay: '1h' });
  await h.start(Job, '', { id: 'now' });
  await h.advance('2h');
  t.deepEqual(begun, ['now']);
});

test('an instance without a key fails, and says why', async (t) => {
  const { Job, begun } = job({ concurrency: perKey });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  const error = await t.throwsAsync(h.run(Job));
  t.like(error, { cause: { code: 'INVALID_KEY' } });
  t.deepEqual(begun, []);
});

test('an instance that froze for want of a key queues like any other once it is repaired', async (t) => {
  const { Job, begun } = job({ concurrency: perKey, freezeOnFailure: true });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  const holder = await h.start(Job, 'k', { id: 'a' });
  const keyless = await h.start(Job, undefined, { id: 'b' });
  await keyless.unfreeze({ variables: { input: 'k' } });
  t.deepEqual(begun, ['a']);
  await holder.send('finish', 'well');
  t.deepEqual(begun, ['a', 'b']);
});

test('going back never lets a queued instance past the limit', async (t) => {
  const { Job, begun } = job({ concurrency: 1, snapshots: true });
  const { h } = await harnessOn(t, 'memory', { processes: [Job] });
  const holder = await h.start(Job, '', { id: 'a' });
  const queued = await h.start(Job, '', { id: 'b' });
  await t.throwsAsync(queued.goBack(), { name: 'GoBackError' });
  await holder.goBack();
  await holder.send('finish', 'well');
  t.deepEqual(begun, ['a', 'undo a', 'a', 'b']);
});

test('a queued instance stays queued through a migration', async (t) => {
  const old = job({ concurrency: 1 });
  const next = job({ concurrency: 1, version: 2, migrate: { 1: (state) => state } });
  const { h } = await harnessOn(t, 'memory', { processes: [old.Job] });
  for (const id of 'ab') await h.start(old.Job, '', { id });
  await h.restart({ processes: [next.Job] });
  await h.advance('1m');
  t.deepEqual(next.begun, []);
  await h.handle(next.Job, 'a').send('finish', 'well');
  t.deepEqual(next.begun, ['b']);
});

test('a raised limit lets the queue in, in order, at the next start', async (t) => {
  const old = job({ concurrency: 1 });
  const next = job({ concurrency: 3 });
  const { h } = await harnessOn(t, 'memory', { processes: [old.Job] });
  for (const id of 'abc') await h.start(old.Job, '', { id });
  await h.restart({ processes: [next.Job] });
  await h.start(next.Job, '', { id: 'd' });
  t.deepEqual(next.begun.toSorted(), ['b', 'c']);
  await h.handle(next.Job, 'a').send('finish', 'well');
  t.deepEqual(next.begun.toSorted(), ['b', 'c', 'd']);
});

test('a node that runs again, after going back or unfreezing, takes a new turn', async (t) => {
  const times: number[] = [];
  @Process('again', { snapshots: true, freezeOnFailure: true })
  class Again {
    @Node({ rate: { limit: 1, per: '1m' } }) ping(ctx: Context) {
      if (times.push(ctx.now().getTime() - EPOCH) === 1) throw new Error('Bad');
    }
    @Node({ receive: true }) end() {}
  }
  const { h } = await harnessOn(t, 'memory', { processes: [Again] });
  const again = await h.start(Again);
  await again.unfreeze();
  t.is(await h.engine.count({ at: 'ping', status: 'waiting' }), 1);
  await h.advance('1m');
  await again.goBack({ to: 'ping' });
  await h.advance('1m');
  t.deepEqual(times, [0, 60_000, 120_000]);
});

for (const inMemory of [false, true]) {
  test(`${inMemory ? 'in-memory' : 'durable'} callees keep to their limit and rate`, async (t) => {
    const times: number[] = [];
    @Process('callee', { concurrency: 1, rate: { limit: 1, per: '5s' }, inMemory })
    class Callee {
      @Node() begin(ctx: Context) {
        times.push(ctx.now().getTime() - EPOCH);
      }
      @Node({ delay: () => (times.length === 1 ? '1m' : 0) }) end() {}
    }
    @Process('caller', { inMemory })
    class Caller {
      @Group('all', { forEach: () => [1, 2, 3], parallel: 'all' })
      @Node({ call: () => Callee })
      ask() {}
    }
    const { h } = await harnessOn(t, 'memory', { processes: [Caller, Callee] });
    const caller = await h.start(Caller);
    await h.advance('1h');
    t.deepEqual(times, [0, 60_000, 65_000]);
    t.like(await caller.inspect(), { status: 'completed' });
  });
}

test('a crash at any point neither loses a place nor gives it twice', async (t) => {
  const { Job } = job({ concurrency: [1, perKey] });
  await exploreCrashes({
    setup: () => ({ processes: [Job] }),
    async scenario(h) {
      const [a, b, c] = [await h.start(Job, 'k'), await h.start(Job, 'k'), await h.start(Job, 'k')];
      await b.cancel();
      t.deepEqual(await c.trace(), []);
      await a.send('finish', 'well');
      t.deepEqual(await c.trace(), ['begin']);
    },
  });
});

test('nodes that name one rate share it, and each retry takes a turn', async (t) => {
  const runs: string[] = [];
  const note = (ctx: Context) => runs.push(`${ctx.node} ${(ctx.now().getTime() - EPOCH) / 1000}`);
  const rate = { limit: 6, per: '1m', name: 'gateway' };
  @Process('billing')
  class Billing {
    @OnException({ retry: 2 })
    @Node({ rate, timeout: '1s' })
    charge(ctx: Context) {
      note(ctx);
      if (ctx.attempt < 3) throw new Error('Busy');
    }
    @Node({ rate: { limit: 6, per: '1m' } }) mail(ctx: Context) {
      note(ctx);
    }
  }
  @Process('refunds')
  class Refunds {
    @Node({ rate, receive: true }) refund(_: string, ctx: Context) {
      note(ctx);
    }
  }
  const { h } = await harnessOn(t, 'memory', { processes: [Billing, Refunds] });
  await h.start(Billing);
  await (await h.start(Refunds)).send('refund', 'all');
  await h.restart();
  await h.advance('1h');
  t.deepEqual(runs, ['charge 0', 'charge 10', 'refund 20', 'charge 30', 'mail 30']);
});

test('parallel rounds take turns, and those of a cancelled instance never run', async (t) => {
  const times: number[] = [];
  @Process('mailing')
  class Mailing {
    @Group('all', { forEach: () => [1, 2, 3, 4, 5], parallel: 'all' })
    @Node({ rate: { limit: 1, per: '1m' } })
    mail(ctx: Context) {
      times.push(ctx.now().getTime() - EPOCH);
    }
  }
  const { h } = await harnessOn(t, 'memory', { processes: [Mailing] });
  const mailing = await h.start(Mailing);
  await h.advance('150s');
  await mailing.cancel();
  await h.advance('1h');
  t.deepEqual(times, [0, 60_000, 120_000]);
});

test('a rate inside a transaction, and limits that make no sense, are refused', async (t) => {
  @Process('booking')
  class Booking {
    @Group('all', { transaction: true })
    @Node({ rate: { limit: 1, per: '1s' } })
    book() {}
  }
  const refused = [
    [Booking, /book.*rate/s],
    [job({ concurrency: 0 }).Job, /whole number from 1/],
    [job({ rate: { limit: 1, per: 0 } }).Job, /per/],
    [job({ priority: 'urgent' as never }).Job, /priority/],
  ] as const;
  for (const [process, message] of refused) {
    await t.throwsAsync(Engine.open({ store: new MemoryStore(), processes: [process] }), {
      name: 'DefinitionError',
      message,
    });
  }
});
