import { BackstepError, Compensate, Engine, Group, Node, Process } from '@backstep/core';
import test, { type ExecutionContext } from 'ava';
import { engines } from './support/engines.js';
import { freshDatabase, type SqlKind, sqlKinds, storeKinds } from './support/stores.js';

const exceeded = (message: RegExp) => ({ instanceOf: BackstepError, code: 'LIMIT_EXCEEDED', message });
const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);

@Process('inbox')
class Inbox {
  input: unknown;
  output: unknown[] = [];

  @Node({ receive: true })
  open() {}

  @Group('letters', { until: (p: Inbox) => p.output.at(-1) === 'end' })
  @Node({ receive: true })
  letter(payload: unknown) {
    this.output.push(payload);
  }
}

@Process('grow', { freezeOnFailure: true })
class Grow {
  input!: number;
  small = 'kept';
  large = '';

  @Node()
  grow() {
    this.large = 'x'.repeat(this.input);
  }
}

@Process('descend')
class Descend {
  input!: number;

  @Node({ when: (p: Descend) => p.input > 0, call: (): typeof Descend => Descend, input: (p: Descend) => p.input - 1 })
  deeper() {}
}

async function drain(engine: Engine, id: string) {
  const inbox = engine.handle(id);
  await inbox.send('open');
  await inbox.send('letter', 'end');
  return ((await inbox.result()) as unknown[]).slice(0, -1);
}

for (const kind of storeKinds) {
  const open = async (t: ExecutionContext, limits = {}) =>
    (await engines(t, kind))({ processes: [Inbox, Grow, Descend], limits });

  for (const [title, limits, { idLength, messageSize, valueDepth, variablesSize }] of [
    ['default', {}, { idLength: 200, messageSize: 2 ** 20, valueDepth: 200, variablesSize: 2 ** 24 }],
    ['configured', ...Array(2).fill({ idLength: 40, messageSize: 100, valueDepth: 5, variablesSize: 1000 })],
  ]) {
    // The default sizes take a while to store, and the drivers do not differ in them.
    if (title === 'default' && kind === 'sqlite3') continue;

    test(`${kind}: an id or a key may have the ${title} length and no more`, async (t) => {
      const engine = await open(t, limits);
      const [longest, tooLong] = ['i'.repeat(idLength), 'i'.repeat(idLength + 1)];
      const inbox = await engine.start(Inbox, undefined, { id: longest });
      await t.throwsAsync(engine.start(Inbox, undefined, { id: tooLong }), exceeded(/limits\.idLength/));
      await inbox.send('letter', 1, { key: longest });
      await t.throwsAsync(inbox.send('letter', 2, { key: tooLong }), exceeded(/limits\.idLength/));
      t.deepEqual(await drain(engine, longest), [1]);
      t.is((await engine.list()).items.length, 1);
    });

    test(`${kind}: a message may have the ${title} size, and a larger one names its largest field`, async (t) => {
      const engine = await open(t, limits);
      const inbox = await engine.start(Inbox);
      const largest = 'x'.repeat(messageSize - '""'.length);
      await inbox.send('letter', largest);
      await t.throwsAsync(inbox.send('letter', `${largest}x`), exceeded(/limits\.messageSize/));
      await t.throwsAsync(inbox.send('letter', { note: 'a', scan: largest }), exceeded(/largest field is 'scan'/));
      t.true((await drain(engine, inbox.id)).join('|') === largest);
    });

    test(`${kind}: a value may have the ${title} depth and no more`, async (t) => {
      const engine = await open(t, limits);
      const inbox = await engine.start(Inbox, nested(valueDepth));
      const refusal = { message: new RegExp(`nested more than ${valueDepth} levels`) };
      await t.throwsAsync(engine.start(Inbox, nested(valueDepth + 1)), refusal);
      await t.throwsAsync(inbox.send('letter', nested(valueDepth + 1)), refusal);
      t.deepEqual((await inbox.settled()).variables.input, nested(valueDepth));
    });

    test(`${kind}: variables past the ${title} size fail the node, name the largest and stay as they were`, async (t) => {
      const engine = await open(t, limits);
      const grow = await engine.start(Grow, variablesSize);
      const { status, error, variables } = await grow.settled();
      t.like(
        { status, error, variables },
        { status: 'frozen', error: { code: 'LIMIT_EXCEEDED' }, variables: { small: 'kept', large: '' } },
      );
      t.regex((error as Error).message, /largest is this\.large/);
      const room = variablesSize - `"kept"""${variablesSize - 100}`.length;
      await grow.unfreeze({ variables: { input: room + 1 } });
      t.is((await grow.settled()).status, 'frozen');
      await grow.unfreeze({ variables: { input: room } });
      t.is((await grow.settled()).variables.large.length, room);
    });
  }

  test(`${kind}: an input past the size of the variables is refused at the start`, async (t) => {
    const engine = await open(t, { variablesSize: 100 });
    await t.throwsAsync(engine.start(Inbox, 'x'.repeat(100)), exceeded(/input/));
    t.deepEqual((await engine.list()).items, []);
  });

  test(`${kind}: a full instance refuses messages, keeps those it has and still obeys an operator`, async (t) => {
    const engine = await open(t, { storedMessages: 2 });
    const inbox = await engine.start(Inbox);
    await inbox.suspend();
    await inbox.send('open');
    await inbox.send('letter', 1);
    await t.throwsAsync(inbox.send('letter', 2, { key: 'two' }), exceeded(/limits\.storedMessages/));
    await inbox.resume();
    await inbox.settled();
    await inbox.send('letter', 2, { key: 'two' });
    await inbox.send('letter', 'end');
    t.deepEqual(await inbox.result(), [1, 2, 'end']);
  });

  test(`${kind}: calls may have the configured depth and no more`, async (t) => {
    const engine = await open(t, { callDepth: 3 });
    await t.notThrowsAsync(engine.run(Descend, 3));
    await t.throwsAsync(engine.run(Descend, 4), { message: /limits\.callDepth/ });
  });
}

