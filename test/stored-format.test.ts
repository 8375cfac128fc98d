import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { BackstepError, Engine } from '@backstep/core';
import test from 'ava';
import { openAt } from './fixtures/format-1/open.js';
import { codec, LARGE_TEXT, MADE_AT, Money, PARCELS, Patient, processesIn } from './fixtures/format-1/processes.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

const MINUTE = 60_000;
const DAY = 86_400_000;
const logger = { warn() {}, error() {} };

async function restored(t, kind) {
  const database = await freshDatabase(t, kind);
  const file = new URL(`fixtures/format-1/${kind === 'postgres' ? 'postgres' : 'sqlite'}.sql`, import.meta.url);
  const sql = await readFile(file, 'utf8');
  const knex = database.knex();
  // Knex would run only the first statement on SQLite, and take each `?` for a binding.
  const connection = await knex.client.acquireConnection();
  if (kind === 'sqlite3') await promisify(connection.exec).call(connection, sql);
  else await (kind === 'postgres' ? connection.query(sql) : connection.exec(sql));
  await knex.client.releaseConnection(connection);

  const world = { effects: [], isBankDown: false };
  async function open(options = {}) {
    const opened = await openAt(MADE_AT + MINUTE, database.store(), { processes: processesIn(world), ...options });
    t.teardown(() => opened.engine.close({ grace: 0 }));
    return opened;
  }
  const effectsOf = (id) => world.effects.filter((one) => one.startsWith(`${id}: `)).map((one) => one.split(': ')[1]);
  return { database, knex, sql, open, effectsOf };
}

