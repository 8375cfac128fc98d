import { Engine, Group, Node, Process, UnhandledProcessError } from '@backstep/core';
import test from 'ava';
import { z } from 'zod';
import { eventually } from './support/branch-gates.js';
import { engines, latch } from './support/engines.js';
import { catchTimer } from './support/real-time.js';
import { storeKinds } from './support/stores.js';

@Process('double', { input: z.object({ n: z.coerce.number() }) })
class Double {
  @Node() double() {
    this.output = this.input.n * 2;
  }
}

@Process('approval', { version: 3 })
class Approval {
  @Node() ask() {
    this.asked = true;
  }
  @Node({ receive: true }) answer(isApproved) {
    if (!isApproved) throw new RangeError('refused');
    this.output = this.input;
  }
}

@Process('count')
class Count {
  output = 0;
  @Group('loop', { while: (p) => p.output < p.input }) @Node() add() {
    this.output++;
  }
}

const processes = [Double, Approval, Count];
const idsOf = ({ items }) => items.map(({ id }) => id);

for (const kind of storeKinds) {
  const engineOf = async (t, options?) => (await engines(t, kind, { processes, ...options }))();

  test(`${kind}: a start with an id that exists starts nothing`, async (t) => {
    const engine = await engineOf(t);
    const start = (n) => engine.run(Double, { n }, { id: 'a' });
    t.deepEqual(await Promise.all([start(1), start(1), start(1)]), [2, 2, 2]);
    t.is(await start(50), 2);
    t.is((await engine.handle('a').history()).length, 1);
    await t.throwsAsync(engine.start(Count, 1, { id: 'a' }), { code: 'ID_IN_USE', message: /double/ });
  });

  test(`${kind}: a handle checks that its instance exists and is of its process`, async (t) => {
    const engine = await engineOf(t);
    await engine.run(Double, { n: 2 }, { id: 'a' });
    t.is(await engine.handle('a').result(), 4);
    t.is(await engine.handle(Double, 'a').result(), 4);
    for (const call of ['result', 'settled', 'inspect', 'history']) {
      await t.throwsAsync(engine.handle(Count, 'a')[call](), { code: 'ID_IN_USE' });
      await t.throwsAsync(engine.handle('b')[call](), { code: 'UNKNOWN_INSTANCE' });
    }
  });

  test(`${kind}: the view and the history follow an instance to its failure`, async (t) => {
    const approval = await (await engineOf(t)).start(Approval, 'loan', { id: 'a' });
    const view = await approval.settled();
    t.like(view, { id: 'a', process: 'approval', version: 3, status: 'waiting', revision: 1, at: ['answer'] });
    t.deepEqual(view.variables, { input: 'loan', asked: true });
    t.deepEqual(await approval.inspect(), view);
    await approval.send('answer', false);
    t.like(await t.throwsAsync(approval.result(), { instanceOf: UnhandledProcessError }), {
      instanceId: 'a',
      node: 'answer',
    });
    t.like(await approval.settled(), { status: 'failed', error: { message: 'refused' } });
    const history = await approval.history();
    t.deepEqual(
      history.map((step) => [step.revision, step.kind, step.name]),
      [
        [1, 'node', 'ask'],
        [2, 'exception', 'answer'],
      ],
    );
    t.true(history[1].error instanceof RangeError && history[1].at >= history[0].at);
  });

  test(`${kind}: a long history is whole and in order`, async (t) => {
    const count = await (await engineOf(t)).start(Count, 300);
    t.is(await count.result(), 300);
    t.deepEqual(
      (await count.history()).map(({ revision }) => revision),
      Array.from({ length: 300 }, (_, n) => n + 1),
    );
  });

  test(`${kind}: list filters, and pages newest first with no gap or repeat`, async (t) => {
    const engine = await engineOf(t);
    for (const id of 'abcde') await engine.run(Double, { n: 1 }, { id });
    await (await engine.start(Approval, 1, { id: 'f' })).settled();
    const first = await engine.list({ limit: 3 });
    await engine.run(Count, 0, { id: 'g' });
    const second = await engine.list({ limit: 3, after: first.next });
    t.deepEqual([idsOf(first), idsOf(second), second.next], [['f', 'e', 'd'], ['c', 'b', 'a'], undefined]);
    t.like((await engine.list({ status: 'waiting' })).items, [{ id: 'f', process: 'approval', at: ['answer'] }]);
    t.deepEqual(idsOf(await engine.list({ process: Count, status: ['completed', 'failed'] })), ['g']);
    t.deepEqual(idsOf(await engine.list({ process: 'double', status: 'waiting' })), []);
  });

  test(`${kind}: a client with the classes runs nothing, and gets a worker's result`, async (t) => {
    const open = await engines(t, kind, { processes });
    const client = await open({ worker: false });
    const double = await client.start(Double, { n: 4 });
    await client.idle();
    t.like(await double.inspect(), { status: 'running', revision: 0, variables: { input: { n: 4 } } });
    await open();
    t.is(await double.result(), 8);
  });

  test(`${kind}: a client without the classes starts by name, and the worker checks the input`, async (t) => {
    const open = await engines(t, kind);
    await open({ processes });
    const client = await open({ worker: false });
    t.is(await client.run('double', { n: '4' }), 8);
    t.like(await t.throwsAsync(client.run('double', { n: 'four' })), { cause: { code: 'INVALID_INPUT' } });
    await t.throwsAsync(client.start('duble'), { code: 'UNKNOWN_PROCESS', message: /double/ });
  });

  test.serial(`${kind}: close lets a running node commit, and hands a hung one to another worker`, async (t) => {
    const entered = { short: latch(), hung: latch() };
    const release = latch();
    const runs = [];
    @Process('job')
    class Job {
      @Node() async work() {
        const isRepeat = runs.includes(this.input);
        runs.push(this.input);
        entered[this.input].open();
        if (!isRepeat) await (this.input === 'short' ? release.opened : new Promise(() => {}));
      }
      @Node() finish() {
        this.output = 'done';
      }
    }
    const open = await engines(t, kind, { processes: [Job], lease: '1h' });
    const first = await open();
    for (const id of ['short', 'hung']) await first.start(Job, id, { id });
    await Promise.all([entered.short.opened, entered.hung.opened]);
    const short = (await open({ worker: false })).handle('short');
    const endGrace = catchTimer(45_000);
    const closing = first.close({ grace: '45s' });
    release.open();
    await eventually(async () => (await short.history()).length === 1);
    endGrace();
    await closing;
    const second = await open();
    for (const id of ['short', 'hung']) t.is(await second.handle(id).result(), 'done');
    t.deepEqual(runs.toSorted(), ['hung', 'hung', 'short']);
  });

  test(`${kind}: close rejects those who wait and all later calls, and can be repeated`, async (t) => {
    const engine = await engineOf(t);
    const approval = await engine.start(Approval);
    const closed = { code: 'ENGINE_CLOSED' };
    await Promise.all([t.throwsAsync(approval.result(), closed), engine.close(), engine.close()]);
    await t.throwsAsync(engine.start(Approval), closed);
    await t.throwsAsync(engine.list(), closed);
    for (const call of ['result', 'settled', 'inspect', 'history']) await t.throwsAsync(approval[call](), closed);
    await t.throwsAsync(approval.send('answer', true), closed);
  });
}

