import assert from 'node:assert/strict';
import type { Workload } from '../contract.js';

const callees = (count: number): Workload<'callees'> => ({
  name: `callees-${count}`,
  job: 'callees',
  better: 'higher',
  async measure(session) {
    await session.run(count);
    const began = performance.now();
    assert.equal(await session.run(count), count * (count - 1));
    return { 'callees/s': count / ((performance.now() - began) / 1000) };
  },
});

export default [callees(1000)];
