import type { Session, Syntax } from '../dialect.js';
import { inboxJson, toInbox, type InboxTuple } from './rows.js';

export async function inbox(session: Session, syntax: Syntax, id: string, afterSeq: number) {
  const sql = `SELECT ${syntax.array}(t.received, ${inboxJson(syntax, '$2')}) FROM backstep_instances t WHERE t.id = $1`;
  const [[received, messages] = [0, null]] = await session.query<[number, InboxTuple]>(sql, [id, afterSeq]);
  return { inbox: toInbox(messages), received };
}
