// Times each kind of listing among many instances. Arguments: the stores by name, and the number of instances.
import { Engine, type CountOptions, type ListOptions } from '@backstep/core';
import type { KnexStore } from '@backstep/store-knex';
import { onEmptyDatabase, stopDatabases } from './databases.js';
import { format, machine, markdownTable } from './src/report.js';
import { sqlStores } from './src/stores.js';

const words = process.argv.slice(2);
const size = Number(words.find((word) => /^\d+$/.test(word)) ?? 1_000_000);
const named = sqlStores.filter(({ name }) => words.includes(name));
const stores = named.length > 0 ? named : sqlStores;

const START = 1_700_000_000_000;
const RUNS = 5;
const COUNT_UP_TO = 10_000;
const middle = START + Math.floor(size / 2);

const queries: Record<string, CountOptions> = {
  all: {},
  'common process': { process: 'process-1' },
  'rare process': { process: 'rare' },
  'common status': { status: 'completed' },
  'rare status': { status: 'frozen' },
  'common node': { at: 'approve' },
  'rare node': { at: 'escalate' },
  'common parent': { parentId: 'batch' },
  'rare parent': { parentId: 'single' },
  time: { createdFrom: new Date(START + 1000), createdBefore: new Date(middle) },
  'common attribute': { attributes: { region: 'north' } },
  'rare attribute': { attributes: { customer: 70 } },
  'common and rare attribute': { attributes: { region: 'north', customer: 70 } },
  'common attribute, rare status': { attributes: { region: 'north' }, status: 'frozen' },
  due: { due: true },
};

/** One instance a millisecond, of seven processes. A fifth wait, and the rare values are one in some 10,000. */
async function fill({ knex }: KnexStore, isPostgres: boolean): Promise<void> {
  const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${size})`;
  const id = `'i' || (100000000 + n)`;
  await knex.raw(`${numbers} INSERT INTO backstep_instances
      (id, process, version, status, at_nodes, parent_id, created_at, updated_at, due_at, leased, state)
    SELECT ${id}, CASE WHEN n % 9973 = 0 THEN 'rare' ELSE 'process-' || (n % 7) END, 1,
      CASE WHEN n % 10000 = 5 THEN 'frozen' WHEN n % 5 = 0 THEN 'waiting' WHEN n % 50 = 1 THEN 'failed' ELSE 'completed' END,
      CASE WHEN n % 10000 = 10 THEN '["remind","escalate"]' WHEN n % 10 = 0 THEN '["approve"]'
        WHEN n % 5 = 0 THEN '["ship"]' ELSE '[]' END,
      CASE WHEN n = 77 THEN 'single' WHEN n % 20 = 3 THEN 'batch' END, ${START} + n, ${START} + n,
      CASE WHEN n % 1000 = 0 THEN ${START} + n WHEN n % 10 = 0 THEN ${START * 10} + n END, false, '${'x'.repeat(200)}'
    FROM numbers`);
  await knex.raw(`${numbers} INSERT INTO backstep_attributes (instance_id, name, value, created_at)
    SELECT ${id}, '"region"', CASE WHEN n % 3 = 0 THEN '"south"' ELSE '"north"' END, ${START} + n FROM numbers WHERE n % 5 = 0
    UNION ALL SELECT ${id}, '"customer"', '"' || (n % 100000) || '"', ${START} + n FROM numbers WHERE n % 5 = 0`);
  // A server does this by itself within a minute.
  if (isPostgres) await knex.raw('VACUUM ANALYZE');
}

/** The median time in milliseconds, and how many instances were found. */
async function time(find: () => Promise<number>): Promise<string> {
  const times: number[] = [];
  let found = 0;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    found = await find();
    times.push(performance.now() - start);
  }
  return `${format(times.sort((a, b) => a - b)[RUNS >> 1]!)} (${found})`;
}

async function measure(engine: Engine): Promise<string[][]> {
  const { next: after } = await engine.list({ createdBefore: new Date(middle), limit: 1 });
  const list = (options: ListOptions) => time(async () => (await engine.list(options)).items.length);
  const rows: string[][] = [];
  for (const [name, query] of Object.entries(queries)) {
    const pages = [await list(query), await list({ ...query, after })];
    rows.push([name, ...pages, await time(() => engine.count({ ...query, upTo: COUNT_UP_TO }))]);
  }
  return rows;
}

console.log(`${format(size)} instances. Median of ${RUNS} runs in ms (instances found). ${machine}`);
try {
  for (const { name, database, connect } of stores) {
    const rows = await onEmptyDatabase(database, async (location) => {
      const store = connect(location);
      const engine = await Engine.open({ store });
      try {
        await fill(store, database === 'postgres');
        return await measure(engine);
      } finally {
        await engine.close();
      }
    });
    console.log(`\n${markdownTable([name, 'first page', 'deep page', `count to ${format(COUNT_UP_TO)}`], rows)}`);
  }
} finally {
  await stopDatabases();
}
