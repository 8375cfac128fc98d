import { checkDeploy, Compensate, DefinitionError, Engine, MemoryStore, Node, Process } from '@backstep/core';
import test from 'ava';
import { engines } from './support/engines.js';
import { freshDatabase, storeKinds } from './support/stores.js';
import { group, job, live, step, wait } from './support/versions.js';

const giving = (output) => ({
  decorators: step(),
  body(this: any) {
    this.output = output ?? this.note;
  },
});

test('versions run side by side, and a start by name takes the newest', async (t) => {
  const v1 = job({ ask: wait(), end: giving(1) });
  const { h, run, deploy } = await live(t, v1);
  await deploy(v1, job({ end: giving(2) }, { version: 2 }));
  t.is(await h.run('job'), 2);
  await run.send('ask');
  t.is(await run.result(), 1);
});

test('an instance whose version no worker has is left alone until one has', async (t) => {
  const v1 = job({ ask: wait(), end: giving(1) });
  const { run, deploy } = await live(t, v1);
  await deploy(job({ end: giving(2) }, { version: 2 }));
  await run.send('ask');
  t.like(await run.inspect(), { version: 1, at: ['ask'] });
  await deploy(v1);
  t.is(await run.result(), 1);
});

test('new bodies, fields and nodes deploy freely; a node added behind an instance does not run', async (t) => {
  const { run, deploy } = await live(t, job({ first: step(), ask: wait(), end: giving('old') }));
  const members = { early: step(), first: step(), ask: wait(), late: step(), end: giving(undefined) };
  await deploy(job(members, {}, { note: 'new' }));
  await run.send('ask');
  t.is(await run.result(), 'new');
  t.deepEqual(await run.trace(), ['first', 'ask', 'late', 'end']);
});

test('a branch added to an open parallel group lets no other be left behind', async (t) => {
  const all = () => group('g', { parallel: 'all' });
  const { run, deploy } = await live(t, job({ a: wait(all()), b: wait(group('g')), end: step() }));
  await deploy(job({ added: step(all()), a: wait(group('g')), b: wait(group('g')), end: step() }));
  await run.send('a');
  t.like(await run.inspect(), { at: ['b'] });
  await run.send('b');
  t.like(await run.inspect(), { status: 'completed' });
});

const undo = () => [Compensate('a' as never)];
const base = () => job({ a: step(), undoA: undo(), b: step(), ask: wait() });
const refused = {
  'a renamed node': [() => job({ a: step(), undoA: undo(), c: step(), ask: wait() }), /'b' was removed or renamed/],
  'a removed wait': [() => job({ a: step(), undoA: undo(), b: step() }), /'ask' was removed/],
  'a reordered node': [() => job({ a: step(), undoA: undo(), ask: wait(), b: step() }), /'ask' was moved before 'b'/],
  'a regrouped node': [() => job({ a: step(), undoA: undo(), b: step(), ask: wait(group('g')) }), /another group/],
  'a wait that no longer waits': [() => job({ a: step(), undoA: undo(), b: step(), ask: step() }), /'ask' changed/],
  'a lost undo': [() => job({ a: step(), b: step(), ask: wait() }), /'a' lost its @Compensate/],
} as const;

for (const [change, [next, reason]] of Object.entries(refused)) {
  test(`${change} is refused only while an instance is live`, async (t) => {
    const open = await engines(t, 'memory');
    const old = await open({ processes: [base()] });
    const run = await old.start('job', 0, { id: 'job-1' });
    await run.settled();
    const error = await t.throwsAsync(open({ processes: [next()] }), { instanceOf: DefinitionError, message: reason });
    t.regex(error.message, /'job-1'.*version 2/);
    await run.send('ask');
    await run.result();
    await t.notThrowsAsync(open({ processes: [next()] }));
  });
}

test('an old worker leaves the undo of an added node to a new one', async (t) => {
  const before = job({ ask: wait() });
  const after = job({ a: step(), undoA: undo(), ask: wait() });
  const open = await engines(t, 'memory', { undoRetries: [] });
  await (await open({ processes: [before] })).close();
  const next = await open({ processes: [after] });
  const { id } = await next.start('job');
  await next.handle(id).settled();
  await next.close();

  const old = await open({ processes: [before] });
  await t.throwsAsync(old.handle(id).cancel('why', { timeout: 100 }), { code: 'REQUEST_PENDING' });
  const run = (await open({ processes: [after] })).handle(id);
  await t.throwsAsync(run.result(), { name: 'CancelledError' });
  t.true((await run.history()).some(({ kind }) => kind === 'undo'));
});

