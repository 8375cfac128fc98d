import { Compensate, type Context, Engine, Group, Node, Process, type ProcessOptions } from '@backstep/core';
import test from 'ava';
import type { Knex } from 'knex';
import { harnessOn } from './support/harness-on.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';

function ticket(name: string, options: ProcessOptions = {}) {
  @Process(name, options)
  class Ticket {
    input?: string;
    output?: string;
    @Node() open() {}
    @Compensate('open') withdraw() {}
    @Node({ receive: true }) close(answer: string) {
      this.output = answer;
    }
  }
  return Ticket;
}

const Plain = ticket('plain');
const Brief = ticket('brief', { retention: '1h' });
const idsIn = async (engine: Engine) => (await engine.list()).items.map(({ id }) => id).toSorted();

/** Every row of every table, as text. */
async function dump(knex: Knex) {
  const tables: string[] = await (knex.client.dialect === 'postgresql'
    ? knex('pg_tables').whereRaw('schemaname = current_schema()').pluck('tablename')
    : knex('sqlite_master').where({ type: 'table' }).pluck('name'));
  const rows = await Promise.all(
    tables.map(async (table) => (await knex(table)).map((row) => `${table} ${JSON.stringify(row)}`)),
  );
  return rows.flat();
}

for (const kind of storeKinds) {
  test(`${kind}: only a process with a retention loses instances, counted from their end`, async (t) => {
    const { h } = await harnessOn(t, kind, { processes: [Plain, Brief] });
    await (await h.start(Plain, '', { id: 'plain' })).cancel();
    await h.start(Brief, '', { id: 'live' });
    const brief = await h.start(Brief, '', { id: 'brief' });
    await h.advance('30m');
    await brief.send('close', 'done');
    await h.advance('59m');
    t.deepEqual(await idsIn(h.engine), ['brief', 'live', 'plain']);
    await h.advance('3m');
    t.deepEqual(await idsIn(h.engine), ['live', 'plain']);
  });

  test(`${kind}: prune deletes by age and process, and frees the id and its message keys`, async (t) => {
    const Other = ticket('other');
    const { h } = await harnessOn(t, kind, { processes: [Plain, Other] });
    await (await h.start(Plain, '', { id: 'old' })).send('close', 'first', { key: 'k' });
    await (await h.start(Other, '', { id: 'other' })).cancel();
    await (await h.start(Plain, '', { id: 'suspended' })).suspend();
    await h.advance('3650d');
    await (await h.start(Plain, '', { id: 'new' })).cancel();
    t.is(await h.engine.prune({ olderThan: '1d', process: Plain }), 1);
    t.deepEqual(await idsIn(h.engine), ['new', 'other', 'suspended']);
    t.is(await h.engine.prune({ olderThan: 0 }), 2);
    const again = await h.start(Plain, '', { id: 'old' });
    await again.send('close', 'second', { key: 'k' });
    t.is(await again.result(), 'second');
  });
}

test("a process's retention goes before the engine's", async (t) => {
  const Long = ticket('long', { retention: '2d' });
  const { h } = await harnessOn(t, 'memory', { processes: [Plain, Long], retention: '1d' });
  await (await h.start(Plain, '', { id: 'plain' })).cancel();
  await (await h.start(Long, '', { id: 'long' })).cancel();
  await h.advance('25h');
  t.deepEqual(await idsIn(h.engine), ['long']);
  await h.advance('24h');
  t.deepEqual(await idsIn(h.engine), []);
});

test('prune refuses to guess an age', async (t) => {
  const { h } = await harnessOn(t, 'memory', { processes: [Plain] });
  await (await h.start(Plain)).cancel();
  for (const options of [{}, { olderThan: -1 }, { olderThan: 0, status: 'failed' }]) {
    await t.throwsAsync(h.engine.prune(options as never), { message: /olderThan/ });
  }
  t.is(await h.engine.count(), 1);
});

