import type { Knex } from 'knex';

/** The table that each step of a SQL chain inserts into. Gives a function that counts its rows. */
export async function createLedger(db: Knex): Promise<() => Promise<number>> {
  await db.schema.createTable('ledger', (table) => {
    table.increments();
    table.integer('amount');
  });
  return async () => Number((await db('ledger').count({ rows: '*' }))[0]?.rows);
}
