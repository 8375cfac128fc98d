import { Group, Node, OnException, OnMessage, OnTimeout, Process } from '@backstep/core';
import { across, note } from './support/going-back-across.js';

@Process('nap', { snapshots: true })
class Nap {
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Node({ delay: '1h' }) wake(ctx) {
    note(ctx, `wake${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('a timer runs in full again, and the old one never fires', Nap, async (t, { h, run, news }) => {
  await h.advance('40m');
  await run.goBack(1);
  await h.advance('59m');
  t.deepEqual(news(), ['a', 'a']);
  await h.advance('1m');
  await run.goBack(1);
  await h.advance('59m');
  t.deepEqual(news(), ['wake']);
  await h.advance('1m');
  t.deepEqual(news(), ['wake']);
});

@Process('watched', { snapshots: true })
class Watched {
  @Group('g') @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Group('g') @Node({ receive: true }) answer() {}
  @OnTimeout({ on: 'g', after: '1h', afterExecute: 'skip' }) late(ctx) {
    note(ctx, `late${ctx.item ?? ''}`);
  }
  @OnMessage({ on: 'g', afterExecute: 'resume' }) poke(text, ctx) {
    note(ctx, text);
  }
  @Node({ receive: true }) end() {}
}
across('going back over a timeout reopens its scope for the full time', Watched, async (t, { h, run, news, at }) => {
  await h.advance('1h');
  await run.goBack(1);
  await h.advance('59m');
  t.deepEqual([news(), await at()], [['a', 'late'], ['answer']]);
  await h.advance('1m');
  t.deepEqual(news(), ['late']);
});
across('going back over a message handler drops its message', Watched, async (t, { run, news, at }) => {
  await run.send('poke', 'one');
  await run.goBack(1);
  t.deepEqual([news(), await at()], [['a', 'one'], ['answer']]);
  await run.send('poke', 'two');
  t.deepEqual(news(), ['two']);
});

@Process('choice', { snapshots: true })
class Choice {
  @Group('pick', { choose: 'event' }) @Group('pick/yes') @Node({ receive: true }) accept() {}
  @Group('pick/yes') @Node() ship(ctx) {
    note(ctx, `ship${ctx.item ?? ''}`);
  }
  @Group('pick') @Node({ receive: true }) reject(_, ctx) {
    note(ctx, 'reject');
  }
  @Group('pick') @Node({ delay: '1h' }) expire(ctx) {
    note(ctx, `expire${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) end() {}
}
across('another arm of an event choice can win each time', Choice, async (t, { h, run, news, at }) => {
  await h.advance('30m');
  await run.send('accept');
  await run.goBack({ to: 'accept' });
  await h.advance('59m');
  t.deepEqual(news(), ['ship']);
  await h.advance('1m');
  await run.goBack(1);
  await run.send('reject');
  t.deepEqual([news(), await at()], [['expire', 'reject'], ['end']]);
});
across('a stored message for a losing arm does not decide the reopened choice', Choice, async (t, { run, news }) => {
  await run.send('accept');
  await run.send('reject');
  await run.goBack({ to: 'accept' });
  t.deepEqual(news(), ['ship']);
});

@Process('letters', { snapshots: true })
class Letters {
  @Node() a(ctx) {
    note(ctx, `a${ctx.item ?? ''}`);
  }
  @Node({ receive: true }) one(text, ctx) {
    note(ctx, text);
  }
  @Node({ receive: true, match: (text) => text !== 'stray' }) two(text, ctx) {
    note(ctx, text);
  }
  @Node({ receive: true }) three(text, ctx) {
    note(ctx, text);
  }
  @Node({ receive: true }) end() {}
}
across('messages for waits gone back over are gone, and early ones stay', Letters, async (t, { run, news, at }) => {
  await run.send('three', 'early');
  await run.send('one', 'consumed');
  await run.send('one', 'stored');
  await run.goBack({ to: 'one' });
  t.deepEqual([news(), await at()], [['a', 'consumed'], ['one']]);
  await run.send('one', 'new');
  await run.send('two', 'second');
  t.deepEqual(news(), ['new', 'second', 'early']);
});
across('a message sent while suspended after going back is kept', Letters, async (t, { run, news }) => {
  await run.send('one', 'old');
  await run.goBack(1, { suspend: true });
  await run.send('one', 'new');
  await run.resume();
  t.deepEqual(news(), ['a', 'old', 'new']);
});

@Process('remembered', { snapshots: true })
class Remembered {
  @Group('g') @Node({ receive: true }) order(text, ctx) {
    note(ctx, text);
  }
  @Group('g') @Node() check() {}
  @OnException({ on: 'g', retry: { count: 3, delay: '1m' } }) again() {}
  @Node({ receive: true }) end() {}
}
for (const [moment, wait] of [
  ['during the backoff', '1s'],
  ['after the retry', '1m'],
]) {
  across(
    `going back to a retried group's wait ${moment} forgets its message`,
    Remembered,
    async (t, { h, run, news, at }) => {
      h.failAt('check', new Error('busy'));
      await run.send('order', 'old');
      await h.advance(wait);
      news();
      await run.goBack({ to: 'order' });
      await h.advance('1h');
      t.deepEqual([news(), await at()], [[], ['order']]);
      await run.send('order', 'new');
      t.deepEqual([news(), await at()], [['new'], ['end']]);
    },
  );
}
