/** How a database spells the column types and table options. */
export interface TableSyntax {
  /** Text that sorts by its bytes. */
  readonly key: string;
  readonly time: string;
  /** Follows the id that ends an index for listings. */
  readonly asTieBreak: string;
  /** Follows the table whose rows are rewritten at each step. */
  readonly oftenUpdated: string;
  /** Follows a table of small rows that are found by their primary key alone. */
  readonly smallRows: string;
}

/** Whether an instance stands at its `at_nodes`. */
export const AT_REST = `status IN ('waiting', 'suspended', 'frozen')`;

/** Stands in the index for any list of nodes that could be too long for it. */
export const LONG_AT = `'null'`;

/** What the index holds of `at_nodes`. */
export const AT_KEY = `(CASE WHEN length(at_nodes) > 200 THEN ${LONG_AT} ELSE at_nodes END)`;

/** The statements that delete what belongs to the deleted instance `OLD`. */
export const DELETE_BELONGINGS = ['records', 'messages', 'message_keys', 'attributes']
  .map((table) => `DELETE FROM backstep_${table} WHERE instance_id = OLD.id;`)
  .join('\n');

/** The tables of format 1. No index covers a column that a plain checkpoint changes. */
export function createTables({ key, time, asTieBreak, oftenUpdated, smallRows }: TableSyntax): string {
  return `
    CREATE TABLE backstep_instances (
      id ${key} NOT NULL PRIMARY KEY,
      process ${key} NOT NULL,
      version bigint NOT NULL,
      priority smallint NOT NULL DEFAULT 0,
      status ${key} NOT NULL,
      at_nodes ${key} NOT NULL,
      parent_id ${key},
      created_at ${time} NOT NULL,
      updated_at ${time} NOT NULL,
      due_at ${time},
      leased boolean NOT NULL,
      epoch bigint NOT NULL DEFAULT 0,
      serial bigint NOT NULL DEFAULT 0,
      received bigint NOT NULL DEFAULT 0,
      crashes integer NOT NULL DEFAULT 0,
      state text NOT NULL
    ) ${oftenUpdated};
    CREATE INDEX backstep_instances_due ON backstep_instances (process, version, priority, due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX backstep_instances_status ON backstep_instances (status, process, created_at, id${asTieBreak});
    CREATE INDEX backstep_instances_at ON backstep_instances (status, process, ${AT_KEY}, created_at, id${asTieBreak})
      WHERE ${AT_REST};
    CREATE INDEX backstep_instances_parent ON backstep_instances (parent_id, created_at, id${asTieBreak})
      WHERE parent_id IS NOT NULL;

    CREATE TABLE backstep_records (
      instance_id ${key} NOT NULL,
      key ${key} NOT NULL,
      value text NOT NULL,
      PRIMARY KEY (instance_id, key)
    );
    CREATE TABLE backstep_messages (
      instance_id ${key} NOT NULL,
      seq bigint NOT NULL,
      sent_at ${time} NOT NULL,
      body text NOT NULL,
      PRIMARY KEY (instance_id, seq)
    );
    CREATE TABLE backstep_message_keys (
      instance_id ${key} NOT NULL,
      key ${key} NOT NULL,
      PRIMARY KEY (instance_id, key)
    ) ${smallRows};
    CREATE TABLE backstep_attributes (
      instance_id ${key} NOT NULL,
      name ${key} NOT NULL,
      value ${key} NOT NULL,
      created_at ${time} NOT NULL,
      PRIMARY KEY (instance_id, name)
    ) ${smallRows};
    CREATE INDEX backstep_attributes_value ON backstep_attributes (name, value, created_at, instance_id${asTieBreak});

    CREATE TABLE backstep_gates (
      name ${key} NOT NULL PRIMARY KEY,
      capacity bigint NOT NULL,
      inside bigint NOT NULL DEFAULT 0,
      tickets bigint NOT NULL DEFAULT 0,
      wake text NOT NULL
    ) ${smallRows};
    -- A place has a ticket while it is queued, and none once it is inside.
    CREATE TABLE backstep_places (
      instance_id ${key} NOT NULL,
      gate ${key} NOT NULL,
      priority smallint NOT NULL,
      ticket bigint,
      PRIMARY KEY (instance_id, gate)
    ) ${smallRows};
    CREATE INDEX backstep_places_queue ON backstep_places (gate, priority DESC, ticket) WHERE ticket IS NOT NULL;
    -- The latest run of turns: its first, the gap that was kept before that, and the time from there to its last.
    CREATE TABLE backstep_rates (
      name ${key} NOT NULL PRIMARY KEY,
      first_turn double precision NOT NULL,
      gap_ms double precision NOT NULL,
      span_ms double precision NOT NULL
    ) ${smallRows};

    CREATE TABLE backstep_definitions (
      process ${key} NOT NULL,
      version bigint NOT NULL,
      outline text NOT NULL,
      PRIMARY KEY (process, version)
    );
    CREATE TABLE backstep_format (version integer NOT NULL PRIMARY KEY);`;
}
