import assert from 'node:assert/strict';
import type { Feature } from '../feature.js';
import { Child, Parent } from '../processes/family.js';

export default [
  {
    name: 'callees',
    unit: 'callees',
    size: 1000,
    processes: [Parent, Child],
    prepare:
      ({ engine, size }) =>
      async () =>
        assert.equal(await engine.run(Parent, size), size * (size - 1)),
  },
] satisfies Feature[];
