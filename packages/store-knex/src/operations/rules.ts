// SQL for the rules of the store's contract that both databases' routines follow. Arguments are SQL expressions.

/** Whether a status is final. */
export function ended(status: string): string {
  return `${status} IN ('completed', 'failed', 'cancelled')`;
}

/** The assignments that lease an instance. */
export function takeLease(endsAt: string): string {
  return `epoch = epoch + 1, leased = true, due_at = ${endsAt},
    crashes = crashes + CASE WHEN leased THEN 1 ELSE 0 END,
    status = CASE WHEN status = 'waiting' THEN 'running' ELSE status END`;
}

/** The assignments that every update makes. */
export function checkpoint(state: string, progressed: string): string {
  return `state = ${state}, serial = serial + 1, crashes = CASE WHEN ${progressed} THEN 0 ELSE crashes END`;
}

/** The condition that an update must meet. A null `most` sets no bound on `received`. */
export function fence(id: string, epoch: string, serial: string, most: string): string {
  return `id = ${id} AND leased AND epoch = ${epoch} AND serial = ${serial} AND received <= coalesce(${most}, received)`;
}

/** The assignments that say where an instance stands. */
export function show({ status, at, now }: Record<'status' | 'at' | 'now', string>): string {
  return `status = ${status}, at_nodes = ${at}, updated_at = ${now}`;
}

/** The assignments that give up a lease. Comparing `received` in the UPDATE itself is what loses no wake-up. */
export function release(fields: Record<'status' | 'at' | 'dueAt' | 'seen' | 'now', string>): string {
  const { status, dueAt, seen, now } = fields;
  return `leased = false, ${show(fields)},
    due_at = ${dueTime(status, `CASE WHEN received > ${seen} THEN 0 ELSE ${dueAt} END`, now)}`;
}

/** The `due_at` of an instance without a lease. "At once" is the present, so that it queues behind what is overdue. */
export function dueTime(status: string, dueAt: string, now: string): string {
  return `CASE WHEN ${ended(status)} THEN NULL ELSE coalesce(nullif(${dueAt}, 0), CASE WHEN ${dueAt} = 0 THEN ${now} END) END`;
}

/** The assignments that count a message and wake its instance. */
export function receive(now: string): string {
  return `received = received + 1, due_at = CASE WHEN leased OR due_at < ${now} THEN due_at ELSE ${now} END`;
}

/** What becomes of a message to the instance `t`. A null `maxStored` sets no limit. */
export function verdict(key: string, maxStored: string): string {
  return `CASE
    WHEN EXISTS (SELECT 1 FROM backstep_message_keys k WHERE k.instance_id = t.id AND k.key = ${key}) THEN 'duplicate'
    WHEN ${ended('t.status')} THEN 'ended'
    WHEN t.received >= ${maxStored}
      AND (SELECT count(*) FROM backstep_messages m WHERE m.instance_id = t.id) >= ${maxStored} THEN 'full'
    ELSE 'stored' END`;
}

/** Starts the INSERT of a new instance. */
export const INSERT_INSTANCE = `INSERT INTO backstep_instances
  (id, process, version, priority, status, at_nodes, parent_id, created_at, updated_at, leased, due_at, state)`;

/** Ends an INSERT of records, so that it replaces those that exist. */
export const REPLACING_RECORDS = 'ON CONFLICT (instance_id, key) DO UPDATE SET value = excluded.value';

/** Gives an instance the attributes that `pairs`, a table `e` of `[name, value]`, holds. */
export function insertAttributes(id: string, pairs: string): string {
  return `INSERT INTO backstep_attributes (instance_id, name, value, created_at)
    SELECT ${id}, e.value ->> 0, e.value ->> 1, (SELECT t.created_at FROM backstep_instances t WHERE t.id = ${id})
    FROM ${pairs} WHERE true
    ON CONFLICT (instance_id, name) DO UPDATE SET value = excluded.value WHERE backstep_attributes.value <> excluded.value`;
}

/** Deletes those of an instance's attributes that `pairs` does not name. */
export function dropOtherAttributes(id: string, pairs: string): string {
  return `DELETE FROM backstep_attributes WHERE instance_id = ${id} AND name NOT IN (SELECT e.value ->> 0 FROM ${pairs})`;
}

/** Selects the ids that are queued at a gate, the next to be let in first. */
export function nextInQueue(gate: string): string {
  return `SELECT instance_id FROM backstep_places WHERE gate = ${gate} AND ticket IS NOT NULL ORDER BY priority DESC, ticket`;
}

/** Whether the instance `t` is of a version. A null `process` stands for any. */
export function isOf(process: string, version: string): string {
  return `(${process} IS NULL OR (t.process = ${process} AND t.version = ${version}))`;
}
