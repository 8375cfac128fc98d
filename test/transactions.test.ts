import test from 'ava';
import { Compensate, Group, Node, OnException, Process, RollbackOnlyError } from '@backstep/core';
import { book, failure, ledgerEngine } from './fixtures/sql/ledger.js';
import { engines } from './support/engines.js';
import { sqlKinds } from './support/stores.js';

@Process('listener')
class Listener {
  output;
  @Node({ receive: true }) hear(word) {
    this.output = word;
  }
}

const faults = {
  wait: [Node({ receive: true })],
  'retry delay': [Node(), OnException({ retry: { count: 1, delay: '1s' } })],
  'parallel group': [Node(), Group('tx/inner', { parallel: 'all' })],
  'second transaction': [Node(), Group('tx/inner', { transaction: true })],
};
for (const [name, [node, extra = Group('tx/inner')]] of Object.entries(faults)) {
  test(`a ${name} inside a transaction is refused`, async (t) => {
    const member = name === 'retry delay' ? Group('tx') : () => {};
    @Process('refused')
    class Refused {
      @Group('tx', { transaction: true }) @Node() first() {}
      @member @extra @node second() {}
    }
    const open = await engines(t, 'memory');
    await t.throwsAsync(open({ processes: [Refused] }), { name: 'DefinitionError', message: /transaction/ });
  });
}

