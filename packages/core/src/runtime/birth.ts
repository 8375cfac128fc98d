import { Changes } from '../machine/changes.js';
import type { Overlay } from '../machine/mail.js';
import type { Header } from '../machine/state.js';
import type { NewInstance, ProcessVersion } from '../store/records.js';
import { formatCheckpoint } from './checkpoint.js';
import { Journal } from './journal.js';

/** All that a new instance is given. */
export interface Birth extends ProcessVersion {
  readonly id: string;
  /** Encoded. */
  readonly input: string;
  /** Laid over its initial variables. */
  readonly variables?: Overlay | undefined;
  /** How many snapshots its starter wants kept. */
  readonly keepSnapshots: number | undefined;
  readonly parentId?: string | undefined;
  readonly inherited?: Pick<
    Header,
    'replyTo' | 'callDepth' | 'repeatable' | 'unchecked' | 'startAt' | 'notBefore' | 'priority' | 'trace'
  >;
}

export function firstHeader({ inherited, keepSnapshots }: Birth): Header {
  const header: Header = { tick: 0, revision: 0, runs: 0, ...inherited };
  if (keepSnapshots !== undefined) header.snapshots = { keep: keepSnapshots, step: 0, oldest: 1 };
  return header;
}

/** The row of an instance that a worker has yet to begin. Making it runs none of the process's code. */
export function unbegun(birth: Birth): NewInstance {
  const { id, process, version, parentId, input } = birth;
  const changes = new Changes();
  const fields = new Journal().writeFields(
    new Map([['input', input], ...Object.entries(birth.variables ?? {})]),
    changes,
  );
  const header = firstHeader(birth);
  const state = formatCheckpoint({ header, strands: '', fields, history: '', pendingSnapshot: '', snapshots: '' });
  return {
    id,
    process,
    version,
    parentId,
    status: header.notBefore === undefined ? 'running' : 'waiting',
    state,
    at: [],
    priority: header.priority,
    dueAt: header.notBefore ?? 0,
    put: changes.put && [...changes.put],
  };
}
