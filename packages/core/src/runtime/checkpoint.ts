import { refuseSealed } from '../encryption/sealed-text.js';
import { BackstepError } from '../errors.js';
import { keyPart, RecordKind, withPrefix } from '../machine/record-keys.js';
import type { Header } from '../machine/state.js';
import type { InstanceRecord, KeyRange } from '../store/records.js';

/** The version of the text below. */
const FORMAT = 1;

/** What the row's text says of itself, beside the machine's header. */
export interface StoredHeader extends Header {
  /** Its branches are too many for the row, and are in records. */
  branchesApart?: true | undefined;
  /** Its older history is in records. */
  historyApart?: true | undefined;
  /** The attributes that the store has for it. */
  attributes?: string | undefined;
  /** Set while it waits without giving up its lease: the `received` count that it has acted on. */
  seen?: number | undefined;
}

/**
 * An instance's state, as the lines of its row's text. In a list, a tab comes before each part.
 * Encoded values hold no control characters, so nothing needs escaping.
 */
export interface Checkpoint {
  readonly header: StoredHeader;
  /** Id and text, for each strand. None until a worker has begun the instance. */
  readonly strands: string;
  /** Quoted name and text, for each variable. The text of a large one is empty, and in a record. */
  readonly fields: string;
  /** The newest entries. */
  readonly history: string;
  readonly pendingSnapshot: string;
  /** The newest snapshots. */
  readonly snapshots: string;
}

/** An instance that has ended keeps no snapshots. */
export function formatCheckpoint(checkpoint: Checkpoint, hasEnded = false): string {
  const { header, strands, fields, history, pendingSnapshot, snapshots } = checkpoint;
  const past = hasEnded ? '\n' : `${pendingSnapshot}\n${snapshots}`;
  return `${FORMAT}${JSON.stringify(header)}\n${strands}\n${fields}\n${history}\n${past}`;
}

export function parseCheckpoint(state: string): Checkpoint {
  refuseSealed(state);
  const lines = state.split('\n');
  const [first = '', strands = '', fields = '', history = '', pendingSnapshot = '', snapshots = ''] = lines;
  const format = Number.parseInt(first, 10);
  if (format > FORMAT) {
    const message = `The instance is stored in format ${format}, and this release reads up to ${FORMAT}. Upgrade Backstep.`;
    throw new BackstepError('NEWER_FORMAT', message);
  }
  if (format !== FORMAT || lines.length !== 6) throw new SyntaxError('The text is not a checkpoint.');
  const header = JSON.parse(first.slice(String(FORMAT).length)) as StoredHeader;
  return { header, strands, fields, history, pendingSnapshot, snapshots };
}

/** The records without which a checkpoint's state is incomplete. */
export function rangesApart({ header, fields }: Checkpoint): KeyRange[] {
  const ranges: KeyRange[] = [];
  if (fields.endsWith('\t') || fields.includes('\t\t')) ranges.push(withPrefix(RecordKind.variable));
  if (header.branchesApart) ranges.push(withPrefix(RecordKind.strand));
  return ranges;
}

export function variableKey(name: string): string {
  return RecordKind.variable + keyPart(name);
}

export function readFields({ fields }: Checkpoint, apart: readonly InstanceRecord[]): Map<string, string> {
  const result = new Map<string, string>();
  for (const [quoted, inline] of pairs(fields)) {
    const name = JSON.parse(quoted) as string;
    const text = inline || apart.find(([key]) => key === variableKey(name))?.[1];
    if (text === undefined) throw new RangeError(`The record of the variable '${name}' is missing.`);
    result.set(name, text);
  }
  return result;
}

/** Parents come before their branches. */
export function readStrands({ strands }: Checkpoint, apart: readonly InstanceRecord[]): [id: string, text: string][] {
  const branches = apart.filter(([key]) => key.startsWith(RecordKind.strand));
  return [...pairs(strands), ...branches.map(([key, text]): [string, string] => [key.slice(1), text])];
}

function pairs(list: string): [string, string][] {
  const parts = list.split('\t');
  const result: [string, string][] = [];
  for (let at = 1; at + 1 < parts.length; at += 2) result.push([parts[at] as string, parts[at + 1] as string]);
  return result;
}

/** The error of an instance whose stored state cannot be used. */
export function damaged(id: string, cause: unknown): BackstepError {
  if (cause instanceof BackstepError) return cause;
  const detail = cause instanceof Error ? ` (${cause.message})` : '';
  const message = `The stored state of instance '${id}' cannot be used${detail}. Restore it from a backup, then unfreeze.`;
  return new BackstepError('DAMAGED_STATE', message, { cause });
}
