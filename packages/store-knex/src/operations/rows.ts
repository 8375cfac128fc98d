import type { InstanceRow, InstanceSummary, LoadedInstance, Status, StoredMessage } from '@backstep/core';
import type { Syntax } from '../dialect.js';

// Rows travel as JSON arrays, so that no driver's or application's way of parsing numbers bears on them.

export type SummaryTuple = [
  id: string,
  process: string,
  version: number,
  status: Status,
  at: string,
  parentId: string | null,
  createdAt: number,
  updatedAt: number,
];
export type RowTuple = [
  summary: SummaryTuple,
  state: string,
  epoch: number,
  serial: number,
  leased: boolean | number,
  dueAt: number | null,
  received: number,
  crashes: number,
];
export type InboxTuple = [seq: number, body: string, sentAt: number][] | null;
export type LoadedTuple = [row: RowTuple, inbox: InboxTuple];

/** The columns of a `SummaryTuple`. */
export const SUMMARY_COLUMNS =
  't.id, t.process, t.version, t.status, t.at_nodes, t.parent_id, t.created_at, t.updated_at';

/** SQL for the `SummaryTuple` of the instance `t`. */
export function summaryJson({ array }: Syntax): string {
  return `${array}(${SUMMARY_COLUMNS})`;
}

/** SQL for the `RowTuple` of the instance `t`. */
export function rowJson(syntax: Syntax): string {
  return `${syntax.array}(${summaryJson(syntax)}, t.state, t.epoch, t.serial, t.leased, t.due_at, t.received, t.crashes)`;
}

/** SQL for the `InboxTuple` of the instance `t`. */
export function inboxJson({ array, collect }: Syntax, afterSeq = '0'): string {
  return `json((SELECT ${collect}(${array}(m.seq, m.body, m.sent_at)) FROM backstep_messages m
    WHERE m.instance_id = t.id AND m.seq > ${afterSeq}))`;
}

/** SQL for the `LoadedTuple` of the instance `t`. */
export function loadedJson(syntax: Syntax): string {
  return `${syntax.array}(${rowJson(syntax)}, ${inboxJson(syntax)})`;
}

export function toSummary(tuple: SummaryTuple): InstanceSummary {
  const [id, process, version, status, at, parentId, createdAt, updatedAt] = tuple;
  const nodes = JSON.parse(at) as string[];
  return { id, process, version, status, at: nodes, parentId: parentId ?? undefined, createdAt, updatedAt };
}

export function toRow([summary, state, epoch, serial, leased, dueAt, received, crashes]: RowTuple): InstanceRow {
  const rest = { state, epoch, serial, leased: Boolean(leased), dueAt: dueAt ?? undefined, received, crashes };
  return Object.assign(toSummary(summary), rest);
}

export function toInbox(tuple: InboxTuple): StoredMessage[] {
  return (tuple ?? []).map(([seq, body, sentAt]) => ({ seq, body, sentAt })).sort((a, b) => a.seq - b.seq);
}

export function toLoaded([row, inbox]: LoadedTuple): LoadedInstance {
  return Object.assign(toRow(row), { inbox: toInbox(inbox) });
}

/** Orders ids and keys as the tables do. */
export function compareKeys(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
