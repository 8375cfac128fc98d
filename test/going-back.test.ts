import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Compensate, type Context, Engine, GoBackError, Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { eventually } from './support/branch-gates.js';
import { engines, latch } from './support/engines.js';
import { expireLeases } from './support/real-time.js';
import { freshDatabase, sqlKinds, storeKinds } from './support/stores.js';
import { startWorker } from './support/worker-process.js';

/** An order of three steps and a wait. `during` runs inside each method, to hold it or to fail it. */
async function order(t, kind, { during = (_: string): unknown => 0, snapshots = true, irreversible = false } = {}) {
  const calls: string[] = [];
  const ledger = new Map<string, number>();
  const call = async (name: string) => {
    calls.push(name);
    await during(name);
  };
  const book = (key: string, amount: number) => ledger.has(key) || ledger.set(key, amount);

  @Process('order', { snapshots, freezeOnFailure: true })
  class Order {
    amount = 40;
    done: string[] = [];

    @Node(irreversible ? { irreversible } : {})
    async label() {
      await call('label');
      this.done.push('label');
    }

    @Node()
    async reserve() {
      await call('reserve');
      this.done.push('reserve');
    }

    @OnException({ error: RangeError, retry: 2 })
    @Node()
    async charge(ctx: Context) {
      book(ctx.idempotencyKey, this.amount);
      await call('charge');
      this.done.push('charge');
      return this.amount;
    }

    @Node({ receive: true })
    shipped() {}

    @Compensate('reserve')
    async release() {
      await call('release');
    }

    @Compensate('charge')
    async refund(amount: number, ctx: Context) {
      book(ctx.idempotencyKey, -amount);
      await call('refund');
    }
  }
  const open = await engines(t, kind, { processes: [Order], undoRetries: [1] });
  const engine = await open();
  return { open, engine, calls, ledger, run: await engine.start(Order, undefined, { id: 'it' }) };
}

async function waitingOrder(t, kind, options = {}) {
  const stage = await order(t, kind, options);
  await stage.run.settled();
  stage.calls.length = 0;
  return stage;
}

async function started(t, kind, process) {
  const engine = await (await engines(t, kind))({ processes: [process] });
  return engine.handle((await engine.start(process as string)).id);
}

function failing(method: string, times: number, error: Error) {
  return (name: string) => {
    if (name === method && times-- > 0) throw error;
  };
}

async function refuses(t, run, request, reason, message) {
  const look = () => Promise.all([run.inspect(), run.history()]);
  const before = await look();
  for (const dryRun of [true, false]) {
    const refused = run.goBack(request[0], { ...request[1], dryRun });
    t.like(await t.throwsAsync(refused, { instanceOf: GoBackError, code: 'GO_BACK_REFUSED', message }), { reason });
    await run.settled();
    t.deepEqual(await look(), before);
  }
}

@Process('tasks', { snapshots: true })
class Tasks {
  output: string[] = [];

  @Node({ receive: true }) first(answer: string) {
    this.output.push(answer);
  }
  @Node({ receive: true }) second(answer: string) {
    this.output.push(answer);
  }
  @Node({ receive: true }) third(answer: string) {
    this.output.push(answer);
  }
}

