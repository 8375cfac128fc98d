import type { StoredDefinition } from '@backstep/core';
import type { Session, Syntax } from '../dialect.js';

const UPSERT = `INSERT INTO backstep_definitions (process, version, outline) VALUES ($1, $2, $3)
  ON CONFLICT (process, version) DO UPDATE SET outline = excluded.outline
  WHERE backstep_definitions.outline <> excluded.outline`;

export async function define(session: Session, { array }: Syntax, definitions: readonly StoredDefinition[]) {
  for (const { process, version, outline } of definitions) await session.query(UPSERT, [process, version, outline]);
  const sql = `SELECT ${array}(process, version, outline) FROM backstep_definitions ORDER BY process, version`;
  const rows = await session.query<[string, number, string]>(sql, []);
  return rows.map(([process, version, outline]): StoredDefinition => ({ process, version, outline }));
}