test("the input is the schema's output, and a bad one starts nothing", async (t) => {
  const engine = await (await engines(t, 'memory', { processes }))();
  await t.throwsAsync(engine.start(Double, { n: 'four' }), { code: 'INVALID_INPUT', message: /n:/ });
  t.deepEqual(idsOf(await engine.list()), []);
  const double = await engine.start(Double, { n: '4', extra: true });
  t.deepEqual((await double.settled()).variables, { input: { n: 4 }, output: 8 });
});

test('bad ids and options are refused with the fix', async (t) => {
  await t.throwsAsync(Engine.open({ processes }), { code: 'INVALID_OPTION', message: /needs a `store`/ });
  const open = await engines(t, 'memory', { processes: [Count] });
  await t.throwsAsync(open({ concurency: 1 }), { code: 'INVALID_OPTION', message: /concurrency/ });
  const engine = await open();
  await t.throwsAsync(engine.start(Double, { n: 1 }), { code: 'UNKNOWN_PROCESS' });
  for (const id of ['', 'a\0', 7]) await t.throwsAsync(engine.start(Count, 0, { id }), { code: 'INVALID_ID' });
  for (const options of [{ status: 'done' }, { limit: 0 }, { limit: 1001 }, { after: 'x' }])
    await t.throwsAsync(engine.list(options), { code: 'INVALID_OPTION' });
});
