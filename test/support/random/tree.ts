/** The two errors that a script can throw. */
export type Fault = 'red' | 'blue';

export interface HandlerPlan {
  /** The fault that it takes; left out, any. */
  only?: Fault;
  afterExecute: 'skip' | 'resume' | 'rethrow';
  retry: number;
  /** Whether time passes between attempts. */
  pause: boolean;
  compensate: boolean;
}

/** Where a method stands. */
export interface Site {
  /** The overlapping branches around it: a branch's name, or the position of a round's item in `ctx.items`. */
  lane: (string | number)[];
  /** The number of `forEach` groups around it. */
  depth: number;
  inTransaction: boolean;
  /** Whether its order among other methods rests on timers. */
  timed: boolean;
}

interface Scope {
  name: string;
  site: Site;
  /** Entered only if the lane's trail has a length of this parity. */
  when?: number;
  handler?: HandlerPlan;
}

export interface Leaf extends Scope {
  kind: 'node';
  /** What each visit throws. Visits beyond the list succeed. */
  faults: (Fault | null)[];
  undo?: boolean;
  async?: boolean;
  wait?: 'message' | number;
  /** Sets the rounds that a loop has left, or with no `to` counts one off. */
  rounds?: { loop: string; to?: number };
  opensTransaction?: boolean;
}

/**
 * The branches of `parallel` and `concurrent` overlap, and each absorbs its own failures. Those of `staggered` open
 * with timers so far apart that they run one by one, so that a failure may leave them in a known order.
 */
export const groupKinds = [
  'sequence',
  'choose',
  'while',
  'until',
  'forEach',
  'concurrent',
  'parallel',
  'staggered',
  'transaction',
] as const;

export interface Branching extends Scope {
  kind: (typeof groupKinds)[number];
  children: Tree[];
  /** The items of a `forEach`, or the branches that a staggered group awaits. */
  count: number;
  final?: boolean;
}

export type Tree = Leaf | Branching;

/** The variables of every generated process. Each lane has keys of its own, so branches never conflict. */
export interface Variables {
  trails: Record<string, string[]>;
  roundsLeft: Record<string, number>;
}

/** One run of a method. */
export interface Entry {
  lane: string;
  /** The method and its items. */
  place: string;
  /** The place, with the number of a node's visit, the visit undone, or the fault handled. */
  text: string;
}

type Items = readonly unknown[];

export const laneOf = ({ lane }: Site, items: Items) =>
  `/${lane.map((part) => `${typeof part === 'number' ? String(items[part]) : part}/`).join('')}`;

export const placeOf = (method: string, { depth }: Site, items: Items) => `${method}[${items.slice(0, depth).join()}]`;

export const holds = ({ when, site }: Tree, { trails }: Variables, items: Items) =>
  when === undefined || (trails[laneOf(site, items)]?.length ?? 0) % 2 === when;

export const hasRoundsLeft = ({ name, site }: Tree, { roundsLeft }: Variables, items: Items) =>
  (roundsLeft[name + laneOf(site, items)] ?? 0) > 0;

export const itemsOf = ({ name, count }: Branching) => Array.from({ length: count }, (_, index) => `${name}.${index}`);

export const within = (tree: Tree): Tree[] => [tree, ...(tree.kind === 'node' ? [] : tree.children.flatMap(within))];

/** What every method does to the variables. */
export function leaveMark({ trails, roundsLeft }: Variables, { lane, text }: Entry, rounds?: Leaf['rounds']) {
  (trails[lane] ??= []).push(text);
  if (rounds) roundsLeft[rounds.loop + lane] = rounds.to ?? (roundsLeft[rounds.loop + lane] ?? 0) - 1;
}

/** The next visit of a node after these entries, and what its script has it throw. */
export function nextVisit(node: Leaf, items: Items, entries: readonly Entry[]) {
  const place = placeOf(node.name, node.site, items);
  const visit = entries.filter((entry) => entry.place === place).length;
  return { entry: { lane: laneOf(node.site, items), place, text: `${place}#${visit}` }, fault: node.faults[visit] };
}

/** The entry of an undo or a handler, which was handed `value`. */
export function reaction(kind: 'undo' | 'handle', { name, site }: Tree, items: Items, value: string): Entry {
  const place = placeOf(`${kind}_${name}`, site, items);
  return { lane: laneOf(site, items), place, text: `${place}(${value})` };
}

/** A tree as indented text, for a failure's report. */
export function describe(tree: Tree, indent = ''): string {
  const { name, kind, site: _site, children = [], ...rest } = tree as Tree & { children?: Tree[] };
  return [`${indent}${kind} ${name} ${JSON.stringify(rest)}`, ...children.map((c) => describe(c, `${indent}  `))].join(
    '\n',
  );
}
