import assert from 'node:assert/strict';
import { Group, Node, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import type { Feature } from '../feature.js';
import { Counting } from './flow.js';

@Process('reminders')
class Reminders extends Counting {
  @Group('daily', { while: (p) => p.output < p.input })
  @Node({ delay: '1d' })
  remind() {
    this.output++;
  }
}

export default [
  {
    name: 'harness',
    unit: 'daily reminders in virtual time',
    size: 60,
    processes: [],
    prepare:
      ({ store, size }) =>
      async () => {
        const h = await createHarness({ processes: [Reminders], store });
        const daily = await h.start(Reminders, size);
        await h.advance(`${size}d`);
        assert.equal(await daily.result(), size);
        await h.close();
      },
  },
] satisfies Feature[];
