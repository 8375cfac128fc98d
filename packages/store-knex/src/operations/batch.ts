import type { NewInstance, UpdateWrite, Write } from '@backstep/core';

/** Writes, as one statement takes them. */
export interface Batch {
  /**
   * A JSON array with an object for each write. Its `start` (from 1) and `bytes` locate its state, and `effects`
   * marks the few that do more than write their row.
   */
  readonly writes: string;
  /** The states, end to end. They are most of a batch, and as bytes neither side has to escape or parse them. */
  readonly states: Buffer;
  /** If any write sends messages, all the ids that the batch touches. */
  readonly touched: readonly string[] | undefined;
}

export function toBatch(writes: readonly Write[]): Batch {
  const size = writes.reduce((sum, { state }) => sum + Buffer.byteLength(state), 0);
  // One spare byte leads, since a driver may bind an empty buffer as NULL.
  const states = Buffer.allocUnsafe(1 + size).fill(0, 0, 1);
  let length = 1;
  const fields = writes.map((write) => {
    const start = length + 1;
    const bytes = states.write(write.state, length);
    length += bytes;
    return write.kind === 'create' ? createFields(write, start, bytes) : updateFields(write, start, bytes);
  });
  const targets = recipients(writes);
  const touched = targets.length > 0 ? [...targets, ...writes.map(({ id }) => id)] : undefined;
  return { writes: JSON.stringify(fields), states, touched };
}

/** The ids that the writes send messages to. */
export function recipients(writes: readonly Write[]): string[] {
  const ids: string[] = [];
  for (const write of writes) if (write.kind === 'update') write.send?.forEach(({ to }) => ids.push(to));
  return ids;
}

function createFields(instance: NewInstance, start?: number, bytes?: number) {
  const { id, process, version, status, parentId: parent, leaseMs: lease, dueAt: due } = instance;
  const at = JSON.stringify(instance.at);
  const put = some(instance.put);
  const attributes = some(instance.attributes);
  return {
    kind: 'create',
    id,
    start,
    bytes,
    process,
    version,
    status,
    at,
    parent,
    lease,
    due,
    put,
    priority: instance.priority || undefined,
    attributes,
    effects: (put ?? attributes) && true,
  };
}

function updateFields(write: UpdateWrite, start: number, bytes: number) {
  const { id, epoch, serial, ifSeen: most, progressed, version, release } = write;
  const { remove, put, consume, spawn, send, attributes } = write;
  const shows = release?.keepLease;
  const effects =
    version !== undefined ||
    shows ||
    attributes ||
    (some(remove) ?? some(put) ?? some(consume) ?? some(spawn) ?? some(send));
  return {
    kind: release && !shows ? 'release' : 'update',
    id,
    start,
    bytes,
    epoch,
    serial,
    most,
    shows: shows || undefined,
    progressed,
    version,
    status: release?.status,
    at: release && JSON.stringify(release.at),
    due: release?.dueAt,
    seen: release?.seen,
    attributes,
    remove: some(remove),
    put: some(put),
    consume: some(consume),
    spawn: some(spawn)?.map((child) => ({ ...createFields(child), state: child.state, taken: child.ifTaken })),
    send: some(send),
    effects: effects && true,
  };
}

function some<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}
