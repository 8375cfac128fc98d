import type { Syntax } from '../dialect.js';
import { SUMMARY_COLUMNS } from '../operations/rows.js';

export const syntax: Syntax = {
  array: 'json_build_array',
  collect: 'json_agg',
  now: `coalesce($1::float8, floor(date_part('epoch', statement_timestamp()) * 1000))`,
  locking: 'FOR NO KEY UPDATE',
  // OFFSET keeps the planner from merging the subquery into a join that scans.
  lookUp: (array, table, condition) =>
    `json_array_elements(${array}::json) e, LATERAL (SELECT * FROM ${table} t WHERE ${condition} OFFSET 0) t`,
  among: (subquery) => `= ANY (ARRAY(${subquery}))`,
  elements: (array) => `json_array_elements(${array}::json)`,
  holds: (array, text) => `${array}::jsonb @> jsonb_build_array(${text}::text)`,
  indexedBy: () => '',
  // It sorts as "C" does. Under that name, a plan made on a tiny table could find an id by reading a listing's whole index.
  asTieBreak: ' COLLATE "POSIX"',
  beginSearch: `BEGIN READ ONLY; SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;
    SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL enable_sort = off;
    SET LOCAL max_parallel_workers_per_gather = 0`,
  perLane: (rows) => `lanes l, LATERAL (SELECT ${SUMMARY_COLUMNS} ${rows}) t`,
  allLanes: (column, rows) => `SELECT t.found FROM lanes l, LATERAL (SELECT ${column} AS found ${rows} OFFSET 0) t`,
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
