import { processNameOf } from '../definition/compile.js';
import type { ProcessClass } from '../definition/graph.js';
import type { ListQuery } from '../store/contract.js';
import type { InstanceSummary, Status } from '../store/records.js';
import { checkChoice, checkCount, checkKeys, invalidOption } from './check-options.js';

const STATUSES: readonly Status[] = ['running', 'waiting', 'suspended', 'frozen', 'completed', 'failed', 'cancelled'];
const MAX_PAGE = 1000;

/** Which instances to list. Every given condition must hold. */
export interface ListOptions {
  readonly process?: string | ProcessClass;
  readonly version?: number;
  readonly status?: Status | readonly Status[];
  /** Those that this instance called. */
  readonly parentId?: string;
  /** The size of the page (100, and at most 1,000). */
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly after?: string | undefined;
}

/** One line of a listing. */
export interface ListedInstance extends Pick<InstanceSummary, 'id' | 'process' | 'version' | 'status'> {
  /** The nodes that it waits or is frozen at. */
  readonly at: readonly string[];
  readonly parentId?: string;
  readonly createdAt: Date;
  /** When it last came to rest, or ended. */
  readonly updatedAt: Date;
}

/** Instances, newest first. */
export interface Page {
  readonly items: ListedInstance[];
  /** Hand it to `list` as `after` for the next page. None on the last. */
  readonly next?: string;
}

/** Asks for one row more than the page holds, which tells whether another page follows. */
export function queryOf(options: ListOptions): ListQuery {
  checkKeys(options, ['process', 'version', 'status', 'parentId', 'limit', 'after'], 'list()');
  const { process, version, status, parentId, after } = options;
  const limit = checkCount(options.limit ?? 100, '`limit`');
  if (limit > MAX_PAGE) throw invalidOption(`A page holds at most ${MAX_PAGE} instances. Get the rest with \`after\`.`);
  const name = typeof process === 'function' ? processNameOf(process)?.name : process;
  if (name === undefined && process !== undefined)
    throw invalidOption('`process` is a class without @Process. Give a process, or its name.');
  const statuses =
    status === undefined ? undefined : [status].flat().map((one) => checkChoice(one, STATUSES, '`status`'));
  return {
    process: name,
    version,
    statuses,
    parentId,
    limit: limit + 1,
    after: after === undefined ? undefined : readCursor(after),
  };
}

export function pageOf(rows: readonly InstanceSummary[], { limit }: ListQuery): Page {
  const shown = rows.slice(0, limit - 1);
  const last = rows.length === limit ? shown.at(-1) : undefined;
  const items = shown.map(({ id, process, version, status, at, parentId, createdAt, updatedAt }) => ({
    id,
    process,
    version,
    status,
    at: status === 'running' ? [] : at,
    ...(parentId === undefined ? {} : { parentId }),
    createdAt: new Date(createdAt),
    updatedAt: new Date(updatedAt),
  }));
  return last === undefined
    ? { items }
    : { items, next: Buffer.from(`${last.createdAt} ${last.id}`).toString('base64url') };
}

function readCursor(cursor: string): ListQuery['after'] {
  const [, createdAt, id] = /^(\d+) (.+)$/s.exec(Buffer.from(String(cursor), 'base64url').toString()) ?? [];
  if (id === undefined) throw invalidOption('`after` must be the `next` of an earlier page.');
  return { createdAt: Number(createdAt), id };
}
