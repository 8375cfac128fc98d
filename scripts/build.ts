// Builds the dist/ of each package named, or of all. It compiles from source, so the order of builds is free.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from './compile.js';
import { packageDirectory, packageNames } from './workspace.js';

const compiled = mkdtempSync(join(tmpdir(), 'backstep-build-'));
try {
  compile(compiled);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : packageNames) {
    const dist = join(packageDirectory(name), 'dist');
    rmSync(dist, { recursive: true, force: true });
    cpSync(join(compiled, name, 'src'), dist, { recursive: true });
  }
} finally {
  rmSync(compiled, { recursive: true, force: true });
}
