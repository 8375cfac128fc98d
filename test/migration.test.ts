import { Compensate, Node, OnException, OnTimeout, Process } from '@backstep/core';
import test from 'ava';
import { group, job, live, step, wait } from './support/versions.js';

const from1 = (migration, options = {}) => ({ version: 2, migrate: { 1: migration }, ...options });
const same = (state) => state;
const renaming = (names, options = {}) => from1(({ at }) => ({ at: at.map((name) => names[name] ?? name) }), options);
const undoOf = (name) => [Compensate(name as never)];
const failing = (...decorators) => ({
  decorators: step(...decorators),
  body() {
    throw new Error('down');
  },
});

test('a waiting instance is migrated at open, in one step, with its input and the new fields', async (t) => {
  const { run, deploy } = await live(t, job({ ask: wait() }, {}, { euros: 2 }));
  const migration = ({ variables }) => ({ variables: { cents: BigInt(variables.euros * 100) } });
  const v2 = job({ ask: wait() }, from1(migration), { cents: 0n, added: true });
  await deploy(v2);
  await deploy(v2);
  const view = await run.inspect();
  t.like(view, { version: 2, status: 'waiting', at: ['ask'] });
  t.deepEqual(view.variables, { input: 'input', cents: 200n, added: true });
  t.is((await run.history()).filter(({ kind }) => kind === 'migration').length, 1);
});

test('a renamed wait takes messages by its new name only, and is listed by it', async (t) => {
  const { h, run, deploy } = await live(t, job({ a: step(), ask: wait() }));
  await deploy(job({ a: step(), approve: wait() }, renaming({ ask: 'approve' })));
  t.is((await h.engine.list({ at: 'approve', version: 2 })).items.length, 1);
  await t.throwsAsync(run.send('ask'), { message: /approve/ });
  await run.send('approve');
  t.deepEqual(await run.trace(), ['a', 'approve']);
});

test('a message stored for a wait is not lost when the wait is renamed', async (t) => {
  const { run, deploy } = await live(t, job({ ask: wait() }));
  await run.suspend();
  await run.send('ask');
  await deploy(job({ approve: wait() }, renaming({ ask: 'approve' })));
  await run.resume();
  t.deepEqual(await run.trace(), ['approve']);
});

for (const [to, trace] of [
  ['a', ['a', 'a']],
  ['c', ['a', 'c']],
] as const) {
  test(`an instance that is moved to '${to}' goes on from there`, async (t) => {
    const members = () => ({ a: step(), ask: wait(), b: step(), c: step() });
    const { run, deploy } = await live(t, job(members()));
    await deploy(job(members(), renaming({ ask: to })));
    t.deepEqual(await run.trace(), [...trace]);
  });
}

test('a wait renamed in a forEach keeps its round', async (t) => {
  const each = () => group('g', { forEach: () => [1, 2, 3] });
  const { run, deploy } = await live(t, job({ ask: wait(each()) }));
  await run.send('ask');
  await deploy(job({ approve: wait(each()) }, renaming({ ask: 'approve' })));
  await run.send('approve');
  await run.send('approve');
  t.like(await run.inspect(), { status: 'completed' });
});

test('a move within a forEach freezes, as its round would be lost', async (t) => {
  const members = () => ({ ask: wait(group('g', { forEach: () => [1, 2] })), b: step(group('g')) });
  const { run, deploy } = await live(t, job(members()));
  await deploy(job(members(), renaming({ ask: 'b' })));
  t.like(await run.inspect(), { status: 'frozen', version: 1 });
});

const branches = (a, b, c) => ({
  [a]: wait(group('g', { parallel: 'all' })),
  [b]: wait(group('g')),
  [c]: wait(group('g')),
});

test('renamed branches go on, and a finished one is not asked again', async (t) => {
  const { run, deploy } = await live(t, job(branches('a', 'b', 'c')));
  await run.send('a');
  await deploy(job(branches('a', 'x', 'y'), renaming({ b: 'x', c: 'y' })));
  await run.send('y');
  await run.send('x');
  t.like(await run.inspect(), { status: 'completed' });
});

