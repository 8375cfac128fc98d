import { BackstepError } from '../errors.js';
import type { Store } from '../store/contract.js';
import type { Roster } from '../store/roster.js';
import type { Resident } from './resident.js';

/** Renewing also brings word of messages, so it is done this often even under a long lease. */
const LONGEST_INTERVAL_MS = 1000;

/** Keeps the leases of the instances that a worker holds for long. */
export class Leases {
  private readonly timer: NodeJS.Timeout;
  private readonly intervalMs: number;
  private isRenewing = false;

  constructor(
    private readonly store: Store,
    private readonly leaseMs: number,
    private readonly residents: Roster<Resident>,
  ) {
    this.intervalMs = Math.min(leaseMs / 4, LONGEST_INTERVAL_MS);
    this.timer = setInterval(() => void this.renew(), this.intervalMs);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async renew(): Promise<void> {
    const now = performance.now();
    const due = [...this.residents.values()].filter(
      ({ renewedAt, scribe }) => now - renewedAt > this.intervalMs / 2 && !scribe.isLeaving,
    );
    if (this.isRenewing || due.length === 0) return;
    this.isRenewing = true;
    const leases = due.map(({ scribe: { id, epoch } }) => ({ id, epoch }));
    // A fault here is met, and reported, by the next claim as well. The fence keeps a lapsed lease harmless.
    const counts = await this.store.renew(leases, this.leaseMs).catch(() => undefined);
    this.isRenewing = false;
    for (const [index, resident] of counts === undefined ? [] : due.entries()) {
      const received = counts?.[index];
      const { scribe } = resident;
      if (received !== undefined) {
        resident.renewedAt = now;
        if (received > scribe.seen) resident.notify();
      } else if (!scribe.isLeaving && scribe.epoch === leases[index]?.epoch) {
        resident.evict(new BackstepError('LEASE_LOST', `Another worker has taken over instance '${scribe.id}'.`));
      }
    }
  }
}
