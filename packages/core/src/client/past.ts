import { isDeepStrictEqual } from 'node:util';
import type { ElementOutline, Outline } from '../definition/outline.js';
import { GoBackError } from '../errors.js';
import type { GoBackRequest } from '../machine/mail.js';
import { nodesAt } from '../machine/standing.js';
import type { SnapshotWindow } from '../machine/state.js';
import { fieldsBefore, type Snapshot } from '../machine/snapshot.js';
import { Timeline } from '../machine/timeline.js';
import { checkGoBack, findWayBack, firstStepNeeded, summarise, type WayBack } from '../machine/way-back.js';
import { RecordKind } from '../machine/record-keys.js';
import type { Checkpoint } from '../runtime/checkpoint.js';
import type { Source } from '../runtime/observer.js';
import { hasEnded, type InstanceRow } from '../store/records.js';
import type { Codec } from '../variables/codec.js';
import type { Fields } from '../variables/variables.js';
import { readState, type StoredState } from './views.js';

/** The variables that differ between two states, by name. */
export type VariableChanges = Record<string, { readonly from: unknown; readonly to: unknown }>;

/** What `goBack` did, or would do. */
export interface GoBackReport extends WayBack {
  /** The variables that would change. Only a dry run tells, so that no old value outlives its snapshot. */
  readonly changes?: VariableChanges;
}

/** An instance's state with its snapshots, oldest first, ending with the way back from the present. */
export interface Past {
  readonly state: StoredState;
  readonly window: SnapshotWindow;
  readonly line: Snapshot[];
}

export function endedRefusal({ id, status }: InstanceRow): GoBackError {
  return new GoBackError(
    'ended',
    `Instance '${id}' has ended (${status}), and its snapshots are gone. Only a live one can go back.`,
  );
}

/** Reads the snapshots that a request may cross. It needs no worker. */
export async function readPast(source: Source, row: InstanceRow, request: GoBackRequest): Promise<Past> {
  if (hasEnded(row.status)) throw endedRefusal(row);
  const timelineOf = ({ header, snapshots, pendingSnapshot }: Checkpoint, fields: Fields): Timeline | undefined =>
    header.snapshots && new Timeline(header.snapshots, snapshots, fields, header.revision, pendingSnapshot);
  const state = await readState(source, row, (checkpoint) => {
    const timeline = timelineOf(checkpoint, new Map());
    return timeline?.ranges(firstStepNeeded(timeline.window, request.target)) ?? [];
  });
  if (hasEnded(state.row.status)) throw endedRefusal(state.row);
  checkGoBack(row.id, state.header.snapshots, state.header.revision, request);
  const timeline = timelineOf(state.checkpoint, state.fields) as Timeline;
  const kept = timeline.read(state.records.filter(([key]) => key.startsWith(RecordKind.snapshot)));
  return {
    state,
    window: timeline.window,
    line: [...kept.map(({ snapshot }) => snapshot), timeline.pending(state.fields)],
  };
}

export function dryRun(
  { state, window, line }: Past,
  request: GoBackRequest,
  outline: Outline | undefined,
  codec: Codec,
): GoBackReport {
  const crossed = findWayBack(window, line, request.target, nodesAt(state));
  const undos = new Map(outline === undefined ? [] : nodesOf(outline.root));
  const restored = new Map([...fieldsBefore(state.fields, crossed), ...Object.entries(request.variables ?? {})]);
  return { ...summarise(crossed, (method) => undos.get(method)), changes: compare(state.fields, restored, codec) };
}

/** The variables as the history's entry `revision` left them; 0 is the start. */
export function fieldsAt({ state, window, line }: Past, revision: number): Fields {
  if (revision === state.header.revision) return state.fields;
  const kept = line.filter(([step, , , , trail]) => step >= window.oldest - (trail.step === undefined ? 1 : 0));
  // Entries that one commit made share a state, so the snapshot that holds an entry is not crossed.
  const first = kept.findIndex(([, since]) => since >= revision);
  const isKept = first >= 0 && (kept[first]?.[1] === revision || (first > 0 && !kept[first - 1]?.[4].wentBack));
  if (isKept && Number.isInteger(revision)) return fieldsBefore(state.fields, kept.slice(first));
  const range = `revisions ${kept[0]?.[1] ?? 0} to ${state.header.revision}`;
  throw new GoBackError(
    'tooFar',
    `Revision ${revision} is not kept. The snapshots cover ${range}, on the current line.`,
  );
}

export function compare(from: Fields, to: Fields, codec: Codec): VariableChanges {
  const decode = (text: string | undefined): unknown => (text === undefined ? undefined : codec.decode(text));
  const names = [...new Set([...from.keys(), ...to.keys()])].filter((name) => from.get(name) !== to.get(name));
  const changes = names.map((name) => [name, { from: decode(from.get(name)), to: decode(to.get(name)) }] as const);
  return Object.fromEntries(changes.filter(([, change]) => !isDeepStrictEqual(change.from, change.to)));
}

/** Each node's name, with whether it has an undo. */
function nodesOf(element: ElementOutline): [string, boolean][] {
  const inPaths = element.handlers.flatMap(({ path }) => (path === undefined ? [] : nodesOf(path)));
  const own =
    element.kind === 'node'
      ? [[element.name, element.undo !== undefined] as [string, boolean]]
      : element.children.flatMap(nodesOf);
  return [...own, ...inPaths];
}
