import type { Machine } from '../machine/machine.js';
import { admitted, reserved } from '../machine/permits.js';
import type { Store } from '../store/contract.js';
import type { GateRequest, RateRequest } from '../store/records.js';
import { Batcher } from './batcher.js';
import type { Outage } from './outage.js';
import { body } from './writes.js';

/** Asks the store for places under concurrency limits and for turns under rates, for all of a worker's instances. */
export class Permits {
  private readonly gates: Batcher<GateRequest, boolean>;
  private readonly rates: Batcher<RateRequest, number>;

  constructor(
    store: Store,
    private readonly outage: Outage,
    /** A gate may have let others in, which are then due. */
    onGatesMoved: () => void,
  ) {
    this.gates = new Batcher((requests) => store.gate(requests, body({ kind: 'nudge' })).finally(onGatesMoved), {
      flushes: 1,
    });
    this.rates = new Batcher((requests) => store.reserve(requests), { flushes: 1 });
  }

  /** Does what the instance's strands are waiting on the store for. Gives nothing if that is nothing. */
  serve(m: Machine): Promise<unknown> | undefined {
    const { root, header, changes } = m;
    if (root.todo.kind === 'queue' && !m.hasQueued) return this.join(m);
    // Its last step is durable first, lest that run again without its place.
    if (root.todo.kind === 'end' && header.gates !== undefined && !changes.urgent) return this.leave(m);
    const turns: Promise<void>[] = [];
    for (const strand of m.strands.values()) {
      const { todo } = strand;
      if (todo.kind !== 'throttle') continue;
      const { name, intervalMs } = todo;
      turns.push(
        this.outage.persist(() => this.rates.add({ name, intervalMs })).then((dueAt) => reserved(m, strand, dueAt)),
      );
    }
    return turns.length === 0 ? undefined : Promise.all(turns);
  }

  /** Every instance passes the gates in the same order, so none can hold what another needs first. */
  private async join(m: Machine): Promise<void> {
    m.hasQueued = true;
    for (const gate of gatesOf(m)) if (!(await this.ask(m, gate, 'join'))) return;
    admitted(m);
  }

  private async leave(m: Machine): Promise<void> {
    await Promise.all(gatesOf(m).map((gate) => this.ask(m, gate, 'leave')));
    m.header.gates = undefined;
  }

  private ask(
    { env, header }: Machine,
    [name, limit]: readonly [string, number],
    action: GateRequest['action'],
  ): Promise<boolean> {
    return this.outage.persist(() =>
      this.gates.add({ name, limit, action, id: env.instanceId, priority: header.priority ?? 0 }),
    );
  }
}

/** A deploy may have changed a limit, and the new one holds for earlier instances too. */
function gatesOf({ header: { gates = [] }, graph: { concurrency } }: Machine): (readonly [string, number])[] {
  return gates.length === concurrency.length
    ? gates.map(([name, limit], at) => [name, concurrency[at]?.limit ?? limit])
    : gates;
}