test('a move in one branch repeats no finished branch', async (t) => {
  const members = () => ({ pay: step(group('g', { parallel: 'all' })), b: wait(group('g/x')), c: wait(group('g/x')) });
  const { run, deploy } = await live(t, job(members()));
  await deploy(job(members(), renaming({ b: 'c' })));
  await run.send('c');
  t.deepEqual(await run.trace(), ['pay', 'c']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('an approval given before a move in another branch still counts', async (t) => {
  const members = () => ({
    a: wait(group('g', { parallel: 2 })),
    b: wait(group('g')),
    c: wait(group('g/x')),
    d: wait(group('g/x')),
  });
  const { run, deploy } = await live(t, job(members()));
  await run.send('a');
  await deploy(job(members(), renaming({ c: 'd' })));
  await run.send('b');
  t.like(await run.inspect(), { status: 'completed' });
});

for (const [what, next] of Object.entries({
  'a renamed delay': () => job({ nap: [Node({ delay: '10d' })] }, renaming({ sleep: 'nap' })),
  'a delay whose length changed': () => job({ sleep: [Node({ delay: '1d' })] }, from1(same)),
  'a delay put in a new group': () => job({ sleep: [group('g'), Node({ delay: '10d' })] }, from1(same)),
})) {
  test(`${what} ends when it was due`, async (t) => {
    const { h, run, deploy } = await live(t, job({ sleep: [Node({ delay: '10d' })] }));
    await h.advance('6d');
    await deploy(next());
    await h.advance('3d');
    t.like(await run.inspect(), { status: 'waiting', version: 2 });
    await h.advance('1d');
    t.like(await run.inspect(), { status: 'completed' });
  });
}

const late = (on) => [OnTimeout({ on, after: '10d', afterExecute: 'skip' })];

for (const [what, before, after] of [
  ['a renamed wait', { a: wait(), late: late('a') }, { b: wait(), late: late('b') }],
  [
    'a group that it moves within',
    ...[0, 1].map(() => ({ a: wait(group('g')), b: wait(group('g')), late: late('g') })),
  ],
] as any) {
  test(`the timeout of ${what} keeps counting`, async (t) => {
    const { h, run, deploy } = await live(t, job(before));
    await h.advance('6d');
    await deploy(job(after, renaming({ a: 'b' })));
    await h.advance('4d');
    t.deepEqual(await run.trace(), ['late']);
  });
}

test('a timeout that the new version lacks never fires', async (t) => {
  const { h, run, deploy } = await live(t, job({ a: wait(), late: late('a') }));
  await deploy(job({ a: wait() }, from1(same)));
  await h.advance('11d');
  t.like(await run.inspect(), { status: 'waiting', version: 2 });
});

test('a node renamed between retries keeps its delay, its count and its key', async (t) => {
  const attempts: any[] = [];
  const flaky = () => ({
    decorators: step(OnException({ retry: { count: 1, delay: '1h' } })),
    body({ attempt, idempotencyKey }) {
      attempts.push({ attempt, idempotencyKey });
      throw new Error('down');
    },
  });
  const { h, run, deploy } = await live(t, job({ charge: flaky() }));
  await deploy(job({ pay: flaky() }, renaming({ charge: 'pay' })));
  t.is(attempts.length, 1);
  await h.advance('1h');
  t.like(await run.inspect(), { status: 'failed' });
  t.deepEqual(attempts, [attempts[0], { ...attempts[0], attempt: 2 }]);
});

test('a renamed call gets the reply of the callee that it had started', async (t) => {
  @Process('callee')
  class Callee {
    @Node({ delay: '1h' })
    answer() {}
  }
  const call = () => [Node({ call: () => Callee })];
  const { h, run, deploy } = await live(t, job({ a: call() }), {}, [Callee]);
  await deploy(job({ b: call() }, renaming({ a: 'b' })));
  await h.advance('1h');
  t.like(await run.inspect(), { status: 'completed', version: 2 });
  t.is((await h.engine.list({ process: 'callee' })).items.length, 1);
});

test('an undo owed from the older version still runs', async (t) => {
  const members = () => ({ a: step(), undoA: undoOf('a'), ask: wait() });
  const { run, deploy } = await live(t, job(members()));
  await deploy(job(members(), from1(same)));
  await run.cancel();
  t.deepEqual(await run.trace(), ['a', 'undoA']);
});

test('an undo that the new version lacks is not dropped in silence', async (t) => {
  const { h, run, deploy } = await live(t, job({ a: step(), undoA: undoOf('a'), ask: wait() }));
  await deploy(job({ b: step(), undoB: undoOf('b'), ask: wait() }, from1(same)));
  await run.cancel();
  await h.advance('1m');
  t.like(await run.inspect(), { status: 'frozen' });
});

test('an instance that has not begun begins in the new version, on time', async (t) => {
  const { h, run, deploy } = await live(t, job({ a: step() }), { delay: '1h' });
  await deploy(job({ b: step() }, from1(same)));
  t.deepEqual(await run.trace(), []);
  await h.advance('1h');
  t.deepEqual(await run.trace(), ['b']);
  t.like(await run.inspect(), { version: 2, status: 'completed' });
});

test('a suspended instance that is moved stays suspended', async (t) => {
  const { run, deploy } = await live(t, job({ ask: wait(), b: step() }));
  await run.suspend();
  await deploy(job({ ask: wait(), b: step() }, renaming({ ask: 'b' })));
  t.like(await run.inspect(), { status: 'suspended' });
  await run.resume();
  t.deepEqual(await run.trace(), ['b']);
});

for (const [what, members] of Object.entries({ renamed: { b: step() }, moved: { a: failing(), b: step() } })) {
  test(`a frozen instance that is ${what} stays frozen until unfreeze`, async (t) => {
    const { run, deploy } = await live(t, job({ a: failing() }, { freezeOnFailure: true }));
    await deploy(job(members, renaming({ a: 'b' })));
    t.like(await run.inspect(), { status: 'frozen' });
    await run.unfreeze();
    t.deepEqual(await run.trace(), ['b']);
  });
}

const faulty = {
  throws: ({ variables }) => {
    variables.n = 9;
    throw new Error('typo');
  },
  'names no node': () => ({ variables: { n: 9 }, at: ['nowhere'] }),
  'returns nothing': () => undefined,
  'returns a promise': () => Promise.resolve({ variables: { n: 9 } }),
  'gives what cannot be stored': () => ({ variables: { n: () => 9 } }),
};

for (const [fault, migration] of Object.entries(faulty)) {
  test(`a migration that ${fault} freezes the instance untouched, until mended`, async (t) => {
    const { run, deploy } = await live(t, job({ ask: wait() }, {}, { n: 1 }));
    await deploy(job({ ask: wait() }, from1(migration)));
    const view = await run.inspect();
    t.like(view, { status: 'frozen', version: 1, variables: { n: 1 }, error: { code: 'MIGRATION_FAILED' } });
    await run.send('ask');
    await deploy(job({ ask: wait() }, from1(same)));
    await run.unfreeze();
    t.like(await run.inspect(), { status: 'completed', version: 2, variables: { n: 1 } });
  });
}

test('migrations chain through the versions that are registered', async (t) => {
  const { run, deploy } = await live(t, job({ a: wait() }));
  const v3 = job({ c: wait() }, { version: 3, migrate: { 2: () => ({ at: ['c'] }) } });
  await deploy(job({ b: wait() }, renaming({ a: 'b' })), v3);
  t.like(await run.inspect(), { version: 3, at: ['c'] });
});

test('going back to a snapshot of the older version migrates it, once each time', async (t) => {
  const { run, deploy } = await live(t, job({ z: wait(), a: wait(), b: wait() }, { snapshots: true }, { n: 1 }));
  await run.send('z');
  await run.send('a');
  const migration = ({ variables, at }) => ({
    variables: { n: variables.n * 100 },
    at: at.map((name) => (name === 'a' ? 'x' : name)),
  });
  await deploy(job({ z: wait(), x: wait(), b: wait() }, from1(migration, { snapshots: true })));
  await run.goBack({ to: 'a' });
  t.like(await run.inspect(), { version: 2, at: ['x'], variables: { n: 100 } });
  await run.send('x');
  await run.goBack({ to: 'x' });
  t.like(await run.inspect(), { at: ['x'], variables: { n: 100 } });
  await run.goBack({ to: 'z' });
  t.like(await run.inspect(), { at: ['z'], variables: { n: 100 } });
});

test('going back to a point that cannot be migrated is refused, and changes nothing', async (t) => {
  const { run, deploy } = await live(t, job({ a: wait(), b: wait() }, { snapshots: true }));
  await run.send('a');
  await deploy(job({ b: wait() }, from1(same, { snapshots: true })));
  await t.throwsAsync(run.goBack({ to: 'a' }), { name: 'GoBackError', message: /version 1/ });
  t.like(await run.inspect(), { status: 'waiting', version: 2, at: ['b'] });
});
