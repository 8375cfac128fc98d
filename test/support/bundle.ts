import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, buildSync } from 'esbuild';

/** Under `node_modules`, so that a bundle finds the packages that it leaves out. */
const cache = fileURLToPath(new URL('../../node_modules/.cache', import.meta.url));
const bundles = new Map<string, string>();

/** Bundles a module for Node, together with a copy of Backstep's sources. */
export function writeBundle(entry: string, outfile: string, options: BuildOptions): void {
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'es2022',
    conditions: ['backstep-source'],
    ...options,
  });
}

/** Gives a TypeScript module as one JavaScript file, which starts several times faster than it would through tsx. */
export function bundled(module: URL): string {
  const known = bundles.get(module.href);
  if (known) return known;

  mkdirSync(cache, { recursive: true });
  const directory = mkdtempSync(join(cache, 'bundle-'));
  process.once('exit', () => rmSync(directory, { recursive: true, force: true }));
  const outfile = join(directory, 'main.mjs');
  writeBundle(fileURLToPath(module), outfile, { keepNames: true, external: ['knex'] });
  bundles.set(module.href, outfile);
  return outfile;
}
