import type { Knex } from 'knex';

export type { ConnectOptions } from './connect.js';
export { KnexStore } from './knex-store.js';

declare module '@backstep/core' {
  interface StoreTypes {
    db: Knex.Transaction;
  }
}
