import type { Changes } from '../machine/changes.js';
import type { Machine } from '../machine/machine.js';
import type { Answer, Letter } from '../machine/mail.js';
import { isRequest, readMail } from '../machine/mail.js';
import { answerKey, LIVE_RECORDS } from '../machine/record-keys.js';
import type { Ending } from '../machine/state.js';
import type { Attributes, InstanceRecord, InstanceRow, LoadedInstance, UpdateWrite } from '../store/records.js';
import { unbegun } from './birth.js';
import { calleeBirth } from './callees.js';
import { formatCheckpoint, parseCheckpoint } from './checkpoint.js';
import type { Services } from './services.js';

/** What a write must match. */
export interface Fence {
  readonly id: string;
  epoch: number;
  serial: number;
}

/** A write that is still being put together. Copying one to add to it would cost more than all the rest of a step. */
export type Draft = { -readonly [Key in keyof UpdateWrite]: UpdateWrite[Key] };

/** The write that stores a checkpoint with its changes. What is meant for the other store is left out. */
export function checkpointWrite(
  services: Services,
  m: Machine,
  fence: Fence,
  state: string,
  changes: Changes,
  attributes: Attributes | undefined,
): Draft {
  const isDurable = !m.graph.inMemory;
  return {
    kind: 'update',
    id: fence.id,
    epoch: fence.epoch,
    serial: fence.serial,
    state,
    progressed: changes.progressed,
    ifSeen: undefined,
    release: undefined,
    version: changes.version,
    attributes,
    remove: changes.remove,
    put: changes.put && [...changes.put],
    consume: changes.consume,
    spawn: changes.launch
      ?.filter(({ graph }) => isDurable && !graph.inMemory)
      .map((launch) => ({
        ...unbegun(calleeBirth(services, m, launch)),
        ifTaken: launch.awaited ? body({ kind: 'taken', callee: launch.id }) : undefined,
      })),
    send: changes.send
      ?.filter(({ inMemory }) => inMemory !== isDurable)
      .map(({ to, letter }) => ({ to, body: body(letter) })),
  };
}

/**
 * Adds an instance's end to a write: its working records go, and those who await it are answered.
 * With `ifSeen` it is refused if a request has come meanwhile, such as a cancel that must still undo the last node.
 */
export function addEnd(write: Draft, m: Machine, ending: Ending, ifSeen: number | undefined): void {
  const { hasRecords, answering, replyTo } = m.header;
  write.ifSeen = ifSeen;
  write.release = { status: ending.status, at: [], dueAt: undefined, seen: ifSeen ?? 0, keepLease: false };
  if (hasRecords) {
    write.remove = [...(write.remove ?? []), LIVE_RECORDS];
    write.put &&= write.put.filter(([key]) => key < LIVE_RECORDS[0]);
  }
  if (answering !== undefined) {
    write.put = [...(write.put ?? []), ...answering.map(([seq, answer]): InstanceRecord => [answerKey(seq), answer])];
  }
  if (replyTo === undefined) return;
  const output = ending.status === 'completed' ? m.env.fields.get('output') : undefined;
  write.send = [
    ...(write.send ?? []),
    { to: replyTo, body: body({ kind: 'reply', callee: write.id, ending, output }) },
  ];
}

/** Freezes an instance as it was last stored, and refuses the requests that it could not carry out. */
export function freezeWrite(row: LoadedInstance, error: string): UpdateWrite {
  const { id, epoch, serial, at, received } = row;
  const refusal = JSON.stringify({ refusal: error } satisfies Answer);
  const requests = row.inbox.filter((message) => orElse(() => isRequest(readMail(message)), false));
  const checkpoint = orElse(() => parseCheckpoint(row.state), undefined);
  const header = checkpoint && { ...checkpoint.header, frozen: error, answering: undefined };
  const state = checkpoint && header ? formatCheckpoint({ ...checkpoint, header }) : row.state;
  const unanswered = [...requests.map(({ seq }) => seq), ...(checkpoint?.header.answering ?? []).map(([seq]) => seq)];
  return {
    kind: 'update',
    id,
    epoch,
    serial,
    state,
    progressed: true,
    consume: requests.map(({ seq }) => seq),
    put: unanswered.map((seq) => [answerKey(seq), refusal]),
    release: { status: 'frozen', at, dueAt: undefined, seen: received },
  };
}

/** Gives an instance up as it was last stored, for another worker to take at once. */
export function handBackWrite({ id, epoch, serial, state, status, at, received: seen }: InstanceRow): UpdateWrite {
  return { kind: 'update', id, epoch, serial, state, progressed: false, release: { status, at, seen, dueAt: 0 } };
}

/** What is damaged must not keep an instance from being frozen. */
function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

export function body(letter: Letter): string {
  return JSON.stringify(letter);
}
