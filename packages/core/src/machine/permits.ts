import type { Rate } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import type { Machine } from './machine.js';
import { ask } from './place.js';
import { OPEN, type Todo } from './state.js';
import type { Strand } from './strand.js';
import { endsImplicit } from './transactions.js';

/** A turn that was missed by more than this, as when no worker was up, is taken anew, or all would run in one burst. */
const MAX_LATENESS_MS = 1000;

/** What a new instance does first: it awaits its time, its place under each limit, and its turn under the rate. */
export function firstMove(m: Machine, root: Strand): void {
  const { concurrency, rate, name } = m.graph;
  const { notBefore } = m.header;
  let next = rate === undefined ? OPEN : throttle(rate, name, OPEN);
  if (concurrency.length > 0) {
    m.header.gates = concurrency.map(({ key, limit }, index) => {
      const part = key === undefined ? '' : `/${index}/${ask(m, root, key, keyText)}`;
      return [m.env.idFrom(name + part), limit];
    });
    next = { kind: 'queue', next };
  }
  m.header.notBefore = undefined;
  root.todo = notBefore === undefined ? next : { kind: 'backoff', ms: 0, dueAt: notBefore, next };
}

function keyText(key: unknown): string {
  if (['string', 'number', 'bigint'].includes(typeof key)) return JSON.stringify(String(key));
  throw new BackstepError(
    'INVALID_KEY',
    `The concurrency key is ${key === null ? 'null' : typeof key}. Return a string or a number.`,
  );
}

/** Has the strand's top node run, in its turn if it has a rate. */
export function runNode(m: Machine, strand: Strand, run: Todo): void {
  const { rate, name } = m.node(strand.top);
  if (rate === undefined) strand.todo = run;
  else if (!endsImplicit(strand)) strand.todo = throttle(rate, `${m.graph.name}/${name}`, run);
}

function throttle({ name, intervalMs }: Rate, fallbackName: string, next: Todo): Todo {
  return { kind: 'throttle', name: name === undefined ? fallbackName : `/${name}`, intervalMs, next };
}

/** The store has given a throttled strand its time. */
export function reserved(m: Machine, strand: Strand, dueAt: number): void {
  const { todo } = strand;
  if (todo.kind !== 'throttle') return;
  strand.todo =
    dueAt <= m.env.now() ? todo.next : { kind: 'backoff', ms: 0, dueAt, next: { kind: 'turn', dueAt, again: todo } };
  m.hasMoved = true;
  m.agenda.push(strand);
}

export function takeTurn(m: Machine, strand: Strand, { dueAt, again }: Extract<Todo, { kind: 'turn' }>): void {
  strand.todo = m.env.now() - dueAt > MAX_LATENESS_MS ? again : again.next;
}

/** The store has let a queued instance in. */
export function admitted(m: Machine): void {
  const { root } = m;
  if (root.todo.kind !== 'queue') return;
  root.todo = root.todo.next;
  m.hasQueued = false;
  m.hasMoved = true;
  m.agenda.push(root);
}