for (const kind of sqlKinds) {
  test(`${kind}: the instances of format 1 read as they were left`, async (t) => {
    const { engine } = await (await restored(t, kind)).open({ worker: false });
    for (const [id, status, at] of [
      ['waiting', 'waiting', ['shipped']],
      ['suspended', 'suspended', ['shipped']],
      ['completed', 'completed', []],
      ['timer', 'waiting', ['remind']],
      ['branches', 'waiting', ['finance']],
      ['caller', 'waiting', ['order']],
      ['frozen', 'frozen', ['pay']],
      ['crashed', 'running', ['debit']],
    ] as const) {
      const view = await engine.handle(id).inspect();
      t.deepEqual([view.status, view.at], [status, at], id);
    }
    const inspect = (id) => engine.handle(id).inspect();
    t.deepEqual((await inspect('waiting')).variables, {
      input: { customer: 'Ada' },
      stock: new Map([['bolt', 3]]),
      paid: { amount: new Money(4000n), at: new Date(MADE_AT) },
    });
    t.deepEqual((await inspect('timer')).wakesAt, new Date(MADE_AT + 3 * DAY));
    t.is((await inspect('callee')).parentId, 'caller');
    t.is((await inspect('frozen-in-undo')).status, 'frozen');
    t.like((await inspect('frozen')).error, { name: 'RangeError', message: 'The bank is down.' });
    t.is((await inspect('long')).variables.text, LARGE_TEXT);
    const names = (await engine.handle('long').history()).map(({ name }) => name);
    t.deepEqual(names, ['write', ...Array(40).fill('add')]);
    const { items } = await engine.list({ attributes: { customer: 'Ada' } });
    t.deepEqual(
      items.map(({ id }) => id),
      ['waiting'],
    );
  });

  test(`${kind}: an instance of format 1 goes back over its stored snapshots and undos`, async (t) => {
    const { open, effectsOf } = await restored(t, kind);
    const { engine } = await open();
    const order = engine.handle('waiting');
    await order.goBack({ to: 'reserve' }, { suspend: true });
    t.deepEqual(effectsOf('waiting'), ['refund 4000', 'release shelf 4']);
    t.like((await order.inspect()).variables, { stock: new Map(), paid: undefined });
    await order.resume();
    await order.send('shipped', '3Z');
    t.is(await order.result(), 'Ada 3Z');
    t.deepEqual(effectsOf('waiting').slice(2), ['reserve', 'charge']);

    const long = engine.handle('long');
    await long.goBack(38, { suspend: true });
    t.like((await long.inspect()).variables, { count: 2, text: LARGE_TEXT });
    await long.resume();
    await long.send('close');
    t.is(await long.result(), 40);
  });

  test(`${kind}: every instance of format 1 finishes, and repeats nothing`, async (t) => {
    const { open, effectsOf, sql } = await restored(t, kind);
    const { engine, runUntil } = await open();
    const handle = (id) => engine.handle(id);
    await runUntil(2 * MINUTE);
    t.deepEqual(['holder', 'queued-1', 'queued-2', 'delayed'].flatMap(effectsOf), []);
    await handle('holder').send('done');
    await runUntil(3 * MINUTE);
    t.deepEqual(['queued-1', 'queued-2'].map(effectsOf), [['begin'], []]);

    for (const id of ['queued-1', 'queued-2']) await handle(id).send('done');
    for (const id of ['waiting', 'callee', 'delayed']) await handle(id).send('shipped', '3Z');
    await handle('branches').send('finance', 'affordable');
    await handle('long').send('close');
    await handle('suspended').resume();
    await handle('frozen').unfreeze();
    await handle('frozen-in-undo').unfreeze();
    await runUntil(3 * DAY);

    for (const [id, output] of Object.entries({
      waiting: 'Ada 3Z',
      completed: 'Bob 1Z',
      suspended: 'Cy 2Z',
      delayed: 'Di 3Z',
      caller: 'got Eve 3Z',
      timer: new Date(MADE_AT + 3 * DAY),
      branches: ['lawful', 'affordable'],
      'many-branches': PARCELS,
      long: 40,
      crashed: ['checked', 'debited', 'credited'],
    })) {
      t.deepEqual(await handle(id).result(), output, id);
    }
    await t.throwsAsync(handle('frozen-in-undo').result(), { code: 'CANCELLED', message: /Changed her mind/ });
    t.deepEqual(effectsOf('frozen-in-undo'), ['refund 4000', 'release shelf 4']);
    t.deepEqual(effectsOf('frozen'), ['pay']);
    t.deepEqual(effectsOf('crashed'), ['debit', 'credit']);
    t.deepEqual(['waiting', 'suspended', 'callee', 'holder'].flatMap(effectsOf), []);
    const { items: reports } = await engine.list({ process: 'report' });
    t.deepEqual(await Promise.all(reports.map(({ id }) => handle(id).result())), Array(3).fill('report on sales'));
    t.true(await engine.unschedule('nightly'));
    await engine.close();

    const { engine: withKey } = await open({ processes: [Patient], codec });
    t.false(sql.includes('Mallory'));
    await withKey.handle('encrypted').send('discharge', 'ward 9');
    t.is(await withKey.handle('encrypted').result(), 'Mallory left ward 9');
    t.is(await withKey.count({ status: ['running', 'waiting', 'suspended', 'frozen', 'failed'] }), 0);
  });

  test(`${kind}: tables of a newer format are refused, and left alone`, async (t) => {
    const { database, knex } = await restored(t, kind);
    await knex('backstep_format').insert({ version: 99 });
    const rows = () => knex('backstep_instances').orderBy('id');
    const before = await rows();
    await t.throwsAsync(Engine.open({ store: database.store(), processes: [Patient], codec }), {
      instanceOf: BackstepError,
      code: 'STORE_TOO_NEW',
      message: /format 99.*Upgrade @backstep\/store-knex/,
    });
    t.deepEqual(await rows(), before);
  });

  test(`${kind}: a checkpoint of a newer format is refused, and keeps its text and its messages`, async (t) => {
    const { knex, open } = await restored(t, kind);
    const row = () => knex('backstep_instances').where({ id: 'waiting' });
    const { state } = await row().first();
    const newer = state.replace(/^1/, '99');
    await row().update({ state: newer });
    const { engine } = await open({ logger });
    const order = engine.handle('waiting');
    await order.send('shipped', '3Z');
    await engine.idle();

    const { status, error } = await order.inspect();
    t.is(status, 'frozen');
    t.like(error, { code: 'NEWER_FORMAT' });
    t.regex((error as Error).message, /format 99.*Upgrade Backstep/);
    t.is((await row().first()).state, newer);

    // Stands in for the upgrade.
    await row().update({ state });
    await order.unfreeze();
    t.is(await order.result(), 'Ada 3Z');
  });
}
