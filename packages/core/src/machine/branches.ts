import type { Element } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import { ConditionFailure } from './environment.js';
import { roundFrame } from './loops.js';
import type { Machine } from './machine.js';
import { sortable, undoRange } from './record-keys.js';
import { ADMIT, BODY, FINISH, type Frame, JOIN, type Join, PASS, type Todo } from './state.js';
import { Strand } from './strand.js';

export function fork(m: Machine, strand: Strand, children: readonly Element[], done = 0): void {
  const progress = (strand.top.join = { mark: m.header.tick, open: 0, done, failed: 0 });
  strand.todo = JOIN;
  for (const { key } of children) addBranch(m, strand, progress, { at: key, mark: m.header.tick }, ADMIT);
}

function addBranch(m: Machine, parent: Strand, progress: Join, frame: Frame, todo: Todo): void {
  const branch = new Strand(parent.id + sortable(m.tick()), [frame], todo, parent.id, parent.depth);
  progress.open++;
  m.add(branch);
  m.agenda.push(branch);
}

/** The count of the group that a branch belongs to. Its parent is given a turn, since the count is about to change. */
export function joinOf(m: Machine, branch: Strand): Join {
  const parent = m.strand(branch.parent ?? '');
  const progress = parent.frame(branch.under).join;
  if (progress === undefined) throw new RangeError(`The stored position has a branch '${branch.id}' of no group.`);
  m.agenda.push(parent);
  return progress;
}

export function endBranch(m: Machine, branch: Strand): void {
  const progress = joinOf(m, branch);
  const { needed } = m.group(m.strand(branch.parent ?? '').frame(branch.under));
  progress.open--;
  if (branch.todo !== PASS && ++progress.done <= needed && needed < Infinity) (progress.winners ??= []).push(branch.id);
  m.remove(branch);
  branch.todo = { kind: 'halted' };
}

/** Starts further rounds, raises a branch's exception, or goes on after the branches. */
export function join(m: Machine, strand: Strand): void {
  const { top: frame, depth } = strand;
  const { join: progress, loop: rounds } = frame;
  if (progress === undefined)
    throw new RangeError(`The stored position joins at '${frame.at}', which has no branches.`);
  const { needed, loop, hasUndo, name } = m.group(frame);
  if (progress.done >= needed) {
    const select = { range: undoRange(strand.id, progress.mark), winners: progress.winners ?? [] };
    strand.todo = { kind: 'stop', depth, abort: true, next: hasUndo ? { kind: 'undo', select, next: FINISH } : FINISH };
    return;
  }
  if (progress.failed > 0) return raiseFromBranch(m, strand);
  if (rounds !== undefined && loop?.kind === 'forEach') {
    for (; rounds.index < (rounds.count ?? 0); rounds.index++) {
      const round = progress.open < loop.concurrency && !isPaused(m, strand) && roundFrame(m, frame, rounds);
      if (!round) return;
      addBranch(m, strand, progress, round, BODY);
    }
  }
  if (progress.open > 0) return;
  if (needed > 1 && needed < Infinity) {
    const message = `'${name}' needs ${needed} branches to finish, but it had only ${progress.done}.`;
    throw new ConditionFailure(message, { cause: new BackstepError('TOO_FEW_BRANCHES', message) });
  }
  delete frame.join;
  strand.todo = FINISH;
}

function raiseFromBranch(m: Machine, strand: Strand): void {
  if (inside(m, strand, strand.depth).some(isBusy)) return;
  let first: Extract<Todo, { kind: 'escaped' }> | undefined;
  for (const { todo, under } of m.branchesOf(strand)) {
    if (under === strand.depth && todo.kind === 'escaped' && (first === undefined || todo.tick < first.tick))
      first = todo;
  }
  if (first !== undefined) strand.todo = { kind: 'raise', fault: first.fault, from: strand.depth };
}

/** The branches of the frames from `depth` up, with all of theirs, parents first. */
export function inside(m: Machine, strand: Strand, depth: number): Strand[] {
  const found = [...m.branchesOf(strand)].filter(({ under }) => under >= depth);
  for (const branch of found) for (const inner of m.branchesOf(branch)) found.push(inner);
  return found;
}

/** Whether something further out keeps this strand from starting anything new. */
export function isPaused(m: Machine, strand: Strand): boolean {
  if (strand.parent === undefined) return false;
  const parent = m.strand(strand.parent);
  const isJoining = parent.todo.kind === 'join' && parent.depth === strand.under && parent.top.join?.failed === 0;
  return !isJoining || isPaused(m, parent);
}

/** Whether a step of this strand is under way, or may have been before a crash. */
export function isInStep(strand: Strand): boolean {
  return strand.tx !== undefined || strand.recovered;
}

/** Whether this strand is in the middle of something that it finishes even when paused. */
export function isBusy(strand: Strand): boolean {
  const { todo } = strand;
  return isInStep(strand) || todo.kind === 'undo' || todo.kind === 'stop' || (todo.kind === 'run' && !!todo.woken);
}
