import {
  acceptAll,
  acceptProcesses,
  type Context,
  Engine,
  GoBackError,
  Group,
  Node,
  Process,
  type ProcessOptions,
} from '@backstep/core';
import test from 'ava';
import { engines } from './support/engines.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';

/** Each round is one step. Only a snapshot holds the marker, since the last step before the wait overwrites it. */
const MARKER = 'OnlyInSnapshots';

function counter(snapshots?: ProcessOptions['snapshots'], name = 'counter') {
  @Process(name, { snapshots })
  class Counter {
    input!: { rounds: number; padding?: number; waits?: boolean };
    count = 0;
    text = '';

    @Group('rounds', { while: (p: Counter) => p.count < p.input.rounds })
    @Node()
    add() {
      this.count++;
      this.text = this.count < this.input.rounds ? MARKER + String(this.count).padEnd(this.input.padding ?? 0) : '';
    }

    @Node({ receive: true, when: (p: Counter) => p.input.waits !== false })
    end(how: string, ctx: Context) {
      if (how === 'fail') throw new Error(`${ctx.node} failed`);
    }
  }
  return Counter;
}

async function counted(t, kind, snapshots, input) {
  const Counter = counter(snapshots);
  const engine = await (await engines(t, kind))({ processes: [Counter] });
  const run = await engine.start(Counter, input);
  await run.settled();
  return run;
}

async function onTables(t, kind) {
  const database = await freshDatabase(t, kind);
  const Counter = counter(true);
  const engine = await Engine.open({ store: database.store(), processes: [Counter], poll: 20 });
  t.teardown(() => engine.close({ grace: 0 }));
  const knex = database.knex();
  const rowsWithMarker = async () => {
    const tables = await (kind === 'postgres'
      ? knex('pg_tables').whereRaw('schemaname = current_schema()').pluck('tablename')
      : knex('sqlite_master').where({ type: 'table' }).pluck('name'));
    const rows = await Promise.all(tables.map((table) => knex(table)));
    return rows.flat().filter((row) => JSON.stringify(row).includes(MARKER)).length;
  };
  return { engine, Counter, rowsWithMarker };
}

for (const [title, option, snapshots, expected] of [
  ['by default no instance keeps snapshots', undefined, undefined, []],
  ['the process option turns snapshots on for that process alone', true, undefined, ['a1', 'a2']],
  ['acceptAll accepts every instance', undefined, acceptAll(), ['a1', 'a2', 'b1']],
  ['acceptProcesses accepts the named processes', undefined, acceptProcesses('b', 'c'), ['b1']],
  ['a custom acceptor gets the process and the id', undefined, (name, id) => name === 'a' && id !== 'a1', ['a2']],
  ['one acceptor of a list is enough', undefined, [acceptProcesses('b'), (_, id) => id === 'a1'], ['a1', 'b1']],
  ['an acceptor cannot veto the process option', true, () => false, ['a1', 'a2']],
] as const) {
  test(title, async (t) => {
    const [A, B] = [counter(option, 'a'), counter(undefined, 'b')];
    const engine = await (await engines(t, 'memory'))({ processes: [A, B], snapshots });
    const wentBack: string[] = [];
    for (const id of ['a1', 'a2', 'b1']) {
      const run = await engine.start(id === 'b1' ? B : A, { rounds: 2 }, { id });
      await run.settled();
      await run.goBack().then(
        () => wentBack.push(id),
        (error) => t.like(error, { code: 'GO_BACK_REFUSED', reason: 'noSnapshots' }),
      );
    }
    t.deepEqual(wentBack, [...expected]);
  });
}

test('a name in place of an acceptor is refused with the fix', async (t) => {
  const open = await engines(t, 'memory');
  await t.throwsAsync(open({ snapshots: ['order'] as never }), { message: /acceptProcesses/ });
});

