import type { Changes } from '../machine/changes.js';
import type { Machine } from '../machine/machine.js';
import { only, RecordKind, sortable } from '../machine/record-keys.js';
import type { Fields } from '../variables/variables.js';
import { type Checkpoint, type StoredHeader, variableKey } from './checkpoint.js';

/** A variable longer than this has a record of its own, which is written only when it changes. */
const MAX_INLINE_FIELD = 2000;
/** History stays in the row until it fills this many characters, so the usual step writes one row and no more. */
const MAX_HISTORY_TAIL = 700;
const MAX_INLINE_STRANDS = 16;
const NO_FIELDS: Fields = new Map();

/** Turns a machine's state into checkpoints, each from the one before. What does not fit the row goes into `changes`. */
export class Journal {
  private fields: Fields;
  private fieldsLine: string;
  private history: string;

  constructor(stored?: { checkpoint: Checkpoint; fields: Fields }) {
    this.fields = stored?.fields ?? NO_FIELDS;
    this.fieldsLine = stored?.checkpoint.fields ?? '';
    this.history = stored?.checkpoint.history ?? '';
  }

  next(m: Machine): Checkpoint {
    const { changes, timeline, env } = m;
    m.capture();
    m.hasMoved = false;
    return {
      header: m.header,
      strands: strandsLine(m),
      fields: this.writeFields(env.fields, changes),
      history: this.writeHistory(m.header, changes, m.graph.keepHistory),
      pendingSnapshot: timeline?.pendingText(env.fields) ?? '',
      snapshots: timeline?.tail ?? '',
    };
  }

  writeFields(fields: Fields, changes: Changes): string {
    const before = this.fields;
    if (fields === before) return this.fieldsLine;
    let line = '';
    for (const [name, text] of fields) {
      const isLarge = text.length > MAX_INLINE_FIELD;
      if (isLarge && before.get(name) !== text) changes.putRecord(variableKey(name), text);
      line += `\t${quote(name)}\t${isLarge ? '' : text}`;
    }
    for (const [name, text] of before) {
      const wasLarge = text.length > MAX_INLINE_FIELD;
      if (wasLarge && (fields.get(name)?.length ?? 0) <= MAX_INLINE_FIELD)
        changes.removeRecords(only(variableKey(name)));
    }
    this.fields = fields;
    this.fieldsLine = line;
    return line;
  }

  private writeHistory(header: StoredHeader, changes: Changes, keep = Infinity): string {
    for (const entry of changes.history) {
      const [revision, kind, name, at, details] = entry;
      this.history += `\t${details === undefined ? `[${revision},"${kind}",${quote(name)},${at}]` : JSON.stringify(entry)}`;
      if (this.history.length <= MAX_HISTORY_TAIL) continue;
      changes.putRecord(RecordKind.history + sortable(revision), this.history);
      if (revision > keep)
        changes.removeRecords([RecordKind.history, RecordKind.history + sortable(revision - keep + 1)]);
      header.historyApart = true;
      this.history = '';
    }
    return this.history;
  }
}

const PLAIN_NAME = /^\w+$/;

function quote(name: string): string {
  return PLAIN_NAME.test(name) ? `"${name}"` : JSON.stringify(name);
}

/** Once an instance has many branches, each has a record, so that a step rewrites only its own. */
function strandsLine(m: Machine): string {
  const { texts, changes, unsaved } = m;
  const header: StoredHeader = m.header;
  const moving = !header.branchesApart && texts.size > MAX_INLINE_STRANDS;
  if (moving || header.branchesApart) {
    for (const id of moving ? texts.keys() : (unsaved ?? [])) {
      const text = texts.get(id);
      if (text === undefined) changes.removeRecords(only(RecordKind.strand + id));
      else if (id !== '') changes.putRecord(RecordKind.strand + id, text);
    }
    header.hasRecords = true;
    header.branchesApart = texts.size > 1 || undefined;
  }
  unsaved?.clear();
  if (header.branchesApart) return `\t\t${texts.get('') ?? ''}`;
  let line = '';
  for (const [id, text] of texts) line += `\t${id}\t${text}`;
  return line;
}
