import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Engine, Node, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import test from 'ava';
import { Errand, runErrands, Step } from './fixtures/in-memory/errands.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

@Process('durable')
class Durable {
  @Node()
  work() {}
}

/** Counts calls on the driver's own connection and prepared statements, as the store bypasses Knex's events. */
function spyOn(target: any, count: () => void) {
  for (const name of ['query', 'run', 'all', 'get', 'exec', 'prepare']) {
    const method = target[name];
    if (typeof method !== 'function') continue;
    target[name] = function (...args: unknown[]) {
      count();
      const result = method.apply(this, args);
      if (name === 'prepare') spyOn(result, count);
      return result;
    };
  }
}

for (const kind of sqlKinds) {
  test(`${kind}: in-memory runs, with their calls and messages, send no statement`, async (t) => {
    let statements = 0;
    const afterCreate = (connection: unknown, done: () => void) => {
      spyOn(connection, () => statements++);
      done();
    };
    const knex = (await freshDatabase(t, kind)).knex({ pool: { min: 1, max: 1, afterCreate } });
    const processes = [Errand, Step, Durable];
    const engine = await Engine.open({ store: new KnexStore(knex), processes, poll: false, lease: '1h' });
    t.teardown(() => engine.close());
    await engine.idle();
    statements = 0;
    await runErrands(engine, 30);
    t.is(statements, 0);
    await engine.run(Durable);
    t.true(statements > 0, 'the count sees a durable run');
  });
}

test('ended instances leave nothing on the heap', async (t) => {
  const script = fileURLToPath(new URL('fixtures/in-memory/heap.ts', import.meta.url));
  const args = ['--expose-gc', '--import=tsx', '--conditions=backstep-source', script];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  // Each run is two instances, whose ids alone would take more if kept.
  t.true(JSON.parse(stdout).bytesPerRun < 100, stdout);
});
