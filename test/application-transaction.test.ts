import test from 'ava';
import { Node, Process } from '@backstep/core';
import { book, failure, ledgerEngine } from './fixtures/sql/ledger.js';
import { sqlKinds } from './support/stores.js';

@Process('order')
class Order {
  input;
  output;
  @Node() place(ctx) {
    return book(ctx, `placed ${ctx.instanceId}`);
  }
  @Node({ receive: true }) pay(amount) {
    this.output = [this.input, amount];
  }
}

for (const kind of sqlKinds) {
  test.serial(`${kind}: a start and a send run once the application's transaction commits`, async (t) => {
    const { engine, knex, rows } = await ledgerEngine(t, kind, [Order]);
    const order = await knex.transaction(async (transaction) => {
      await transaction('ledger').insert({ entry: 'app' });
      const handle = await engine.start(Order, 'book', { id: 'a', transaction });
      await handle.send('pay', 5, { transaction });
      t.deepEqual(await transaction('ledger').pluck('entry'), ['app']);
      return handle;
    });
    t.deepEqual(
      [await order.result(), await rows()],
      [
        ['book', 5],
        ['app', 'placed a'],
      ],
    );
  });

  test.serial(`${kind}: a rolled-back start or send leaves nothing, not even its id or key`, async (t) => {
    const { engine, knex, rows } = await ledgerEngine(t, kind, [Order]);
    const old = await engine.start(Order, 'old', { id: 'old' });
    await old.settled();
    await t.throwsAsync(
      knex.transaction(async (transaction) => {
        await engine.start(Order, 'lost', { id: 'new', transaction });
        await old.send('pay', 1, { key: 'k', transaction });
        throw new Error('changed my mind');
      }),
      { message: 'changed my mind' },
    );
    t.deepEqual(await rows(), ['placed old']);
    await old.send('pay', 2, { key: 'k' });
    const fresh = await engine.start(Order, 'kept', { id: 'new' });
    await fresh.send('pay', 3);
    t.deepEqual(
      [await old.result(), await fresh.result()],
      [
        ['old', 2],
        ['kept', 3],
      ],
    );
  });

  test.serial(`${kind}: a start with an existing id leaves the application's transaction usable`, async (t) => {
    const { engine, knex, rows } = await ledgerEngine(t, kind, [Order]);
    await (await engine.start(Order, 'first', { id: 'a' })).settled();
    const order = await knex.transaction(async (transaction) => {
      const handle = await engine.start(Order, 'second', { id: 'a', transaction });
      await transaction('ledger').insert({ entry: 'app' });
      return handle;
    });
    await order.send('pay', 1);
    t.deepEqual(
      [await order.result(), await rows()],
      [
        ['first', 1],
        ['app', 'placed a'],
      ],
    );
  });

  test.serial(`${kind}: a transaction that has ended is refused`, async (t) => {
    const { engine, knex } = await ledgerEngine(t, kind, [Order]);
    const transaction = await knex.transaction();
    await transaction.commit();
    await t.throwsAsync(engine.start(Order, 'x', { transaction }), { code: 'INVALID_TRANSACTION' });
  });

  if (kind === 'postgres') continue;

  for (const outer of ['the outer Knex', 'engine.start']) {
    test.serial(
      `${kind}: ${outer} inside a node's transaction fails with the reason, sparing neighbours`,
      async (t) => {
        @Process('careless')
        class Careless {
          @Node() async work(ctx) {
            await book(ctx, 'careless');
            await (outer === 'engine.start' ? engine.start(Order, 'inner') : knex('ledger').insert({ entry: 'outer' }));
          }
        }
        const { engine, knex, rows } = await ledgerEngine(t, kind, [Order, Careless]);
        const neighbour = async (id) => (await (await engine.start(Order, id, { id })).settled()).status;
        const [error, ...statuses] = await Promise.all([
          failure(t, engine.run(Careless)),
          neighbour('a'),
          neighbour('b'),
        ]);
        t.is(error.code, 'CONNECTION_HELD');
        t.is((await failure(t, engine.run(Careless))).code, 'CONNECTION_HELD');
        t.deepEqual(
          [statuses, await rows()],
          [
            ['waiting', 'waiting'],
            ['placed a', 'placed b'],
          ],
        );
      },
    );
  }

  test.serial(
    `${kind}: a start that omits the open transaction fails with the reason, sparing neighbours`,
    async (t) => {
      const { engine, knex, rows } = await ledgerEngine(t, kind, [Order]);
      const [, neighbour] = await Promise.all([
        t.throwsAsync(
          knex.transaction(() => engine.start(Order, 'x', { id: 'inner' })),
          { code: 'CONNECTION_HELD' },
        ),
        engine.start(Order, 'y', { id: 'a' }),
      ]);
      t.deepEqual([(await neighbour.settled()).status, await rows()], ['waiting', ['placed a']]);
    },
  );
}
