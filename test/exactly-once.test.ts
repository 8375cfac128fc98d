import test from 'ava';
import fc from 'fast-check';
import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { Postings, steps } from './fixtures/sql/postings.js';
import { expireLeases } from './support/real-time.js';
import { freshDatabase, sqlKinds } from './support/stores.js';
import { startWorker } from './support/worker-process.js';

const INSTANCES = 200;
const KILLS = 8;
/** How far a worker may get past the insert that calls for its kill. Without a bound, one could finish all the work. */
const OVERRUN = 25;

for (const [seed, kind] of sqlKinds.entries()) {
  test(`${kind}: ${KILLS} SIGKILLs over ${INSTANCES} instances leave every row exactly once`, async (t) => {
    const database = await freshDatabase(t, kind);
    const knex = database.knex();
    // No key, so that a doubled row shows as one.
    await knex.raw('CREATE TABLE postings (entry text)');
    const open = async (worker) => {
      const engine = await Engine.open({ store: new KnexStore(knex), processes: [Postings], worker, poll: 20 });
      t.teardown(() => engine.close());
      return engine;
    };
    const store = new KnexStore(knex);
    const client = await open(false);
    const ids = Array.from({ length: INSTANCES }, (_, index) => `p${index}`);
    await Promise.all(ids.map((id) => client.start(Postings, undefined, { id })));
    const expected = ids.flatMap((id) => steps.map((step) => `${id} ${step}`)).toSorted();

    for (const inserts of fc.sample(fc.integer({ min: 1, max: 50 }), { seed, numRuns: KILLS, unbiased: true })) {
      const child = startWorker(
        t,
        new URL('fixtures/sql/worker.ts', import.meta.url),
        database.url,
        kind,
        `${inserts + OVERRUN}`,
      );
      for (let seen = 0; seen < inserts; seen++) await child.line('posted');
      await child.kill();
      t.is(await child.exited, 'SIGKILL');
      await expireLeases(store);
    }
    const { length: survived } = await knex('postings');
    t.true(survived > 0 && survived < expected.length, 'the kills fell in the middle of the work');

    const engine = await open(true);
    const outputs = await Promise.all(ids.map((id) => engine.handle(Postings, id).result()));
    t.deepEqual(new Set(outputs), new Set([steps.length]));
    t.deepEqual((await knex('postings').pluck('entry')).map(String).toSorted(), expected);
  });
}
