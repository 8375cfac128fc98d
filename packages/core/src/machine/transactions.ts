import type { Machine } from './machine.js';
import { climb } from './place.js';
import { LEAVE, type Transaction } from './state.js';
import type { Strand } from './strand.js';

/** Opens the transaction that the strand's next method runs in. */
export function openTransaction(m: Machine, strand: Strand): void {
  const group = strand.todo.kind === 'undo' ? undefined : transactionDepth(m, strand);
  const isImplicit = strand.todo.kind !== 'undo' && (m.enclosed || m.graph.commit === 'wait');
  const kind: Transaction['kind'] = group !== undefined ? 'explicit' : isImplicit ? 'implicit' : 'single';
  strand.tx = {
    kind,
    depth: group ?? strand.depth,
    phase: 'running',
    // A single method leaves its strand alone unless it fails.
    saved: kind === 'single' ? undefined : strand.text(),
    firstStack: kind === 'implicit' ? [...strand.stack] : undefined,
    isRerun: strand.recovered,
    next: LEAVE,
    lastStack: undefined,
    methods: [],
    visits: [],
    owed: [],
    effects: [],
    lists: undefined,
    notes: [],
    irreversible: undefined,
    finishesInstance: false,
    failure: undefined,
  };
}

/** The depth of the transaction group around the strand's top. The group's own handlers lie outside it. */
export function transactionDepth(m: Machine, strand: Strand): number | undefined {
  let found: number | undefined;
  let handled = -1;
  climb(m, strand, strand.depth, (frame, owner, depth) => {
    if (owner !== strand) return true;
    const scope = m.scope(frame);
    if (scope?.kind === 'group' && scope.transaction && depth !== handled) found = depth;
    handled = frame.handling?.scope ?? -1;
    return found !== undefined;
  });
  return found;
}

/** Has the open transaction commit before the strand makes its present move. */
export function commitFirst(strand: Strand, next = strand.todo): void {
  if (strand.tx === undefined) return;
  strand.tx.phase = 'commit';
  strand.tx.next = next;
}

/** Called before a move that cannot be part of a transaction. If true, the move must wait for a commit. */
export function endsImplicit(strand: Strand): boolean {
  if (strand.tx?.kind !== 'implicit') return false;
  commitFirst(strand);
  return true;
}
