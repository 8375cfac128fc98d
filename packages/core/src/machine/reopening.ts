import type { Element } from '../definition/graph.js';
import { armTimeouts } from './flow.js';
import type { Machine } from './machine.js';
import { ADMIT, BODY, type Frame, START, type Todo } from './state.js';
import type { Strand } from './strand.js';

/** Opens a restored strand's waits afresh. With `asksAgain`, new variables also decide anew what it had just entered. */
export function reopen(m: Machine, strand: Strand, restored: Todo, asksAgain: boolean): void {
  const isWoken = restored.kind === 'run' && restored.woken === true;
  if (isWoken) {
    delete strand.top.held;
    leaveArm(m, strand);
  }
  const isAtNode = restored.kind === 'run' && strand.top.handling === undefined;
  strand.todo = isAtNode ? beginning(m, strand.top) : afresh(m, strand.top, restored);
  for (const [depth, frame] of strand.stack.entries()) {
    const { handling, callee } = frame;
    if (handling?.interrupted !== undefined)
      handling.interrupted = afresh(m, strand.frame(depth - 1), handling.interrupted);
    if (callee !== undefined) {
      delete frame.callee;
      delete frame.held;
    }
    for (const key of Object.keys(frame.timers ?? {})) armTimeouts(m, strand, depth, key);
  }
  const isUnbegun = strand.todo === START || strand.todo === BODY || strand.todo.kind === 'call';
  if (asksAgain && isUnbegun && strand.top.held === undefined) stepOut(m, strand);
}

function afresh(m: Machine, frame: Frame, todo: Todo): Todo {
  // A start that was delayed, or a turn under a rate, has a time and no length.
  if (todo.kind === 'backoff' && todo.ms > 0) return { kind: 'delay', ms: todo.ms, next: todo.next };
  return todo.kind === 'wait' || todo.kind === 'reply' ? beginning(m, frame) : todo;
}

function beginning(m: Machine, frame: Frame): Todo {
  return m.element(frame.at).kind === 'node' ? START : BODY;
}

/** Goes from a node that opens an arm of an event choice back out to the choice. */
function leaveArm(m: Machine, strand: Strand): void {
  let element: Element = m.node(strand.top);
  let depth = strand.depth - 1;
  for (; element.parent?.flow === 'sequence' && element.parent.children[0] === element; depth--)
    element = element.parent;
  if (element.parent?.flow === 'event') m.cut(strand, depth);
}

/** Goes out of the scopes in which nothing has happened yet, so that their conditions are asked again. */
function stepOut(m: Machine, strand: Strand): void {
  for (let depth = strand.depth; depth >= 0; depth--) {
    const frame = strand.frame(depth);
    if (frame.handling !== undefined || frame.failures !== undefined || frame.loop !== undefined) return;
    m.cut(strand, depth);
    const element = m.scope(frame);
    strand.todo = element === undefined ? BODY : ADMIT;
    const parent = element?.parent;
    if (
      parent === undefined ||
      (parent.flow !== 'condition' && (parent.flow !== 'sequence' || parent.children[0] !== element))
    )
      return;
  }
}
