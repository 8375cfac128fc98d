import { inside, isBusy } from './branches.js';
import { cancelCallee } from './calls.js';
import { storeLists } from './item-labels.js';
import type { Machine } from './machine.js';
import { withPrefix, RecordKind } from './record-keys.js';
import { END, type Ending, type Frame, type StopTodo, type Todo } from './state.js';
import type { Strand } from './strand.js';
import { oweUndo, storeUndo } from './undo-records.js';

/** Ends the branches and the callees inside a frame, once their steps are over, and closes the frames above it. */
export function stop(m: Machine, strand: Strand, { depth, abort, next }: StopTodo): void {
  const branches = inside(m, strand, depth);
  if (abort) for (const branch of branches) if (owesNothing(m, branch)) abandon(m, branch);
  let isOver = !branches.some(isBusy);
  const eachFrame = (visit: (owner: Strand, at: number) => void): void => {
    for (const owner of [strand, ...branches]) {
      for (let at = owner === strand ? depth : 0; at <= owner.depth; at++) visit(owner, at);
    }
  };
  eachFrame((owner, at) => {
    if (cancelCallee(m, owner, owner.frame(at), 'stop')) isOver = false;
  });
  if (!isOver) return;
  eachFrame((owner, at) => closeCall(m, owner, at));
  for (const branch of branches.toReversed()) m.remove(branch);
  m.cut(strand, depth);
  if (strand.top.join !== undefined) delete strand.top.join;
  strand.todo = next;
}

/** A callee that completed has had its effects, so its node counts as finished though its method has not run. */
function closeCall(m: Machine, strand: Strand, depth: number): void {
  const frame = strand.frame(depth);
  if (frame.callee === undefined) return;
  const node = m.node(frame);
  if (typeof frame.held === 'string' && !frame.threw && node.undo !== undefined && !node.irreversible) {
    storeUndo(m, { ...oweUndo(m, strand, depth, { reply: frame.held }), tick: frame.callee.tick });
    delete frame.held;
  }
  delete frame.callee;
}

/** Whether a strand's present node can be dropped in mid-run with nothing left to clean up. */
function owesNothing(m: Machine, { todo, tx, top, stack }: Strand): boolean {
  if (todo.kind !== 'run' || top.handling !== undefined) return false;
  const isWide = tx !== undefined && tx.kind !== 'single';
  if (tx !== undefined && (tx.phase !== 'running' || tx.failure !== undefined)) return false;
  if (isWide && (tx.isRerun || tx.owed.length > 0 || tx.irreversible !== undefined)) return false;
  const cleansUp = (frame: Frame): boolean =>
    m.scope(frame)?.onException.some((handler) => handler.executeOnRollback) ?? false;
  const { hasUndo, irreversible } = m.node(top);
  return !hasUndo && !irreversible && !(isWide ? stack : [top]).some(cleansUp);
}

function abandon(m: Machine, strand: Strand): void {
  if (strand.tx?.kind !== 'single' && strand.recovered && m.graph.root.hasUndo) return;
  if (strand.tx !== undefined) {
    storeLists(m, strand.tx);
    m.abandoned.push(strand);
  }
  strand.tx = undefined;
  strand.recovered = false;
  strand.todo = { kind: 'halted' };
  m.touch(strand);
}

/** Has the main flow stop everything, and go on with `next`. */
export function stopAll(m: Machine, next: Todo, abort?: true): void {
  const { root } = m;
  root.todo = abort ? { kind: 'stop', depth: 0, abort, next } : { kind: 'stop', depth: 0, next };
  root.undos = undefined;
  m.agenda.push(root);
}

/** Ends the instance. Unless it completes, all that it still owes is undone first. */
export function endWith(m: Machine, ending: Ending): void {
  m.root.frame(0).ending = ending;
  m.header.goingBack = undefined;
  if (ending.status === 'completed') return stopAll(m, END, true);
  const select = { range: withPrefix(RecordKind.undo) };
  stopAll(m, m.graph.root.hasUndo || m.header.hasRecords ? { kind: 'undo', select, next: END } : END);
}

/** Drops what the strands were about to do, as when an operator takes over. None may be in a step. */
export function haltAll(m: Machine): void {
  m.header.frozen = m.header.suspended = m.header.skipping = undefined;
  m.fetched = undefined;
  for (const strand of m.strands.values()) {
    strand.todo = { kind: 'halted' };
    strand.undos = undefined;
    m.touch(strand);
  }
}
