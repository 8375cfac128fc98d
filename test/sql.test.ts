import test from 'ava';
import { Compensate, Engine, Group, MemoryStore, Node, OnException, Process, RollbackOnlyError } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createHarness } from '@backstep/testing';
import { book, failure, ledgerDatabase, ledgerEngine } from './fixtures/sql/ledger.js';
import { latch } from './support/engines.js';
import { catchTimer } from './support/real-time.js';
import { sqlKinds } from './support/stores.js';

/** A process of one node, which notes the errors that reach its handler. */
function oneNode(body, caught: unknown[] = []) {
  @Process('one')
  class One {
    output;
    @Node() async work(ctx) {
      this.output = await body(ctx);
    }
    @OnException({ on: '*' }) note(error) {
      caught.push(error);
    }
  }
  return One;
}

test('ctx.db() on a MemoryStore fails with NO_SQL', async (t) => {
  const One = oneNode((ctx) => book(ctx, 'a'));
  const engine = await Engine.open({ store: new MemoryStore(), processes: [One] });
  t.teardown(() => engine.close());
  t.is((await failure(t, engine.run(One))).code, 'NO_SQL');
});

for (const kind of sqlKinds) {
  const run = async (t, body, options = {}) => {
    const One = oneNode(body);
    const { engine, rows } = await ledgerEngine(t, kind, [One], options);
    return { result: engine.run(One), rows };
  };

  test.serial(`${kind}: a throwing node's SQL is dropped, and its retry's is kept`, async (t) => {
    @Process('retried')
    class Retried {
      @OnException({ retry: 1 }) @Node() async work(ctx) {
        await book(ctx, `attempt ${ctx.attempt}`);
        if (ctx.attempt === 1) throw new Error('not yet');
      }
    }
    const { engine, rows } = await ledgerEngine(t, kind, [Retried]);
    await engine.run(Retried);
    t.deepEqual(await rows(), ['attempt 2']);
  });

  test.serial(`${kind}: a failed statement dooms the node even if it is caught`, async (t) => {
    const { result, rows } = await run(t, async (ctx) => {
      await book(ctx, 'a');
      await book(ctx, 'a').catch(() => {});
    });
    t.true((await failure(t, result)) instanceof RollbackOnlyError);
    t.deepEqual(await rows(), []);
  });

  test.serial(`${kind}: the user's own savepoint contains a failed statement`, async (t) => {
    const { result, rows } = await run(t, async (ctx) => {
      await book(ctx, 'a');
      const db = await ctx.db();
      await t.throwsAsync(
        db.transaction(async (part) => {
          await part('ledger').insert({ entry: 'b' });
          await part('ledger').insert({ entry: 'a' });
        }),
        { any: true },
      );
      await book(ctx, 'c');
    });
    await result;
    t.deepEqual(await rows(), ['a', 'c']);
  });

  for (const shape of ['a lone node', 'a receive node', 'an explicit transaction', 'an implicit transaction']) {
    test.serial(`${kind}: a failure at COMMIT of ${shape} is its exception, and its undo runs`, async (t) => {
      const log: string[] = [];
      @Process('orphan', { commit: shape === 'an implicit transaction' ? 'wait' : 'node' })
      class Orphan {
        booked = false;
        @Group('all', shape === 'an explicit transaction' ? { transaction: true } : {})
        @Node(shape === 'a receive node' ? { receive: true } : {})
        async work(value, ctx = value) {
          await book(ctx, 'child', 'missing');
          this.booked = true;
          return 'receipt';
        }
        @Compensate('work') undo(result) {
          log.push(`undo ${result}`);
        }
        @OnException({ on: '*', afterExecute: 'skip' }) note(error) {
          log.push(`${/foreign key/i.test(error.message) ? 'constraint' : error.message} ${this.booked}`);
        }
      }
      const { engine, rows } = await ledgerEngine(t, kind, [Orphan]);
      const handle = await engine.start(Orphan);
      if (shape === 'a receive node') await handle.send('work', 1);
      await handle.result();
      t.deepEqual(log, ['undo receipt', 'constraint false']);
      t.deepEqual(await rows(), []);
    });
  }

  test.serial(`${kind}: past its deadline, db rolls back, frees its locks and refuses further use`, async (t) => {
    let late;
    const One = oneNode(async (ctx) => {
      await book(ctx, 'a');
      const db = await ctx.db();
      holding.open();
      await overtaken.opened;
      late = await db('ledger')
        .insert({ entry: 'late' })
        .catch((error) => error);
    });
    const [holding, overtaken] = [latch(), latch()];
    const { engine, knex, rows } = await ledgerEngine(t, kind, [One], { transactionTimeout: 9876 });
    const passDeadline = catchTimer(9876);
    const failed = failure(t, engine.run(One));
    await holding.opened;
    passDeadline();
    await knex('ledger').insert({ entry: 'a' });
    overtaken.open();
    const error = await failed;
    t.is((error.cause ?? error).code, 'TRANSACTION_DEADLINE');
    t.regex(late.code, /^TRANSACTION_(DEADLINE|CLOSED)$/);
    t.deepEqual(await rows(), ['a']);
  });

  test.serial(`${kind}: db and ctx.db() refuse use after the node's end`, async (t) => {
    let kept;
    const { result, rows } = await run(t, async (ctx) => void (kept = { ctx, db: await ctx.db() }));
    await result;
    await t.throwsAsync(async () => kept.db('ledger').insert({ entry: 'late' }), { code: 'TRANSACTION_CLOSED' });
    await t.throwsAsync(async () => kept.ctx.db(), { code: 'STEP_ENDED' });
    t.deepEqual(await rows(), []);
  });

  test.serial(`${kind}: the harness runs SQL through a retry's delay and a restart`, async (t) => {
    @Process('patient')
    class Patient {
      @Node() first(ctx) {
        return book(ctx, 'a');
      }
      @OnException({ retry: { count: 1, delay: '1d' } }) @Node() second(ctx) {
        return book(ctx, 'b');
      }
    }
    const { knex, rows } = await ledgerDatabase(t, kind);
    const h = await createHarness({ store: new KnexStore(knex), processes: [Patient], patience: '20s' });
    t.teardown(() => h.close());
    h.failAt('second', new Error('down'), { times: 1 });
    const handle = await h.start(Patient);
    await h.restart();
    t.deepEqual(await rows(), ['a']);
    await h.advance('1d');
    t.like(await handle.inspect(), { status: 'completed' });
    t.deepEqual(await rows(), ['a', 'b']);
  });
}

