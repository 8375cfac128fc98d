import { Engine, Group, Node, Process } from '@backstep/core';
import test, { type ExecutionContext } from 'ava';
import { countingStore } from './support/statement-counter.js';
import { type SqlKind, sqlKinds } from './support/stores.js';

class Counter {
  input!: number;
  output = 0;

  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async add() {
    this.output++;
  }
}

@Process('plain')
class Plain extends Counter {}

@Process('rewindable', { snapshots: true })
class Rewindable extends Counter {}

@Process('waiter')
class Waiter extends Counter {
  @Node({ receive: true })
  finish() {}
}

const times = (count: number, work: (index: number) => Promise<unknown>) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));

async function open(t: ExecutionContext, kind: SqlKind) {
  const { store, statementsOf } = await countingStore(t, kind);
  // Renewals follow real time, which would make the counts depend on the machine.
  store.renew = async (leases) => leases.map(() => 0);
  const engine = await Engine.open({ store, processes: [Plain, Rewindable, Waiter], poll: false, lease: '1h' });
  t.teardown(() => engine.close());
  await engine.idle();
  return { engine, statementsOf };
}

for (const kind of sqlKinds) {
  test(`${kind}: a start and each step cost one statement, with history and snapshots`, async (t) => {
    const { engine, statementsOf } = await open(t, kind);
    t.is(await statementsOf(() => engine.run(Plain, 100)), 101);
    t.is(await statementsOf(() => engine.run(Rewindable, 100)), 101);
  });

  test(`${kind}: a hundred instances at once share their statements`, async (t) => {
    const { engine, statementsOf } = await open(t, kind);
    const statements = await statementsOf(() => times(100, () => engine.run(Plain, 10)));
    t.true(statements <= 100, `1,000 steps took ${statements} statements`);
  });

  test(`${kind}: a message and its step cost two statements, however long the history`, async (t) => {
    const { engine, statementsOf } = await open(t, kind);
    for (const steps of [0, 300]) {
      const { id } = await engine.start(Waiter, steps);
      await engine.idle();
      const waiter = engine.handle(Waiter, id);
      t.is(await statementsOf(() => waiter.send('finish').then(() => waiter.result())), 2);
    }
  });

  test(`${kind}: looking for work costs one statement, however many are parked`, async (t) => {
    const { engine, statementsOf } = await open(t, kind);
    t.is(await statementsOf(() => engine.idle()), 1);
    await times(2000, () => engine.start(Waiter, 0));
    await engine.idle();
    t.is(await statementsOf(() => engine.idle()), 1);
    t.is(await engine.count({ status: 'waiting' }), 2000);
  });
}