for (const kind of storeKinds) {
  test(`${kind}: checkDeploy refuses what open would, and stores nothing`, async (t) => {
    const database = await freshDatabase(t, kind);
    const engine = await Engine.open({ store: database.store(), processes: [base()] });
    t.teardown(() => engine.close());
    await (await engine.start('job')).settled();
    const before = await engine.definitions();
    const check = (process) => checkDeploy({ store: database.store(), processes: [process] });
    await t.throwsAsync(check(job({ ask: wait() })), { instanceOf: DefinitionError });
    await check(job({ a: step(), undoA: undo(), b: step(), ask: wait(), added: step() }));
    await check(job({ other: step() }, { version: 2, migrate: { 1: () => ({ at: ['other'] }) } }));
    t.deepEqual(await engine.definitions(), before);
    t.like((await engine.list()).items, [{ version: 1, status: 'waiting' }]);
  });

  test(`${kind}: old and new workers of one version finish all between them`, async (t) => {
    const open = await engines(t, kind);
    const before = job({ ask: wait(), end: giving('done') });
    const old = await open({ processes: [before] });
    const next = await open({ processes: [job({ added: wait(), ask: wait(), end: giving('done') })] });
    const runs = await Promise.all([1, 2, 3].map(() => next.start('job')));
    await Promise.all(runs.map((run) => run.settled()));
    // The old worker hears first of a message that is sent through it.
    for (const run of runs) await old.handle(run.id).send('ask');
    for (const run of runs) await run.send('added');
    t.deepEqual(await Promise.all(runs.map((run) => run.result())), ['done', 'done', 'done']);
  });

  test(`${kind}: what an old worker starts during a deploy is migrated when a new one wakes it`, async (t) => {
    const open = await engines(t, kind);
    const old = await open({ processes: [job({ ask: wait(), end: giving(1) })] });
    const v2 = job({ ask: wait(), end: giving(2) }, { version: 2, migrate: { 1: (state) => state } });
    const next = await open({ processes: [v2] });
    const run = await old.start('job');
    await run.settled();
    await old.close();
    await next.handle(run.id).send('ask');
    t.is(await next.handle(run.id).result(), 2);
  });
}

test('an earlier deploy is refused while an instance stands at a node that it lacks', async (t) => {
  const before = job({ ask: wait(), end: giving('done') });
  const after = job({ ask: wait(), added: [Node({ delay: 1 })], more: wait(), end: giving('done') });
  const open = await engines(t, 'memory');
  await (await open({ processes: [before] })).close();
  const next = await open({ processes: [after] });
  const run = await next.start('job');
  await run.send('ask');
  while ((await run.settled()).at[0] !== 'more') await next.idle();
  await next.close();

  await t.throwsAsync(open({ processes: [before] }), { code: 'DEFINITION', message: /'more'/ });
  const later = (await open({ processes: [after] })).handle(run.id);
  await later.send('more');
  t.is(await later.result(), 'done');
});

test('an instance starts in a loop without its test, and later rounds are whole', async (t) => {
  const count = {
    decorators: step(group('g')),
    body(this: any) {
      this.left--;
    },
  };
  const process = job({ a: step(group('g', { while: (p) => p.left > 0 })), count }, {}, { left: 0 });
  const { run } = await live(t, process, { at: 'count', variables: { left: 2 } });
  t.deepEqual(await run.trace(), ['count', 'a', 'count']);
});

test('an instance starts in a forEach at its first item', async (t) => {
  const process = job({ a: step(group('g', { forEach: (p) => p.items })), b: step(group('g')) }, {}, { items: [] });
  const { run } = await live(t, process, { at: 'b', variables: { items: [1, 2] } });
  t.deepEqual(await run.trace(), ['b', 'a', 'b']);
});

test('an instance starts in the named arm of a choice, whatever its conditions', async (t) => {
  const b = [group('g'), Node({ when: () => false })];
  const process = job({ a: [group('g', { choose: 'condition' }), Node({ when: () => true })], b, end: step() });
  t.deepEqual(await (await live(t, process, { at: 'b' })).run.trace(), ['b', 'end']);
});

test('an instance starts in several branches, but not twice in one sequence', async (t) => {
  const x1 = step(group('g', { parallel: 'all' }), group('g/x'));
  const process = job({ x1, x2: wait(group('g/x')), y1: step(group('g/y')), y2: wait(group('g/y')), end: step() });
  const { h, run } = await live(t, process, { at: ['x2', 'y2'] });
  await run.send('y2');
  await run.send('x2');
  t.deepEqual(await run.trace(), ['y2', 'x2', 'end']);
  await t.throwsAsync(h.start('job', 0, { at: ['x1', 'x2'] }), { message: /not branches/ });
  await t.throwsAsync(h.start('job', 0, { at: 'ends' }), { code: 'UNKNOWN_NODE', message: /'end'/ });
});

test('checkDeploy accepts a callee that only a substitute stands in for', async (t) => {
  @Process('scoring')
  class Scoring {
    @Node() score() {}
  }
  @Process('flat-scoring')
  class FlatScoring {
    @Node() score() {}
  }
  const processes = [job({ ask: [Node({ call: () => Scoring })] }), FlatScoring];
  await t.throwsAsync(checkDeploy({ store: new MemoryStore(), processes }), {
    message: /Scoring, which is not registered/,
  });
  await t.notThrowsAsync(checkDeploy({ store: new MemoryStore(), processes, substitutes: [[Scoring, FlatScoring]] }));
});
