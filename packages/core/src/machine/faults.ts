import type { Entry } from './history.js';
import type { Machine } from './machine.js';
import { placeOf } from './place.js';
import type { Fault, Todo } from './state.js';
import type { Strand } from './strand.js';

/** Records an exception that arose at the strand's top frame. `again` is the move that would repeat what threw. */
export function newFault(m: Machine, strand: Strand, thrown: unknown, again: Todo, name?: string): Fault {
  const { top } = strand;
  const node = name ?? (top.handling === undefined ? m.element(top.at).name : (m.handler(top.at).method ?? top.at));
  const error = m.env.encodeThrown(thrown);
  const entry: Entry = ['exception', node, m.env.now(), { error, attempt: placeOf(m, strand).attempt }];
  if (strand.tx === undefined) m.record(entry);
  else strand.tx.notes.push(entry);
  const spot = [strand.id, strand.depth] as const;
  return { error, node, retryAt: spot, again, resumeAt: spot, ran: [] };
}

export function raiseAtTop(strand: Strand, fault: Fault): void {
  strand.todo = { kind: 'raise', fault, from: strand.depth };
}

/** A predicate that throws has not matched, and must not hide the exception that it was asked about. */
export function matches(m: Machine, handler: { matches(error: unknown): boolean }, fault: Fault): boolean {
  try {
    return handler.matches(m.env.decode(fault.error));
  } catch {
    return false;
  }
}
