import { inside, isBusy, join } from './branches.js';
import { awaitReply } from './calls.js';
import { ConditionFailure } from './environment.js';
import { followPath, handled, raise, returnTo, startHandler } from './exceptions.js';
import { newFault, raiseAtTop } from './faults.js';
import { admit, body, descend, finish, leave, open, start } from './flow.js';
import { restore } from './going-back.js';
import { nextRound } from './loops.js';
import type { Machine } from './machine.js';
import { firstMove, takeTurn } from './permits.js';
import { reopen } from './reopening.js';
import { ROUND } from './state.js';
import { stop } from './stopping.js';
import type { Strand } from './strand.js';
import { unwind } from './undo.js';

/**
 * Moves the strands on the agenda until each rests, then takes the snapshot of whatever the history has gained.
 * Returns whether any has moved.
 */
export function advance(m: Machine): boolean {
  let hasMoved = false;
  for (let next = 0; next < m.agenda.length; next++) {
    const strand = m.agenda[next] as Strand;
    if (m.strands.get(strand.id) !== strand) continue;
    m.touch(strand);
    while (strand.tx === undefined || strand.tx.phase === 'running') {
      const { todo, depth } = strand;
      attempt(m, strand, move);
      if (strand.todo === todo && strand.depth === depth) break;
      hasMoved = true;
    }
  }
  // Setting the length would give up the array's storage.
  while (m.agenda.length > 0) m.agenda.pop();
  m.heading = m.formerFrames = m.formerTimers = undefined;
  if (m.header.goingBack === undefined) m.timeline?.seal(m);
  return hasMoved;
}

/** Does something that may run a user's condition. If that throws, the exception arises at the strand's top frame. */
export function attempt<T>(m: Machine, strand: Strand, action: (m: Machine, strand: Strand) => T): T | undefined {
  const { todo } = strand;
  try {
    return action(m, strand);
  } catch (error) {
    if (!(error instanceof ConditionFailure)) throw error;
    raiseAtTop(strand, newFault(m, strand, error.cause, todo.kind === 'idleRound' ? ROUND : todo));
    m.agenda.push(strand);
    return undefined;
  }
}

function move(m: Machine, strand: Strand): void {
  const { todo } = strand;
  switch (todo.kind) {
    case 'first':
      return firstMove(m, strand);
    case 'admit':
      return admit(m, strand);
    case 'open':
      return open(m, strand);
    case 'start':
      return start(m, strand);
    case 'body':
      return body(m, strand);
    case 'round':
    case 'idleRound':
      return nextRound(m, strand);
    case 'descend':
      return descend(m, strand, todo.to, todo.held);
    case 'finish':
      return finish(m, strand);
    case 'leave':
    case 'pass':
      return leave(m, strand);
    case 'join':
      return join(m, strand);
    case 'reply':
      return awaitReply(m, strand);
    case 'raise':
      return raise(m, strand, todo.fault, todo.from);
    case 'interrupt':
      if (!inside(m, strand, 0).some(isBusy)) startHandler(m, strand, m.handler(todo.handler), todo.handling);
      return;
    case 'path':
      return followPath(m, strand);
    case 'handled':
      return handled(m, strand);
    case 'return':
      return returnTo(m, strand, todo.spot, todo.next);
    case 'delay':
      strand.todo = { ...todo, kind: 'backoff', dueAt: m.env.now() + todo.ms };
      return;
    case 'stop':
      return stop(m, strand, todo);
    case 'undo':
      return unwind(m, strand, todo);
    case 'turn':
      return takeTurn(m, strand, todo);
    case 'restore':
      return restore(m);
    case 'reopen':
      return reopen(m, strand, todo.next, todo.asksAgain);
    default:
      return;
  }
}