for (const kind of sqlKinds) {
  for (const commits of [true, false]) {
    test.serial(`${kind}: variables, SQL and sends ${commits ? 'commit' : 'roll back'} together`, async (t) => {
      @Process('together')
      class Together {
        output = 'before';
        @Group('tx', { transaction: true }) @Node() async first(ctx) {
          this.output = 'inside';
          await book(ctx, 'a');
          await ctx.send('ear', 'hear', 'inside');
        }
        @Group('tx') @Node() async second(ctx) {
          await book(ctx, 'b');
          if (!commits) throw new Error('no');
        }
        @OnException({ on: 'tx', afterExecute: 'resume' }) absorb() {}
        @Node({ when: () => !commits }) tell(ctx) {
          return ctx.send('ear', 'hear', 'after');
        }
      }
      const { engine, rows } = await ledgerEngine(t, kind, [Together, Listener]);
      const ear = await engine.start(Listener, undefined, { id: 'ear' });
      const outcome = [await engine.run(Together), await ear.result(), await rows()];
      t.deepEqual(outcome, commits ? ['inside', 'inside', ['a', 'b']] : ['before', 'after', []]);
    });
  }

  for (const doomed of [false, true]) {
    const title = doomed
      ? 'no handler inside runs in a doomed transaction'
      : 'a throw absorbed inside lets the rest commit';
    test.serial(`${kind}: ${title}`, async (t) => {
      const log: string[] = [];
      @Process('absorbing')
      class Absorbing {
        @Group('tx', { transaction: true }) @Node() first(ctx) {
          return book(ctx, 'a');
        }
        @Group('tx') @Node() async second(ctx) {
          await book(ctx, 'b');
          if (!doomed) throw new Error('plain');
          ctx.setRollbackOnly();
          log.push('node ended');
        }
        @Group('tx') @Node() third(ctx) {
          return book(ctx, 'c');
        }
        @OnException({ on: 'second', afterExecute: 'skip' }) absorb() {
          log.push('absorb');
        }
      }
      const { engine, rows } = await ledgerEngine(t, kind, [Absorbing]);
      if (doomed) t.true((await failure(t, engine.run(Absorbing))) instanceof RollbackOnlyError);
      else await engine.run(Absorbing);
      t.deepEqual([log, await rows()], doomed ? [['node ended'], []] : [['absorb'], ['a', 'c']]);
    });
  }

  test.serial(`${kind}: rollback handlers run innermost first, then undos, then outer handlers`, async (t) => {
    const log: string[] = [];
    @Process('ordered')
    class Ordered {
      output = 'committed';
      @Group('tx', { transaction: true }) @Node() first() {
        this.output = 'first';
      }
      @Group('tx') @Node() second(ctx) {
        this.output = 'thrown';
        ctx.setRollbackOnly();
        throw new Error('no');
      }
      @OnException({ on: 'second', executeOnRollback: true }) inner() {
        log.push(`inner ${this.output}`);
        throw new Error('handler broke');
      }
      @OnException({ on: 'tx', executeOnRollback: true }) own() {
        log.push(`own ${this.output}`);
      }
      @Compensate('first') async undo(_, ctx) {
        log.push(`undo ${this.output}`);
        this.output = 'undone';
        await book(ctx, 'undo');
      }
      @OnException({ on: '*', afterExecute: 'skip' }) outer(error) {
        log.push(`outer ${this.output} ${error.message}`);
      }
    }
    const { engine, rows } = await ledgerEngine(t, kind, [Ordered]);
    const handle = await engine.start(Ordered);
    t.is(await handle.result(), 'committed');
    t.deepEqual(log, ['inner thrown', 'own thrown', 'undo thrown', 'outer committed no']);
    t.deepEqual(await rows(), []);
    t.true((await handle.history()).some(({ error }) => error instanceof Error && error.message === 'handler broke'));
  });

  test.serial(`${kind}: a doomed lone node runs its rollback handler once, whose retry applies`, async (t) => {
    const seen: number[] = [];
    @Process('lone')
    class Lone {
      output = 0;
      @Node() async work(ctx) {
        this.output += 1;
        await book(ctx, `attempt ${ctx.attempt}`);
        if (ctx.attempt === 1) ctx.setRollbackOnly();
      }
      @OnException({ on: 'work', executeOnRollback: true, retry: 1 }) look() {
        seen.push(this.output++);
      }
    }
    const { engine, rows } = await ledgerEngine(t, kind, [Lone]);
    t.deepEqual([await engine.run(Lone), seen, await rows()], [1, [1], ['attempt 2']]);
  });

  for (const boundary of ['wait', 'explicit transaction']) {
    test.serial(`${kind}: an implicit transaction rolls back only to the last ${boundary}`, async (t) => {
      const seen: string[] = [];
      @Process('implicit', { commit: 'wait' })
      class Implicit {
        output = '';
        @Node() first(ctx) {
          this.output += 'a';
          return book(ctx, 'a');
        }
        @Group('edge', boundary === 'wait' ? {} : { transaction: true })
        @Node(boundary === 'wait' ? { delay: 5 } : {})
        edge() {}
        @Node() second(ctx) {
          this.output += 'b';
          return book(ctx, 'b');
        }
        @Node() third(ctx) {
          ctx.setRollbackOnly();
        }
        @Node() never(ctx) {
          return book(ctx, 'c');
        }
        @OnException({ on: '*', executeOnRollback: true, afterExecute: 'resume' }) look() {
          seen.push(this.output);
        }
      }
      const { engine, rows } = await ledgerEngine(t, kind, [Implicit]);
      t.deepEqual([await engine.run(Implicit), seen, await rows()], ['a', ['ab'], ['a']]);
    });
  }

  const unfrozen = {
    retry: { status: 'completed', rows: ['after', 'before', 'inside'] },
    skip: { status: 'completed', rows: ['after', 'before'] },
    fail: { status: 'failed', rows: ['before', 'undone'] },
  };
  for (const action of ['retry', 'skip', 'fail'] as const) {
    test.serial(`${kind}: a rollback freezes before outer handlers, and unfreeze can ${action}`, async (t) => {
      const log: string[] = [];
      @Process('freezing', { freezeOnFailure: true })
      class Freezing {
        broken = true;
        @Node() before(ctx) {
          return book(ctx, 'before');
        }
        @Compensate('before') undo(_, ctx) {
          return book(ctx, 'undone');
        }
        @Group('tx', { transaction: true }) @Node() inside(ctx) {
          return book(ctx, 'inside');
        }
        @Group('tx') @Node() check() {
          if (this.broken) throw new Error('broken');
        }
        @Node() after(ctx) {
          return book(ctx, 'after');
        }
        @OnException({ on: 'tx', executeOnRollback: true }) own() {
          log.push('own');
        }
        @OnException({ on: '*', afterExecute: 'skip' }) outer() {
          log.push('outer');
        }
      }
      const { engine, rows } = await ledgerEngine(t, kind, [Freezing]);
      const handle = await engine.start(Freezing);
      t.deepEqual([(await handle.settled()).status, await rows()], ['frozen', ['before']]);
      await handle.unfreeze({ action, variables: { broken: false } });
      t.deepEqual({ status: (await handle.settled()).status, rows: await rows() }, unfrozen[action]);
      t.deepEqual(log, ['own']);
    });
  }
}
