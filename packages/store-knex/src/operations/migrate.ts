import { BackstepError } from '@backstep/core';
import type { Dialect, Session } from '../dialect.js';

/** Brings the tables to the newest format, in one transaction. With `mustExist`, it refuses to make the first. */
export async function migrate(session: Session, dialect: Dialect, mustExist: boolean): Promise<void> {
  const found = await readFormat(session, dialect);
  if (found === 0 && mustExist) {
    throw new BackstepError(
      'STORE_NOT_FOUND',
      'This database has no Backstep tables. Check the URL, or open an engine on it to make them.',
    );
  }
  if (dialect.adopt !== undefined) await session.execute(dialect.adopt);
  if (found === dialect.migrations.length) return;
  try {
    await session.execute(dialect.beginMigration);
    // Another program may have migrated while this one waited for the lock.
    let format = await readFormat(session, dialect);
    for (const script of dialect.migrations.slice(format)) {
      await session.execute(`${script}; INSERT INTO backstep_format VALUES (${++format})`);
    }
    await session.execute('COMMIT');
  } catch (error) {
    await session.execute('ROLLBACK').catch(() => {});
    throw error;
  }
}

async function readFormat(session: Session, { findFormatTable, migrations }: Dialect): Promise<number> {
  if ((await session.query(findFormatTable, [])).length === 0) return 0;
  const [format = 0] = await session.query<number>('SELECT CAST(max(version) AS text) FROM backstep_format', []);
  if (format <= migrations.length) return format;
  throw new BackstepError(
    'STORE_TOO_NEW',
    `The database's Backstep tables have format ${format}, and this release knows formats up to ` +
      `${migrations.length}. Upgrade @backstep/store-knex.`,
  );
}
