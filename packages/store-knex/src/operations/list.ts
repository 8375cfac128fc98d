import type { InstanceSummary, ListQuery } from '@backstep/core';
import type { Parameter, Session, Syntax } from '../dialect.js';
import { summaryJson, toSummary, type SummaryTuple } from './rows.js';

export async function list(session: Session, syntax: Syntax, query: ListQuery): Promise<InstanceSummary[]> {
  const { process, version, statuses, parentId, after, limit } = query;
  if (statuses?.length === 0) return [];
  const parameters: Parameter[] = [];
  const bind = (value: Parameter) => `$${parameters.push(value)}`;
  const conditions = ['true'];
  if (process !== undefined) conditions.push(`t.process = ${bind(process)}`);
  if (version !== undefined) conditions.push(`t.version = ${bind(version)}`);
  if (parentId !== undefined) conditions.push(`t.parent_id = ${bind(parentId)}`);
  if (statuses) conditions.push(`t.status IN (${[...new Set(statuses)].map(bind).join(', ')})`);
  if (after) conditions.push(`(t.created_at, t.id) < (${bind(after.createdAt)}, ${bind(after.id)})`);
  const sql = `SELECT ${summaryJson(syntax)} FROM backstep_instances t WHERE ${conditions.join(' AND ')}
    ORDER BY t.created_at DESC, t.id DESC LIMIT ${bind(Math.min(limit, Number.MAX_SAFE_INTEGER))}`;
  return (await session.query<SummaryTuple>(sql, parameters)).map(toSummary);
}
