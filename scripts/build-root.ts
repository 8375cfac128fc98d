// Builds the root package, which serves every package as `backstep/<name>` to those who install from a git URL.
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { compile } from './compile.js';
import { root } from './workspace.js';

// npm builds a git dependency through `prepare`, which pnpm also runs after each install in a checkout.
if (process.argv.includes('--unless-workspace') && existsSync(join(root, 'node_modules/.pnpm'))) process.exit(0);

const dist = join(root, 'dist');
const siblingImport = /(?<=\b(?:from |import |import\(|declare module ))(['"])@backstep\/([\w-]+)\1/g;

compile(dist);
for (const entry of readdirSync(dist, { recursive: true, encoding: 'utf8' })) {
  if (!/\.(js|d\.ts)$/.test(entry)) continue;
  const file = join(dist, entry);
  const toDist = relative(dirname(file), dist).replaceAll(sep, '/');
  writeFileSync(file, readFileSync(file, 'utf8').replace(siblingImport, `$1${toDist}/$2/src/index.js$1`));
}