for (const kind of storeKinds) {
  for (const [option, keep] of [
    [{ keep: 1 }, 1],
    [{ keep: 7 }, 7],
    [true, 100],
    [{ keep: 300 }, 300],
  ] as const) {
    test(`${kind}: exactly the newest ${keep} steps are kept`, async (t) => {
      const run = await counted(t, kind, option, { rounds: keep + 45 });
      t.is((await run.inspect()).stepsKept, keep);
      await t.throwsAsync(run.goBack(keep + 1), { instanceOf: GoBackError, message: new RegExp(`Up to ${keep} step`) });
      await run.goBack(keep, { suspend: true });
      t.like(await run.inspect(), { variables: { count: 45, text: `${MARKER}45` }, stepsKept: 0 });
      await t.throwsAsync(run.goBack(), { instanceOf: GoBackError, message: /No step/ });
    });
  }

  test(`${kind}: a long window can be walked back in pieces, and fills again`, async (t) => {
    const run = await counted(t, kind, { keep: 200 }, { rounds: 230 });
    for (let pass = 0; pass < 2; pass++) {
      let count = 230;
      for (const steps of [1, 1, 31, 64, 2, 100, 1]) {
        await run.goBack(steps, { suspend: true });
        count -= steps;
        t.like(await run.inspect(), { variables: { count, text: MARKER + count }, stepsKept: count - 30 });
      }
      await run.resume();
      t.like(await run.settled(), { variables: { count: 230 }, stepsKept: 200, at: ['end'] });
    }
  });

  test(`${kind}: large fields are read and restored at every kept step`, async (t) => {
    const run = await counted(t, kind, { keep: 6 }, { rounds: 10, padding: 100_000 });
    const textAt = (count) => MARKER + String(count).padEnd(100_000);
    for (let count = 4; count < 10; count++) t.true((await run.variablesAt(count)).text === textAt(count));
    for (const count of [8, 6, 4]) {
      await run.goBack(2, { suspend: true });
      t.true((await run.inspect()).variables.text === textAt(count));
    }
  });

  test(`${kind}: variablesAt and diff read the kept steps and refuse the others`, async (t) => {
    const run = await counted(t, kind, { keep: 3 }, { rounds: 6 });
    t.like(await run.variablesAt(3), { count: 3, text: `${MARKER}3` });
    t.like(await run.variablesAt(6), { count: 6, text: '' });
    t.deepEqual(await run.diff(5), { count: { from: 5, to: 6 }, text: { from: `${MARKER}5`, to: '' } });
    t.deepEqual((await run.diff(5, 3)).count, { from: 5, to: 3 });
    t.deepEqual(await run.diff(4, 4), {});
    for (const revision of [2, 7, -1, 3.5]) {
      await t.throwsAsync(run.variablesAt(revision), { instanceOf: GoBackError, message: /revisions 3 to 6/ });
    }
  });

  test(`${kind}: variablesAt reads the start and the new line, but not the abandoned one`, async (t) => {
    const run = await counted(t, kind, true, { rounds: 4 });
    await run.goBack(3);
    await run.settled();
    const line = (await run.history()).filter((step) => step.kind === 'node' && !step.abandoned);
    const counts = await Promise.all(line.map(async ({ revision }) => (await run.variablesAt(revision)).count));
    t.deepEqual(counts, [1, 2, 3, 4]);
    t.is((await run.variablesAt(0)).count, 0);
    await t.throwsAsync(run.variablesAt(3), { instanceOf: GoBackError });
  });
}

for (const kind of sqlKinds) {
  for (const ending of ['complete', 'fail', 'cancel']) {
    test(`${kind}: snapshots go and the history stays when an instance comes to ${ending}`, async (t) => {
      const { engine, Counter, rowsWithMarker } = await onTables(t, kind);
      for (const [rounds, padding, back] of [
        [3, 0, 0],
        [150, 0, 0],
        [150, 0, 40],
        [8, 20_000, 3],
      ] as const) {
        const run = await engine.start(Counter, { rounds, padding });
        await run.settled();
        if (back > 0) await run.goBack(back).then(() => run.settled());
        t.true((await rowsWithMarker()) > 0);
        await (ending === 'cancel' ? run.cancel() : run.send('end', ending));
        await Promise.allSettled([run.result()]);
        t.is(await rowsWithMarker(), 0, `${rounds} rounds, back ${back}`);
        t.is((await run.history()).filter(({ kind, name }) => kind === 'node' && name === 'add').length, rounds + back);
        await t.throwsAsync(run.variablesAt(1), { instanceOf: GoBackError, message: /has ended/ });
      }
    });
  }
}

test.serial('no snapshot is left after 10,000 instances have ended', async (t) => {
  const { engine, Counter, rowsWithMarker } = await onTables(t, 'better-sqlite3');
  const live = await engine.start(Counter, { rounds: 2 });
  await live.settled();
  const rowsOfLive = await rowsWithMarker();
  t.true(rowsOfLive > 0);
  await Promise.all(Array.from({ length: 10_000 }, () => engine.run(Counter, { rounds: 2, waits: false })));
  t.is(await rowsWithMarker(), rowsOfLive);
  await live.cancel();
  t.is(await rowsWithMarker(), 0);
});
