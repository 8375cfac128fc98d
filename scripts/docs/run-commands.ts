import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packageDirectory } from '../workspace.js';
import type { Page } from './pages.js';

/** `backstep ui` and `backstep worker` run until they are stopped, so they are left out. */
const COMMAND = /^npx (tsx|backstep(?! ui| worker)) (.*)/gm;

/** Runs the page's commands in order, on the sources. A `text` block right after them is what they must print. */
export function runCommands({ path, blocks }: Page, directory: string): string[] {
  for (const [index, { language, code, line }] of blocks.entries()) {
    if (language !== 'sh') continue;
    let printed = '';
    for (const [command, program, words = ''] of code.matchAll(COMMAND)) {
      const script = program === 'backstep' ? [join(packageDirectory('cli'), 'src/bin.ts')] : [];
      const args = ['--import=tsx', '--conditions=backstep-source', ...script, ...words.split(' ')];
      const run = spawnSync(process.execPath, args, { cwd: directory, encoding: 'utf8', timeout: 60_000 });
      if (run.status !== 0) return [`${path}:${line}: \`${command}\` failed.\n${run.stdout}${run.stderr}`];
      printed += run.stdout;
    }
    const next = blocks[index + 1];
    if (next?.language === 'text' && next.code !== printed)
      return [`${path}:${next.line}: the output was:\n${printed}`];
  }
  return [];
}
