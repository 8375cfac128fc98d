import { randomBytes } from 'node:crypto';
import events from 'node:events';
import { aesGcm, Compensate, type Context, MemoryStore, Node, OnException } from '@backstep/core';
import test from 'ava';
import { harnessOn } from './support/harness-on.js';
import { sqlKinds, storeKinds } from './support/stores.js';
import { group, job, live, step, wait } from './support/versions.js';

const each = (path: string, options = {}) => group(path, { forEach: (p) => p.list.split(''), ...options });
const method = (decorators, body: (this: any, first: any, ctx: Context<unknown, string>) => unknown) => ({
  decorators,
  body,
});
const MEMOS = [['m', 'n']] as const;

/** Logs each item with the rounds in its key. */
const paying = (log: string[], ...groups) =>
  method(step(...groups), (ctx) => void log.push(ctx.items.join('') + /(\.\d+)+/.exec(ctx.idempotencyKey)?.[0]));

/** After an hour, fails if there is a further list, and has the scope `on` retried with that. */
const failing = (lists: string[], on: string, ...groups) => ({
  check: method([...groups, Node({ delay: '1h' })], () => {
    if (lists.length > 0) throw new Error('again');
  }),
  again: method([OnException({ on, retry: 9 })], function () {
    this.list = lists.shift();
  }),
});

for (const kind of storeKinds) {
  for (const [list, expected] of [
    ['ABC', 'A.0 B.1 C.2'],
    ['aBc', 'a.0 B.1 c.2'],
    ['bc', 'b.1 c.2'],
  ]) {
    test(`${kind}: after going back to an earlier attempt, the list ${list} is compared with that attempt's`, async (t) => {
      const log: string[] = [];
      const lists = ['c'];
      const members = { pay: paying(log, each('items')), ...failing(lists, '*') };
      const { h } = await harnessOn(t, kind, { processes: [job(members, { snapshots: true }, { list: 'abc' })] });
      const run = await h.start('job');
      await h.advance('1h');
      t.is(log.splice(0).join(' '), 'a.0 b.1 c.2 c.2');
      lists.push(list);
      await run.goBack(2);
      t.is(log.join(' '), expected);
    });
  }
}

for (const snapshots of [undefined, { keep: 2 }]) {
  test(`earlier lists go, and so does the last with its group${snapshots ? ', with snapshots' : ''}`, async (t) => {
    const store = new MemoryStore();
    const after = { a: step(), b: step(), c: step(), d: step(), end: wait() };
    const lists = ['bcdefg', 'cdefg', 'defg'];
    const members = { pay: paying([], each('g/items')), ...failing(lists, 'g', group('g')), ...after };
    const { h } = await harnessOn(t, 'memory', {
      store,
      processes: [job(members, { snapshots }, { list: 'abcdefg' })],
    });
    const run = await h.start('job');
    await h.advance('3h');
    t.is((await store.read(run.id, MEMOS)).length, 1);
    await h.advance('1h');
    t.deepEqual((await run.inspect()).at, ['end']);
    t.deepEqual(await store.read(run.id, MEMOS), []);
  });
}

for (const on of ['g', '*']) {
  test(`items keep their keys and messages when a migration has moved the instance inside '${on}'`, async (t) => {
    const log: string[] = [];
    const lists = ['bc'];
    const members = () => ({
      approve: method(wait(each('g/items')), (message, ctx) => void log.push(`${ctx.item}:${message}`)),
      pay: paying(log, group('g/items')),
      hold: wait(group('g')),
      ...failing(lists, on, group('g')),
    });
    const { h, run, deploy } = await live(t, job(members(), {}, { list: 'abc' }));
    for (const message of 'ABC') await run.send('approve', message);
    await deploy(job(members(), { version: 2, migrate: { 1: () => ({ at: ['check'] }) } }, { list: '' }));
    log.length = 0;
    await h.advance('1h');
    t.is(log.join(' '), 'b:B b.1 c:C c.2');
  });
}

test('a migration can send an instance into the middle of a round in its second attempt', async (t) => {
  const log: string[] = [];
  const lists = ['bc'];
  const members = () => ({
    hold: [Node({ delay: '1h' })],
    pack: method(step(each('items')), (ctx) => void log.push(`pack ${ctx.item}`)),
    pay: paying(log, group('items')),
    ...failing(lists, '*'),
  });
  const { h, deploy } = await live(t, job(members(), {}, { list: 'abc' }));
  await h.advance('2h');
  log.length = 0;
  await deploy(job(members(), { version: 2, migrate: { 1: () => ({ at: ['pay'] }) } }, { list: '' }));
  t.is(log.join(', '), 'b.1, pack c, c.2');
});

