import type { InstanceFilter, InstanceSummary, ListQuery } from '@backstep/core';
import type { Session, Syntax, VirtualNow } from '../dialect.js';
import { SUMMARY_COLUMNS, summaryJson, toSummary, type SummaryTuple } from './rows.js';
import { SearchSql, type Route, type Search } from './search.js';

/** How far each index is tried, when several could serve a search. */
const PROBE_ROWS = 2000;

export async function list(session: Session, syntax: Syntax, now: VirtualNow, query: ListQuery) {
  if (query.statuses?.length === 0) return [];
  return byIndex(session, syntax, async (): Promise<InstanceSummary[]> => {
    const sql = await plan(session, syntax, now, query, false);
    const limit = `LIMIT ${sql.bind(Math.min(query.limit, Number.MAX_SAFE_INTEGER))}`;
    const newestFirst = 'ORDER BY t.created_at DESC, t.id DESC';
    const merged = `SELECT ${SUMMARY_COLUMNS} FROM ${syntax.perLane(`${sql.rows} ${sql.newestFirst} ${limit}`)} ${newestFirst} ${limit}`;
    const text = `${sql.lanes} SELECT ${summaryJson(syntax)} FROM (${merged}) t ${newestFirst}`;
    return (await session.query<SummaryTuple>(text, sql.parameters)).map(toSummary);
  });
}

export async function count(session: Session, syntax: Syntax, now: VirtualNow, filter: InstanceFilter, upTo: number) {
  if (filter.statuses?.length === 0) return 0;
  return byIndex(session, syntax, async () =>
    countRows(session, syntax, await plan(session, syntax, now, filter, true), upTo),
  );
}

/** Runs searches with the database's planner held to the indexes. */
export async function byIndex<Result>(session: Session, { beginSearch }: Syntax, search: () => Promise<Result>) {
  if (beginSearch === undefined) return search();
  try {
    await session.execute(beginSearch);
    return await search();
  } finally {
    await session.execute('ROLLBACK');
  }
}

async function countRows(session: Session, syntax: Syntax, sql: SearchSql, upTo: number): Promise<number> {
  const limit = sql.bind(Math.min(upTo, Number.MAX_SAFE_INTEGER));
  const text = `${sql.lanes} SELECT CAST(count(*) AS text) FROM (${syntax.allLanes('1', sql.rows)} LIMIT ${limit}) found`;
  const [found] = await session.query<number>(text, sql.parameters);
  return found!;
}

/** Takes the route with the fewest rows. No statistics tell that, as a value may be rare in one hour and common in the next. */
async function plan(session: Session, syntax: Syntax, virtualNow: VirtualNow, search: Search, isCount: boolean) {
  const [now = 0] = search.isDue ? await session.query<number>(`SELECT CAST(${syntax.now} AS text)`, [virtualNow]) : [];
  const routes = routesOf(search, isCount);
  let [best] = routes[0]!;
  let fewest = PROBE_ROWS;
  for (const [route, own] of routes.length > 1 ? routes : []) {
    const found = await countRows(
      session,
      syntax,
      new SearchSql(syntax, own, typeof route === 'number' ? 0 : route, now),
      fewest,
    );
    if (found < fewest) [best, fewest] = [route, found];
  }
  return new SearchSql(syntax, search, best, now);
}

/** Each route that could serve, with the part of the search that its index settles. The first wins a tie. */
function routesOf(search: Search, isCount: boolean): [Route, Search][] {
  const { process, statuses, at, parentId, attributes = [], isDue, createdFrom, createdBefore, after } = search;
  const period = { createdFrom, createdBefore, after };
  const routes: [Route, Search][] = [];
  // The index of due times is not in the order of a listing, so a listing takes it only for few rows.
  const due: [Route, Search][] = isDue ? [['due', { process, isDue }]] : [];
  if (parentId !== undefined) routes.push(['parent', { ...period, parentId }]);
  for (const place of attributes.keys()) {
    routes.push([place, { ...period, attributes: [attributes[place]!] }]);
  }
  if (statuses || at !== undefined || (routes.length > 0 ? process !== undefined : !(isDue && isCount))) {
    routes.push(['status', { ...period, process, statuses, at }]);
  }
  return isCount ? [...due, ...routes] : [...routes, ...due];
}
