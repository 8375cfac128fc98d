import { type Context, Engine, Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { freshDatabase, sqlKinds } from './support/stores.js';
import { type Design, expectedOutcome, type Form, type Place, type Trouble } from './support/transaction-rules.js';

const TARGETS = {
  risky: 'risky',
  inner: 'outer/middle/inner',
  transaction: 'outer/middle',
  outer: 'outer',
  global: '*',
};

const PLACES: [Form, Place[]][] = [
  ['explicit', ['risky', 'inner', 'transaction', 'outer', 'global']],
  ['implicit', ['risky', 'outer', 'global']],
  ['implicit after a wait', ['inner', 'outer', 'global']],
];

/** Kept outside the process, where no rollback reaches. */
const observed = new Map<string, { trace: string[]; saw: string[] }>();

async function work(process: { done: string[] }, ctx: Context) {
  observed.get(ctx.instanceId)!.trace.push(ctx.node);
  process.done.push(ctx.node);
  const db = await ctx.db();
  await db('visits').insert({ instance: ctx.instanceId, node: ctx.node });
}

function define(name: string, { form, place, freezeOnFailure, ...handling }: Design) {
  @Process(name, { freezeOnFailure, commit: form === 'explicit' ? 'node' : 'wait' })
  class Subject {
    input!: Trouble;
    done: string[] = [];

    @Node()
    prepare(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer')
    @Node()
    open(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer/middle', form === 'explicit' ? { transaction: true } : {})
    @Node(form === 'implicit after a wait' ? { delay: 1 } : {})
    first(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer/middle/inner')
    @Node()
    second(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer/middle/inner')
    @Node()
    async risky(ctx: Context) {
      await work(this, ctx);
      const { fault, failures } = this.input;
      if (observed.get(ctx.instanceId)!.trace.filter((node) => node === 'risky').length > failures) return;
      if (fault === 'throw') throw new RangeError('Out of stock');
      if (fault === 'setRollbackOnly') return ctx.setRollbackOnly();
      const db = await ctx.db();
      await db('visits')
        .insert({ instance: ctx.instanceId, node: null })
        .catch(() => {});
    }

    @Group('outer/middle/inner')
    @Node()
    third(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer/middle')
    @Node()
    fourth(ctx: Context) {
      return work(this, ctx);
    }

    @Group('outer')
    @Node()
    close(ctx: Context) {
      return work(this, ctx);
    }

    @Node()
    last(ctx: Context) {
      return work(this, ctx);
    }

    @OnException({ on: TARGETS[place], ...handling })
    handler(error: Error, ctx: Context) {
      const { trace, saw } = observed.get(ctx.instanceId)!;
      trace.push('handler');
      saw.push(`${error.name}: ${this.done.join(' ')}`);
      this.done.push('handler');
    }
  }
  return Subject;
}

function* designs(form: Form, place: Place): Generator<Design> {
  for (const afterExecute of ['skip', 'resume', 'rethrow'] as const)
    for (const retry of [0, 1])
      for (const executeOnRollback of [false, true])
        for (const freezeOnFailure of [false, true])
          yield { form, place, afterExecute, retry, executeOnRollback, freezeOnFailure };
}

/** A retry that succeeds never reaches `afterExecute`, so one value of it is enough for those cases. */
function* troubles({ form, retry, afterExecute }: Design): Generator<Trouble> {
  for (const fault of ['throw', 'failed statement', 'setRollbackOnly'] as const) {
    if (fault === 'setRollbackOnly' && form !== 'explicit') continue;
    yield { fault, failures: retry + 1 };
    if (retry > 0 && afterExecute === 'rethrow') yield { fault, failures: retry };
  }
}

const label = (settings: object) =>
  Object.entries(settings)
    .map((entry) => entry.join('='))
    .join(', ');

const tables = PLACES.flatMap(([form, places]) => places.map((place) => ({ form, place }))).map((table, row) => ({
  ...table,
  subjects: [...designs(table.form, table.place)].map((design, column) => ({
    design,
    Subject: define(`matrix-${row}-${column}`, design),
  })),
}));

const teardowns: (() => unknown)[] = [];
test.after.always(async () => {
  for (const teardown of teardowns.reverse()) await teardown();
});

async function open(kind: (typeof sqlKinds)[number]) {
  const database = await freshDatabase({ teardown: (teardown) => void teardowns.push(teardown) }, kind);
  const knex = database.knex();
  await knex.schema.createTable('visits', (table) => {
    table.increments('id');
    table.text('instance').notNullable().index();
    table.text('node').notNullable();
  });
  const processes = tables.flatMap(({ subjects }) => subjects.map(({ Subject }) => Subject));
  const engine = await Engine.open({ store: database.store(), processes });
  teardowns.push(() => engine.close());
  return { engine, knex };
}

for (const kind of sqlKinds.filter((candidate) => candidate !== 'better-sqlite3')) {
  let shared: ReturnType<typeof open> | undefined;

  for (const { form, place, subjects } of tables) {
    test.serial(`${kind}: ${form}: a handler on the scope '${place}' follows the transaction rules`, async (t) => {
      const { engine, knex } = await (shared ??= open(kind));

      const actual: Record<string, unknown> = {};
      const expected: Record<string, unknown> = {};

      async function run({ design, Subject }: (typeof subjects)[number], trouble: Trouble) {
        const id = label({ kind, ...design, ...trouble });
        observed.set(id, { trace: [], saw: [] });
        const handle = await engine.start(Subject, trouble, { id });
        let view = await handle.settled();
        while (view.status === 'waiting') view = await handle.settled();
        const rows = await knex('visits').where({ instance: id }).orderBy('id').pluck('node');
        actual[id] = { ...observed.get(id), status: view.status, done: view.variables.done, rows };
        expected[id] = expectedOutcome(design, trouble);
      }

      for (const subject of subjects)
        await Promise.all([...troubles(subject.design)].map((trouble) => run(subject, trouble)));
      t.deepEqual(actual, expected);
    });
  }
}
