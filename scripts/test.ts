// Runs ava, with this script's arguments, beside a throwaway PostgreSQL.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { CHROMIUM_MISSING, findChromium } from '../test/support/chromium.js';
import { PGBOUNCER_MISSING, findPgBouncer } from '../test/support/pgbouncer.js';
import { POSTGRES_MISSING, findPostgres, startPostgres } from '../test/support/postgres-server.js';
import { root } from './workspace.js';

async function runAva(postgresUrl: string | undefined): Promise<{ ok: boolean; output: string }> {
  const args = [...(process.stdout.isTTY ? ['--color'] : []), ...process.argv.slice(2)];
  const ava = spawn(process.execPath, [join(root, 'node_modules/ava/entrypoints/cli.mjs'), ...args], {
    cwd: root,
    env: { ...process.env, BACKSTEP_TEST_POSTGRES: postgresUrl },
    stdio: ['inherit', 'pipe', 'inherit'],
  });
  let output = '';
  ava.stdout.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    process.stdout.write(text);
  });
  await once(ava, 'close');
  return { ok: ava.exitCode === 0, output: stripVTControlCharacters(output) };
}

/** Adds up the lines of ava's summary, such as "3 tests failed", whose words match. */
function count(output: string, words: string): number {
  const lines = [...output.matchAll(new RegExp(`^ {2}(\\d+) (?:${words})`, 'gm'))];
  return lines.reduce((sum, line) => sum + Number(line[1]), 0);
}

const givenUrl = process.env.BACKSTEP_TEST_POSTGRES || undefined;
const leftOut: string[] = [];
if (!findPostgres()) {
  const tests = givenUrl ? 'tests that start a PostgreSQL of their own' : 'PostgreSQL tests';
  leftOut.push(`the ${tests}. ${POSTGRES_MISSING}`);
}
if (!findPgBouncer()) leftOut.push(`the PgBouncer test. ${PGBOUNCER_MISSING}`);
if (!findChromium()) leftOut.push(`the inspector's browser tests. ${CHROMIUM_MISSING}`);
if (leftOut.length > 0 && (process.env.CI === 'true' || process.env.BACKSTEP_REQUIRE_ALL)) {
  for (const tests of leftOut) console.error(`This run requires ${tests}`);
  process.exit(1);
}

const server = !givenUrl && findPostgres() ? await startPostgres({ settings: { max_connections: 500 } }) : undefined;
const url = givenUrl ?? server?.url;
const { ok, output } = await runAva(url).finally(() => server?.stop());
// The summary leaves out the passes once a test has failed, but each pass has a line of its own.
const passed = output.match(/^ {2}[✔√] /gm)?.length ?? 0;
const failed = count(output, '(?:test|hook)s? failed|tests? remained pending|uncaught exception|unhandled rejection');

for (const tests of leftOut) console.log(`\nThis run left out ${tests}`);
if (!ok && failed === 0) console.log('\nThe run failed outside any test; see above.');
console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = ok ? 0 : 1;
