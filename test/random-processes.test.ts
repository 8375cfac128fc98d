import assert from 'node:assert/strict';
import { createHarness, type HarnessHandle } from '@backstep/testing';
import test from 'ava';
import fc from 'fast-check';
import { build } from './support/random/builder.js';
import { driveToEnd } from './support/random/drive.js';
import { trees } from './support/random/generator.js';
import { Interpreter } from './support/random/interpreter.js';
import { Journal } from './support/random/journal.js';
import { type Branching, describe, type Entry } from './support/random/tree.js';

// BACKSTEP_RANDOM_RUNS=5000 tries more processes, and other ones: the count is also the seed.
const runs = Number(process.env.BACKSTEP_RANDOM_RUNS ?? 200);

/** Each branch's runs, among those of the branches around it. The order between siblings is open. */
function byLane(entries: Entry[]) {
  const seenFrom = (lane: string) => entries.filter((entry) => lane.startsWith(entry.lane)).map(({ text }) => text);
  return Object.fromEntries([...new Set(entries.map(({ lane }) => lane))].map((lane) => [lane, seenFrom(lane)]));
}

async function compare(tree: Branching, cuts: number[], restarts: number[]) {
  const expected = new Interpreter(tree);
  const journal = new Journal(cuts);
  const process = build(tree, journal);
  const h = await createHarness({ processes: [process], patience: '5ms' });
  try {
    const handle = (await h.start('generated')) as HarnessHandle;
    const view = await driveToEnd(h, handle, tree, journal, restarts);
    assert.deepEqual(byLane(journal.entries), byLane(expected.entries));
    assert.equal(view.status, expected.status);
    assert.deepEqual(view.variables, { input: undefined, ...expected.variables });
    if (expected.unhandled) {
      await assert.rejects(handle.result(), (error: Error) => (error.cause as Error).message === expected.unhandled);
    }
    const position = (text: string) => journal.entries.findIndex((entry) => entry.text === text);
    for (const undone of expected.undoneTogether) {
      const newestFirst = [...undone].sort((a, b) => position(b.visit) - position(a.visit));
      assert.deepEqual(
        [...undone].sort((a, b) => position(a.undo) - position(b.undo)),
        newestFirst,
      );
    }
  } finally {
    await h.close();
  }
}

const points = (max: number) => fc.array(fc.nat(max), { maxLength: 3 });

for (const [title, cuts, restarts] of [
  ['random processes run, fail and undo as the rules say', fc.constant([]), fc.constant([])],
  ['restarts at waits and in mid-method repeat only the step that they cut', points(20), points(5)],
] as [string, fc.Arbitrary<number[]>, fc.Arbitrary<number[]>][]) {
  test.serial(title, async (t) => {
    t.timeout(Math.max(60_000, runs * 200));
    const seed = runs + title.length;
    const result = await fc.check(fc.asyncProperty(trees, cuts, restarts, compare), { numRuns: runs, seed });
    const [tree, ...where] = result.counterexample ?? [];
    const report =
      tree && `${describe(tree)}\ncuts, restarts: ${JSON.stringify(where)}\n${String(result.errorInstance)}`;
    t.false(result.failed, report);
  });
}
