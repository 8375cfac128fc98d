import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import test from 'ava';
import fc from 'fast-check';
import { trees } from './support/random/generator.js';
import { type Journey, setOut } from './support/random/journey.js';
import { type Branching, describe } from './support/random/tree.js';

// BACKSTEP_RANDOM_RUNS=2000 tries more processes, and other ones: the count is also the seed.
const runs = Number(process.env.BACKSTEP_RANDOM_RUNS ?? 100);

const turns = fc.nat(4);
const count = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 12 }));
const crash = fc.record({ write: fc.oneof(fc.nat(1), fc.nat(5)), lands: fc.boolean() });
const legs = <T>(leg: fc.Arbitrary<T>) => fc.array(leg, { minLength: 1, maxLength: 3 });

type Travel = <T>(route: (journey: Journey) => Promise<T>) => Promise<T>;

const travelIn =
  (tree: Branching, freezes: boolean): Travel =>
  async (route) => {
    const journey = await setOut(tree, freezes);
    try {
      const outcome = await route(journey);
      await journey.finish();
      return outcome;
    } finally {
      await journey.close();
    }
  };

/** `check` tells whether the instance went back, so that a run of nothing but refusals cannot pass. */
function property<T>(title: string, plans: fc.Arbitrary<T>, check: (travel: Travel, plan: T) => Promise<boolean>) {
  test.serial(title, async (t) => {
    t.timeout(Math.max(60_000, runs * 200));
    let wentBack = 0;
    const holds = fc.asyncProperty(trees, fc.boolean(), plans, async (tree, freezes, plan) => {
      if (await check(travelIn(tree, freezes), plan)) wentBack++;
    });
    const result = await fc.check(holds, { numRuns: runs, seed: runs + title.length });
    const [tree, ...rest] = result.counterexample ?? [];
    t.false(
      result.failed,
      tree && `${describe(tree)}\nfreezes, plan: ${JSON.stringify(rest)}\n${String(result.errorInstance)}`,
    );
    t.log(`${wentBack} of ${result.numRuns} went back`);
    t.true(wentBack > result.numRuns / 10);
  });
}

const follow = (travel: Travel, plan: { turns: number; count: number; crash?: Parameters<Journey['goBack']>[1] }[]) =>
  travel(async (journey) => {
    let wentBack = false;
    for (const leg of plan) {
      if (leg.turns > 0) await journey.goOn(leg.turns - 1);
      if (await journey.goBack(leg.count, leg.crash)) wentBack = true;
    }
    return wentBack;
  });

property(
  'going back restores what the instance had then, as the dry run said',
  legs(fc.record({ turns, count })),
  follow,
);

property(
  'a crash at any write of the way back changes nothing of its outcome',
  legs(fc.record({ turns, count, crash })),
  follow,
);

property(
  'while suspended, back 1 and then back n equals back n + 1',
  fc.tuple(turns, fc.integer({ min: 1, max: 2 })),
  async (travel, [ahead, n]) => {
    const after = (counts: number[]) =>
      travel(async (journey) => {
        await journey.goOn(ahead);
        const from = await journey.standing();
        for (const each of counts) if (!(await journey.goBack(each))) return undefined;
        return { from, to: await journey.standing() };
      });
    const inTwo = await after([1, n]);
    if (!inTwo) return false;
    const inOne = await after([n + 1]);
    // Branches overlap, so two runs of one process need not reach the same state.
    if (!isDeepStrictEqual(inOne?.from, inTwo.from)) return false;
    assert.deepEqual(inOne?.to, inTwo.to);
    return true;
  },
);
