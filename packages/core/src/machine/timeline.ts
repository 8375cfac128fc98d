import type { InstanceRecord, KeyRange } from '../store/records.js';
import type { Fields } from '../variables/variables.js';
import type { Changes } from './changes.js';
import type { NumberedEntry } from './history.js';
import { RecordKind, sortable } from './record-keys.js';
import { difference, formatSnapshot, parseSnapshot, rewound, type Snapshot, type Trail } from './snapshot.js';
import type { Header, SnapshotWindow, Visit } from './state.js';

/** A snapshot, with the key of the record that it was read from. */
export interface Kept {
  readonly snapshot: Snapshot;
  readonly line: string;
  readonly page: string | undefined;
}

/** What the timeline reads of its machine. */
interface Subject {
  readonly header: Header;
  readonly changes: Changes;
  readonly env: { readonly fields: Fields };
  capture(): void;
}

/** Snapshots stay in the instance's row until they fill this many characters, and then move to a record together. */
const MAX_TAIL_LENGTH = 1500;

/** An instance's snapshots, and the one that is being gathered. */
export class Timeline {
  private trail: Trail = {};
  private strands = new Map<string, string | null>();
  private since: number;
  /** The snapshots that have been read for a way back. */
  loaded: { readonly fromStep: number; readonly kept: readonly Kept[] } | undefined = undefined;

  constructor(
    readonly window: SnapshotWindow,
    /** The newest snapshots, each after a tab. */
    public tail: string,
    /** The variables as the last snapshot left them. */
    private base: Fields,
    revision: number,
    pending = '',
  ) {
    this.since = revision;
    if (pending === '') return;
    const [, since, strands, fields, trail] = JSON.parse(pending) as Snapshot;
    [this.since, this.strands, this.base, this.trail] = [since, new Map(strands), rewound(base, fields), trail];
  }

  moved(strand: string, before: string | undefined): void {
    if (!this.strands.has(strand)) this.strands.set(strand, before ?? null);
  }

  stepped(entry: NumberedEntry | undefined): void {
    if (entry === undefined) return;
    const [revision, kind, name, , details] = entry;
    this.trail.step = details?.methods === undefined ? [revision, kind, name] : [revision, kind, name, details.methods];
  }

  visited(visits: readonly Visit[]): void {
    if (visits.length > 0) this.trail.visits = this.trail.visits?.concat(visits) ?? [...visits];
  }

  created(key: string): void {
    (this.trail.created ??= []).push(key);
  }

  replaced(key: string, earlier: string): void {
    (this.trail.replaced ??= []).push([key, earlier]);
  }

  owes(key: string, node: string, tick: number): void {
    (this.trail.owes ??= []).push([key, node, tick]);
  }

  undid(key: string): void {
    (this.trail.undid ??= []).push(key);
  }

  received(message: string): void {
    (this.trail.received ??= []).push(message);
  }

  migrated(from: number): void {
    this.trail.migratedFrom ??= from;
  }

  barred(node: string): void {
    this.trail.barred = node;
  }

  /** Deletes records once the step that is being gathered can no longer be taken back. */
  retire([from, to]: KeyRange): void {
    (this.window.garbage ??= []).push([this.window.step + 1, from, to, this.since]);
  }

  /** The way back from the present state to the last snapshot. */
  pending(fields: Fields): Snapshot {
    return [this.window.step, this.since, [...this.strands], difference(this.base, fields), this.trail];
  }

  /** `pending` for the checkpoint: empty, as a rule. */
  pendingText(fields: Fields): string {
    const isEmpty = this.strands.size === 0 && fields === this.base && Object.keys(this.trail).length === 0;
    return isEmpty ? '' : JSON.stringify(this.pending(fields));
  }

  /** Closes the snapshot that is being gathered, if the history has grown. */
  seal(m: Subject): void {
    if (m.header.revision === this.since) return;
    const { window } = this;
    m.capture();
    if (this.trail.step !== undefined) window.step++;
    this.tail += `\t${formatSnapshot(this.pending(m.env.fields))}`;
    this.restart(m.env.fields, m.header.revision);
    window.oldest = Math.max(window.oldest, window.step - window.keep + 1);
    while (window.garbage?.[0] !== undefined && window.garbage[0][0] < window.oldest - 1) {
      const [, from, to] = window.garbage.shift() as [number, string, string, number];
      m.changes.removeRecords([from, to]);
    }
    if (this.tail.length <= MAX_TAIL_LENGTH) return;
    if (window.paged && window.oldest > 1) m.changes.removeRecords([RecordKind.snapshot, pageKey(window.oldest - 1)]);
    m.changes.putRecord(pageKey(window.step) + sortable(m.header.revision), this.tail);
    window.paged = m.header.hasRecords = true;
    this.tail = '';
  }

  /** Makes the present state the one that the next snapshot leads back to. */
  restart(fields: Fields, revision: number, trail: Trail = {}): void {
    this.trail = trail;
    this.strands.clear();
    this.base = fields;
    this.since = revision;
    this.loaded = undefined;
  }

  /** The records that may hold snapshots from `fromStep` on. */
  ranges(fromStep: number): KeyRange[] {
    return this.window.paged ? [[pageKey(fromStep), `${RecordKind.snapshot}~`]] : [];
  }

  /** The snapshots in those records and in the tail, oldest first. */
  read(records: readonly InstanceRecord[]): Kept[] {
    return [...records, [undefined, this.tail] as const].flatMap(([page, text]) =>
      text
        .split('\t')
        .slice(1)
        .map((line) => ({ snapshot: parseSnapshot(line), line, page })),
    );
  }
}

/** A record of snapshots is filed under the last step in it. */
function pageKey(step: number): string {
  return RecordKind.snapshot + sortable(step);
}
