import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageDirectory, packageNames } from '../workspace.js';
import type { Page } from './pages.js';

/** Any quoted UPPER_SNAKE name, since some reach their error through a helper; a single word only where codes stand. */
const CODE = /'(?!BACKSTEP_|SQLITE_)([A-Z]+(?:_[A-Z]+)+)'|(?:(?:Error|Failure)\(\s*|\bcode [=:] )'([A-Z]+)'/g;

/** Compares the codes in the sources with those that open a row of the page's tables. */
export function checkErrorCodes({ path, prose }: Page): string[] {
  const raised = new Set(packageNames.flatMap((name) => codesUnder(join(packageDirectory(name), 'src'))));
  const listed = [...prose.matchAll(/^\| `([A-Z_]+)`/gm)].map(([, code = '']) => code);
  return [
    ...[...raised].filter((code) => !listed.includes(code)).map((code) => `${path}: has no row for ${code}.`),
    ...listed.filter((code) => !raised.has(code)).map((code) => `${path}: lists ${code}, which nothing raises.`),
  ];
}

function codesUnder(directory: string): string[] {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...readFileSync(join(directory, file), 'utf8').matchAll(CODE)])
    .map(([, compound, word]) => compound ?? word ?? '');
}
