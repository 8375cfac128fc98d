import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Engine, Node, Process } from '@backstep/core';
import test from 'ava';
import { Errand, runErrands, Step } from './fixtures/in-memory/errands.js';
import { countingStore } from './support/statement-counter.js';
import { sqlKinds } from './support/stores.js';

@Process('durable')
class Durable {
  @Node()
  work() {}
}

for (const kind of sqlKinds) {
  test(`${kind}: in-memory runs, with their calls and messages, send no statement`, async (t) => {
    const { store, statementsOf } = await countingStore(t, kind);
    const processes = [Errand, Step, Durable];
    const engine = await Engine.open({ store, processes, poll: false, lease: '1h' });
    t.teardown(() => engine.close());
    await engine.idle();
    t.is(await statementsOf(() => runErrands(engine, 30)), 0);
    t.true((await statementsOf(() => engine.run(Durable))) > 0, 'the count sees a durable run');
  });
}

test('ended instances leave nothing on the heap', async (t) => {
  const script = fileURLToPath(new URL('fixtures/in-memory/heap.ts', import.meta.url));
  const args = ['--import=tsx', '--conditions=backstep-source', script];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  // One id kept for just one of the three endings would make it a third.
  t.true(JSON.parse(stdout).valuesPerRun < 0.1, stdout);
});
