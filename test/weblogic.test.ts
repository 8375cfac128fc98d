// The behaviour that docs/weblogic.md promises to those who know WebLogic Integration's exception paths.
import {
  type Context,
  DefinitionError,
  Engine,
  Group,
  Node,
  OnException,
  Process,
  UnhandledProcessError,
} from '@backstep/core';
import test from 'ava';
import { freshDatabase, sqlKinds } from './support/stores.js';

/** Runs a process until it settles. `log` is kept outside the variables, so that no rollback erases it. */
async function run(t, define, kind = 'sqlite3') {
  const log = [];
  const exceptions = [];
  const process = define(log);
  const database = await freshDatabase(t, kind);
  const knex = database.knex();
  await knex.schema.createTable('rows', (table) => table.string('name').primary());
  const onEvent = (event) => {
    if (event.kind === 'exception') exceptions.push(event.error.message);
  };
  const engine = await Engine.open({ store: database.store(), processes: [process], onEvent });
  t.teardown(() => engine.close());
  const handle = await engine.start(process);
  const { status } = await handle.settled();
  return {
    handle,
    exceptions,
    outcome: { status, log: log.join(' '), rows: await knex('rows').orderBy('name').pluck('name') },
  };
}

async function insert(ctx: Context, name) {
  const db = await ctx.db();
  await db('rows').insert({ name });
}

const failures = {
  throws: () => Promise.reject(new Error('boom')),
  badSql: (ctx) => insert(ctx, 'a'),
  caughtSql: (ctx) => insert(ctx, 'a').catch(() => {}),
  marks: (ctx) => ctx.setRollbackOnly(),
};
const scopes = { node: 'b', inner: 'outer/inner', outer: 'outer', global: '*' };

/**
 * `outer[ inner[ a b c ] d ] e`, where `a` inserts a row and `b` fails. `handlers` gives the options for each scope that has one.
 * A handler logs its scope, with a `*` if it sees the change that `a` made.
 */
const nested =
  ({ handlers = {}, failure = 'throws', transaction, options }) =>
  (log) => {
    const guard = (scope) => {
      if (!handlers[scope]) return () => {};
      const { throws: _, ...rest } = handlers[scope];
      return OnException({ on: scopes[scope], ...rest });
    };
    const handle = (scope, { changed }) => {
      log.push(changed ? `${scope}*` : scope);
      if (handlers[scope].throws) throw new Error('from the handler');
    };
    @Process('nested', options)
    class Nested {
      changed = false;
      @Group('outer', { transaction })
      @Group('outer/inner')
      @Node()
      async a(ctx) {
        log.push('a');
        this.changed = true;
        await (await ctx.db())('rows').insert({ name: 'a' }).onConflict().ignore();
      }
      @Group('outer/inner') @Node() b(ctx) {
        log.push('b');
        return failures[failure](ctx);
      }
      @Group('outer/inner') @Node() c() {
        log.push('c');
      }
      @Group('outer') @Node() d() {
        log.push('d');
      }
      @Node() e() {
        log.push('e');
      }
      @guard('node') onNode() {
        handle('node', this);
      }
      @guard('inner') onInner() {
        handle('inner', this);
      }
      @guard('outer') onOuter() {
        handle('outer', this);
      }
      @guard('global') onGlobal() {
        handle('global', this);
      }
    }
    return Nested;
  };

const skip = { afterExecute: 'skip' };
const resume = { afterExecute: 'resume' };
const rethrow = { afterExecute: 'rethrow' };
const early = { executeOnRollback: true };

for (const [title, handlers, log, status = 'completed'] of [
  ['an exception stops the normal flow', {}, 'a b', 'failed'],
  ['the global handler takes what no other does', { global: skip }, 'a b global*'],
  ['only the nearest handler runs', { node: skip, inner: skip, global: skip }, 'a b node* c d e'],
  ["a group's handler comes before the global one", { outer: skip, global: skip }, 'a b outer* e'],
  ['skip leaves out the rest of the group', { inner: skip }, 'a b inner* d e'],
  ['resume goes on inside the group, after the failing node', { outer: resume }, 'a b outer* c d e'],
  [
    'rethrow climbs from the node through the groups to the process',
    { node: rethrow, inner: rethrow, outer: rethrow, global: skip },
    'a b node* inner* outer* global*',
  ],
  [
    "a handler's own exception goes to the next scope out",
    { node: { ...skip, throws: true }, inner: skip },
    'a b node* inner* d e',
  ],
  [
    'resume after a failed handler goes on after its scope',
    { inner: { throws: true }, outer: resume },
    'a b inner* outer* d e',
  ],
  [
    'the handler runs after each attempt, and afterExecute after the last',
    { node: { ...skip, retry: 2 } },
    'a b node* b node* b node* c d e',
  ],
  [
    'a handler that does not reach its end starts no retry',
    { node: { retry: 2, throws: true } },
    'a b node*',
    'failed',
  ],
  [
    'retries restart a group, and then resume goes on within it',
    { inner: { ...resume, retry: 1 } },
    'a b inner* a b inner* c d e',
  ],
]) {
  test(title, async (t) => {
    t.deepEqual((await run(t, nested({ handlers }))).outcome, { status, log, rows: ['a'] });
  });
}

