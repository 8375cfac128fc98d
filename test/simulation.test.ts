import test from 'ava';
import { simulate } from './support/simulation/simulate.js';

test('engines keep the rules under store faults, cut connections and lapsed leases', async (t) => {
  const { counts, failures } = await simulate(Array.from({ length: 16 }, (_, index) => index + 1));
  t.deepEqual(failures, [], 'Run one seed with: npm run simulate -- 1 SEED');
  for (const trouble of ['lost request', 'lost answer', 'late answer', 'engine cut off', 'leases run out', 'gone back'])
    t.true(counts[trouble]! > 0, trouble);
});
