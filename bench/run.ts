// Measures the chosen contenders in turns, each trial in a fresh process on an empty database.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { type PostgresServer, startPostgres } from '../test/support/postgres-server.js';
import { contenders, workloads } from './src/catalogue.js';
import type { Contender, Workload } from './src/contract.js';
import { report } from './src/report.js';

const usage = `Usage: npm run bench -- [NAME...] [--rounds 3] [--seconds 2]
A NAME picks the workload or contender of that name, or else all that start with it. Left out, all run.
Workloads:  ${workloads.map(({ name }) => name).join(', ')}
Contenders: ${contenders.map(({ name }) => name).join(', ')}`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '2' },
    help: { type: 'boolean' },
  },
});

function named<Entry extends { name: string }>(entries: Entry[], word: string): Entry[] {
  return entries.filter(({ name }) => name === word || name.startsWith(`${word}-`));
}

function pick<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  const picked = new Set(positionals.flatMap((word) => named(entries, word)));
  return picked.size > 0 ? [...picked] : entries;
}

async function trial(workload: Workload, contender: Contender, location: string): Promise<number> {
  // No loader: the trial runs what tsc compiled, as an application would.
  const args = [workload.name, contender.name, location, values.seconds];
  const child = fork(join(import.meta.dirname, 'dist/trial.js'), args, { execArgv: ['--no-deprecation'] });
  let figure: number | undefined;
  child.once('message', (message: number) => (figure = message));
  await once(child, 'close');
  if (child.exitCode !== 0 || figure === undefined) throw new Error(`${contender.name} failed at ${workload.name}.`);
  return figure;
}

async function onEmptyDatabase(contender: Contender, use: (location: string) => Promise<number>): Promise<number> {
  if (contender.database !== 'postgres') {
    const directory = mkdtempSync(join(tmpdir(), 'backstep-bench-'));
    return use(join(directory, 'bench.db')).finally(() => rmSync(directory, { recursive: true }));
  }
  postgres ??= await startPostgres();
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  try {
    await admin.query('create database bench');
    const figure = await use(new URL('/bench', postgres.url).href);
    // Dropped at once, so that its vacuuming does not slow the next contender.
    await admin.query('drop database bench with (force)');
    return figure;
  } finally {
    await admin.end();
  }
}

const unknown = positionals.filter((word) => named([...workloads, ...contenders], word).length === 0);
if (values.help || unknown.length > 0 || !(Number(values.rounds) >= 1 && Number(values.seconds) > 0)) {
  console.log(unknown.length > 0 ? `Unknown name: ${unknown.join(', ')}\n${usage}` : usage);
  process.exit(values.help ? 0 : 1);
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; ${values.rounds} rounds of ${values.seconds} s`,
);
let postgres: PostgresServer | undefined;
try {
  for (const workload of pick(workloads)) {
    const able = pick(contenders).filter(({ jobs }) => workload.job in jobs);
    const results = new Map(able.map((contender): [Contender, number[]] => [contender, []]));
    for (let round = 0; round < Number(values.rounds); round++) {
      // The order alternates, so that a machine that drifts favours nobody.
      for (const [contender, figures] of round % 2 ? [...results].reverse() : results) {
        figures.push(await onEmptyDatabase(contender, (location) => trial(workload, contender, location)));
      }
    }
    console.log(`\n${report(workload, results)}`);
  }
} finally {
  await postgres?.stop();
}
