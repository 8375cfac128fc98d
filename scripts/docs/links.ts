import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../workspace.js';
import { type Page, readPage } from './pages.js';

/** Finds the relative links that lead to no file, or to no heading of a page. */
export function checkLinks(page: Page): string[] {
  return [...page.prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([, file, anchor]) => {
    const target = file ? join(dirname(page.path), file) : page.path;
    if (!existsSync(join(root, target))) return `${page.path}: links to ${target}, which does not exist.`;
    if (anchor === undefined || !target.endsWith('.md') || anchorsOf(readPage(target)).includes(anchor)) return [];
    return `${page.path}: links to #${anchor}, which is no heading of ${target}.`;
  });
}

/** As GitHub derives them. */
function anchorsOf({ prose }: Page): string[] {
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}
