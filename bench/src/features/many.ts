import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { aesGcm, Group, Node, Process, type ProcessClass } from '@backstep/core';
import type { Feature } from '../feature.js';
import { Counting, counting, upTo } from './flow.js';

/** A feature whose instances all start at once, and each give their input back. */
function crowd(name: string, size: number, Member: ProcessClass<Counting>): Feature {
  return {
    name,
    unit: 'instances',
    size,
    processes: [Member],
    prepare:
      ({ engine, size }) =>
      async () => {
        assert.deepEqual(await Promise.all(upTo(size).map((index) => engine.run(Member, index))), upTo(size));
      },
  };
}

class Echo extends Counting {
  @Node()
  async echo() {
    this.output = this.input;
  }
}

@Process('plain', { attributes: (p) => ({ parity: p.input % 2 }) })
class Plain extends Echo {}

@Process('limited', { concurrency: [50, { limit: 1, key: (p) => p.input % 100 }] })
class Limited extends Echo {}

@Process('rated', { rate: { limit: 1_000_000, per: '1s' } })
class Rated extends Echo {}

@Process('sleeper')
class Sleeper {
  input!: Date;

  @Node({ delay: (p) => p.input })
  wake() {}
}

@Process('listener')
class Listener extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Node({ receive: true })
  note() {
    this.output++;
  }
}

@Process('secret')
class Secret extends Counting {
  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async round() {
    this.output++;
  }
}

const codec = aesGcm({ keys: { bench: randomBytes(32) }, current: 'bench' });

export default [
  crowd('concurrency-limits', 300, Limited),
  crowd('rate-limits', 1000, Rated),
  { ...counting('encryption', 'steps', 500, Secret), options: { codec } },
  {
    name: 'messages',
    unit: 'messages to one instance',
    size: 300,
    processes: [Listener],
    prepare:
      ({ engine, size }) =>
      async () => {
        const listener = await engine.start(Listener, size);
        for (let sent = 0; sent < size; sent++) await listener.send('note');
        assert.equal(await listener.result(), size);
      },
  },
  {
    name: 'timers',
    unit: 'timers due together',
    size: 1000,
    processes: [Sleeper],
    async prepare({ engine, size }) {
      const dueAt = Date.now() + 200 + size / 4;
      const sleepers = await Promise.all(upTo(size).map(() => engine.start(Sleeper, new Date(dueAt))));
      await new Promise((resolve) => setTimeout(resolve, dueAt - Date.now()));
      return async () => {
        await engine.idle();
        assert.equal(await engine.count({ status: ['waiting', 'running'] }), 0);
        assert.equal((await sleepers.at(-1)?.inspect())?.status, 'completed');
      };
    },
  },
  {
    name: 'listing',
    unit: 'instances paged through',
    size: 1000,
    processes: [Plain],
    async prepare({ engine, size }) {
      await engine.prune({ olderThan: 0 });
      await Promise.all(upTo(size).map((index) => engine.run(Plain, index * 2)));
      return async () => {
        let seen = 0;
        let after: string | undefined;
        do {
          const page = await engine.list({ attributes: { parity: 0 }, after });
          [seen, after] = [seen + page.items.length, page.next];
        } while (after !== undefined);
        assert.equal(seen, size);
      };
    },
  },
] satisfies Feature[];
