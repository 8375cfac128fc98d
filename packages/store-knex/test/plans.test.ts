import test from 'ava';
import { sqlKinds } from '../../../test/support/stores.js';
import { parked, setUp, update } from './setup.js';

const onPostgres = sqlKinds.includes('postgres') ? test : () => {};

onPostgres('a plan that is made while the tables are tiny finds an instance by its primary key', async (t) => {
  const { knex, store } = await setUp(t, 'postgres');
  await store.commit([update('a', { attributes: [['"city"', '"Oslo"']] })]);
  await knex.raw('ANALYZE backstep_instances, backstep_attributes');
  const scanned = await knex.transaction(async (within) => {
    // A connection reports its counts only now and then, so they may hold its earlier transactions too.
    const scans = async () => {
      const { rows } = await within.raw(`SELECT relname, pg_stat_get_xact_numscans(oid)::int AS count FROM pg_class
        WHERE relnamespace = current_schema()::regnamespace AND relname ~ '^backstep_(instances|attributes)'`);
      return new Map(rows.map(({ relname, count }) => [relname, count]));
    };
    const before = await scans();
    await store.commit([update('a', { serial: 1, attributes: [] }), parked('b')], within);
    await store.send({ to: 'a', body: 'm' }, { maxStored: 10, within });
    return [...(await scans())].filter(([name, count]) => count !== before.get(name)).map(([name]) => name);
  });
  t.deepEqual(scanned.sort(), ['backstep_attributes_pkey', 'backstep_instances_pkey']);
});
