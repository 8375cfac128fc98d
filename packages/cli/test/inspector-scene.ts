import { type Clock, Compensate, Node, OnException, Process } from '@backstep/core';
import type { ExecutionContext } from 'ava';
import { engines, JumpingClock } from '../../../test/support/engines.js';
import { serveInspector } from '../src/index.js';

/** Real time, in which the inspector's five seconds of waiting for a worker last `waitMs` instead. */
export function clockThatWaits(waitMs: number): Clock {
  const clock = new JumpingClock();
  return { now: () => clock.now(), after: (ms, callback) => clock.after(ms === 5000 ? waitMs : ms, callback) };
}

/** Gives an engine with a frozen order, `id`, whose country has no carrier, and an inspector on it. */
export async function frozenOrder(t: ExecutionContext, { id = 'A-1', country = 'Atlantis', readOnly = false } = {}) {
  const effects: string[] = [];

  @Process('order', { freezeOnFailure: true, snapshots: true })
  class Order {
    input!: { country: string; hold?: boolean };
    output?: string;
    country = '';

    @Node()
    accept() {
      this.country = this.input.country;
    }

    @Node()
    charge() {
      effects.push(`charge ${this.country}`);
    }

    @Compensate('charge')
    refund() {
      effects.push('refund');
    }

    @OnException({ retry: { count: 1, delay: 1 } })
    @Node()
    ship() {
      if (this.country !== 'Norway') throw new Error('No carrier', { cause: new Error(`Unknown: ${this.country}`) });
      this.output = `shipped to ${this.country}`;
    }

    @Node({ receive: true, when: (p) => p.input.hold === true })
    signed({ by }: { by: string }) {
      this.output = `signed by ${by}`;
    }
  }

  const open = await engines(t, 'sqlite3');
  const engine = await open({ processes: [Order], logger: { warn() {}, error() {} } });
  const order = await engine.start(Order, { country }, { id });
  while ((await order.settled()).status !== 'frozen') await new Promise(setImmediate);
  // However busy the machine, the worker answers in time.
  const client = await open({ worker: false, clock: clockThatWaits(3_600_000) });
  const server = await serveInspector({ engine: client, readOnly });
  t.teardown(() => server.close());
  return { Order, engine, client, open, order, effects, url: server.url };
}
