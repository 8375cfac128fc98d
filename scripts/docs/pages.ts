import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageNames, root } from '../workspace.js';

/** A fenced block, or TypeScript hidden in a comment that opens with `<!-- ts`. */
export interface Block {
  language: string;
  code: string;
  /** The page's line on which the code begins. */
  line: number;
}

export interface Page {
  /** From the root of the checkout. */
  path: string;
  blocks: Block[];
  /** The text outside the blocks. */
  prose: string;
}

const BLOCK = /^ *(?:```(\w*)|<!-- (ts))\n(.*?)^ *(?:```|-->)$/gms;

export function readPage(path: string): Page {
  const text = readFileSync(join(root, path), 'utf8');
  const blocks = [...text.matchAll(BLOCK)].map(({ 1: shown, 2: hidden, 3: code = '', index }) => ({
    language: shown ?? hidden ?? '',
    code,
    line: text.slice(0, index).split('\n').length + 1,
  }));
  return { path, blocks, prose: text.replace(BLOCK, '') };
}

/** The Markdown files of the root, of docs/ and of each package. */
export function readPages(): Page[] {
  return ['.', 'docs', ...packageNames.map((name) => join('packages', name))].flatMap((directory) =>
    readdirSync(join(root, directory))
      .filter((file) => file.endsWith('.md'))
      .map((file) => readPage(join(directory, file))),
  );
}
