import test from 'ava';
import { catchTimer } from '../../../test/support/real-time.js';
import { sqlKinds } from '../../../test/support/stores.js';
import { parked, setUp, update } from './setup.js';

// The errors of better-sqlite3 are not native ones, which ava asks for unless told otherwise.
const DUPLICATE = { any: true, message: /unique/i };

for (const kind of sqlKinds) {
  const check = (name, body) => test.serial(`${kind}: ${name}`, async (t) => body(t, await setUp(t, kind)));
  const begin = async (store, contained = false, deadlineMs = 5000) => {
    const transaction = await store.sql.begin(deadlineMs);
    return { transaction, db: await transaction.enter(contained) };
  };

  check('SQL commits with its checkpoint, and rolls back with a fenced one', async (t, { store, notes }) => {
    for (const [id, expected] of [
      [1, 'written'],
      [2, 'refused'],
    ]) {
      const { transaction, db } = await begin(store);
      await db('notes').insert({ id });
      t.is(await transaction.leave(true), undefined);
      await t.throwsAsync(db('notes').insert({ id: 9 }), { code: 'TRANSACTION_CLOSED' });
      t.is((await transaction.commit(update('a'))).kind, expected);
    }
    t.deepEqual(await notes(), [1]);
  });

  check('a contained use that caught a failure is dropped alone', async (t, { store, notes }) => {
    const { transaction, db } = await begin(store, true);
    await db('notes').insert({ id: 1 });
    const error = await t.throwsAsync(db('notes').insert({ id: 1 }), DUPLICATE);
    t.is((await transaction.leave(true)).error, error);
    await (await transaction.enter(true))('notes').insert({ id: 2 });
    await transaction.leave(true);
    await transaction.commit(undefined);
    t.deepEqual(await notes(), [2]);
  });

  check("the user's own savepoint contains a failure", async (t, { store, notes }) => {
    const { transaction, db } = await begin(store);
    await db.transaction((inner) => inner('notes').insert({ id: 1 }));
    await t.throwsAsync(
      db.transaction(async (inner) => {
        await inner('notes').insert({ id: 2 });
        await inner('notes').insert({ id: 1 });
      }),
      DUPLICATE,
    );
    await db.raw('SAVEPOINT mine');
    await t.throwsAsync(db('notes').insert({ id: 1 }), DUPLICATE);
    await db.raw('ROLLBACK TO mine');
    t.is(await transaction.leave(true), undefined);
    await transaction.commit(update('a'));
    t.deepEqual(await notes(), [1]);
  });

  check('the user cannot end the transaction', async (t, { store, notes }) => {
    const { transaction, db } = await begin(store);
    await db('notes').insert({ id: 1 });
    for (const end of [() => db.commit(), () => db.rollback(), () => db.raw('/* now */ commit')]) {
      await t.throwsAsync(async () => end(), { code: 'TRANSACTION_NOT_YOURS' });
    }
    t.is((await transaction.commit(update('a'))).kind, 'rejected');
    t.deepEqual(await notes(), []);
  });

  check('past its deadline a transaction rolls back and refuses use', async (t, { store, notes }) => {
    const passDeadline = catchTimer(45_000);
    const { transaction, db } = await begin(store, false, 45_000);
    await db('notes').insert({ id: 1 });
    passDeadline();
    await new Promise((resolve) => store.sql.afterEnd(transaction.db, resolve));
    await t.throwsAsync(db('notes').insert({ id: 2 }), { code: 'TRANSACTION_DEADLINE' });
    t.like(await transaction.commit(update('a')), { kind: 'rejected', error: { code: 'TRANSACTION_DEADLINE' } });
    t.deepEqual(await notes(), []);
  });

  check('a constraint that fails at COMMIT rejects the step', async (t, { store, knex }) => {
    if (kind !== 'postgres') await knex.raw('PRAGMA foreign_keys = ON');
    await knex.raw('CREATE TABLE links (note integer REFERENCES notes DEFERRABLE INITIALLY DEFERRED)');
    const { transaction, db } = await begin(store);
    await db('links').insert({ note: 7 });
    await transaction.leave(true);
    t.is((await transaction.commit(update('a'))).kind, 'rejected');
    t.is((await store.load(['a']))[0].serial, 0);
  });

  check("writes share the fate of the application's transaction", async (t, { store, knex }) => {
    for (const end of ['rollback', 'commit']) {
      const trx = await knex.transaction();
      const ended = new Promise((resolve) => store.sql.afterEnd(trx, resolve));
      const outcomes = await store.commit([parked(end), parked('bad', { process: null })], trx);
      t.deepEqual(
        outcomes.map((outcome) => outcome.kind),
        ['written', 'rejected'],
      );
      await store.send({ to: 'a', body: end }, { maxStored: 9, within: trx });
      t.is((await store.load([end], trx)).length, 1);
      await trx[end]();
      await ended;
      await t.throwsAsync(store.load(['a'], trx), { code: 'INVALID_TRANSACTION' });
    }
    t.like(await store.load(['rollback', 'commit']), [{ id: 'commit' }]);
    t.like(await store.inbox('a', 0), { received: 1, inbox: [{ body: 'commit' }] });
    for (const within of [knex, null, {}])
      await t.throwsAsync(store.load(['a'], within), { code: 'INVALID_TRANSACTION' });
  });

  if (kind === 'postgres') {
    check('a lost connection is a fault of the store even if the method caught it', async (t, { store }) => {
      const { transaction, db } = await begin(store);
      await t.throwsAsync(db.raw('SELECT pg_terminate_backend(pg_backend_pid())'));
      await t.throwsAsync(transaction.leave(true), { code: 'STORE_UNAVAILABLE' });
      await transaction.rollback();
      t.is((await store.load(['a'])).length, 1);
    });

    check('transactions leave a connection free', async (t, { store }) => {
      const begun = Array.from({ length: 4 }, () => store.sql.begin(5000));
      await Promise.all(begun.slice(0, 3));
      t.deepEqual(await store.renew([{ id: 'a', epoch: 0 }], 1000), [0]);
      for (const transaction of begun) await (await transaction).rollback();
    });
    continue;
  }

  check(
    'the outer connection is refused to the method that holds it, and to no other',
    async (t, { store, knex, notes }) => {
      for (const round of ['first', 'later']) {
        let transaction;
        const method = store.sql.guard(
          () => transaction,
          async () => {
            await Promise.resolve();
            transaction = await store.sql.begin(5000);
            await (
              await transaction.enter(false)
            )('notes');
            await t.throwsAsync(knex('notes'), { code: 'CONNECTION_HELD' }, round);
            await t.throwsAsync(store.load(['a']), { code: 'CONNECTION_HELD' }, round);
          },
        );
        await method;
        const bystander = notes();
        await transaction.rollback();
        t.deepEqual(await bystander, []);
      }
    },
  );

  check("a call that forgets the application's transaction fails with the reason", async (t, { store, knex }) => {
    await t.throwsAsync(
      knex.transaction(() => store.load(['a'])),
      { code: 'CONNECTION_HELD' },
    );
    t.is((await store.load(['a'])).length, 1);
  });

  check('nothing commits after SQLite has dropped the transaction', async (t, { store, notes }) => {
    const { transaction, db } = await begin(store, true);
    await t.throwsAsync(db.raw('INSERT OR ROLLBACK INTO notes VALUES (1), (1)'), DUPLICATE);
    await db('notes').insert({ id: 2 });
    await transaction.leave(true);
    t.is((await transaction.commit(update('a'))).kind, 'rejected');
    t.deepEqual(await notes(), []);
  });

  check('a second store on the file waits for the first without stalling it', async (t, { store, database }) => {
    const second = database.store();
    await second.open({});
    const transaction = await store.sql.begin(5000);
    const waiting = second.commit([parked('b')]);
    await (await transaction.enter(false))('notes').insert({ id: 1 });
    t.is((await transaction.commit(update('a'))).kind, 'written');
    t.like(await waiting, [{ kind: 'written' }]);
  });
}
