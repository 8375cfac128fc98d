import { BackstepError, GoBackError } from '../errors.js';
import { checkOverlay } from '../variables/overlay-check.js';
import { beginGoingBack } from './going-back.js';
import type { Machine } from './machine.js';
import type { Answer, Mail, Request, UnfreezeRequest } from './mail.js';
import { climb } from './place.js';
import { answerKey } from './record-keys.js';
import { frozenBy, nodesAt } from './standing.js';
import { type FrozenTodo, LEAVE } from './state.js';
import { endWith, haltAll } from './stopping.js';
import type { Strand } from './strand.js';
import { dropUndo } from './undo.js';

/** The request to act on once no step is under way. A way back is finished first, unless it has frozen. */
export function pendingRequest(m: Machine): Mail<Request> | undefined {
  const [request] = m.inbox.requests;
  return request !== undefined && m.header.goingBack !== undefined && frozenBy(m) === undefined ? undefined : request;
}

/** Carries out or refuses a request. Returns false if records must be read first. */
export function actOn(m: Machine, request: Mail<Request>): boolean {
  let answer: Answer | undefined;
  try {
    answer = carryOut(m, request);
  } catch (error) {
    if (!(error instanceof GoBackError || (error instanceof BackstepError && error.code === 'REFUSED'))) throw error;
    answer = { refusal: m.env.encodeThrown(error) };
  }
  if (answer === undefined) return false;
  m.inbox.requests.shift();
  m.consume(request);
  m.changes.urgent = true;
  if (request.kind === 'cancel' && request.silent) return true;
  const takesTime = !('refusal' in answer) && (request.kind === 'cancel' || request.kind === 'goBack');
  if (takesTime) (m.header.answering ??= []).push([request.seq, JSON.stringify(answer)]);
  else m.changes.putRecord(answerKey(request.seq), JSON.stringify(answer));
  return true;
}

function carryOut(m: Machine, request: Mail<Request>): Answer | undefined {
  const { header, env } = m;
  const isCancelled = m.root.frame(0).ending?.status === 'cancelled';
  if ('variables' in request && request.variables)
    checkOverlay(m.graph.name, request.variables, Object.keys(env.view(m.root)));
  switch (request.kind) {
    case 'goBack': {
      if (isCancelled) throw new GoBackError('ended', `Instance '${env.instanceId}' is being cancelled.`);
      const report = beginGoingBack(m, request);
      return report && { report };
    }
    case 'cancel':
      if (isCancelled && frozenBy(m) === undefined && header.suspended === undefined) return {};
      m.record(['cancel', nodesAt(m)[0] ?? '*', env.now(), { reason: request.reason }]);
      haltAll(m);
      endWith(m, { status: 'cancelled', reason: request.reason });
      return {};
    case 'unfreeze':
      unfreeze(m, request);
      return {};
    default:
      if ((header.suspended !== undefined) !== (request.kind === 'suspend')) {
        m.record([request.kind, nodesAt(m)[0] ?? '*', env.now()]);
      }
      header.suspended = request.kind === 'suspend' ? 'suspend' : undefined;
      return {};
  }
}

function unfreeze(m: Machine, { action, variables = {} }: UnfreezeRequest): void {
  const { header, env } = m;
  const error = frozenBy(m);
  if (error === undefined) throw new BackstepError('REFUSED', `Instance '${env.instanceId}' is not frozen.`);
  const node = nodesAt(m)[0] ?? '*';
  const frozen = [...m.strands.values()].filter(({ todo }) => todo.kind === 'frozen');
  m.record(['unfreeze', node, env.now(), { reason: action }]);
  env.fields = new Map([...env.fields, ...Object.entries(variables)]);
  header.frozen = header.trials = undefined;
  let failure = { error, node };
  for (const strand of frozen) {
    const todo = strand.todo as FrozenTodo;
    failure = todo.fault;
    thaw(m, strand, todo, action);
  }
  if (action === 'skip' && frozen.length === 0) {
    for (const strand of m.strands.values()) {
      if (strand.todo.kind !== 'run') continue;
      strand.todo = strand.top.handling === undefined ? LEAVE : { kind: 'handled' };
      m.agenda.push(strand);
    }
  }
  if (action !== 'fail') return;
  const ending = m.root.frame(0).ending ?? { status: 'failed', error: failure.error, node: failure.node };
  haltAll(m);
  endWith(m, ending);
}

function thaw(m: Machine, strand: Strand, { fault, undoing }: FrozenTodo, action: UnfreezeRequest['action']): void {
  const skipped = fault.resumeAt ?? fault.skipAt ?? fault.retryAt;
  m.agenda.push(strand);
  if (undoing !== undefined) {
    if (action !== 'retry') dropUndo(m, undoing.key);
    strand.undos = undefined;
    strand.todo = undoing.todo;
  } else if (action === 'skip' && typeof skipped !== 'string') {
    strand.todo = { kind: 'return', spot: skipped, next: LEAVE };
  } else {
    // What an implicit transaction did before the failing node was rolled back, so that much runs again.
    if (action === 'skip') (m.header.skipping ??= []).push(skipped as string);
    const [id, depth] = fault.retryAt;
    climb(m, m.strand(id), depth, (frame) => {
      // An emptied count still tells that messages received inside the scope come again.
      if (frame.retries !== undefined) frame.retries = {};
    });
    strand.todo = { kind: 'return', spot: fault.retryAt, next: fault.again };
  }
}
