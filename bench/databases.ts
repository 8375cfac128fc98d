import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { type PostgresServer, startPostgres } from '../test/support/postgres-server.js';
import type { Database } from './src/contract.js';

let postgres: PostgresServer | undefined;

/** Hands `use` a new SQLite file's path, or the URL of an empty database on a throwaway PostgreSQL at its defaults. */
export async function onEmptyDatabase<T>(database: Database, use: (location: string) => Promise<T>): Promise<T> {
  if (database !== 'postgres') {
    const directory = mkdtempSync(join(tmpdir(), 'backstep-bench-'));
    return use(join(directory, 'bench.db')).finally(() => rmSync(directory, { recursive: true }));
  }
  postgres ??= await startPostgres();
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  try {
    await admin.query('create database bench');
    const figure = await use(new URL('/bench', postgres.url).href);
    // Dropped at once, so that its vacuuming does not slow the next contender.
    await admin.query('drop database bench with (force)');
    return figure;
  } finally {
    await admin.end();
  }
}

export async function stopDatabases(): Promise<void> {
  await postgres?.stop();
}
