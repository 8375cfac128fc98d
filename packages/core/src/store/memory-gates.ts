import { DueQueue, type Queued } from './due-queue.js';
import type { GateRequest } from './records.js';

/** A place has a `dueAt` while it is queued: its ticket, shifted by its priority. */
interface Place extends Queued {
  readonly id: string;
}

interface Gate {
  readonly queue: DueQueue<Place>;
  inside: number;
  /** The `limit` and `wake` of the latest request, for when a place is dropped without one. */
  limit: number;
  wake: string;
}

const TICKETS_PER_PRIORITY = 2 ** 50;

/** The gates of a `MemoryStore`. */
export class MemoryGates {
  readonly #gates = new Map<string, Gate>();
  /** By instance, then by gate. */
  readonly #places = new Map<string, Map<string, Place>>();
  #tickets = 0;

  constructor(private readonly deliver: (to: string, body: string) => void) {}

  /** Tells whether the instance is inside afterwards. */
  apply({ name, limit, id, action, priority }: GateRequest, wake: string): boolean {
    const gate = this.#gates.get(name) ?? { queue: new DueQueue<Place>(), inside: 0, limit, wake };
    this.#gates.set(name, Object.assign(gate, { limit, wake }));
    const places = this.#places.get(id) ?? new Map<string, Place>();
    let place = places.get(name);
    if (action === 'join' && !place) {
      place = { id, dueAt: undefined, position: -1 };
      this.#places.set(id, places.set(name, place));
      gate.queue.schedule(place, ++this.#tickets - priority * TICKETS_PER_PRIORITY);
    } else if (action === 'leave' && place) {
      if (place.dueAt === undefined) gate.inside--;
      gate.queue.schedule(place, undefined);
      places.delete(name);
      if (places.size === 0) this.#places.delete(id);
    }
    for (let next = gate.queue.first; next && gate.inside < limit; next = gate.queue.first) {
      gate.queue.schedule(next, undefined);
      gate.inside++;
      if (next.id !== id) this.deliver(next.id, wake);
    }
    if (gate.inside === 0 && !gate.queue.first) this.#gates.delete(name);
    return action === 'join' && place?.dueAt === undefined;
  }

  /** Gives up every place that an instance has. */
  leaveAll(id: string): void {
    for (const name of this.#places.get(id)?.keys() ?? []) {
      const { limit, wake } = this.#gates.get(name)!;
      this.apply({ name, limit, id, action: 'leave', priority: 0 }, wake);
    }
  }
}
