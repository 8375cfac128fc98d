import stringWidth from 'string-width';
import { asLine } from './text.js';

export type Cell = string | number | Date | undefined;

/** One long cell must not widen every row. */
const WIDEST_COLUMN = 60;

/** Rows as aligned columns. Nothing is cut short, so that an id can be copied. */
export function table(rows: readonly (readonly Cell[])[]): string {
  const measured = rows.map((row) =>
    row.map((cell) => {
      const text = cell instanceof Date ? cell.toISOString().replace(/\.\d+/, '') : asLine(String(cell ?? ''));
      return { text, width: stringWidth(text) };
    }),
  );
  const widths: number[] = [];
  for (const row of measured)
    for (const [column, { width }] of row.entries())
      widths[column] = Math.min(WIDEST_COLUMN, Math.max(widths[column] ?? 0, width));
  return measured
    .map((row) => row.map(({ text, width }, column) => text + ' '.repeat(Math.max(0, (widths[column] ?? 0) - width))))
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n');
}
