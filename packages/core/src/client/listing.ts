import { processNameOf } from '../definition/metadata.js';
import type { ProcessClass } from '../definition/graph.js';
import type { AttributeValue } from '../definition/options.js';
import { toAttributes } from '../runtime/attributes.js';
import { UNSTORABLE } from '../runtime/limits.js';
import type { InstanceFilter, ListQuery } from '../store/contract.js';
import type { InstanceSummary, Status } from '../store/records.js';
import { checkChoice, checkCount, checkKeys, checkTypes, invalidOption } from '../definition/check-options.js';

const STATUSES: readonly Status[] = ['running', 'waiting', 'suspended', 'frozen', 'completed', 'failed', 'cancelled'];
const MAX_PAGE = 1000;

/** Which instances are meant. Every given condition must hold. */
export interface InstanceQuery {
  readonly process?: string | ProcessClass | undefined;
  readonly version?: number;
  readonly status?: Status | readonly Status[];
  /** Those that this instance called. */
  readonly parentId?: string;
  /** A node that they wait, or are suspended or frozen, at. */
  readonly at?: string;
  /** Values of the attributes that their process declares. */
  readonly attributes?: Readonly<Record<string, AttributeValue>>;
  /** Started at or after this time. */
  readonly createdFrom?: Date;
  readonly createdBefore?: Date;
  /** Only those that are due and wait for a worker. */
  readonly due?: boolean;
}

/** Options of `engine.count`. */
export interface CountOptions extends InstanceQuery {
  /** Stop counting here. */
  readonly upTo?: number;
}

/** Options of `engine.list`. */
export interface ListOptions extends InstanceQuery {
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

const CONDITIONS = [
  'process',
  'version',
  'status',
  'parentId',
  'at',
  'attributes',
  'createdFrom',
  'createdBefore',
  'due',
];

export function filterOf(query: InstanceQuery, call: string, otherKeys: readonly string[] = []): InstanceFilter {
  checkKeys(query, [...CONDITIONS, ...otherKeys], call);
  checkTypes(query, { version: 'number', parentId: 'string', at: 'string', due: 'boolean' });
  const { process, version, status, parentId, at, attributes, due } = query;
  const name = typeof process === 'function' ? processNameOf(process)?.name : process;
  if (typeof name !== 'string' && process !== undefined)
    throw invalidOption("`process` must be a process's name, or a class with @Process.");
  if (version !== undefined && !Number.isSafeInteger(version))
    throw invalidOption(`\`version\` is ${version}. Give a whole number.`);
  for (const [key, text] of Object.entries({ process: name, parentId, at })) {
    if (text !== undefined && UNSTORABLE.test(text))
      throw invalidOption(`\`${key}\` holds a control character, which no name or id has. Take it out.`);
  }
  if (attributes !== undefined && Object.values(attributes ?? [null]).some((value) => value == null)) {
    throw invalidOption(
      'An attribute to find has no value, and would match every instance. Give one, or leave it out.',
    );
  }
  return {
    process: name,
    version,
    parentId,
    at,
    isDue: due || undefined,
    statuses: status === undefined ? undefined : [status].flat().map((one) => checkChoice(one, STATUSES, '`status`')),
    attributes: attributes && toAttributes(attributes),
    createdFrom: timeOf(query.createdFrom, '`createdFrom`'),
    createdBefore: timeOf(query.createdBefore, '`createdBefore`'),
  };
}

function timeOf(date: Date | undefined, what: string): number | undefined {
  if (date === undefined || (date instanceof Date && !Number.isNaN(date.getTime()))) return date?.getTime();
  throw invalidOption(`${what} must be a valid Date.`);
}

/** Asks for one row more than the page holds, which tells whether another page follows. */
export function queryOf(options: ListOptions): ListQuery {
  const filter = filterOf(options, 'list()', ['limit', 'after']);
  const limit = checkCount(options.limit ?? 100, '`limit`');
  if (limit > MAX_PAGE) throw invalidOption(`A page holds at most ${MAX_PAGE} instances. Get the rest with \`after\`.`);
  return { ...filter, limit: limit + 1, after: options.after === undefined ? undefined : readCursor(options.after) };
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
  const [, createdAt, id] = /^(\d{1,15}) (\P{Cc}+)$/u.exec(Buffer.from(String(cursor), 'base64url').toString()) ?? [];
  if (id === undefined) throw invalidOption('`after` must be the `next` of an earlier page.');
  return { createdAt: Number(createdAt), id };
}
