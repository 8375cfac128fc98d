import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import test from 'ava';

const project = fileURLToPath(new URL('types', import.meta.url));

for (const [mode, experimental] of Object.entries({ standard: 'false', experimental: 'true' })) {
  test(`the compiler accepts right uses and refuses wrong ones with ${mode} decorators`, (t) => {
    const args = ['tsc', '-p', project, '--experimentalDecorators', experimental];
    const { status, stdout } = spawnSync('npx', args, { encoding: 'utf8' });
    t.deepEqual({ status, stdout }, { status: 0, stdout: '' });
  });
}
