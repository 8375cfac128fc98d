import { toMilliseconds } from '../definition/duration.js';
import type { ExceptionHandler, Handler, RetryPolicy } from '../definition/graph.js';
import { inside, joinOf } from './branches.js';
import { ConditionFailure } from './environment.js';
import { matches } from './faults.js';
import { armTimeouts, enter } from './flow.js';
import { carryRounds } from './loops.js';
import type { Machine } from './machine.js';
import { undoRange } from './record-keys.js';
import { beginRollback, nextRollbackHandler } from './rollback.js';
import { type Fault, type Frame, HANDLED, type Handling, JOIN, LEAVE, RUN, type Spot, START } from './state.js';
import type { Todo } from './state.js';
import { endWith } from './stopping.js';
import type { Strand } from './strand.js';
import { endsImplicit } from './transactions.js';

/** Takes an exception outward from the frame at `from` to the nearest handler that matches. The stack stays as it is. */
export function raise(m: Machine, strand: Strand, thrown: Fault, from: number): void {
  const { tx } = strand;
  let fault = thrown;
  for (let depth = from; depth >= 0; depth--) {
    const frame = strand.frame(depth);
    const { handling } = frame;
    if (handling?.beforeRollback) {
      m.cut(strand, depth - 1);
      return nextRollbackHandler(m, strand);
    }
    if (tx !== undefined && tx.kind !== 'implicit' && depth <= tx.depth) return beginRollback(m, strand, fault);
    if (handling !== undefined) {
      fault = { ...fault, resumeAt: [strand.id, handling.scope] };
      // An exception handler's error goes to the next scope out; a timeout's or a message's arises at its scope.
      depth = handling.fault === undefined ? handling.scope + 1 : handling.scope;
      continue;
    }
    const handler = m.scope(frame)?.onException.find((candidate) => matches(m, candidate, fault));
    if (handler === undefined) continue;
    frame.failures = (frame.failures ?? 0) + 1;
    const hasRun = fault.ran.includes(handler.key);
    const seen = hasRun ? fault : { ...fault, ran: [...fault.ran, handler.key] };
    startHandler(m, strand, handler, { scope: depth, label: frame.failures, fault: seen });
    if (hasRun) strand.todo = HANDLED;
    return;
  }
  if (tx !== undefined) beginRollback(m, strand, fault);
  else if (strand.parent !== undefined) {
    joinOf(m, strand).failed++;
    strand.todo = { kind: 'escaped', fault, tick: m.tick() };
  } else if (m.graph.freezeOnFailure) strand.todo = { kind: 'frozen', fault };
  else endWith(m, { status: 'failed', error: fault.error, node: fault.node });
}

export function startHandler(m: Machine, strand: Strand, handler: Handler, handling: Handling): void {
  strand.stack.push({ at: handler.key, mark: m.header.tick, handling });
  strand.todo = handler.method === undefined ? { kind: 'path' } : RUN;
}

/** Follows a handler's method. */
export function followPath(m: Machine, strand: Strand): void {
  const { path } = m.handler(strand.top.at);
  if (path === undefined) strand.todo = HANDLED;
  else enter(m, strand, path);
}

/** A handler has ended, with its path. */
export function handled(m: Machine, strand: Strand): void {
  const frame = strand.top;
  const handling = frame.handling as Handling;
  const handler = m.handler(frame.at);
  // A later rollback must not return into a handler that has ended, as if that had thrown.
  if (strand.tx?.firstStack?.includes(frame) && !m.enclosed && endsImplicit(strand)) return;
  let next: Todo;
  if (handling.beforeRollback) {
    m.cut(strand, strand.depth - 1);
    return nextRollbackHandler(m, strand);
  } else if (handler.kind === 'exception') {
    const decided = decide(m, strand, handler, frame);
    if (decided === undefined) return;
    next = decided;
  } else if (handling.interrupted === undefined) next = LEAVE;
  else if (endsImplicit(strand)) return;
  else {
    armTimeouts(m, strand, handling.scope, handler.key);
    // A timeout's label is the time that it fired for. A date that has not moved on from there would fire for ever.
    const { timers = {} } = strand.frame(handling.scope);
    if ((timers[handler.key] ?? Infinity) <= handling.label) delete timers[handler.key];
    next = handling.interrupted;
  }
  m.cut(strand, strand.depth - 1);
  strand.todo = next;
}