test('a caller can be cancelled after its callee was pruned', async (t) => {
  @Process('caller')
  class Caller {
    @Node({ call: () => Brief, id: () => 'callee' }) ask() {}
    @Node({ receive: true }) end() {}
  }
  const { h } = await harnessOn(t, 'memory', { processes: [Caller, Brief] });
  const caller = await h.start(Caller, undefined, { id: 'caller' });
  await h.handle(Brief, 'callee').send('close', 'done');
  await h.advance('2h');
  t.deepEqual(await idsIn(h.engine), ['caller']);
  await caller.cancel();
  t.like(await caller.inspect(), { status: 'cancelled' });
});

for (const kind of sqlKinds) {
  test(`${kind}: erase refuses a live instance, and leaves no row of an ended one`, async (t) => {
    const Full = ticket('full', {
      snapshots: true,
      concurrency: { limit: 1, key: () => 'MARK' },
      attributes: () => ({ who: 'MARK' }),
    });
    const { h, database } = await harnessOn(t, kind, { processes: [Full] });
    const knex = database.knex();
    const before = await dump(knex);
    const full = await h.start(Full, 'MARK'.repeat(5000), { id: 'MARK' });
    await t.throwsAsync(h.engine.handle('MARK').erase(), { code: 'INSTANCE_LIVE' });
    await full.suspend();
    for (const key of 'ab') await full.send('close', 'MARK', { key });
    await full.resume();
    await h.engine.handle('MARK').erase();
    t.deepEqual(await dump(knex), before);
    await t.throwsAsync(full.inspect(), { message: /MARK/ });
  });
}

test('an endless loop with a bounded history and final rounds stops growing', async (t) => {
  @Process('endless', { history: { keep: 10 }, snapshots: { keep: 5 } })
  class Endless {
    rounds = 0;
    @Group('month', { while: () => true, final: true })
    @Node({ delay: '1d' })
    bill(ctx: Context) {
      this.rounds++;
      return ctx.idempotencyKey;
    }
    @Compensate('bill') refund() {}
  }
  const { h, database } = await harnessOn(t, 'better-sqlite3', { processes: [Endless] });
  const knex = database.knex();
  const endless = await h.start(Endless);
  const largestOver = async (days: number) => {
    let largest = 0;
    for (let day = 0; day < days; day += 5) {
      await h.advance('5d');
      largest = Math.max(largest, (await dump(knex)).join().length);
    }
    return largest;
  };
  const early = await largestOver(150);
  const late = await largestOver(450);
  t.true(late < early * 1.2, `${early} characters, then ${late}`);
  const history = await endless.history();
  t.true(history.length >= 10 && history.length < 100, `${history.length} entries`);
  t.like(await endless.inspect(), { revision: history.at(-1)!.revision, variables: { rounds: 600 } });
});

for (const kind of sqlKinds.filter((one) => one !== 'sqlite3')) {
  test.serial(`${kind}: 100,000 ended instances are pruned in batches while live ones go on`, async (t) => {
    const database = await freshDatabase(t, kind);
    const store = database.store();
    const engine = await Engine.open({ store, processes: [Plain] });
    t.teardown(() => engine.close());
    await (await engine.start(Plain, '', { id: 'model' })).cancel();
    const knex = database.knex();
    const columns = Object.keys(await knex('backstep_instances').first()).filter((name) => name !== 'id');
    await knex.raw(
      `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 99999)
       INSERT INTO backstep_instances (id, ??) SELECT 'ended-' || n, ?? FROM numbers, backstep_instances`,
      [columns, columns],
    );
    await knex('backstep_instances').update({ created_at: 1, updated_at: 2 });

    const batches: number[] = [];
    const live = [await engine.start(Plain)];
    const prune = store.prune.bind(store);
    store.prune = async (query) => {
      const [deleted, started] = await Promise.all([prune(query), batches.length % 10 === 0 && engine.start(Plain)]);
      if (started) live.push(started);
      batches.push(deleted);
      return deleted;
    };
    t.is(await engine.prune({ olderThan: '1d' }), 100_000);
    t.true(Math.max(...batches) <= 500);
    await Promise.all(live.map((one) => one.send('close', one.id)));
    t.deepEqual(
      await Promise.all(live.map((one) => one.result())),
      live.map(({ id }) => id),
    );
    t.is(await engine.count(), live.length);
  });
}
