import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { root } from '../workspace.js';
import type { Page } from './pages.js';

const FILE_NAME = /^\/\/ ([\w.-]+\.ts)\n/;
const MEMBERS = /^@(?!Process)/;
const ONE_NAME =
  /^(?:export |declare |abstract |async )*(?:class|const|let|function|type|interface|import(?! type)) (\w+)/gm;
const NAME_LIST = /^(?:import|import type|const) \{([^}]*)\}/gm;

/** Where a page's blocks are written. */
export function directoryOf(page: Page, scratch: string): string {
  return join(scratch, page.path);
}

/** Compiles every TypeScript block in one run, and gives the errors with their pages' lines. */
export function compileBlocks(pages: Page[], scratch: string): string[] {
  const origins = new Map(pages.flatMap((page) => writeBlocks(page, scratch)));
  const config = {
    extends: join(root, 'tsconfig.base.json'),
    // Blocks share names without saying which of them are types.
    compilerOptions: { noEmit: true, verbatimModuleSyntax: false },
    files: [...origins.keys()],
  };
  writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify(config));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: scratch,
    encoding: 'utf8',
  });
  if (status === 0) return [];
  return `${stdout}${stderr}`
    .replace(/^(\S+)\((\d+),\d+\)/gm, (place, file: string, line: string) => origins.get(file)?.(+line) ?? place)
    .trim()
    .split(/\n(?=\S)/);
}

/** Writes each block as a module. Gives, by file, a function from its lines to their places in the page. */
function writeBlocks(page: Page, scratch: string): [string, (line: number) => string][] {
  const directory = directoryOf(page, scratch);
  mkdirSync(directory, { recursive: true });
  const declaredAt = new Map<string, number>();
  return page.blocks
    .filter(({ language }) => language === 'ts')
    .map(({ code, line }) => {
      const name = FILE_NAME.exec(code)?.[1];
      const file = join(directory, name ?? `${line}.ts`);
      writeFileSync(file, name === undefined ? withSharedNames(code, line, declaredAt) : code);
      return [relative(scratch, file), (within) => `${page.path}:${line + within - 1}`];
    });
}

/** Imports what earlier blocks declared, and exports what this one does. No line moves. */
function withSharedNames(code: string, line: number, declaredAt: Map<string, number>): string {
  const own = namesIn(code);
  const imports = [...declaredAt]
    .filter(([name]) => !own.includes(name))
    .map(([name, from]) => `import { $${name} as ${name} } from './${from}.js';`);
  for (const name of own) declaredAt.set(name, line);
  const body = MEMBERS.test(code) ? `class Excerpt extends Fields { ${code} }` : code;
  return `${imports.join('')}${body}\nexport { ${own.map((name) => `${name} as $${name}`).join()} };`;
}

function namesIn(code: string): string[] {
  const single = [...code.matchAll(ONE_NAME)].map(([, name = '']) => name);
  const listed = [...code.matchAll(NAME_LIST)].flatMap(([, list = '']) => list.match(/\w+(?=\s*(?:,|$))/g) ?? []);
  return [...single, ...listed];
}
