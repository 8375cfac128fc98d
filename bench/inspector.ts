// Times the inspector's pages and the command, start-up included, among many instances and with a long history. Arguments: the stores by name.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createInspector } from '@backstep/cli';
import { Engine, Group, Node, Process } from '@backstep/core';
import { onEmptyDatabase, stopDatabases } from './databases.js';
import { fill } from './many-instances.js';
import { format, machine, markdownTable } from './src/report.js';
import { sqlStores } from './src/stores.js';

const INSTANCES = 1_000_000;
const STEPS = 10_000;
const RUNS = 3;
const named = sqlStores.filter(({ name }) => process.argv.includes(name));

@Process('long', { snapshots: true })
class Long {
  count = 0;

  @Group('loop', { while: (p) => p.count < STEPS })
  @Node()
  add() {
    this.count++;
  }

  @Node({ receive: true })
  finish() {}
}

const pages = {
  list: '',
  'list by status': 'status=completed',
  'list by common process': 'process=process-1',
  'list by rare process': 'process=rare',
  'list by node': 'at=approve',
  'list by parent': 'parent=batch',
  'list by common attribute': 'attribute=region=north',
  'list by rare attribute': 'attribute=customer=70',
  instance: 'id=long',
  'oldest steps': 'id=long&upTo=50',
  'variables at a step': `id=long&step=${STEPS - 20}`,
  'dry run': `id=long&back=${STEPS - 20}`,
};

const commands = ['list', 'list --status frozen', 'show long', 'history long'];
const BIN = join(import.meta.dirname, '../packages/cli/dist/bin.js');

async function slowest(work: () => unknown): Promise<string> {
  let most = 0;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    most = Math.max(most, performance.now() - start);
  }
  return format(most);
}

async function fetchPage(engine: Engine, query: string): Promise<void> {
  const response = await createInspector({ engine, authorize: () => true }).fetch(
    new Request(`http://localhost/?${query}`),
  );
  await response.text();
  if (!response.ok) throw new Error(`?${query} answered ${response.status}.`);
}

console.log(`${format(INSTANCES)} instances, one of ${format(STEPS)} steps. Slowest of ${RUNS} runs. ${machine}`);
try {
  for (const { name, database, connect } of named.length > 0 ? named : sqlStores) {
    await onEmptyDatabase(database, async (location) => {
      const store = connect(location);
      const engine = await Engine.open({ store, processes: [Long] });
      try {
        await (await engine.start(Long, undefined, { id: 'long' })).settled();
        await fill(store, INSTANCES, database === 'postgres');
        const rows: string[][] = [];
        for (const [page, query] of Object.entries(pages))
          rows.push([page, await slowest(() => fetchPage(engine, query))]);
        const env = { ...process.env, BACKSTEP_DB: database === 'sqlite' ? `sqlite:${location}` : location };
        for (const command of commands) {
          const run = () => execFileSync(process.execPath, [BIN, ...command.split(' ')], { env, maxBuffer: Infinity });
          rows.push([`backstep ${command}`, await slowest(run)]);
        }
        console.log(`\n${markdownTable([name, 'ms'], rows)}`);
      } finally {
        await engine.close();
      }
    });
  }
} finally {
  await stopDatabases();
}
