import { KnexStore } from '@backstep/store-knex';
import test from 'ava';
import createKnex from 'knex';
import { freshDatabase, sqlKinds } from '../../../test/support/stores.js';
import { parked, setUp, update } from './setup.js';

for (const kind of sqlKinds) {
  test.serial(`${kind}: first boots may race`, async (t) => {
    const database = await freshDatabase(t, kind);
    const stores = Array.from({ length: 5 }, () => database.store());
    await Promise.all(stores.map((store) => store.open({})));
    t.deepEqual(await stores[0].knex('backstep_format').pluck('version'), [1]);
  });

  test.serial(`${kind}: a newer format is refused, and the application keeps its pool`, async (t) => {
    const { knex, store, notes } = await setUp(t, kind);
    await store.close();
    await knex('backstep_format').insert({ version: 99 });
    await t.throwsAsync(store.open({}), { code: 'STORE_TOO_NEW', message: /format 99/ });
    t.deepEqual(await notes(), []);
  });

  test.serial(`${kind}: mustExist refuses an empty database`, async (t) => {
    const { url } = await freshDatabase(t, kind);
    await t.throwsAsync(async () => KnexStore.connect(url, { mustExist: true }).open({}), { code: 'STORE_NOT_FOUND' });
  });

  test.serial(`${kind}: a bad write is rejected whole and alone`, async (t) => {
    const { store } = await setUp(t, kind);
    const outcomes = await store.commit([parked('b'), update('a', { put: [['k', null]] }), parked('c')]);
    t.deepEqual(
      outcomes.map((outcome) => outcome.kind),
      ['written', 'rejected', 'written'],
    );
    t.is((await store.load(['a']))[0].serial, 0);
  });

  test.serial(`${kind}: without a virtual clock, times are the database's`, async (t) => {
    const { store } = await setUp(t, kind);
    const { now } = await store.claim({ processes: [], limit: 1, leaseMs: 1 });
    t.true(Math.abs(now - Date.now()) < 60_000);
  });
}

if (sqlKinds.includes('postgres')) {
  test.serial('postgres: a hint reaches another store', async (t) => {
    const { store, database } = await setUp(t, 'postgres');
    const other = database.store();
    await other.open({});
    let onHint;
    const nextHint = () => new Promise((resolve) => (onHint = resolve));
    const listening = nextHint();
    other.watch(() => onHint());
    await listening;
    await t.notThrowsAsync(Promise.all([nextHint(), store.commit([parked('b', { dueAt: 0 })])]));
    await other.close();
  });
}

test('another dialect is refused by name', (t) => {
  for (const client of ['mysql', 'redshift', 'cockroachdb']) {
    t.throws(() => new KnexStore(createKnex({ client })), {
      code: 'UNSUPPORTED_DATABASE',
      message: new RegExp(client),
    });
  }
});

test('a URL of another kind is refused without its password', (t) => {
  const error = t.throws(() => KnexStore.connect('mysql://me:secret@db/shop'), { code: 'INVALID_STORE' });
  t.notRegex(error.message, /secret/);
});
