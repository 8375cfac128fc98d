import type { KeyRange } from '../store/records.js';

/** The first letter of a record's key tells its kind. */
export const RecordKind = {
  answer: 'a',
  history: 'h',
  variable: 'f',
  generation: 'k',
  items: 'l',
  memo: 'm',
  strand: 'p',
  snapshot: 's',
  undo: 'u',
} as const;

/** The kinds from `generation` on serve only a live instance. */
export const LIVE_RECORDS: KeyRange = [RecordKind.generation, '~'];

/** A whole number as text that sorts as numbers do, and is never the start of another. */
export function sortable(value: number): string {
  const digits = value.toString(36);
  return digits.length.toString(36) + digits;
}

/** Any name as part of a key. */
export function keyPart(name: string): string {
  return encodeURIComponent(name).replaceAll('~', '%7E');
}

export function withPrefix(prefix: string): KeyRange {
  return [prefix, `${prefix}~`];
}

export function only(key: string): KeyRange {
  return [key, `${key} `];
}

export function isIn(key: string, [from, to]: KeyRange): boolean {
  return key >= from && key < to;
}

/**
 * A branch's id is its parent's followed by a tick, and so is an undo record's key. All that a scope owes, in any of
 * its branches, therefore lies in one range.
 */
export function undoKey(strandId: string, tick: number): string {
  return RecordKind.undo + strandId + sortable(tick);
}

/** The undo records of a strand and its branches after the tick `after`, up to and including `upTo`. */
export function undoRange(strandId: string, after: number, upTo?: number): KeyRange {
  const end = upTo === undefined ? `${RecordKind.undo}${strandId}~` : undoKey(strandId, upTo + 1);
  return [undoKey(strandId, after + 1), end];
}

export function answerKey(seq: number): string {
  return RecordKind.answer + sortable(seq);
}