test('a limit that is misspelt or no positive whole number is refused', async (t) => {
  const open = await engines(t, 'memory');
  for (const limits of [{ idLength: 0 }, { idLength: 1.5 }, { idLength: '9' }, { idLenght: 9 }])
    await t.throwsAsync(open({ limits: limits as never }), { code: 'INVALID_OPTION', message: /idLength/ });
});

@Process('archive')
class Archive {
  scan = '';
  output?: string;

  @Node()
  fill() {
    this.scan = 'x'.repeat(100_000);
  }

  @Compensate('fill')
  empty() {}

  @Node({ receive: true })
  sign(name: string) {
    this.output = `${name} ${this.scan.length}`;
  }
}

const PLACES = {
  row: { table: 'backstep_instances', column: 'state', where: { id: 'damaged' } },
  record: { table: 'backstep_records', column: 'value', where: { instance_id: 'damaged', key: 'fscan' } },
  message: { table: 'backstep_messages', column: 'body', where: { instance_id: 'damaged', seq: 1 } },
};

/** Two instances that are due, one of them damaged while no worker was up. */
async function damage(
  t: ExecutionContext,
  kind: SqlKind,
  { table, column, where }: (typeof PLACES)[keyof typeof PLACES],
) {
  const database = await freshDatabase(t, kind);
  const open = async (worker: boolean) => {
    const logger = { warn() {}, error() {} };
    const engine = await Engine.open({ store: database.store(), processes: [Archive], poll: 20, logger, worker });
    t.teardown(() => engine.close({ grace: 0 }));
    return engine;
  };
  const first = await open(true);
  for (const id of ['damaged', 'sound']) await (await first.start(Archive, undefined, { id })).settled();
  await first.close();
  const client = await open(false);
  for (const id of ['damaged', 'sound']) await client.handle(id).send('sign', 'Ada');
  const knex = database.knex();
  const original = await knex(table).where(where).first(column);
  await knex(table).where(where).update(column, '{"torn');
  const engine = await open(true);
  return { engine, damaged: engine.handle('damaged'), repair: () => knex(table).where(where).update(original) };
}

for (const kind of sqlKinds) {
  for (const [name, place] of Object.entries(PLACES)) {
    test(`${kind}: a damaged ${name} freezes its instance alone, which goes on once repaired`, async (t) => {
      const { engine, damaged, repair } = await damage(t, kind, place);
      t.is(await engine.handle('sound').result(), 'Ada 100000');
      await engine.idle();
      t.like(await damaged.inspect(), { status: 'frozen', error: { code: 'DAMAGED_STATE' } });
      if (!t.is(await repair(), 1, 'what was damaged is still stored')) return;
      await damaged.unfreeze({ timeout: '30s' });
      t.is(await damaged.result(), 'Ada 100000');
    });

    test(`${kind}: operators get an answer about an instance with a damaged ${name}`, async (t) => {
      const { engine, damaged } = await damage(t, kind, place);
      await engine.idle();
      const options = { timeout: '30s' } as const;
      const calls = [
        () => damaged.unfreeze(options),
        () => damaged.goBack(1, options),
        () => damaged.suspend(options),
        () => damaged.cancel('why', options),
      ];
      // What needs none of the damaged data may be carried out. REQUEST_PENDING would mean that no answer came.
      for (const call of calls) {
        const answer = await call().then(
          () => 'done',
          (error: BackstepError) => error.code,
        );
        t.regex(answer, /^(done|DAMAGED_STATE|REFUSED|GO_BACK\w*)$/);
      }
    });
  }
}
