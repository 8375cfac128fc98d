import { BackstepError, CancelledError, UnhandledProcessError } from '../errors.js';
import type { NumberedEntry, StepKind } from '../machine/history.js';
import { RecordKind, withPrefix } from '../machine/record-keys.js';
import { frozenBy, nodesAt } from '../machine/standing.js';
import type { Ending } from '../machine/state.js';
import { Strand } from '../machine/strand.js';
import {
  type Checkpoint,
  damaged,
  parseCheckpoint,
  rangesApart,
  readFields,
  readStrands,
} from '../runtime/checkpoint.js';
import { unknownInstance } from '../runtime/messages.js';
import type { Source } from '../runtime/observer.js';
import type { InstanceRecord, InstanceRow, KeyRange, Status } from '../store/records.js';
import type { Codec } from '../variables/codec.js';
import { decodeFields, type Fields } from '../variables/variables.js';

/** An instance as it was last committed. */
export interface InstanceView<Variables = Record<string, unknown>> {
  readonly id: string;
  readonly process: string;
  readonly version: number;
  readonly status: Status;
  /** The number of entries in its history. Hand it to `goBack` to act only on what you saw. */
  readonly revision: number;
  readonly variables: Variables;
  /** The nodes that it runs, waits at or is frozen at. */
  readonly at: string[];
  /** What it failed with or is frozen by; a `CancelledError` if it was cancelled. */
  readonly error?: unknown;
  /** The instance that called it. */
  readonly parentId?: string;
  /** The callees that it awaits. */
  readonly callees: string[];
  /** When its next timer falls due, while it waits. */
  readonly wakesAt?: Date;
  /** How many steps its snapshots reach back. */
  readonly stepsKept: number;
  readonly createdAt: Date;
}

/** One entry of an instance's history. */
export interface Step {
  readonly revision: number;
  readonly kind: StepKind;
  /** The method or the transaction; for an operator's act, the node that it was done at. */
  readonly name: string;
  readonly at: Date;
  /** What was thrown, or why a message was dropped. */
  readonly error?: unknown;
  readonly attempt?: number;
  /** The methods that finished in a transaction. */
  readonly methods?: readonly string[];
  /** The reason that an operator gave. An abandoned step has that of its `goBack`. */
  readonly reason?: string;
  /** The revision that a `goBack` returned to. */
  readonly to?: number;
  /** It lies on a line that the instance was taken back from. */
  readonly abandoned?: true;
}

/** An instance's stored state, whole. */
export interface StoredState {
  readonly row: InstanceRow;
  readonly checkpoint: Checkpoint;
  readonly header: Checkpoint['header'];
  readonly fields: Fields;
  readonly strands: ReadonlyMap<string, Strand>;
  readonly records: readonly InstanceRecord[];
}

const MAX_READINGS = 20;

async function loadRow(source: Source, id: string): Promise<InstanceRow> {
  const [row] = await source.load([id]);
  if (row === undefined) throw unknownInstance(id);
  return row;
}

/** Records are read after the row, so the row is read again to see that no commit came between. */
export async function readState(
  source: Source,
  first: InstanceRow,
  more?: (checkpoint: Checkpoint) => KeyRange[],
): Promise<StoredState> {
  for (let row = first, readings = 1; ; readings++) {
    const checkpoint = parseCheckpoint(row.state);
    const ranges = [...rangesApart(checkpoint), ...(more?.(checkpoint) ?? [])];
    const records = ranges.length === 0 ? [] : await source.read(row.id, ranges);
    const after = ranges.length === 0 ? row : await loadRow(source, row.id);
    if (after.serial === row.serial || readings === MAX_READINGS) {
      const strands = new Map(readStrands(checkpoint, records).map(([id, text]) => [id, Strand.parse(id, text)]));
      return { row, checkpoint, header: checkpoint.header, fields: readFields(checkpoint, records), strands, records };
    }
    row = after;
  }
}

