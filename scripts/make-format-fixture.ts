// Writes sqlite.sql and postgres.sql, in today's stored format, into a folder. It needs pg_dump and a server:
//   BACKSTEP_TEST_POSTGRES=URL node --import=tsx --conditions=backstep-source scripts/make-format-fixture.ts FOLDER
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openAt } from '../test/fixtures/format-1/open.js';
import { codec, MADE_AT, PARCELS, Patient, processesIn } from '../test/fixtures/format-1/processes.js';
import { type Database, freshDatabase } from '../test/support/stores.js';

async function fillEncrypted(database: Database): Promise<void> {
  const { engine } = await openAt(MADE_AT, database.store(), { processes: [Patient], codec });
  await engine.start(Patient, 'Mallory', { id: 'encrypted' });
  await engine.idle();
  await engine.close();
}

async function fillPlain(database: Database): Promise<void> {
  const world = { effects: [], isBankDown: false };
  const { engine, runUntil } = await openAt(MADE_AT, database.store(), { processes: processesIn(world) });
  const start = async (id: string, process: string, input?: unknown) => {
    const handle = await engine.start(process, input, { id });
    await engine.idle();
    return handle;
  };
  await start('waiting', 'order', { customer: 'Ada' });
  await (await start('completed', 'order', { customer: 'Bob' })).send('shipped', '1Z');
  const suspended = await start('suspended', 'order', { customer: 'Cy' });
  await suspended.suspend();
  await suspended.send('shipped', '2Z', { key: 'webhook-1' });
  await engine.start('order', { customer: 'Di' }, { id: 'delayed', delay: '1h' });
  await start('timer', 'reminder');
  await (await start('branches', 'review')).send('legal', 'lawful');
  await start('many-branches', 'delivery', PARCELS);
  await start('caller', 'purchase');
  await start('long', 'ledger');
  for (const id of ['holder', 'queued-1', 'queued-2']) await start(id, 'export');
  await engine.schedule('nightly', 'report', { cron: '0 0 * * *', input: 'sales' });
  const undoing = await start('frozen-in-undo', 'order', { customer: 'Flo' });
  world.isBankDown = true;
  await undoing.cancel('Changed her mind.');
  await start('frozen', 'payout');
  await runUntil(10_000);
  await engine.close();
}

/** Leaves an instance leased and within a transaction, so that the dump is what a crash would leave. */
async function leaveMidStep(database: Database, teardowns: (() => unknown)[]): Promise<void> {
  let arrive: () => void;
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const world = { effects: [], isBankDown: false, midTransfer: () => new Promise<void>(() => arrive()) };
  const processes = processesIn(world).filter(({ name }) => name === 'Transfer');
  const { engine } = await openAt(MADE_AT, database.store(), { processes, lease: '30s' });
  teardowns.unshift(() => engine.close({ grace: 0 }));
  await engine.start('transfer', undefined, { id: 'crashed' });
  await arrived;
}

async function dumpSqlite(database: Database): Promise<string> {
  const knex = database.knex();
  const objects = await knex('sqlite_schema').whereNotNull('sql').orderBy('rowid');
  const tables = objects.filter(({ type }) => type === 'table');
  const statements: string[] = tables.map(({ sql }) => sql);
  for (const { name } of tables) {
    const columns = Object.keys(await knex(name).columnInfo());
    const values = columns.map((column) => `quote("${column}")`).join(` || ', ' || `);
    const rows: { text: string }[] = await knex(name).select(knex.raw(`${values} AS text`));
    statements.push(...rows.map(({ text }) => `INSERT INTO ${name} VALUES (${text})`));
  }
  // Triggers come after the rows, which would else set them off.
  statements.push(...objects.filter(({ type }) => type !== 'table').map(({ sql }) => sql));
  return ['BEGIN', ...statements, 'COMMIT'].map((statement) => `${statement};\n`).join('');
}

/** Leaves out the schema's name and what only psql reads, so that a driver can load it into any schema. */
async function dumpPostgres(database: Database): Promise<string> {
  const { schema } = await database.knex().first(database.knex().raw('current_schema() AS schema'));
  const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', '--no-acl', `--schema=${schema}`, database.url]);
  const body = String(dump)
    .replaceAll(/^(--.*|\\\w+ .*|SET \w+ = .*;|SELECT pg_catalog\.set_config.*|CREATE SCHEMA .*)\n+/gm, '')
    .replaceAll(`${schema}.`, '');
  return `BEGIN;\nSET LOCAL check_function_bodies = false;\n${body}COMMIT;\n`;
}

const [folder] = process.argv.slice(2);
if (!folder || !process.env.BACKSTEP_TEST_POSTGRES) throw new Error('Give a folder, and set BACKSTEP_TEST_POSTGRES.');
// A stored error would otherwise hold this machine's paths.
Error.stackTraceLimit = 0;

for (const [kind, file, dump] of [
  ['sqlite3', 'sqlite.sql', dumpSqlite],
  ['postgres', 'postgres.sql', dumpPostgres],
] as const) {
  const teardowns: (() => unknown)[] = [];
  const database = await freshDatabase({ teardown: (step) => void teardowns.push(step) }, kind);
  try {
    await fillEncrypted(database);
    await fillPlain(database);
    await leaveMidStep(database, teardowns);
    await writeFile(join(folder, file), await dump(database));
  } finally {
    for (const step of teardowns) await step();
  }
}
