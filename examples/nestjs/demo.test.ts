import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import test from 'ava';

test('a NestJS provider is injected again after a restart, never stored, and drained before the pool closes', async (t) => {
  const directory = await mkdtemp(join(tmpdir(), 'backstep-'));
  t.teardown(() => rm(directory, { recursive: true }));
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ['--import=tsx', '--conditions=backstep-source', 'demo.ts', join(directory, 'app.db')],
    { cwd: import.meta.dirname, env: { ...process.env, TSX_TSCONFIG_PATH: 'tsconfig.json' } },
  );
  t.is(stderr, '');
  t.deepEqual(stdout.trim().split('\n'), [
    "first-mail-server: 'Please confirm' sent to ada@example.com",
    'first application closed',
    "second-mail-server: 'Welcome' sent to ada@example.com",
    'completed {"input":{"email":"ada@example.com"}}',
    'second application closed',
  ]);
  const files = await readdir(directory);
  const stored = (await Promise.all(files.map((file) => readFile(join(directory, file), 'latin1')))).join('');
  t.true(stored.includes('ada@example.com'));
  t.notRegex(stored, /mail-server/);
});
