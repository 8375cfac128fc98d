import type { Fields } from '../variables/variables.js';
import { matches } from './faults.js';
import { storeLists } from './item-labels.js';
import type { Machine } from './machine.js';
import { climb, placeOf } from './place.js';
import { undoKey, undoRange } from './record-keys.js';
import { type Fault, type Frame, RUN, START, type Todo, type Transaction } from './state.js';
import { isSameEntry, Strand } from './strand.js';
import { passPointOfNoReturn, storeUndo } from './undo-records.js';

type Failure = NonNullable<Transaction['failure']>;

/** The strand's transaction cannot be saved. Lines up the `executeOnRollback` handlers that run before it rolls back. */
export function beginRollback(m: Machine, strand: Strand, fault: Fault): void {
  const tx = strand.tx as Transaction;
  const handlers: Failure['handlers'] = [];
  // The handlers of a scope are not asked about an exception from one of their own runs.
  let handled: Frame | undefined;
  climb(m, strand, strand.depth, (frame, owner, depth) => {
    if (tx.kind !== 'implicit' && (owner !== strand || depth < tx.depth)) return true;
    for (const handler of frame === handled ? [] : (m.scope(frame)?.onException ?? [])) {
      if (!handler.executeOnRollback || fault.ran.includes(handler.key) || !matches(m, handler, fault)) continue;
      handlers.push({ key: handler.key, scope: owner === strand ? depth : 0 });
    }
    handled = frame.handling?.fault && owner.frame(frame.handling.scope);
    return false;
  });
  const ran = [...fault.ran, ...handlers.map(({ key }) => key)];
  const at = scopeDepth(strand.stack);
  const slot = strand.frame(at).at + placeOf(m, strand, at).rounds;
  tx.phase = 'running';
  tx.failure = { fault: { ...fault, ran }, stack: [...strand.stack], slot, handlers };
  nextRollbackHandler(m, strand);
}

export function nextRollbackHandler(m: Machine, strand: Strand): void {
  const tx = strand.tx as Transaction;
  const { handlers, fault } = tx.failure as Failure;
  const next = handlers.shift();
  if (next === undefined) {
    tx.phase = 'rollback';
    return;
  }
  const label = (strand.frame(next.scope).failures ?? 0) + 1;
  const handling = { scope: next.scope, label, fault, beforeRollback: true } as const;
  strand.stack.push({ at: next.key, mark: m.header.tick, handling });
  strand.todo = m.handler(next.key).method === undefined ? { kind: 'path' } : RUN;
}

/** Puts a strand back to where its transaction began. */
export function rewind(m: Machine, strand: Strand): void {
  const saved = strand.tx?.saved;
  if (saved !== undefined) ({ stack: strand.stack, todo: strand.todo } = Strand.parse(strand.id, saved));
  strand.tx = undefined;
  m.touch(strand);
}

/** The transaction has rolled back. Records that, owes its undos, and has its exception go on. */
export function rolledBack(m: Machine, strand: Strand, variablesAtThrow: () => Fields): void {
  const tx = strand.tx as Transaction;
  const { fault: thrown, stack: failedStack, slot } = tx.failure as Failure;
  rewind(m, strand);
  storeLists(m, tx);
  for (const note of tx.notes) m.record(note);
  m.changes.progressed = true;
  m.timeline?.visited(tx.visits);

  const depth = tx.kind === 'implicit' ? openDepth(strand, failedStack) : tx.depth;
  for (const [at, frame] of strand.stack.entries()) {
    const later = failedStack[at];
    if (at > depth || later === undefined || !isSameEntry(frame, later)) continue;
    if (later.retries !== undefined) frame.retries = later.retries;
    if (later.failures !== undefined) frame.failures = later.failures;
    if (later.threw) frame.threw = true;
  }
  const spot = [strand.id, depth] as const;
  const failedAt = scopeDepth(failedStack);
  const open = strand.stack[failedAt];
  const skipAt = open && isSameEntry(open, failedStack[failedAt] as Frame) ? ([strand.id, failedAt] as const) : slot;
  const fault: Fault =
    tx.kind === 'implicit'
      ? { ...thrown, retryAt: [strand.id, strand.depth], again: runAgain(strand), resumeAt: undefined, skipAt }
      : { ...thrown, retryAt: spot, again: tx.kind === 'single' ? runAgain(strand) : START, resumeAt: spot };
  const freezes = thrown.freezes ?? (m.graph.freezeOnFailure && tx.kind !== 'single');
  const next: Todo = freezes ? { kind: 'frozen', fault } : { kind: 'raise', fault, from: depth };

  if (tx.irreversible !== undefined) passPointOfNoReturn(m, strand, tx.irreversible);
  const [oldest] = tx.owed;
  if (oldest === undefined) {
    strand.todo = next;
    return;
  }
  // The undo of a calling node takes back its callee's work too, so that reply cannot serve a retry.
  if (strand.top.callee !== undefined && oldest.node === strand.top.at) {
    delete strand.top.callee;
    delete strand.top.held;
  }
  const variables = undoKey(strand.id, m.tick());
  m.keep(variables, JSON.stringify({ fields: [...variablesAtThrow()] }));
  for (const owed of tx.owed) storeUndo(m, { ...owed, rolledBack: { variables, oldest: owed === oldest } });
  strand.todo = { kind: 'undo', select: { range: undoRange(strand.id, oldest.tick - 1) }, next };
}

/**
 * The innermost scope that was open at the last commit. The strand then already stood before its next node, so scopes
 * that it had only just entered count only if the exception arose inside them.
 */
function openDepth(strand: Strand, failedStack: readonly Frame[]): number {
  let { depth } = strand;
  for (; depth > 0; depth--) {
    const frame = strand.frame(depth);
    const later = failedStack[depth];
    const wasOpen = frame.mark < strand.last || frame.held !== undefined || frame.handling !== undefined;
    if (wasOpen || (later !== undefined && isSameEntry(frame, later))) break;
  }
  return depth;
}

/** The depth of the scope that the top of a stack belongs to. */
function scopeDepth(stack: readonly Frame[]): number {
  const top = stack.at(-1);
  return top?.handling?.scope ?? Math.max(0, stack.length - (top?.round === undefined ? 1 : 2));
}

function runAgain({ top }: Strand): Todo {
  return top.handling === undefined ? START : RUN;
}
