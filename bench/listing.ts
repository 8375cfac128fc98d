// Times each kind of listing among many instances. Arguments: the stores by name, and the number of instances.
import { Engine, type CountOptions, type ListOptions } from '@backstep/core';
import { onEmptyDatabase, stopDatabases } from './databases.js';
import { fill, START } from './many-instances.js';
import { format, machine, markdownTable } from './src/report.js';
import { sqlStores } from './src/stores.js';

const words = process.argv.slice(2);
const size = Number(words.find((word) => /^\d+$/.test(word)) ?? 1_000_000);
const named = sqlStores.filter(({ name }) => words.includes(name));
const stores = named.length > 0 ? named : sqlStores;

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
        await fill(store, size, database === 'postgres');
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
