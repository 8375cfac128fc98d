import type { KnexStore } from '@backstep/store-knex';

export const START = 1_700_000_000_000;

/** One instance a millisecond, of seven processes. A fifth wait, and the rare values are one in some 10,000. */
export async function fill({ knex }: KnexStore, size: number, isPostgres: boolean): Promise<void> {
  const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${size})`;
  const id = `'i' || (100000000 + n)`;
  await knex.raw(`${numbers} INSERT INTO backstep_instances
      (id, process, version, status, at_nodes, parent_id, created_at, updated_at, due_at, leased, state)
    SELECT ${id}, CASE WHEN n % 9973 = 0 THEN 'rare' ELSE 'process-' || (n % 7) END, 1,
      CASE WHEN n % 10000 = 5 THEN 'frozen' WHEN n % 5 = 0 THEN 'waiting' WHEN n % 50 = 1 THEN 'failed' ELSE 'completed' END,
      CASE WHEN n % 10000 = 10 THEN '["remind","escalate"]' WHEN n % 10 = 0 THEN '["approve"]'
        WHEN n % 5 = 0 THEN '["ship"]' ELSE '[]' END,
      CASE WHEN n = 77 THEN 'single' WHEN n % 20 = 3 THEN 'batch' END, ${START} + n, ${START} + n,
      CASE WHEN n % 1000 = 0 THEN ${START} + n WHEN n % 10 = 0 THEN ${START * 10} + n END, false, '${'x'.repeat(200)}'
    FROM numbers`);
  await knex.raw(`${numbers} INSERT INTO backstep_attributes (instance_id, name, value, created_at)
    SELECT ${id}, '"region"', CASE WHEN n % 3 = 0 THEN '"south"' ELSE '"north"' END, ${START} + n FROM numbers WHERE n % 5 = 0
    UNION ALL SELECT ${id}, '"customer"', '"' || (n % 100000) || '"', ${START} + n FROM numbers WHERE n % 5 = 0`);
  // A server does this by itself within a minute.
  if (isPostgres) await knex.raw('VACUUM ANALYZE');
}
