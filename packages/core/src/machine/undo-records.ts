import type { InstanceRecord } from '../store/records.js';
import type { Machine } from './machine.js';
import { keyOf, placeOf } from './place.js';
import { isIn, RecordKind, undoKey, undoRange, withPrefix } from './record-keys.js';
import type { Transaction, Undo, UndoRecord, UndoSelection } from './state.js';
import type { Strand } from './strand.js';

/** Among the undo records also lie the variables of rollbacks, and marks that say a `final` group has finished. */
type Stored = UndoRecord | { readonly fields: unknown } | { readonly settlesFrom: string };

/** The undo of the node at `depth`, which has just finished. */
export function oweUndo(
  m: Machine,
  strand: Strand,
  depth: number,
  value: { result: string } | { reply: string },
): UndoRecord {
  const node = strand.frame(depth).at;
  const { rounds, index, items } = placeOf(m, strand, depth);
  const slot = node + rounds;
  return { tick: m.tick(), strand: strand.id, node, slot, key: keyOf(m, slot), index, items, ...value };
}

export function storeUndo(m: Machine, record: UndoRecord): void {
  const key = undoKey(record.strand, record.tick);
  m.keep(key, JSON.stringify(record));
  m.timeline?.owes(key, record.node, record.tick);
}

/** Nothing that the strand has finished since `mark` can be undone any more, except by going back. */
export function settleUndos(m: Machine, strand: Strand, mark: number): void {
  const tick = m.tick();
  const range = undoRange(strand.id, mark, tick);
  if (m.timeline !== undefined) {
    m.atCommit(strand, () => m.keep(undoKey(strand.id, tick), JSON.stringify({ settlesFrom: range[0] })));
  }
  m.retire(strand, range);
}

/** Marks the scopes around an irreversible node, so that none of them is retried. */
export function seal(m: Machine, strand: Strand, tick: number, throughParents: boolean): void {
  for (let depth = strand.depth; depth >= 0; depth--) {
    const frame = strand.frame(depth);
    if (frame.mark < tick) frame.sealed = true;
    // A handler's path is no part of its scope, so a retry of that scope does not repeat it.
    if (frame.handling?.fault !== undefined) depth = frame.handling.scope;
  }
  m.touch(strand);
  if (throughParents && strand.parent !== undefined) seal(m, m.strand(strand.parent), tick, true);
}

/** An irreversible node has finished: every undo from before it is dropped. */
export function passPointOfNoReturn(m: Machine, strand: Strand, point: NonNullable<Transaction['irreversible']>): void {
  seal(m, strand, point.tick, true);
  m.timeline?.barred(point.node);
  if (!m.header.hasRecords) return;
  m.changes.removeRecords(withPrefix(RecordKind.undo));
  m.fetched = undefined;
  for (const other of m.strands.values()) other.undos &&= other.undos.slice(other.tx ? -1 : other.undos.length);
}

/** The undos among some records that a selection takes in, newest last. */
export function selectUndos(records: readonly InstanceRecord[], select: UndoSelection, owner: Strand): Undo[] {
  const texts = new Map(records);
  const undos: Undo[] = [];
  for (const [recordKey, text] of records) {
    const stored = JSON.parse(text) as Stored;
    if ('settlesFrom' in stored) {
      // Records come in order of key, so those that the mark covers are the last ones taken.
      const range = [stored.settlesFrom, recordKey] as const;
      if (select !== 'goingBack') while (isIn(undos.at(-1)?.recordKey ?? '', range)) undos.pop();
    } else if ('node' in stored && (select === 'goingBack' || isLoser(stored, select.winners, owner))) {
      const variables = stored.callee?.variables ?? (stored.rolledBack && texts.get(stored.rolledBack.variables));
      undos.push({ ...stored, recordKey, variables });
    }
  }
  return undos.toSorted((a, b) => a.tick - b.tick);
}

function isLoser({ strand }: UndoRecord, winners: readonly string[] | undefined, owner: Strand): boolean {
  return winners === undefined || (strand !== owner.id && !winners.some((winner) => strand.startsWith(winner)));
}
