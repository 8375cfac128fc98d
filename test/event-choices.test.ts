import { Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { started } from './support/started.js';
import { freshDatabase, storeKinds } from './support/stores.js';

@Process('approval')
class Approval {
  @Node({ receive: true }) open() {}
  @Group('answer', { choose: 'event' }) @Group('answer/yes') @Node({ receive: true }) approve() {}
  @Group('answer/yes') @Node({ receive: true }) sign() {}
  @Group('answer') @Node({ receive: true, when: (p) => p.input !== 'binding' }) reject() {}
  @Group('answer') @Node({ delay: '3s' }) expire() {}
  @Node({ receive: true }) archive() {}
}

async function asked(t, input?, store?) {
  const { h, run } = await started(t, Approval, input, store);
  await run.send('open');
  return { h, run };
}

test('a choice stands at the opening wait of every arm', async (t) => {
  const { run } = await asked(t);
  t.like(await run.inspect(), { status: 'waiting', at: ['approve', 'reject', 'expire'] });
});

test('a message before the timer wins, and the timer is gone', async (t) => {
  const { h, run } = await asked(t);
  await h.advance(2999);
  await run.send('reject');
  t.is((await run.inspect()).wakesAt, undefined);
  await h.advance('1d');
  t.deepEqual(await run.trace(), ['open', 'reject']);
});

test('after silence the timer wins, and later messages run no arm', async (t) => {
  const { h, run } = await asked(t);
  await h.advance('4s');
  for (const name of ['approve', 'reject', 'archive']) await run.send(name);
  await run.result();
  t.deepEqual(await run.trace(), ['open', 'expire', 'archive']);
});

test('an arm that is a group wins for good with its first wait, across restarts', async (t) => {
  const { h, run } = await asked(t);
  await h.restart();
  await run.send('approve');
  await h.restart();
  await run.send('reject');
  await h.advance('1d');
  await run.send('sign');
  t.deepEqual(await run.trace(), ['open', 'approve', 'sign']);
});

test('a message for a later wait of an arm does not choose that arm', async (t) => {
  const { h, run } = await asked(t);
  await run.send('sign');
  await h.advance('3s');
  t.deepEqual(await run.trace(), ['open', 'expire']);
});

test('an arm whose `when` does not hold takes no part', async (t) => {
  const { h, run } = await asked(t, 'binding');
  await run.send('reject');
  t.deepEqual((await run.inspect()).at, ['approve', 'expire']);
  await h.advance('3s');
  t.deepEqual(await run.trace(), ['open', 'expire']);
});

test('a choice with no arm left goes on after the group', async (t) => {
  @Process('closed')
  class Closed {
    @Group('c', { choose: 'event' }) @Node({ receive: true, when: () => false }) a() {}
    @Group('c') @Group('c/late', { when: () => false }) @Node({ delay: '1s' }) b() {}
    @Node() after() {}
  }
  t.deepEqual(await (await started(t, Closed)).run.trace(), ['after']);
});

for (const kind of storeKinds) {
  for (const order of [
    ['approve', 'reject'],
    ['reject', 'approve'],
  ]) {
    test(`${kind}: of two early messages the first sent wins (${order[0]})`, async (t) => {
      const { run } = await started(t, Approval, undefined, (await freshDatabase(t, kind)).store());
      for (const name of [...order, 'open']) await run.send(name);
      t.deepEqual(await run.trace(), ['open', order[0]]);
    });
  }

  for (const [sentAfter, winner] of [
    [2999, 'reject'],
    [3001, 'expire'],
  ]) {
    test(`${kind}: with no worker up, a message after ${sentAfter} ms against 3 s gives ${winner}`, async (t) => {
      const { h, run } = await asked(t, undefined, (await freshDatabase(t, kind)).store());
      await h.restart({ worker: false });
      await h.advance(sentAfter);
      await run.send('reject');
      await h.advance('1d');
      t.deepEqual(await run.trace(), ['open']);
      await h.restart({ worker: true });
      t.deepEqual(await run.trace(), ['open', winner]);
    });
  }
}

@Process('auction')
class Auction {
  output = [];
  closed = false;
  @Group('rounds', { until: (p) => p.closed })
  @Group('rounds/next', { choose: 'event' })
  @Node({ receive: true, match: (amount, p) => amount > (p.output.at(-1) ?? 0) })
  bid(amount) {
    this.output.push(amount);
  }
  @Group('rounds/next') @Node({ delay: '10s' }) close() {
    this.closed = true;
  }
}

test('in a loop, each round has a timer of its own, which an unmatched message leaves running', async (t) => {
  const { h, run } = await started(t, Auction);
  for (const amount of [5, 7, 6]) {
    await h.advance('9s');
    await run.send('bid', amount);
    await h.restart();
  }
  t.is((await run.inspect()).status, 'waiting');
  await h.advance('1s');
  t.deepEqual(await run.result(), [5, 7]);
});

test("a losing arm's message stays stored for the next round", async (t) => {
  @Process('twice')
  class Twice {
    @Node({ receive: true }) open() {}
    @Group('r', { forEach: () => [1, 2, 3] }) @Group('r/c', { choose: 'event' }) @Node({ receive: true }) a() {}
    @Group('r/c') @Node({ receive: true }) b() {}
  }
  const { run } = await started(t, Twice);
  for (const name of ['b', 'a', 'b', 'open']) await run.send(name);
  t.deepEqual(await run.trace(), ['open', 'b', 'a', 'b']);
});

test("a branch sends the message that another branch's choice awaits", async (t) => {
  @Process('signal')
  class Signal {
    output = [];
    @Group('p', { parallel: 'all' }) @Group('p/c', { choose: 'event' }) @Node({ receive: true }) left() {}
    @Group('p/c') @Node({ receive: true }) right(value) {
      this.output.push(value);
    }
    @Group('p/c') @Node({ delay: '1h' }) late() {}
    @Group('p') @Node() async tell(ctx) {
      await ctx.send(ctx.instanceId, 'right', 8);
    }
  }
  const { run } = await started(t, Signal);
  t.deepEqual(await run.result(), [8]);
  t.deepEqual(await run.trace(), ['tell', 'right']);
});

test('`match` gives each forEach branch the message for its item', async (t) => {
  @Process('signatures')
  class Signatures {
    output = [];
    @Group('all', { forEach: () => ['a', 'b', 'c'], parallel: 'all' })
    @Group('all/c', { choose: 'event' })
    @Node({ receive: true, match: (by, _p, ctx) => by === ctx.item })
    signed(by, ctx) {
      this.output.push(`${by} ${ctx.index}`);
    }
    @Group('all/c') @Node({ delay: '1d' }) silent(ctx) {
      this.output.push(`no ${ctx.item}`);
    }
  }
  const { h, run } = await started(t, Signatures);
  for (const by of ['c', 'stranger', 'c', 'a']) {
    await run.send('signed', by);
    await h.restart();
  }
  await h.advance('1d');
  t.deepEqual(await run.result(), ['c 2', 'a 0', 'no b']);
});

test('a message that does not match stays stored until it does', async (t) => {
  @Process('ordered')
  class Ordered {
    output = [];
    @Group('parts', { until: (p) => p.output.length === 3 })
    @Node({ receive: true, match: (n, p) => n === p.output.length })
    part(n) {
      this.output.push(n);
    }
  }
  const { run } = await started(t, Ordered);
  for (const n of [2, 1, 0]) await run.send('part', n);
  t.deepEqual(await run.result(), [0, 1, 2]);
});

for (const commit of ['node', 'wait']) {
  test(`commit '${commit}': a retried group gets the same messages again, and keeps its arm`, async (t) => {
    const seen = [];
    @Process('retried', { commit })
    class Retried {
      @Group('g') @Node({ receive: true }) first(value) {
        seen.push(value);
      }
      @Group('g/c', { choose: 'event' }) @Node({ receive: true }) other() {
        seen.push('other');
      }
      @Group('g/c') @Node({ receive: true }) second(value) {
        seen.push(value);
      }
      @Group('g') @Node() work() {}
      @OnException({ on: 'g', retry: { count: 1, delay: '1m' } }) again() {}
    }
    const { h, run } = await started(t, Retried);
    h.failAt('work', new Error('down'));
    await run.send('first', 1);
    await run.send('second', 2);
    for (const name of ['other', 'first', 'second']) await run.send(name, 'newer');
    await h.restart();
    await h.advance('1m');
    await run.result();
    t.deepEqual(seen, [1, 2, 1, 2]);
  });
}
