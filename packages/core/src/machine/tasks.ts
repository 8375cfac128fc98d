import type { Call, Graph, NodeElement } from '../definition/graph.js';
import { RollbackOnlyError } from '../errors.js';
import type { Fields } from '../variables/variables.js';
import { advance, attempt } from './advance.js';
import { describeCall } from './calls.js';
import { newFault, raiseAtTop } from './faults.js';
import { storeLists } from './item-labels.js';
import type { Machine } from './machine.js';
import { keyOf, placeOf } from './place.js';
import { beginRollback, rolledBack } from './rollback.js';
import { LEAVE, RUN, type Todo, type Transaction, type Undo, type UndoRecord, type UndoTodo } from './state.js';
import { endWith } from './stopping.js';
import type { Strand } from './strand.js';
import { commitFirst, openTransaction } from './transactions.js';
import { undoFailed, undone } from './undo.js';
import { oweUndo, passPointOfNoReturn, seal, storeUndo } from './undo-records.js';

/** One run of a method. Values are encoded. */
export interface Task {
  readonly kind: 'node' | 'handler' | 'undo';
  readonly method: string;
  /** Its first argument, if it is handed one. */
  readonly value: string | undefined;
  readonly key: string;
  readonly attempt: number;
  readonly index: number;
  readonly items: readonly string[];
  readonly rounds: string;
  readonly node: NodeElement | undefined;
  /** A callee that starts with this step or runs inside it. */
  readonly callee: (Call & { readonly calleeId: string; readonly calleeInput: string }) | undefined;
  /** The record that it works off. */
  readonly undo: Undo | undefined;
  /** It runs on the variables as they stood at the throw. */
  readonly beforeRollback: boolean;
}

/** How a task ended. */
export interface Outcome {
  /** Whether the method returned. If so, it has had its effects, whatever else went wrong. */
  readonly returned: boolean;
  /** Set if the task needs its result. */
  readonly result?: string | undefined;
  readonly failure?: { readonly thrown: unknown } | undefined;
  /** Set if the transaction is doomed, with the error of the failed statement. */
  readonly doom?: { readonly cause: unknown } | undefined;
  readonly finishesInstance?: boolean;
  /** What a transacted callee left. */
  readonly callee?: Pick<Transaction, 'owed' | 'irreversible'> | undefined;
}

/** Whether anything will read what a task returns. */
export function needsResult({ node, undo }: Task): boolean {
  return undo === undefined ? node?.undo !== undefined : undo.reply !== undefined;
}

/** The strand's next task, in a transaction that is opened if need be. None if a function in the node's options threw. */
export function nextTask(m: Machine, strand: Strand, graphOf: (undo: Undo) => Graph): Task | undefined {
  const undo = strand.todo.kind === 'undo' ? strand.undos?.at(-1) : undefined;
  const task = undo === undefined ? attempt(m, strand, methodTask) : undoTask(strand, undo, graphOf(undo));
  if (task !== undefined && strand.tx === undefined) openTransaction(m, strand);
  strand.recovered = false;
  if (task === undefined) advance(m);
  return task;
}

function methodTask(m: Machine, strand: Strand): Task {
  const { at, held, handling } = strand.top;
  const place = placeOf(m, strand);
  const node = handling === undefined ? m.node(strand.top) : undefined;
  const call = node?.call?.style === 'reply' ? undefined : node?.call;
  const callee = call && describeCall(m, strand, call);
  return {
    kind: node === undefined ? 'handler' : 'node',
    method: node === undefined ? (m.handler(at).method ?? at) : at,
    value: handling === undefined ? (held ?? undefined) : (handling.fault?.error ?? handling.payload),
    key: keyOf(m, at + place.rounds),
    attempt: place.attempt,
    index: place.index,
    items: place.items,
    rounds: place.rounds,
    node,
    callee: call && callee && { ...call, calleeId: callee.id, calleeInput: callee.input },
    undo: undefined,
    beforeRollback: handling?.beforeRollback === true,
  };
}

function undoTask(strand: Strand, undo: Undo, graph: Graph): Task {
  const node = graph.elements.get(undo.node);
  // If a deploy has taken the method away, running it fails as any undo may, and an operator can skip it.
  const method =
    (undo.reply === undefined && node?.kind === 'node' ? node.undo : node?.key) ?? `@Compensate('${undo.node}')`;
  return {
    kind: undo.reply === undefined ? 'undo' : 'node',
    method,
    value: undo.reply ?? undo.result,
    key: undo.reply === undefined ? `${undo.key}-undo` : undo.key,
    attempt: ((strand.todo as UndoTodo).failures ?? 0) + 1,
    index: undo.index,
    items: undo.items,
    rounds: '',
    node: undefined,
    callee: undefined,
    undo,
    beforeRollback: false,
  };
}

const FOLLOW_PATH: Todo = { kind: 'path' };

