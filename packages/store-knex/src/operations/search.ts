import { LIVE_STATUSES, type ListQuery, type Status } from '@backstep/core';
import type { Parameter, Syntax } from '../dialect.js';
import { AT_KEY, AT_REST, LONG_AT } from '../schema.js';

/** Which instances are meant. */
export interface Search extends Omit<ListQuery, 'limit'> {
  readonly updatedBefore?: number | undefined;
}

/** The index that a search walks. A number is the place of one of its attributes. */
export type Route = 'parent' | 'status' | 'due' | number;

/** A column of an index, and SQL for the one value that is wanted, if not all are. */
type Level = readonly [column: string, value: string | undefined];

export const ENDED_STATUSES: readonly Status[] = ['completed', 'failed', 'cancelled'];

/**
 * Builds one statement that finds instances `t` along a route. The leading columns of an index have few distinct values,
 * so it is walked in lanes `l`, one for each combination that occurs. Within a lane, it is in order of time.
 */
export class SearchSql {
  readonly parameters: Parameter[] = [];
  /** A WITH clause that defines `lanes`. */
  readonly lanes: string;
  /** The FROM and WHERE clauses for one lane. */
  readonly rows: string;
  readonly newestFirst: string;

  constructor(
    private readonly syntax: Syntax,
    private readonly search: Search,
    route: Route,
    now: number,
  ) {
    const isAttribute = typeof route === 'number';
    const time = isAttribute ? 'a.created_at' : 't.created_at';
    const id = (isAttribute ? 'a.instance_id' : 't.id') + syntax.asTieBreak;
    const { lanes = 'WITH lanes AS (SELECT 1 AS c0)', from, where } = this.#walk(route);
    this.lanes = lanes;
    this.rows = `FROM ${from} WHERE ${[...where, ...this.#period(time, id), ...this.#conditions(route, now)].join(' AND ')}`;
    this.newestFirst = `ORDER BY ${time} DESC, ${id} DESC`;
  }

  bind(value: Parameter): string {
    return `$${this.parameters.push(value)}`;
  }

  #walk(route: Route): { lanes?: string; from: string; where: string[] } {
    const { syntax, search } = this;
    const table = (index: string) => `backstep_instances t ${syntax.indexedBy(`backstep_instances_${index}`)}`;
    if (route === 'parent') return { from: table('parent'), where: ['true'] };
    if (typeof route === 'number') {
      const from = 'backstep_attributes a CROSS JOIN backstep_instances t';
      return { from, where: ['t.id = a.instance_id', this.#isAttribute('a', search.attributes![route]!)] };
    }
    const process: Level = ['process', search.process === undefined ? undefined : this.bind(search.process)];
    if (route === 'due') {
      const levels: Level[] = [process, ['version', undefined], ['priority', undefined]];
      return skipScan(table('due'), 'due_at IS NOT NULL', 'SELECT 1 AS c0', [], levels);
    }
    const statuses = `SELECT e.value ->> 0 AS c0 FROM ${syntax.elements(this.#statuses())} e`;
    if (search.at === undefined) return skipScan(table('status'), 'true', statuses, ['status'], [process]);
    const isWanted = `(c2 = ${LONG_AT} OR ${syntax.holds('c2', this.bind(search.at))})`;
    return skipScan(table('at'), AT_REST, statuses, ['status'], [process, [AT_KEY, undefined]], isWanted);
  }

  #statuses(): string {
    const { statuses = [...LIVE_STATUSES, ...ENDED_STATUSES], isDue } = this.search;
    const possible = [...new Set(statuses)].filter((status) => !isDue || LIVE_STATUSES.includes(status));
    return this.bind(JSON.stringify(possible.map((status) => [status])));
  }

  #period(time: string, id: string): string[] {
    const { createdFrom, createdBefore = Infinity, after } = this.search;
    const conditions = createdFrom === undefined ? [] : [`${time} >= ${this.bind(createdFrom)}`];
    // Only the tighter bound is given, as a database may start its walk at either.
    if (after && after.createdAt < createdBefore) {
      conditions.push(`(${time}, ${id}) < (${this.bind(after.createdAt)}, ${this.bind(after.id)})`);
    } else if (createdBefore < Infinity) conditions.push(`${time} < ${this.bind(createdBefore)}`);
    return conditions;
  }

  /** What the lanes of the route do not settle. */
  #conditions(route: Route, now: number): string[] {
    const { process, version, statuses, parentId, at, attributes = [], isDue, updatedBefore } = this.search;
    const conditions: string[] = [];
    const hasLanes = route === 'status' || route === 'due';
    if (process !== undefined && !hasLanes) conditions.push(`t.process = ${this.bind(process)}`);
    if (version !== undefined) conditions.push(`t.version = ${this.bind(version)}`);
    if (parentId !== undefined) conditions.push(`t.parent_id = ${this.bind(parentId)}`);
    if (updatedBefore !== undefined) conditions.push(`t.updated_at < ${this.bind(updatedBefore)}`);
    if (isDue) conditions.push(`t.due_at <= ${this.bind(now)} AND NOT t.leased`);
    if (statuses && route !== 'status') {
      conditions.push(`t.status IN (${[...new Set(statuses)].map((status) => this.bind(status)).join(', ')})`);
    }
    if (at !== undefined) {
      const holds = this.syntax.holds('t.at_nodes', this.bind(at));
      conditions.push(route === 'status' ? `(l.c2 <> ${LONG_AT} OR ${holds})` : `${AT_REST} AND ${holds}`);
    }
    for (const [place, attribute] of attributes.entries()) {
      if (place === route) continue;
      // As a scalar subquery it stays a look-up for each row, where EXISTS could become a join.
      conditions.push(
        `(SELECT true FROM backstep_attributes b WHERE b.instance_id = t.id AND ${this.#isAttribute('b', attribute)})`,
      );
    }
    return conditions;
  }

  #isAttribute(row: string, [name, value]: readonly [string, string]): string {
    return `${row}.name = ${this.bind(name)} AND ${row}.value = ${this.bind(value)}`;
  }
}

/** Widens the rows of `seed`, whose `c0` holds the `seeded` column if there is one, by a column for each level. */
function skipScan(from: string, covered: string, seed: string, seeded: string[], levels: Level[], isWanted = 'true') {
  const where = [covered, ...seeded.map((column) => `${column} = l.c0`)];
  const tables = [`level0 AS (${seed})`];
  let known = 'l.c0';
  for (const [index, [column, value]] of levels.entries()) {
    const [name, own] = [`level${index + 1}`, `c${index + 1}`];
    const least = (...more: string[]) =>
      `(SELECT ${column} FROM ${from} WHERE ${[...where, ...more].join(' AND ')} ORDER BY ${column} LIMIT 1)`;
    const first = `SELECT ${known}, ${value === undefined ? least() : `CAST(${value} AS text)`} AS ${own} FROM level${index} l`;
    const rest = `UNION ALL SELECT ${known}, ${least(`${column} > l.${own}`)} FROM ${name} l WHERE l.${own} IS NOT NULL`;
    tables.push(`${name} AS (${first} ${value === undefined ? rest : ''})`);
    where.push(`${column} = l.${own}`);
    known += `, l.${own}`;
  }
  const found = `SELECT * FROM level${levels.length} WHERE c${levels.length} IS NOT NULL AND ${isWanted}`;
  return { lanes: `WITH RECURSIVE ${tables.join(', ')}, lanes AS MATERIALIZED (${found})`, from, where };
}
