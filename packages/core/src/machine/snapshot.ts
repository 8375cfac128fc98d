import type { Fields } from '../variables/variables.js';
import type { StepKind } from './history.js';
import type { Visit } from './state.js';

/** Texts as they were before, by strand id or field name; `null` where there was none. */
export type Before = [key: string, text: string | null][];

/** What happened between two snapshots, as far as a way back must know. */
export interface Trail {
  step?: readonly [revision: number, kind: StepKind, name: string, methods?: readonly string[]];
  visits?: Visit[];
  created?: string[];
  replaced?: [key: string, earlier: string][];
  owes?: [key: string, node: string, tick: number][];
  undid?: string[];
  received?: string[];
  /** It spans an abandoned line, and the `goBack` that left it. */
  wentBack?: true;
  /** The version that it was migrated from. */
  migratedFrom?: number;
  /** The irreversible node that finished. */
  barred?: string;
}

/**
 * The way back over one change of state. It holds only what changed, so a large field that a step leaves alone costs
 * nothing. Failures and operators' acts have snapshots too, but do not count as steps.
 */
export type Snapshot = readonly [
  /** The number of steps on the line, this one included. */
  step: number,
  /** The revision before it. */
  since: number,
  strands: Before,
  fields: Before,
  trail: Trail,
];

/** The snapshot of one node that moved only its own strand and left no records. */
type Short = [step: number, since: number, ...visit: Visit, strandId: string, strand: unknown, fields: Before];

/** Each checkpoint carries the newest snapshots along, so the usual one is written in half the length. */
export function formatSnapshot(snapshot: Snapshot): string {
  const [step, since, strands, fields, trail] = snapshot;
  const [moved] = strands;
  const visit = trail.visits?.length === 1 ? trail.visits[0] : undefined;
  const isNode = trail.step?.[0] === since + 1 && trail.step[1] === 'node' && trail.step[2] === visit?.[0];
  if (!isNode || strands.length !== 1 || !moved?.[1] || Object.keys(trail).length !== 2)
    return JSON.stringify(snapshot);
  const [node, rounds, mark] = visit as Visit;
  return `[${step},${since},${JSON.stringify(node)},"${rounds}",${mark},"${moved[0]}",${moved[1]},${JSON.stringify(fields)}]`;
}

export function parseSnapshot(line: string): Snapshot {
  const parsed = JSON.parse(line) as Snapshot | Short;
  if (parsed.length === 5) return parsed;
  const [step, since, node, rounds, mark, strandId, strand, fields] = parsed;
  const trail: Trail = { step: [since + 1, 'node', node], visits: [[node, rounds, mark]] };
  return [step, since, [[strandId, JSON.stringify(strand)]], fields, trail];
}

export function difference(before: Fields, after: Fields): Before {
  const changed: Before = [];
  if (before === after) return changed;
  for (const [name, text] of after) if (before.get(name) !== text) changed.push([name, before.get(name) ?? null]);
  for (const [name, text] of before) if (!after.has(name)) changed.push([name, text]);
  return changed;
}

/** Texts with a snapshot's earlier ones in their place. */
export function rewound(texts: ReadonlyMap<string, string>, before: Iterable<Before[number]>): Map<string, string> {
  const result = new Map(texts);
  for (const [key, text] of before) {
    if (text === null) result.delete(key);
    else result.set(key, text);
  }
  return result;
}

/** The variables as they were before some snapshots, which are given oldest first. */
export function fieldsBefore(fields: Fields, crossed: readonly Snapshot[]): Map<string, string> {
  return rewound(
    fields,
    crossed.toReversed().flatMap(([, , , before]) => before),
  );
}
