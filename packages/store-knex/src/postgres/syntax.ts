import type { Syntax } from '../dialect.js';

export const syntax: Syntax = {
  array: 'json_build_array',
  collect: 'json_agg',
  now: `coalesce($1::float8, floor(date_part('epoch', statement_timestamp()) * 1000))`,
  locking: 'FOR NO KEY UPDATE',
  // OFFSET keeps the planner from merging the subquery into a join that scans.
  lookUp: (array, table, condition) =>
    `json_array_elements(${array}::json) e, LATERAL (SELECT * FROM ${table} t WHERE ${condition} OFFSET 0) t`,
  among: (subquery) => `= ANY (ARRAY(${subquery}))`,
};

/**
 * Heads a function that a client calls. A function keeps its plans without named statements, which PgBouncer lacks. The
 * settings keep a plan that was made while the tables were small from scanning them once they are large.
 */
export const ENTRY_POINT = `LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
  SET plan_cache_mode = force_generic_plan`;

/** The channel for hints. A notification's payload is the schema. */
export const CHANNEL = 'backstep';

/** Tells the workers, once the transaction commits, that something can be claimed. */
export const NOTIFY = `PERFORM pg_notify('${CHANNEL}', current_schema())`;
