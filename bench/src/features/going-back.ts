import assert from 'node:assert/strict';
import { Compensate, Group, Node, Process } from '@backstep/core';
import type { Feature } from '../feature.js';
import { Counting, counting } from './flow.js';

@Process('rewindable', { snapshots: true })
class Rewindable extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async round() {
    this.output++;
  }

  @Compensate('round')
  undo() {}
}

@Process('parked', { snapshots: true })
class Parked extends Rewindable {
  @Node({ receive: true })
  finish() {}
}

const TIMES = 100;

/** Goes back one step a hundred times. Each time the step is undone and then runs again. */
function backOne(name: string, size: number): Feature {
  return {
    name,
    unit: `steps before ${TIMES} × goBack(1)`,
    size,
    processes: [Parked],
    async prepare({ engine, size }) {
      const handle = await engine.start(Parked, size);
      await handle.settled();
      return async () => {
        for (let time = 0; time < TIMES; time++) {
          assert.deepEqual((await handle.goBack(1)).undos, ['round']);
          assert.equal((await handle.settled()).variables.output, size);
        }
      };
    },
  };
}

export default [
  counting('snapshots', 'steps', 1000, Rewindable),
  backOne('go-back-after-few', 10),
  backOne('go-back-after-many', 1000),
] satisfies Feature[];
