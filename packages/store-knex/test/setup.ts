import { KnexStore } from '@backstep/store-knex';
import { freshDatabase } from '../../../test/support/stores.js';
import { leased } from '../../testing/src/conformance/scene.js';

export { leased, parked, update } from '../../testing/src/conformance/scene.js';

/** An open store on an application's Knex, with a leased instance `a` and an empty table `notes`. */
export async function setUp(t, kind) {
  const database = await freshDatabase(t, kind);
  const knex = database.knex({ log: { warn() {} } });
  const store = new KnexStore(knex);
  await store.open({});
  await knex.raw('CREATE TABLE notes (id integer PRIMARY KEY)');
  await store.commit([leased('a')]);
  return { database, knex, store, notes: () => knex('notes').orderBy('id').pluck('id') };
}
