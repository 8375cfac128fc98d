import type { Knex } from 'knex';
import type { Line } from './order.js';

/** The shelf holds less than a line asks for. */
export class OutOfStock extends Error {
  constructor(readonly sku: string) {
    super(`too little of ${sku} is in stock`);
  }
}

/** Fills the empty shelves with what these lines ask for, and `spare` more of each article. */
export async function seedStock(knex: Knex, lines: Line[], spare: number): Promise<void> {
  const levels = new Map<string, number>();
  for (const { sku, quantity } of lines) levels.set(sku, (levels.get(sku) ?? spare) + quantity);
  const rows = [...levels].map(([sku, available]) => ({ sku, available }));
  // SQLite takes at most 500 rows in one of Knex's inserts.
  await knex.batchInsert('stock', rows, 500);
}

/** One statement both tests and lowers the level, so two orders cannot take the same last piece. */
export async function takeStock(db: Knex, { sku, quantity }: Line): Promise<void> {
  const taken = await db('stock').where({ sku }).where('available', '>=', quantity).decrement('available', quantity);
  if (taken === 0) throw new OutOfStock(sku);
}

/** Puts a line's pieces back on the shelf. */
export async function returnStock(db: Knex, { sku, quantity }: Line): Promise<void> {
  await db('stock').where({ sku }).increment('available', quantity);
}