/** Takes in the end of a task. The transaction's `phase` then tells whether it goes on, commits or rolls back. */
export function taskEnded(m: Machine, strand: Strand, task: Task, outcome: Outcome): void {
  const tx = strand.tx as Transaction;
  const { returned, result, doom } = outcome;
  const failure = outcome.failure ?? (doom && { thrown: new RollbackOnlyError(task.method, doom.cause) });
  m.header.runs++;
  if (failure === undefined) tx.methods.push({ kind: task.kind, name: task.method });
  if (task.undo !== undefined) {
    if (failure !== undefined) return refuse(m, strand, task, failure.thrown);
    const { select, next } = strand.todo as UndoTodo;
    tx.effects.push(() => undone(m, strand, result));
    return commitFirst(strand, { kind: 'undo', select, next });
  }
  if (m.timeline !== undefined) tx.visits.push([strand.top.at, task.rounds, strand.top.mark]);
  if (outcome.callee !== undefined) adoptCallee(m, strand, task, outcome.callee);
  if (returned && task.node !== undefined) finishNode(m, strand, task.node, result);
  if (tx.kind !== 'single') tx.lastStack = [...strand.stack];

  if (failure === undefined) {
    const next = task.node === undefined ? FOLLOW_PATH : LEAVE;
    tx.finishesInstance ||= outcome.finishesInstance === true && tx.failure === undefined;
    if (tx.failure === undefined && (tx.kind === 'single' || tx.finishesInstance)) return commitFirst(strand, next);
    strand.todo = next;
  } else {
    tx.saved ??= strand.text();
    if (strand.top.callee !== undefined) strand.top.threw = true;
    const fault = newFault(m, strand, failure.thrown, RUN);
    // Undos are durable steps, so a failure that leaves one owed cannot be absorbed inside the transaction.
    const isDoomed = doom !== undefined || returned || !!outcome.callee?.owed.length || isCancelling(m);
    if (isDoomed && tx.failure === undefined) beginRollback(m, strand, fault);
    else raiseAtTop(strand, fault);
  }
  m.agenda.push(strand);
  advance(m);
}

function isCancelling(m: Machine): boolean {
  return m.inbox.requests.some(({ kind }) => kind === 'cancel');
}

function finishNode(m: Machine, strand: Strand, node: NodeElement, result: string | undefined): void {
  const tx = strand.tx as Transaction;
  if (node.irreversible) reachPointOfNoReturn(m, strand, node.name);
  else if (result !== undefined) tx.owed.push(oweUndo(m, strand, strand.depth, { result }));
}

function reachPointOfNoReturn(m: Machine, strand: Strand, node: string): void {
  const tx = strand.tx as Transaction;
  tx.irreversible = { node, tick: m.tick() };
  tx.owed = [];
  if (tx.kind !== 'single') seal(m, strand, tx.irreversible.tick, false);
}

/** A transacted callee's undos count only if this transaction rolls back. After it, the calling node's undo takes over. */
function adoptCallee(m: Machine, strand: Strand, task: Task, callee: NonNullable<Outcome['callee']>): void {
  if (callee.irreversible !== undefined) reachPointOfNoReturn(m, strand, task.method);
  const slot = `${task.method}${task.rounds}/callee`;
  const adopt = (owed: UndoRecord): UndoRecord => ({ ...owed, tick: m.tick(), strand: strand.id, slot });
  for (const owed of callee.owed) strand.tx?.owed.push(adopt(owed));
}

/** The commit of a transaction has been refused, or its undo has thrown. That is an exception of its last task. */
export function refuse(m: Machine, strand: Strand, task: Task, thrown: unknown): void {
  const tx = strand.tx as Transaction;
  if (task.undo !== undefined) undoFailed(m, strand, task.undo, task.method, thrown);
  else {
    tx.saved ??= strand.text();
    strand.stack = tx.lastStack ?? strand.stack;
    if (strand.top.callee !== undefined) strand.top.threw = true;
    beginRollback(m, strand, newFault(m, strand, thrown, RUN));
  }
  m.agenda.push(strand);
  advance(m);
}

/** The transaction's variables have been merged. Makes it a step, and goes on. */
export function commit(m: Machine, strand: Strand): void {
  const tx = strand.tx as Transaction;
  strand.tx = undefined;
  if (tx.irreversible !== undefined) passPointOfNoReturn(m, strand, tx.irreversible);
  for (const owed of tx.owed) if (owed.callee === undefined) storeUndo(m, owed);
  for (const effect of tx.effects) effect();
  storeLists(m, tx);
  for (const note of tx.notes) m.record(note);
  recordStep(m, strand, tx);
  m.changes.progressed = true;
  m.header.trials = undefined;
  if (m.graph.commit === 'wait') strand.last = m.tick();
  // A finished call is over, whatever stops the strand next.
  if (strand.top.callee !== undefined && tx.next === LEAVE) delete strand.top.callee;
  const finishes = tx.finishesInstance && m.root.frame(0).ending === undefined;
  strand.todo = finishes ? { kind: 'halted' } : tx.next;
  m.agenda.push(strand);
  if (finishes) endWith(m, { status: 'completed' });
  advance(m);
}

function recordStep(m: Machine, strand: Strand, { kind, depth, methods, visits }: Transaction): void {
  const [first] = methods;
  m.timeline?.visited(visits);
  if (first === undefined) return;
  if (kind !== 'explicit' && methods.length === 1) m.record([first.kind, first.name, m.env.now()]);
  else {
    const name = kind === 'explicit' ? m.group(strand.frame(depth)).name : first.name;
    m.record(['transaction', name, m.env.now(), { methods: methods.map((method) => method.name) }]);
  }
  m.timeline?.stepped(m.changes.history.at(-1));
}

/** The transaction's SQL and variables have been dropped. */
export function rollBack(m: Machine, strand: Strand, variablesAtThrow: () => Fields): void {
  rolledBack(m, strand, variablesAtThrow);
  m.header.trials = undefined;
  m.agenda.push(strand);
  advance(m);
}
