import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Compensate, type Context, Group, Node, Process, type ProcessClass } from '@backstep/core';
import type { Feature } from '../feature.js';

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

export class Counting {
  input!: number;
  output = 0;
}

/** A feature whose one instance counts up to its input. */
export function counting(name: string, unit: string, size: number, ...processes: ProcessClass[]): Feature {
  const main = processes[0] as ProcessClass<Counting>;
  return {
    name,
    unit,
    size,
    processes,
    prepare:
      ({ engine, size }) =>
      async () =>
        assert.equal(await engine.run(main, size), size),
  };
}

@Process('loop')
class Loop extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async round() {
    this.output++;
  }
}

@Process('loop-with-undo')
class LoopWithUndo extends Loop {
  @Compensate('round')
  undo() {}
}

@Process('for-each')
class ForEach extends Counting {
  @Group('items', { forEach: (p) => upTo(p.input) })
  @Node()
  async item() {
    this.output++;
  }
}

@Process('for-each-with-undo')
class ForEachWithUndo extends ForEach {
  @Compensate('item')
  undo() {}
}

@Process('for-each-concurrent')
class ConcurrentForEach extends Counting {
  @Group('items', { forEach: (p) => upTo(p.input), concurrency: 10 })
  @Node()
  async item(ctx: Context<Counting>) {
    ctx.update((p) => {
      p.output++;
    });
  }
}

@Process('branches')
class Branches extends Counting {
  @Group('items', { forEach: (p) => upTo(p.input), parallel: 'all' })
  @Node()
  async item(ctx: Context<Counting>) {
    ctx.update((p) => {
      p.output++;
    });
  }
}

@Process('slow-branches')
class SlowBranches extends Counting {
  @Group('items', { forEach: (p) => upTo(p.input), parallel: 'all' })
  @Node()
  async item(ctx: Context<Counting>) {
    await sleep(100);
    ctx.update((p) => {
      p.output++;
    });
  }
}

let undone = 0;

@Process('unwinding')
class Unwinding extends Loop {
  @Compensate('round')
  undo() {
    undone++;
  }

  @Node()
  fail() {
    throw new Error('Undo every round.');
  }
}

export default [
  counting('loop', 'rounds', 1000, Loop),
  counting('loop-with-undo', 'rounds', 1000, LoopWithUndo),
  counting('for-each', 'items', 1000, ForEach),
  counting('for-each-with-undo', 'items', 1000, ForEachWithUndo),
  counting('for-each-concurrent', 'items', 1000, ConcurrentForEach),
  counting('branches', 'branches', 1000, Branches),
  counting('branches-of-100-ms', 'branches', 10, SlowBranches),
  {
    name: 'undo',
    unit: 'rounds done and undone',
    size: 1000,
    processes: [Unwinding],
    prepare:
      ({ engine, size }) =>
      async () => {
        undone = 0;
        await assert.rejects(engine.run(Unwinding, size));
        assert.equal(undone, size);
      },
  },
] satisfies Feature[];