for (const kind of storeKinds) {
  test(`${kind}: back 2 after two of three receives waits at the first, with the open work withdrawn`, async (t) => {
    const run = await started(t, kind, Tasks);
    await run.send('first', 'old');
    await run.send('second', 'old');
    t.like(await run.settled(), { at: ['third'] });
    await run.goBack(2);
    const { status, at, variables } = await run.settled();
    t.deepEqual([status, at, variables.output], ['waiting', ['first'], []]);
    await run.send('third', 'c');
    t.deepEqual((await run.settled()).at, ['first']);
    await run.send('first', 'a');
    await run.send('second', 'b');
    t.deepEqual(await run.result(), ['a', 'b', 'c']);
    await refuses(t, run, [1], 'ended', /completed/);
  });

  test(`${kind}: going back twice lands neither in the same place nor on the abandoned line`, async (t) => {
    const run = await started(t, kind, Tasks);
    const back = async () => {
      await run.settled();
      await run.goBack();
      return (await run.settled()).variables.output;
    };
    await run.send('first', 'a');
    await run.send('second', 'old');
    t.deepEqual(await back(), ['a']);
    await run.send('second', 'new');
    t.deepEqual(await back(), ['a']);
    t.deepEqual(await back(), []);
    await refuses(t, run, [1], 'tooFar', /No step/);
  });

  for (const targets of [[2], [1, 1], [{ to: 'reserve' }], [1, { to: 'reserve' }]] as const) {
    test(`${kind}: back by ${JSON.stringify(targets)} undoes two steps, newest first`, async (t) => {
      const { run, calls } = await waitingOrder(t, kind);
      for (const target of targets) await run.goBack(target, { suspend: true });
      const { status, at, variables } = await run.settled();
      t.deepEqual([status, at, variables.done], ['suspended', ['reserve'], ['label']]);
      await run.resume();
      t.deepEqual((await run.settled()).variables.done, ['label', 'reserve', 'charge']);
      t.deepEqual(calls, ['refund', 'release', 'reserve', 'charge']);
    });
  }

  test(`${kind}: charge, back, charge leaves one net charge, of the amount laid over`, async (t) => {
    const { run, ledger } = await waitingOrder(t, kind);
    await run.goBack({ to: 'charge' }, { variables: { amount: 55 } });
    await run.settled();
    t.deepEqual([...ledger.values()], [40, -40, 55]);
    await run.goBack();
    await run.settled();
    t.deepEqual([...ledger.values()], [40, -40, 55, -55, 55]);
  });

  test(`${kind}: the history keeps the abandoned line, marked, with the reason`, async (t) => {
    const { run } = await waitingOrder(t, kind);
    await run.goBack(2, { reason: 'wrong size' });
    await run.settled();
    const history = await run.history();
    t.deepEqual(
      history.filter((step) => step.kind === 'node').map((step) => [step.name, step.abandoned && step.reason]),
      [
        ['label', undefined],
        ['reserve', 'wrong size'],
        ['charge', 'wrong size'],
        ['reserve', undefined],
        ['charge', undefined],
      ],
    );
    t.deepEqual(
      history.slice(3, 5).map(({ name }) => name),
      ['refund', 'release'],
    );
    t.like(history[5], { kind: 'goBack', reason: 'wrong size', to: 1, abandoned: undefined });
  });

  test(`${kind}: a dry run changes nothing, foretells the real one, and alone reports variables`, async (t) => {
    const { run, calls } = await waitingOrder(t, kind);
    const before = await run.inspect();
    const { changes, ...plan } = await run.goBack(3, { dryRun: true, variables: { amount: 1 } });
    t.deepEqual(changes, { amount: { from: 40, to: 1 }, done: { from: ['label', 'reserve', 'charge'], to: [] } });
    t.deepEqual(plan, {
      steps: ['charge', 'reserve', 'label'].map((name, index) => ({ revision: 3 - index, kind: 'node', name })),
      undos: ['charge', 'reserve'],
      withoutUndo: ['label'],
      revision: 0,
    });
    t.deepEqual([await run.inspect(), calls], [before, []]);
    t.deepEqual(await run.goBack(3), plan);
  });

  for (const [reason, options, request, message] of [
    ['noSnapshots', { snapshots: false }, [1], /snapshots: true/],
    ['tooFar', {}, [4, { suspend: true, variables: { amount: 0 } }], /Up to 3 steps/],
    ['irreversible', { irreversible: true }, [3], /'label'.*Up to 2 steps/],
    ['stale', {}, [1, { revision: 2 }], /2 to 3/],
    ['notVisited', {}, [{ to: 'chrage' }], /'charge'/],
  ] as const) {
    test(`${kind}: the refusal '${reason}' says what is possible and leaves the instance working`, async (t) => {
      const { run, calls } = await waitingOrder(t, kind, options);
      await refuses(t, run, request, reason, message);
      await run.send('shipped');
      await run.result();
      t.deepEqual(calls, []);
    });
  }

  test(`${kind}: a target that counts an undone node as finished is refused, but not one before it`, async (t) => {
    let releases = 0;
    @Process('skipped', { snapshots: true })
    class Skipped {
      @Group('try') @Node() hold() {}
      @Group('try') @Node() pack() {}
      @Group('try') @Node() post() {
        throw new Error('closed');
      }
      @Node({ receive: true }) end() {}
      @OnException({ on: 'try', afterExecute: 'skip' }) giveUp() {}
      @Compensate('hold') release() {
        releases++;
      }
    }
    const run = await started(t, kind, Skipped);
    await run.settled();
    await refuses(t, run, [{ to: 'pack' }], 'undone', /'release'/);
    await run.goBack({ to: 'hold' }, { suspend: true });
    t.deepEqual([(await run.inspect()).at, releases], [['hold'], 1]);
  });

  test(`${kind}: a running node ends first and counts as a step`, async (t) => {
    const gate = latch();
    const { run, calls } = await order(t, kind, { during: (name) => name === 'charge' && gate.opened });
    await eventually(() => calls.includes('charge'));
    await t.throwsAsync(run.goBack(1, { suspend: true, timeout: 50 }));
    t.false(calls.includes('refund'));
    gate.open();
    await eventually(async () => (await run.inspect()).status === 'suspended');
    t.deepEqual((await run.inspect()).variables.done, ['label', 'reserve']);
    t.deepEqual(calls, ['label', 'reserve', 'charge', 'refund']);
  });

  test(`${kind}: a frozen instance goes back and on`, async (t) => {
    const { run, calls } = await waitingOrder(t, kind, { during: failing('charge', 1, new Error('declined')) });
    t.is((await run.inspect()).status, 'frozen');
    await run.goBack();
    t.like(await run.settled(), { status: 'waiting', at: ['shipped'], error: undefined });
    t.deepEqual(calls, ['release', 'reserve', 'charge']);
  });

  test(`${kind}: failed attempts are not steps`, async (t) => {
    const { run, calls } = await waitingOrder(t, kind, { during: failing('charge', 2, new RangeError('busy')) });
    t.is((await run.inspect()).stepsKept, 3);
    await run.goBack(2, { suspend: true });
    t.deepEqual([(await run.inspect()).at, calls], [['reserve'], ['refund', 'release']]);
  });

  test(`${kind}: a suspension by suspend() outlasts a goBack unless suspend is false`, async (t) => {
    const { run, calls } = await waitingOrder(t, kind);
    await run.suspend();
    await run.goBack();
    t.like(await run.settled(), { status: 'suspended', at: ['charge'] });
    await run.goBack(1, { suspend: false });
    t.like(await run.settled(), { status: 'waiting', at: ['shipped'] });
    t.deepEqual(calls, ['refund', 'release', 'reserve', 'charge']);
  });

  test(`${kind}: nothing is restored until the last undo has ended, and then all is`, async (t) => {
    const gate = latch();
    const { run, calls } = await waitingOrder(t, kind, { during: (name) => name === 'release' && gate.opened });
    const back = run.goBack(2, { suspend: true, variables: { amount: 1 } });
    await eventually(() => calls.includes('release'));
    const midway = (await run.inspect()).variables;
    t.deepEqual([midway.amount, midway.done], [40, ['label', 'reserve', 'charge']]);
    gate.open();
    await back;
    const { at, variables } = await run.inspect();
    t.deepEqual([at, variables.amount, variables.done], [['reserve'], 1, ['label']]);
  });

  test(`${kind}: a client without the class has a worker take the instance back`, async (t) => {
    const { open, calls } = await waitingOrder(t, kind);
    const run = (await open({ worker: false, processes: [] })).handle('it');
    t.like(await run.goBack(3, { dryRun: true }), { undos: ['charge', 'reserve'], withoutUndo: ['label'] });
    await refuses(t, run, [4], 'tooFar', /Up to 3/);
    await run.goBack(1, { suspend: true });
    t.deepEqual([(await run.inspect()).at, calls], [['charge'], ['refund']]);
  });

  test(`${kind}: two engines that ask at once with one revision take it back once`, async (t) => {
    const { open, run, calls } = await waitingOrder(t, kind);
    const handles = [run, (await open()).handle('it')];
    for (let round = 0; round < 5; round++) {
      const { revision } = await run.inspect();
      const answers = await Promise.allSettled(handles.map((handle) => handle.goBack(1, { revision })));
      t.deepEqual(
        answers.flatMap((answer) => (answer.status === 'rejected' ? [answer.reason.reason] : [])),
        ['stale'],
      );
      await run.settled();
      t.deepEqual(calls.splice(0), ['refund', 'charge']);
    }
  });
}

