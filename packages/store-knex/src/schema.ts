/** How a database spells the column types and table options. */
export interface TableSyntax {
  /** Text that sorts by its bytes. */
  readonly key: string;
  readonly time: string;
  /** Follows the table whose rows are rewritten at each step. */
  readonly oftenUpdated: string;
  /** Follows a table of small rows that are found by their primary key alone. */
  readonly smallRows: string;
}

/** The tables of format 1. No index covers a column that a plain checkpoint changes. */
export function createTables({ key, time, oftenUpdated, smallRows }: TableSyntax): string {
  return `
    CREATE TABLE backstep_instances (
      id ${key} NOT NULL PRIMARY KEY,
      process ${key} NOT NULL,
      version bigint NOT NULL,
      status text NOT NULL,
      at_nodes text NOT NULL,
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
    CREATE INDEX backstep_instances_due ON backstep_instances (process, version, due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX backstep_instances_created ON backstep_instances (created_at, id);
    CREATE INDEX backstep_instances_parent ON backstep_instances (parent_id, created_at, id) WHERE parent_id IS NOT NULL;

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
    CREATE TABLE backstep_definitions (
      process ${key} NOT NULL,
      version bigint NOT NULL,
      outline text NOT NULL,
      PRIMARY KEY (process, version)
    );
    CREATE TABLE backstep_format (version integer NOT NULL PRIMARY KEY);`;
}