if (sqlKinds.includes('postgres')) {
  test.serial('postgres: a terminated connection reaches no handler and uses no retry', async (t) => {
    const [attempts, caught] = [[] as number[], []];
    const One = oneNode(async (ctx) => {
      await book(ctx, 'a');
      if (attempts.push(ctx.attempt) === 1) await (await ctx.db()).raw('SELECT pg_terminate_backend(pg_backend_pid())');
    }, caught);
    const { engine, rows } = await ledgerEngine(t, 'postgres', [One]);
    await engine.run(One);
    t.deepEqual({ attempts, caught, rows: await rows() }, { attempts: [1, 1], caught: [], rows: ['a'] });
  });

  test.serial('postgres: a deadlock reaches no handler and uses no retry', async (t) => {
    const [attempts, caught] = [[] as number[], []];
    const locked = { a: latch(), b: latch() };
    const One = oneNode(async (ctx) => {
      const [mine, other] = ctx.instanceId;
      attempts.push(ctx.attempt);
      const db = await ctx.db();
      await db('ledger').where({ entry: mine }).forUpdate();
      locked[mine].open();
      await locked[other].opened;
      await db('ledger').where({ entry: other }).forUpdate();
      await book(ctx, ctx.instanceId);
    }, caught);
    const { engine, knex, rows } = await ledgerEngine(t, 'postgres', [One]);
    await knex('ledger').insert([{ entry: 'a' }, { entry: 'b' }]);
    await Promise.all(['ab', 'ba'].map(async (id) => (await engine.start(One, undefined, { id })).result()));
    t.true(attempts.length > 2);
    t.deepEqual([new Set(attempts), caught], [new Set([1]), []]);
    t.deepEqual(await rows(), ['a', 'ab', 'b', 'ba']);
  });
}