test('items keep their keys when their transaction has lost a race', async (t) => {
  const log: string[] = [];
  const lists = ['bc'];
  const stalls = new events.EventEmitter();
  const stalled = events.on(stalls, 'stall');
  const members = {
    begin: step(group('race', { parallel: 'any' }), group('race/g', { transaction: true })),
    pay: paying(log, each('race/g/items')),
    stall: method(step(group('race/g')), async (ctx) => {
      stalls.emit('stall');
      await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve));
    }),
    win: method(step(group('race')), async () => {
      await stalled.next();
    }),
    ...failing(lists, '*'),
  };
  const { h } = await live(t, job(members, {}, { list: 'abc' }));
  await h.advance('1h');
  t.is(log.join(' '), 'a.0 b.1 c.2 b.1 c.2');
});

test('a renamed node gets its messages again on a retry', async (t) => {
  const log: string[] = [];
  const lists = ['bc'];
  const members = (name: string) => ({
    [name]: method(wait(each('items')), (message, ctx) => void log.push(`${ctx.item}:${message}`)),
    ...failing(lists, '*'),
  });
  const { h, run, deploy } = await live(t, job(members('ask'), {}, { list: 'abc' }));
  for (const message of 'AB') await run.send('ask', message);
  await deploy(job(members('approve'), { version: 2, migrate: { 1: () => ({ at: ['approve'] }) } }, { list: '' }));
  await run.send('approve', 'C');
  await h.advance('1h');
  t.is(log.join(' '), 'a:A b:B c:C b:B c:C');
});

// The sqlite3 driver leaves foreign keys off.
for (const kind of sqlKinds.filter((one) => one !== 'sqlite3')) {
  for (const [where, outer, process] of [
    ['an explicit transaction', { transaction: true }, {}],
    ['an implicit transaction', {}, { commit: 'wait' }],
  ] as const) {
    test(`${kind}: items keep their keys after ${where} is refused at COMMIT`, async (t) => {
      const log: string[] = [];
      const lists = ['bc', 'cd', 'd'];
      const members = {
        book: method(step(group('g', outer)), async (ctx) => {
          await (await ctx.db())('ledger').insert({ entry: 'x', parent: lists.length > 0 ? 'missing' : null });
        }),
        pay: paying(log, each('g/items')),
        again: failing(lists, '*').again,
      };
      const { h, database } = await harnessOn(t, kind, { processes: [job(members, process, { list: 'abc' })] });
      await database
        .knex()
        .raw(
          'CREATE TABLE ledger (entry text PRIMARY KEY, parent text REFERENCES ledger DEFERRABLE INITIALLY DEFERRED)',
        );
      await (await h.start('job')).result();
      t.is(log.join(' '), 'a.0 b.1 c.2 b.1 c.2 c.2 d.3 d.3');
    });
  }

  test(`${kind}: the list that is kept for a retry is encrypted`, async (t) => {
    const log: string[] = [];
    const items = group('items', { forEach: (p) => p.list.split(' ') });
    const members = { pay: paying(log, items), ...failing(['SECRET2'], '*') };
    const codec = aesGcm({ keys: { k: randomBytes(32) }, current: 'k' });
    const processes = [job(members, {}, { list: 'SECRET1 SECRET2' })];
    const { h, database } = await harnessOn(t, kind, { processes, codec } as any);
    await h.start('job');
    const records = await database.knex()('backstep_records').whereLike('key', 'm%');
    t.is(records.length, 1);
    t.notRegex(JSON.stringify(records), /SECRET/);
    await h.restart();
    await h.advance('1h');
    t.is(log.at(-1), 'SECRET2.1');
  });
}

test('the items of nested loops keep their keys, and those that are undone get new ones', async (t) => {
  const log: string[] = [];
  const keys: string[] = [];
  const inner = group('outer/inner', { forEach: (p) => p.list.toUpperCase().split('') });
  const members = {
    book: method(step(each('outer', { concurrency: 2 })), (ctx) => void keys.push(ctx.idempotencyKey)),
    unbook: method([Compensate('book' as never)], (_, ctx) => void log.push(`-${ctx.item}`)),
    pay: paying(log, inner),
    ...failing(['ba', 'a'], '*'),
  };
  const { h } = await live(t, job(members, {}, { list: 'ab' }));
  for (const expected of ['aA.0.0 aB.0.1 bA.1.0 bB.1.1', '-a -b aA.0.0 aB.0.1 bA.1.0 bB.1.1', '-a -b aA.0.0']) {
    t.is(log.splice(0).toSorted().join(' '), expected);
    await h.advance('1h');
  }
  t.is(new Set(keys).size, 5);
});

