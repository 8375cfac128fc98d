// Checks the docs against the code: links, error codes, every TypeScript block, and the tutorial's commands.
// CONTRIBUTING.md says how a page gives its blocks what they need to compile.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compileBlocks, directoryOf } from './docs/compile-blocks.js';
import { checkErrorCodes } from './docs/error-codes.js';
import { checkLinks } from './docs/links.js';
import { readPage, readPages } from './docs/pages.js';
import { runCommands } from './docs/run-commands.js';
import { root } from './workspace.js';

// Inside the checkout, so that the blocks find its packages.
const scratch = join(root, '.docs-check');
rmSync(scratch, { recursive: true, force: true });
mkdirSync(scratch);

const pages = readPages();
const tutorial = readPage('docs/tutorial.md');
const faults = [
  ...pages.flatMap(checkLinks),
  ...checkErrorCodes(readPage('docs/errors.md')),
  ...compileBlocks(pages, scratch),
  ...runCommands(tutorial, directoryOf(tutorial, scratch)),
];
rmSync(scratch, { recursive: true });

for (const fault of faults) console.error(fault);
const blocks = pages.flatMap((page) => page.blocks).filter(({ language }) => language === 'ts');
console.log(`${pages.length} pages, ${blocks.length} TypeScript blocks, ${faults.length} faults`);
process.exitCode = faults.length === 0 ? 0 : 1;
