import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MemoryStore, type Store } from '@backstep/core';
import type { ExecutionContext } from 'ava';
import createKnex, { type Knex } from 'knex';

export type SqlKind = 'sqlite3' | 'better-sqlite3' | 'postgres';
export type StoreKind = 'memory' | SqlKind;

const server = process.env.BACKSTEP_TEST_POSTGRES;

export const sqlKinds: SqlKind[] = ['sqlite3', 'better-sqlite3', ...(server ? (['postgres'] as const) : [])];
export const storeKinds: StoreKind[] = ['memory', ...sqlKinds];

export interface Database {
  /** What `KnexStore.connect` takes, in a child process too. */
  url: string;
  /** A new store on this database; for `memory`, the same one each time. */
  store(): Store;
  /** A new Knex on this database, as an application would make it. */
  knex(config?: Knex.Config): Knex;
}

/** An empty database that goes, with all that was opened on it, when the test ends. */
export async function freshDatabase(t: Pick<ExecutionContext, 'teardown'>, kind: StoreKind): Promise<Database> {
  if (kind === 'memory') {
    const store = new MemoryStore();
    const knex = () => {
      throw new Error('A MemoryStore has no Knex: run this test on sqlKinds.');
    };
    return { url: 'memory:', store: () => store, knex };
  }
  const { KnexStore } = await import('@backstep/store-knex');
  const { url, config, drop } = await (kind === 'postgres' ? freshSchema() : freshFile(kind));
  const pools: Knex[] = [];
  t.teardown(async () => {
    await Promise.all(pools.map((pool) => pool.destroy()));
    await drop();
  });
  return {
    url,
    store() {
      const store = KnexStore.connect(url, kind === 'postgres' ? { poolSize: 4 } : { driver: kind });
      pools.push(store.knex);
      return store;
    },
    knex(overrides) {
      const knex = createKnex({ ...config, ...overrides });
      pools.push(knex);
      return knex;
    },
  };
}

async function freshFile(client: string) {
  const directory = await mkdtemp(join(tmpdir(), 'backstep-'));
  const filename = join(directory, 'store.db');
  return {
    url: `sqlite:${filename}`,
    config: { client, connection: { filename }, useNullAsDefault: true },
    drop: () => rm(directory, { recursive: true, force: true }),
  };
}

async function freshSchema() {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`CREATE SCHEMA ${schema}`);
  const url = new URL(server!);
  url.searchParams.set('options', `-csearch_path=${schema}`);
  return {
    url: url.href,
    config: { client: 'pg', connection: { connectionString: url.href }, pool: { min: 0, max: 4 } },
    drop: () => onServer(`DROP SCHEMA ${schema} CASCADE`),
  };
}

async function onServer(sql: string) {
  const knex = createKnex({ client: 'pg', connection: { connectionString: server }, pool: { min: 0, max: 1 } });
  await knex.raw(sql).finally(() => knex.destroy());
}
