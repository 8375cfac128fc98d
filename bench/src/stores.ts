import { KnexStore } from '@backstep/store-knex';
import type { Database } from './contract.js';

/** Backstep's SQL stores, at their defaults. */
export const sqlStores: { name: string; database: Database; connect: (location: string) => KnexStore }[] = [
  { name: 'sqlite3', database: 'sqlite', connect: (file) => KnexStore.connect(`sqlite:${file}`) },
  {
    name: 'better-sqlite3',
    database: 'sqlite',
    connect: (file) => KnexStore.connect(`sqlite:${file}`, { driver: 'better-sqlite3' }),
  },
  { name: 'postgres', database: 'postgres', connect: (url) => KnexStore.connect(url) },
];
