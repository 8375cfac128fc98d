import { BackstepError, Engine, Group, Node, OnException, Process, UnhandledProcessError } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { freshDatabase, storeKinds } from './support/stores.js';

/** An instance that has frozen at `charge`, after one retry. */
async function frozen(t, kind: any = 'memory') {
  const calls = [];
  const events = [];
  @Process('payment', { freezeOnFailure: true })
  class Payment {
    card = 'expired';
    output = [];
    @Group('pay') @Node() reserve() {
      this.output.push('reserve');
    }
    @Group('pay') @OnException({ retry: 1 }) @Node() charge(ctx) {
      calls.push({ attempt: ctx.attempt, key: ctx.idempotencyKey });
      this.output.push(`charge ${this.card}`);
      if (this.card === 'expired') throw new RangeError('declined');
    }
    @Group('pay') @Node() ship() {
      this.output.push(`ship ${this.card}`);
    }
  }
  const database = await freshDatabase(t, kind);
  const h = await createHarness({
    processes: [Payment],
    store: database.store(),
    onEvent: (event) => events.push(event),
  });
  t.teardown(() => h.close());
  return { h, calls, events, run: await h.start(Payment) };
}

for (const kind of storeKinds) {
  test(`${kind}: an instance stays frozen at its last commit across a restart`, async (t) => {
    const { h, run, calls } = await frozen(t, kind);
    await h.restart();
    await h.advance('3d');
    const view = await run.inspect();
    t.like(view, { status: 'frozen', at: ['charge'] });
    t.deepEqual(view.variables.output, ['reserve']);
    t.regex(String(view.error), /declined/);
    t.is(calls.length, 2);
  });

  test(`${kind}: an operator retries with fresh counters and the same key, then fails it`, async (t) => {
    const { run, calls } = await frozen(t, kind);
    await run.unfreeze({ action: 'retry' });
    t.like(await run.inspect(), { status: 'frozen' });
    t.deepEqual(
      calls,
      [1, 2, 1, 2].map((attempt) => ({ attempt, key: calls[0].key })),
    );
    await run.unfreeze({ action: 'fail' });
    t.like(await t.throwsAsync(run.result(), { instanceOf: UnhandledProcessError }), {
      node: 'charge',
      cause: { message: 'declined' },
    });
    t.like(await run.inspect(), { status: 'failed' });
  });

  test(`${kind}: an operator retries, then skips only the failing node`, async (t) => {
    const { run } = await frozen(t, kind);
    await run.unfreeze();
    await run.unfreeze({ action: 'skip' });
    t.deepEqual(await run.result(), ['reserve', 'ship expired']);
  });
}

for (const [action, output] of [
  ['retry', ['reserve', 'charge new', 'ship new']],
  ['skip', ['reserve', 'ship new']],
] as const) {
  test(`variables are laid over the instance before a ${action}`, async (t) => {
    const { run } = await frozen(t);
    await run.unfreeze({ action, variables: { card: 'new' } });
    t.deepEqual(await run.result(), [...output]);
  });
}

test('onEvent reports the freeze, and the history the unfreeze', async (t) => {
  const { run, events } = await frozen(t);
  t.like(events.at(-1), { kind: 'frozen', instanceId: run.id, cause: { message: 'declined' } });
  await run.unfreeze({ action: 'skip' });
  const steps = (await run.history())
    .filter(({ kind }) => kind !== 'handler')
    .map(({ kind, name }) => `${kind} ${name}`);
  t.deepEqual(steps, ['node reserve', 'exception charge', 'exception charge', 'unfreeze charge', 'node ship']);
});

test('a bad action or variable is refused and changes nothing', async (t) => {
  const { run } = await frozen(t);
  const before = await run.inspect();
  await t.throwsAsync(run.unfreeze({ action: 'resume' as any }), { instanceOf: BackstepError, message: /skip/ });
  await t.throwsAsync(run.unfreeze({ variables: { card: (() => {}) as any } }), {
    code: 'UNSTORABLE_VALUE',
    message: /card/,
  });
  t.deepEqual(await run.inspect(), before);
});

@Process('approval', { freezeOnFailure: true })
class Approval {
  isOpen = false;
  output;
  @Node({ receive: true }) approve(by: string) {
    if (!this.isOpen) throw new Error('closed');
    this.output = by;
  }
}

test('unfreeze is refused on a waiting or an ended instance', async (t) => {
  const h = await createHarness({ processes: [Approval] });
  t.teardown(() => h.close());
  const run = await h.start(Approval);
  await t.throwsAsync(run.unfreeze({ variables: { isOpen: true } }), { instanceOf: BackstepError, message: /frozen/ });
  t.like(await run.inspect(), { status: 'waiting', variables: { isOpen: false } });
  await run.cancel();
  await t.throwsAsync(run.unfreeze(), { instanceOf: BackstepError, message: /ended/ });
});

for (const kind of storeKinds) {
  test(`${kind}: a client finds and unfreezes an instance, whose message is not asked for again`, async (t) => {
    const database = await freshDatabase(t, kind);
    const open = async (worker) => {
      const engine = await Engine.open({ store: database.store(), processes: [Approval], worker, poll: '10ms' });
      t.teardown(() => engine.close());
      return engine;
    };
    const run = await (await open(true)).start(Approval);
    const result = run.result();
    await run.send('approve', 'desk 4');
    t.like(await run.settled(), { status: 'frozen' });
    const client = await open(false);
    const { items } = await client.list({ status: 'frozen' });
    await client.handle(Approval, items[0].id).unfreeze({ variables: { isOpen: true } });
    t.is(await result, 'desk 4');
  });
}

test('a handler that absorbs the error prevents the freeze', async (t) => {
  @Process('absorbed', { freezeOnFailure: true })
  class Absorbed {
    @Node() fail() {
      throw new Error('no');
    }
    @OnException({ on: '*', afterExecute: 'skip' }) global() {}
  }
  const h = await createHarness({ processes: [Absorbed] });
  t.teardown(() => h.close());
  t.like(await (await h.start(Absorbed)).inspect(), { status: 'completed' });
});

test('a retry after a condition threw tests the condition again', async (t) => {
  @Process('condition', { freezeOnFailure: true })
  class Condition {
    lines;
    @Node() first() {}
    @Node({ when: (p: any) => p.lines.length > 0 }) pack() {}
    @Node() last() {}
  }
  const h = await createHarness({ processes: [Condition] });
  t.teardown(() => h.close());
  const run = await h.start(Condition);
  await run.unfreeze({ variables: { lines: [] } });
  t.deepEqual(await run.trace(), ['first', 'last']);
});