const explicit = { transaction: true };
const doomed = { transaction: true, failure: 'badSql' };

for (const kind of sqlKinds) {
  for (const [title, shape, log, status, rows = []] of [
    [
      'a transaction commits if a handler inside absorbs the exception',
      { ...explicit, handlers: { inner: skip } },
      'a b inner* d e',
      'completed',
      ['a'],
    ],
    [
      'a transaction rolls back before a handler outside it runs',
      { ...explicit, handlers: { global: skip } },
      'a b global',
      'completed',
    ],
    [
      'a handler that throws rolls its transaction back',
      { ...explicit, handlers: { inner: { ...skip, throws: true } } },
      'a b inner*',
      'failed',
    ],
    [
      'resume goes on after a transaction that rolled back',
      { ...explicit, handlers: { global: resume } },
      'a b global e',
      'completed',
    ],
    [
      'freezing takes the place of the handlers after a rollback',
      { ...explicit, options: { freezeOnFailure: true }, handlers: { outer: skip, global: skip } },
      'a b',
      'frozen',
    ],
    [
      'ordinary handlers inside a doomed transaction do not run',
      { ...doomed, handlers: { node: skip, inner: skip, global: skip } },
      'a b global',
      'completed',
    ],
    [
      'executeOnRollback sees uncommitted variables, and cannot save the transaction',
      { ...doomed, handlers: { inner: { ...early, ...skip }, global: skip } },
      'a b inner* global',
      'completed',
    ],
    [
      'executeOnRollback runs before an implicit transaction rolls back',
      { failure: 'badSql', options: { commit: 'wait' }, handlers: { node: skip, inner: early, global: skip } },
      'a b inner* global',
      'completed',
    ],
    [
      'a transaction marked rollback-only stops without a throw',
      { ...explicit, failure: 'marks', handlers: { inner: early } },
      'a b inner*',
      'failed',
    ],
    [
      'unlike in WebLogic, executeOnRollback works on the transaction itself',
      { ...doomed, handlers: { outer: { ...early, ...skip } } },
      'a b outer* e',
      'completed',
    ],
    [
      'unlike in WebLogic, a failed statement dooms on every database, even if caught',
      { ...explicit, failure: 'caughtSql' },
      'a b',
      'failed',
    ],
    [
      'unlike in WebLogic, nodes commit one by one unless asked',
      { failure: 'badSql', handlers: { global: skip } },
      'a b global*',
      'completed',
      ['a'],
    ],
  ] as const) {
    test(`${kind}: ${title}`, async (t) => {
      t.deepEqual((await run(t, nested(shape), kind)).outcome, { status, log, rows });
    });
  }
}

test('an exception that stays unhandled is wrapped, with the original as its cause', async (t) => {
  const { handle } = await run(t, nested({ handlers: { node: rethrow, global: rethrow } }));
  const error = await t.throwsAsync(handle.result(), { instanceOf: UnhandledProcessError });
  t.is(error.cause.message, 'boom');
});

test('unlike in WebLogic, an exception rethrown at a node is still reported', async (t) => {
  const { exceptions } = await run(t, nested({ handlers: { node: rethrow, global: skip } }));
  t.deepEqual(exceptions, ['boom']);
});

test('an exception that the method catches itself reaches no handler', async (t) => {
  const { outcome } = await run(t, (log) => {
    @Process('caught')
    class Caught {
      @Node() a() {
        return failures.throws().catch(() => log.push('caught'));
      }
      @OnException({ on: '*' }) onGlobal() {
        log.push('global');
      }
    }
    return Caught;
  });
  t.like(outcome, { status: 'completed', log: 'caught' });
});

test("resume after a group's last node runs the handler's path, then what follows the group", async (t) => {
  const { outcome } = await run(t, (log) => {
    @Process('last')
    class Last {
      @Group('group') @Node() a() {
        return failures.throws();
      }
      @Node() b() {
        log.push('b');
      }
      @OnException({ on: 'group', path: 'repair', ...resume }) onGroup() {
        log.push('handler');
      }
      @Node() repair() {
        log.push('repair');
      }
    }
    return Last;
  });
  t.like(outcome, { status: 'completed', log: 'handler repair b' });
});

test('a handler cannot have a handler', async (t) => {
  const define = () => {
    @Process('twice')
    class Twice {
      @Node() a() {}
      @OnException({ on: 'a' }) first() {}
      @OnException({ on: 'first' }) second() {}
    }
    return Twice;
  };
  await t.throwsAsync(run(t, define), { instanceOf: DefinitionError, message: /first/ });
});

for (const [child, options] of [
  ['an arm of a choice', { choose: 'condition' }],
  ['a parallel branch', { parallel: 'all' }],
] as const) {
  test(`unlike in WebLogic, ${child} may have a handler`, async (t) => {
    const { outcome } = await run(t, (log) => {
      @Process('split')
      class Split {
        @Group('split', options) @Group('split/left', { when: () => true }) @Node() left() {
          return failures.throws();
        }
        @Group('split') @Node() right() {}
        @Node() after() {
          log.push('after');
        }
        @OnException({ on: 'split/left', ...skip }) onLeft() {
          log.push('handler');
        }
      }
      return Split;
    });
    t.like(outcome, { status: 'completed', log: 'handler after' });
  });
}
