// Runs many instances on a throwaway PostgreSQL while workers are killed and the database restarts, then audits them.
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.js';

const usage = `Usage: npm run soak -- [--instances 20000] [--workers 3] [--kills 100] [--restarts 3] [--seconds 1200] [--seed 1]
Numbers are whole, and only --kills and --restarts may be 0. --seconds bounds the run.
The seed fixes at which instances the faults fall due, not the timing of the workers.`;

const option = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
const { values } = parseArgs({
  options: {
    instances: option(20_000),
    workers: option(3),
    kills: option(100),
    restarts: option(3),
    seconds: option(1200),
    seed: option(1),
    help: { type: 'boolean' },
  },
});

function count(name: Exclude<keyof typeof values, 'help'>, least: number): number {
  if (/^\d+$/.test(values[name]) && Number(values[name]) >= least) return Number(values[name]);
  console.error(`--${name} must be a whole number from ${least}, not '${values[name]}'.\n${usage}`);
  return process.exit(1);
}

if (values.help) {
  console.log(usage);
  process.exit(0);
}
const settings = {
  instances: count('instances', 1),
  workers: count('workers', 1),
  kills: count('kills', 0),
  restarts: count('restarts', 0),
  seconds: count('seconds', 1),
  seed: values.seed,
};

// The compiled build, from which the workers boot fast.
const compiled = new URL('dist/soak/run.js', import.meta.url);
const { soak } = (await import(compiled.href)) as typeof import('./src/soak/run.js');

console.log(`${settings.instances} orders on ${settings.workers} workers, seed ${settings.seed}`);
const postgres = await startPostgres({ settings: { max_connections: 50 + settings.workers * 25 } });
const { figures, findings } = await soak(postgres, settings).finally(() => postgres.stop());

const print = (name: string, figure: unknown) => console.log(`${String(figure).padStart(8)}  ${name}`);
for (const [name, figure] of Object.entries(figures)) print(name, figure);
console.log();
for (const [name, cases] of Object.entries(findings)) {
  print(name, cases.length);
  for (const example of cases.slice(0, 5)) print(`  ${example}`, '');
}
const hasFailed = Object.values(findings).some((cases) => cases.length > 0);
console.log(hasFailed ? '\nFailed.' : '\nPassed.');
process.exitCode = hasFailed ? 1 : 0;
