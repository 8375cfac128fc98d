import { GoBackError } from '../errors.js';
import type { StepKind } from './history.js';
import type { GoBackRequest } from './mail.js';
import type { SnapshotWindow, Visit } from './state.js';
import type { Snapshot, Trail } from './snapshot.js';

/** What going back does, or would do. */
export interface WayBack {
  /** The steps that are taken back, newest first. */
  readonly steps: { readonly revision: number; readonly kind: StepKind; readonly name: string }[];
  /** The nodes that are undone, in that order. */
  readonly undos: string[];
  /** The nodes that are crossed but have no undo, so that their effects stay. */
  readonly withoutUndo: string[];
  /** The revision whose state is restored. */
  readonly revision: number;
}

/** The first step whose snapshot a request may need. */
export function firstStepNeeded({ step, oldest }: SnapshotWindow, target: GoBackRequest['target']): number {
  return Math.max(oldest - 1, typeof target === 'number' ? step - target : 0);
}

/** Refuses a request that no reading of snapshots could satisfy. */
export function checkGoBack(
  id: string,
  window: SnapshotWindow | undefined,
  revision: number,
  request: GoBackRequest,
): void {
  if (window === undefined) {
    const fix = "Give its process `snapshots: true`, or accept it in the engine's `snapshots`, before it starts.";
    throw new GoBackError('noSnapshots', `Instance '${id}' keeps no snapshots, so it cannot go back. ${fix}`);
  }
  if (request.revision !== undefined && request.revision !== revision) {
    const message = `Instance '${id}' has moved on from revision ${request.revision} to ${revision}. Look at it again.`;
    throw new GoBackError('stale', message);
  }
}

/**
 * Picks the snapshots that a request crosses, or refuses it.
 * `line` is oldest first and ends with the snapshot that is being gathered; so does the result.
 */
export function findWayBack(
  window: SnapshotWindow,
  line: readonly Snapshot[],
  target: GoBackRequest['target'],
  at: readonly string[],
): Snapshot[] {
  const kept = line.filter(([step, , , , trail]) => step >= window.oldest - (isStep(trail, line) ? 0 : 1));
  let first = typeof target === 'number' ? byCount(window, kept, target) : byNode(window, kept, target.to, at);
  // An earlier way back that set no variable is crossed too, so that such snapshots do not pile up.
  while (kept[first - 1]?.[4].wentBack && kept[first - 1]?.[3].length === 0) first--;
  const crossed = kept.slice(first);
  const stepsAfter = (index: number): string =>
    possible(crossed.slice(index + 1).filter(([, , , , trail]) => isStep(trail, line)).length);
  const barrier = crossed.findLastIndex(([, , , , trail]) => trail.barred !== undefined);
  if (barrier >= 0) {
    const node = crossed[barrier]?.[4].barred ?? '';
    throw new GoBackError('irreversible', `'${node}' is irreversible and lies in the way. ${stepsAfter(barrier)}`);
  }
  const owed = new Set(crossed.flatMap(([, , , , trail]) => trail.owes?.map(([key]) => key) ?? []));
  const undoing = crossed.findLastIndex(([, , , , trail]) => trail.undid?.some((key) => !owed.has(key)));
  if (undoing >= 0) {
    const undo = crossed[undoing]?.[4].step?.[2] ?? 'an undo';
    const message = `That point counts as finished a node that '${undo}' has since undone. Go back to before that node.`;
    throw new GoBackError('undone', `${message} Short of the undo: ${stepsAfter(undoing).toLowerCase()}`);
  }
  return crossed;
}

/** The snapshot that is being gathered may hold the undos of an earlier way back, which are no steps of this line. */
function isStep(trail: Snapshot[4], line: readonly Snapshot[]): boolean {
  return trail.step !== undefined && trail !== line.at(-1)?.[4];
}

function possible(steps: number): string {
  return steps === 0
    ? 'No step can be taken back.'
    : `Up to ${steps} ${steps === 1 ? 'step' : 'steps'} can be taken back.`;
}

function byCount({ step, oldest }: SnapshotWindow, kept: readonly Snapshot[], count: number): number {
  let index = kept.findIndex(([number, , , , trail]) => number === step - count + 1 && isStep(trail, kept));
  if (index < 0) {
    throw new GoBackError(
      'tooFar',
      `${count} ${count === 1 ? 'step is' : 'steps are'} too many. ${possible(step - oldest + 1)}`,
    );
  }
  // Failed attempts go with the step that they led to.
  const visits = kept[index]?.[4].visits ?? [];
  for (let earlier = index - 1; kept[earlier] !== undefined && kept[earlier]?.[4].step === undefined; earlier--) {
    if (visits.some((visit) => hasVisit(kept[earlier], visit))) index = earlier;
  }
  return index;
}

function byNode(
  { step, oldest }: SnapshotWindow,
  kept: readonly Snapshot[],
  node: string,
  at: readonly string[],
): number {
  const visits = kept.flatMap(([, , , , trail]) => trail.visits ?? []);
  const latest = visits.findLast(([name]) => name === node);
  if (latest !== undefined) return kept.findIndex((snapshot) => hasVisit(snapshot, latest));
  if (at.includes(node)) return kept.length - 1;
  const names = [...new Set(visits.map(([name]) => `'${name}'`))].join(', ');
  const choice = names === '' ? possible(0) : `It can go back to ${names}.`;
  throw new GoBackError(
    'notVisited',
    `'${node}' has not run in the ${step - oldest + 1} steps that are kept. ${choice}`,
  );
}

function hasVisit(snapshot: Snapshot | undefined, [node, rounds, mark]: Visit): boolean {
  return snapshot?.[4].visits?.some((visit) => visit[0] === node && visit[1] === rounds && visit[2] === mark) ?? false;
}

/** The undo records that a way back has to run, oldest first. */
export function undosOn(crossed: readonly Snapshot[]): NonNullable<Trail['owes']> {
  const done = new Set(crossed.flatMap(([, , , , trail]) => trail.undid ?? []));
  return crossed
    .flatMap(([, , , , trail]) => trail.owes?.filter(([key]) => !done.has(key)) ?? [])
    .toSorted((a, b) => a[2] - b[2]);
}

/** `hasUndo` tells whether a method is a node with an undo, and gives `undefined` for one that is no node. */
export function summarise(crossed: readonly Snapshot[], hasUndo: (method: string) => boolean | undefined): WayBack {
  const steps: WayBack['steps'] = [];
  const withoutUndo: string[] = [];
  for (const [, , , , { step }] of crossed.slice(0, -1)) {
    if (step === undefined) continue;
    const [revision, kind, name, methods = [name]] = step;
    steps.push({ revision, kind, name });
    for (const method of methods) if (hasUndo(method) === false) withoutUndo.push(method);
  }
  const undos = undosOn(crossed).map(([, node]) => node);
  return {
    steps: steps.toReversed(),
    undos: undos.toReversed(),
    withoutUndo: withoutUndo.toReversed(),
    revision: crossed[0]?.[1] ?? 0,
  };
}