export async function viewOf(source: Source, codec: Codec, first: InstanceRow): Promise<InstanceView> {
  try {
    return describe(await readState(source, first), codec);
  } catch (error) {
    if (error instanceof BackstepError && error.code !== 'NEWER_FORMAT') throw error;
    return {
      ...identity(first),
      revision: 0,
      variables: {},
      at: [...first.at],
      callees: [],
      stepsKept: 0,
      error: damaged(first.id, error),
    };
  }
}

function identity({ id, process, version, status, parentId, createdAt }: InstanceRow) {
  return {
    id,
    process,
    version,
    status,
    createdAt: new Date(createdAt),
    ...(parentId === undefined ? {} : { parentId }),
  };
}

function describe(state: StoredState, codec: Codec): InstanceView {
  const { row, header, fields, strands } = state;
  const frames = [...strands.values()].flatMap(({ stack }) => stack);
  const ending = row.status === 'failed' || row.status === 'cancelled' ? strands.get('')?.frame(0).ending : undefined;
  const error = ending?.error ?? frozenBy(state);
  const { step = 0, oldest = 1 } = header.snapshots ?? {};
  const isLive = row.status !== 'completed' && ending === undefined;
  return {
    ...identity(row),
    revision: header.revision,
    variables: decodeFields(codec, fields),
    at: nodesAt(state),
    ...(error === undefined ? {} : { error: codec.decode(error) }),
    ...(ending?.status === 'cancelled' ? { error: new CancelledError(row.id, ending.reason) } : {}),
    callees: frames.flatMap(({ callee, held }) => (callee === undefined || held !== undefined ? [] : [callee.id])),
    ...(row.status === 'waiting' && !row.leased && row.dueAt !== undefined ? { wakesAt: new Date(row.dueAt) } : {}),
    stepsKept: isLive ? Math.max(0, step - oldest + 1) : 0,
  };
}

/** What `result()` rejects with. */
export function errorOf(
  id: string,
  { status, error, node = '*', reason }: Ending,
  decode: (text: string) => unknown,
): Error {
  return status === 'cancelled'
    ? new CancelledError(id, reason)
    : new UnhandledProcessError(id, node, error && decode(error));
}

export function stepOf(
  [revision, kind, name, at, { error, reason, ...details } = {}]: NumberedEntry,
  codec: Codec,
): Step {
  return {
    revision,
    kind,
    name,
    at: new Date(at),
    ...details,
    ...(error === undefined ? {} : { error: codec.decode(error) }),
    ...(reason === undefined ? {} : { reason }),
  };
}

export async function historyOf(source: Source, codec: Codec, row: InstanceRow): Promise<Step[]> {
  const { header, history } = parseCheckpoint(row.state);
  const records = header.historyApart ? await source.read(row.id, [withPrefix(RecordKind.history)]) : [];
  const lines = [...records.map(([, page]) => page), history].flatMap((page) => page.split('\t').slice(1));
  const steps: Step[] = [];
  for (const line of lines) {
    const entry = JSON.parse(line) as NumberedEntry;
    // A page that was written after the row was read repeats the row's entries.
    if (entry[0] > (steps.at(-1)?.revision ?? 0)) steps.push(stepOf(entry, codec));
  }
  return markAbandoned(steps);
}

function markAbandoned(steps: readonly Step[]): Step[] {
  let crossing: Step | undefined;
  const marked = steps.toReversed().map((step): Step => {
    if (crossing !== undefined && step.revision <= (crossing.to ?? 0)) crossing = undefined;
    const by = crossing;
    if (step.kind === 'goBack' && (by === undefined || (step.to ?? 0) < (by.to ?? 0))) crossing = step;
    if (by === undefined || step.kind === 'goBack') return step;
    return { ...(by.reason === undefined ? {} : { reason: by.reason }), ...step, abandoned: true };
  });
  return marked.toReversed();
}