test('a malformed request is refused as a bad option and changes nothing', async (t) => {
  const { run, calls } = await waitingOrder(t, 'memory');
  const targets = [0, -1, 1.5, NaN, null, {}].map((target) => [target]);
  const options = [{ dryrun: true }, { variables: [] }, { revision: '3' }, { reason: {} }, { suspend: 'false' }];
  for (const request of [...targets, ...options.map((option) => [1, option])]) {
    await t.throwsAsync(run.goBack(...(request as [])), { code: 'INVALID_OPTION' }, JSON.stringify(request));
  }
  t.deepEqual([(await run.inspect()).revision, calls], [3, []]);
});

for (const kind of sqlKinds) {
  test.serial(`${kind}: after a SIGKILL in mid-undo, another worker finishes the way back`, async (t) => {
    const database = await freshDatabase(t, kind);
    const directory = await mkdtemp(join(tmpdir(), 'backstep-undos-'));
    t.teardown(() => rm(directory, { recursive: true }));
    const log = join(directory, 'log');
    const fixture = new URL('fixtures/killed-going-back.ts', import.meta.url);
    t.is(await startWorker(t, fixture, database.url, kind, log, 'victim').exited, 'SIGKILL');
    await expireLeases(database.store());
    t.is(await startWorker(t, fixture, database.url, kind, log, 'heir').exited, 0);

    const undos = (await readFile(log, 'utf8')).trim().split('\n');
    t.deepEqual(
      undos.map((line) => line.split(' ')[0]),
      ['car', 'hotel', 'hotel', 'flight'],
    );
    t.is(undos[1], undos[2]!, 'the interrupted undo keeps its key');
    const client = await Engine.open({ store: database.store(), worker: false });
    t.teardown(() => client.close());
    const { status, at, variables } = await client.handle('trip').inspect();
    t.deepEqual([status, at, variables.booked], ['suspended', ['flight'], []]);
    t.like((await client.handle('trip').history()).at(-1), { kind: 'goBack', reason: 'new dates' });
  });
}
