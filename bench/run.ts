// Measures the chosen contenders in turns, each trial in a fresh process on an empty database.
import { parseArgs } from 'node:util';
import { stopDatabases } from './databases.js';
import { measure } from './measure.js';
import { contenders, workloads } from './src/catalogue.js';
import type { Contender, Figures, Workload } from './src/contract.js';
import { machine, report } from './src/report.js';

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

function canDo({ jobs, peer, database, mostSteps = Infinity }: Contender, workload: Workload): boolean {
  if (!(workload.job in jobs) || (peer && workload.withoutPeers) || (workload.steps ?? 0) > mostSteps) return false;
  return workload.roundTripMs === undefined || database === 'postgres';
}

const unknown = positionals.filter((word) => named([...workloads, ...contenders], word).length === 0);
if (values.help || unknown.length > 0 || !(Number(values.rounds) >= 1 && Number(values.seconds) > 0)) {
  console.log(unknown.length > 0 ? `Unknown name: ${unknown.join(', ')}\n${usage}` : usage);
  process.exit(values.help ? 0 : 1);
}

console.log(`${machine}; ${values.rounds} rounds of ${values.seconds} s`);
try {
  for (const workload of pick(workloads)) {
    const able = pick(contenders).filter((contender) => canDo(contender, workload));
    const results = new Map(able.map((contender): [Contender, Figures[]] => [contender, []]));
    for (let round = 0; round < Math.min(Number(values.rounds), workload.mostRounds ?? Infinity); round++) {
      // The order alternates, so that a machine that drifts favours nobody.
      for (const [contender, trials] of round % 2 ? [...results].reverse() : results) {
        trials.push(await measure(workload, contender, values.seconds));
      }
    }
    console.log(`\n${report(workload, results)}`);
  }
} finally {
  await stopDatabases();
}
