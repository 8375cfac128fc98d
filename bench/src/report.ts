import { cpus } from 'node:os';
import type { Contender, Figures, Workload } from './contract.js';

export function median(figures: number[]): number {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export const machine = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;

export const format = (figure: number) =>
  figure.toLocaleString('en', Math.abs(figure) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** A Markdown table for each unit: medians, their spread, and how many times better than the best peer each did. */
export function report(workload: Workload, results: Map<Contender, Figures[]>): string {
  const units = new Set([...results.values()].flat().flatMap((figures) => Object.keys(figures)));
  const tables = [...units].map((unit) => {
    const measured = [...results]
      .map(([contender, trials]) => ({ contender, figures: trials.flatMap((figures) => figures[unit] ?? []) }))
      .filter(({ figures }) => figures.length > 0);
    const merit = (figures: number[]) => (workload.better === 'higher' ? median(figures) : 1 / median(figures));
    const peers = measured
      .filter(({ contender }) => contender.peer)
      .toSorted((a, b) => merit(b.figures) - merit(a.figures));
    const rows = measured.map(({ contender, figures }) => {
      const best = peers.find((peer) => peer.contender.database === contender.database) ?? peers[0];
      const isCompared = best !== undefined && !contender.peer && median(figures) > 0;
      return [
        contender.name,
        format(median(figures)),
        `${format(Math.min(...figures))} to ${format(Math.max(...figures))}`,
        isCompared ? `${format(merit(figures) / merit(best.figures))}× ${best.contender.name}` : '',
      ];
    });
    return markdownTable([workload.name, `median, ${unit}`, 'min to max', 'against the best peer'], rows);
  });
  return tables.join('\n\n');
}

export function markdownTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]!.length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
