import { cpus } from 'node:os';
import type { Contender, Workload } from './contract.js';

function median(figures: number[]): number {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export const machine = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;

export const format = (figure: number) => figure.toLocaleString('en', { maximumFractionDigits: figure < 100 ? 1 : 0 });

/** A Markdown table of medians, their spread, and how many times better than each peer every contender did. */
export function report(workload: Workload, results: Map<Contender, number[]>): string {
  const peers = [...results].filter(([contender]) => contender.peer);
  const header = [workload.name, 'database', `median, ${workload.unit}`, 'min to max'];
  const rows = [...results].map(([contender, figures]) => [
    contender.name,
    contender.database,
    format(median(figures)),
    `${format(Math.min(...figures))} to ${format(Math.max(...figures))}`,
    ...peers.map(([, theirs]) => {
      const ratio = median(figures) / median(theirs);
      return `${(workload.better === 'higher' ? ratio : 1 / ratio).toFixed(2)}×`;
    }),
  ]);
  header.push(...peers.map(([peer]) => `against ${peer.name}`));
  return markdownTable(header, rows);
}

export function markdownTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]!.length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