test('an unfreeze in the second attempt leaves the items of later loops their keys', async (t) => {
  const log: string[] = [];
  const lists = ['bc'];
  let isDown = false;
  const members = {
    first: method(step(), () => {
      if (isDown) throw new TypeError('down');
    }),
    pay: paying(log, each('items', { final: true })),
    check: failing(lists, '*').check,
    again: method([OnException({ on: '*', retry: 1 })], function () {
      this.list = lists.shift() ?? this.list;
    }),
  };
  const { h, run } = await live(t, job(members, { freezeOnFailure: true }, { list: 'abc' }));
  isDown = true;
  await h.advance('1h');
  isDown = false;
  await run.unfreeze();
  t.is(log.join(' '), 'a.0 b.1 c.2 b.1 c.2');
});

test('a rollback leaves no list of a group inside its transaction', async (t) => {
  const store = new MemoryStore();
  const members = {
    begin: step(group('g', { transaction: true })),
    pay: paying([], each('g/items')),
    again: [OnException({ on: 'g/items', retry: 1 })],
    check: method(step(group('g')), () => {
      throw new Error('down');
    }),
    giveUp: [OnException({ on: 'g', afterExecute: 'skip' })],
    end: wait(),
  };
  const { h } = await harnessOn(t, 'memory', { store, processes: [job(members, {}, { list: 'abc' })] });
  const run = await h.start('job');
  t.deepEqual((await run.inspect()).at, ['end']);
  t.deepEqual(await store.read(run.id, MEMOS), []);
});

for (const kind of storeKinds) {
  for (const inMemory of [false, true]) {
    test(`${kind}: items keep their keys when retried inside one transaction${inMemory ? ', in memory' : ''}`, async (t) => {
      const log: string[] = [];
      const lists = ['bc', 'c'];
      const members = {
        pay: paying(log, group('tx', { transaction: true }), each('tx/g/items')),
        check: method(step(group('tx/g')), async (ctx) => {
          if (kind !== 'memory') await (await ctx.db()).raw('select 1');
          if (lists.length > 0) throw new Error('again');
        }),
        again: failing(lists, 'tx/g').again,
      };
      const { h } = await harnessOn(t, kind, { processes: [job(members, { inMemory }, { list: 'abc' })] });
      await (await h.start('job')).result();
      t.is(log.join(' '), 'a.0 b.1 c.2 b.1 c.2 c.2');
    });
  }
}

for (const kind of storeKinds) {
  const inTransaction = [group('tx', { transaction: true }), each('tx/items')];
  for (const [where, groups, options, others] of [
    ['a transaction', inTransaction, {}, {}],
    [
      'a transaction under a retry',
      inTransaction,
      {},
      { again: method([OnException({ on: '*', retry: 1 })], () => {}) },
    ],
    ["commit: 'wait'", [each('items')], { commit: 'wait' }, {}],
  ] as const) {
    test(`${kind}: items keep their keys when an unfreeze takes one out of ${where}`, async (t) => {
      const log: string[] = [];
      const { decorators, body } = paying(log, ...groups);
      const members = {
        begin: method(step(), () => {}),
        pay: method(decorators, (ctx) => {
          body(ctx, ctx);
          if ('bd'.includes(ctx.item)) throw new Error('bad item');
        }),
        ...others,
      };
      const processes = [job(members, { freezeOnFailure: true, ...options }, { list: 'abcde' })];
      const { h } = await harnessOn(t, kind, { processes });
      const run = await h.start('job');
      for (const list of ['acde', 'ace']) {
        t.like(await run.inspect(), { status: 'frozen' });
        await h.restart();
        await run.unfreeze({ variables: { list } });
      }
      t.like(await run.inspect(), { status: 'completed' });
      t.is(log.join(' '), 'a.0 b.1 a.0 c.2 d.3 a.0 c.2 e.4');
    });
  }
}

test("commit: 'wait' keeps no list for an unfreeze once it has committed", async (t) => {
  const store = new MemoryStore();
  const members = {
    begin: method(step(), () => {}),
    pay: paying([], each('items')),
    rest: method([Node({ delay: '1h' })], () => {}),
  };
  const processes = [job(members, { freezeOnFailure: true, commit: 'wait' }, { list: 'abc' })];
  const { h } = await harnessOn(t, 'memory', { processes, store });
  const run = await h.start('job');
  t.like(await run.inspect(), { at: ['rest'] });
  t.deepEqual(await store.read(run.id, MEMOS), []);
});
