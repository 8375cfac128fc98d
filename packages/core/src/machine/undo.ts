import { newFault } from './faults.js';
import { undoRangesBack } from './going-back.js';
import type { Machine } from './machine.js';
import { only } from './record-keys.js';
import type { Undo, UndoTodo } from './state.js';
import type { Strand } from './strand.js';
import { selectUndos } from './undo-records.js';

/** Reads the undos that a strand has to run, and goes on once none is left. */
export function unwind(m: Machine, strand: Strand, { select, next }: UndoTodo): void {
  if (!m.header.hasRecords) strand.undos = [];
  if (strand.undos === undefined) {
    const ranges = select === 'goingBack' ? undoRangesBack(m) : [select.range];
    const records = ranges?.length === 0 ? [] : ranges && m.fetch(`undo ${strand.id}`, ranges);
    if (records === undefined) return;
    strand.undos = selectUndos(records, select, strand);
  }
  if (strand.undos.length > 0) return;
  strand.undos = undefined;
  strand.recovered = false;
  strand.todo = next;
}

/** The step of the strand's newest undo is being committed. */
export function undone(m: Machine, strand: Strand, result: string | undefined): void {
  const undos = strand.undos ?? [];
  const undo = undos.pop();
  if (undo === undefined) return;
  if (undo.reply !== undefined) {
    // That was the node's own method, whose result the undo needs.
    const { reply: _reply, recordKey, variables, ...record } = { ...undo, result: result as string };
    m.changes.putRecord(recordKey, JSON.stringify(record));
    undos.push({ ...record, recordKey, variables });
    return;
  }
  dropUndo(m, undo.recordKey);
  if (undo.rolledBack?.oldest) m.changes.removeRecords(only(undo.rolledBack.variables));
  // An instance that is ending runs no node again, unless it is taken back, which changes the keys itself.
  if (m.root.frame(0).ending === undefined) m.setGeneration(undo.slot, m.tick());
}

export function dropUndo(m: Machine, recordKey: string): void {
  m.changes.removeRecords(only(recordKey));
  m.timeline?.undid(recordKey);
}

/** An undo threw. It is tried again after a pause, until the instance freezes. */
export function undoFailed(m: Machine, strand: Strand, undo: Undo, method: string, thrown: unknown): void {
  const { select, next, failures = 0 } = strand.todo as UndoTodo;
  const todo: UndoTodo = { kind: 'undo', select, next };
  strand.tx = undefined;
  m.changes.progressed = true;
  const fault = newFault(m, strand, thrown, todo, method);
  const delayMs = m.env.policy.undoDelaysMs[failures];
  strand.todo =
    delayMs === undefined
      ? { kind: 'frozen', fault, undoing: { todo, key: undo.recordKey } }
      : { ...todo, failures: failures + 1, dueAt: m.env.now() + delayMs };
}
