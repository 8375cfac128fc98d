import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The root of the checkout. */
export const root = join(import.meta.dirname, '..');

/** The fields of a package.json that the scripts read. */
export interface Manifest {
  name: string;
  packageManager?: string;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as Manifest;
}

export function packageDirectory(name: string): string {
  return join(root, 'packages', name);
}

/** The folders under packages/. Each holds `@backstep/<folder>`, whose entry point is src/index.ts. */
export const packageNames = readdirSync(join(root, 'packages')).filter((name) =>
  existsSync(join(packageDirectory(name), 'package.json')),
);