/** What follows an exception handler, or `undefined` if an implicit transaction must commit first. */
function decide(m: Machine, strand: Strand, handler: ExceptionHandler, run: Frame): Todo | undefined {
  const { scope: depth, fault } = run.handling as Handling & { fault: Fault };
  const scope = strand.frame(depth);
  const spent = scope.retries?.[handler.key] ?? 0;
  const retry = handler.retry !== undefined && spent < handler.retry.count ? handler.retry : undefined;
  if (retry === undefined && handler.afterExecute === 'rethrow') return { kind: 'raise', fault, from: depth - 1 };
  const element = m.element(scope.at);
  const delayMs = retry === undefined ? 0 : retryDelay(m, retry, fault, spent + 1);
  const resumeAt = retry === undefined && handler.afterExecute === 'resume' ? fault.resumeAt : undefined;
  const { tx } = strand;
  // Such a transaction cannot commit first. Its definition has been checked to leave nothing to undo inside it.
  const isUnbreakable = tx !== undefined && (tx.kind === 'explicit' || tx.failure !== undefined || m.enclosed);
  const undoes =
    resumeAt === undefined && handler.compensate && element.kind === 'group' && element.hasUndo && !isUnbreakable;
  const isRefused = retry !== undefined && scope.sealed;
  if (isRefused && isUnbreakable) {
    const from = tx.failure !== undefined ? depth - 1 : tx.kind === 'explicit' ? tx.depth : -1;
    return { kind: 'raise', fault: { ...fault, freezes: true }, from };
  }
  const reachesOut = strand.stack.slice(depth).some(({ join, callee }) => join !== undefined || callee !== undefined);
  if ((undoes || delayMs > 0 || isRefused || reachesOut) && !isUnbreakable && endsImplicit(strand)) return undefined;
  if (resumeAt !== undefined) return { kind: 'return', spot: resumeAt, next: LEAVE };
  if (isRefused) return { kind: 'frozen', fault };

  let next = LEAVE;
  const range = undoRange(strand.id, scope.mark, run.mark);
  if (retry !== undefined) {
    (scope.retries ??= {})[handler.key] = spent + 1;
    carryRounds(m, strand, depth, undoes);
    for (const branch of inside(m, strand, depth)) carryRounds(m, branch, 0, undoes);
    if (undoes) scope.mark = m.header.tick;
    const wasEntering = fault.retryAt[0] === strand.id && fault.retryAt[1] === depth && isEntry(fault.again);
    next = wasEntering ? fault.again : START;
    if (delayMs > 0) next = { kind: 'delay', ms: delayMs, next };
  }
  return { kind: 'stop', depth, next: undoes ? { kind: 'undo', select: { range }, next } : next };
}

function isEntry({ kind }: Todo): boolean {
  return kind === 'first' || kind === 'admit' || kind === 'open';
}

function retryDelay(m: Machine, policy: RetryPolicy, fault: Fault, attempt: number): number {
  const { delay, backoff, maxDelayMs, jitter } = policy;
  let ms: number;
  try {
    ms =
      typeof delay === 'number'
        ? delay && delay * backoff ** (attempt - 1)
        : toMilliseconds(delay(m.env.decode(fault.error), attempt), `The retry delay for '${fault.node}'`);
  } catch (cause) {
    throw new ConditionFailure('A retry delay threw.', { cause });
  }
  return Math.round(Math.min(ms, maxDelayMs, Number.MAX_SAFE_INTEGER / 2) * (1 - jitter * m.env.random()));
}

/** Goes back to where an exception came from, which may be a branch, and goes on there with `next`. */
export function returnTo(m: Machine, strand: Strand, [id, depth]: Spot, next: Todo): void {
  const origin = m.strand(id);
  for (let branch = origin; branch !== strand;) {
    const parent = m.strand(branch.parent ?? '');
    joinOf(m, branch).failed--;
    m.cut(parent, branch.under);
    parent.todo = JOIN;
    branch = parent;
  }
  const keepsBranches = next.kind === 'join' && origin.depth === depth;
  origin.todo = keepsBranches ? next : { kind: 'stop', depth, next };
  m.agenda.push(origin);
}
