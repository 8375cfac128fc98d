import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageDirectory, packageNames, root } from './workspace.js';

/** Compiles every package into `<outDir>/<package>/src`, with the static assets that lie among its sources. */
export function compile(outDir: string): void {
  rmSync(outDir, { recursive: true, force: true });
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { status } = spawnSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', outDir], {
    cwd: root,
    stdio: 'inherit',
  });
  if (status !== 0) throw new Error('The sources do not compile; see the errors above.');

  for (const name of packageNames) {
    cpSync(join(packageDirectory(name), 'src'), join(outDir, name, 'src'), {
      recursive: true,
      filter: (file) => !file.endsWith('.ts'),
    });
  }
}
