import type { Claimed, ClaimRequest, Store } from '../store/contract.js';
import type { LoadedInstance } from '../store/records.js';
import { StoreClock } from './clock.js';
import type { Services } from './services.js';

const MAX_BATCH = 100;
/** Something that is due but was not given is being taken by another worker. */
const CONTENTION_PAUSE_MS = 5;

/** The worker, as its claims see it. */
export interface Claimant {
  readonly services: Services;
  readonly store: Store;
  /** How many more instances it can take. */
  readonly room: number;
  admit(instance: LoadedInstance): void;
  /** Called after each claim. */
  checkIdle(): void;
}

/** Fetches due instances: when told that there may be some, when the next falls due, and at each poll. */
export class Claims {
  /** The earliest time at which an instance is known to fall due. */
  nextDueAt: number | undefined;
  /** The claim that is under way. */
  current: Promise<void> | undefined;
  private isWanted = false;
  private isStopped = false;
  private cancelTimer: (() => void) | undefined;
  private timerAt = Infinity;

  constructor(
    private readonly worker: Claimant,
    private readonly request: Omit<ClaimRequest, 'limit'>,
  ) {}

  /** Something may be due now. */
  poke(): void {
    this.isWanted = true;
    this.resume();
  }

  /** The worker may have room again. */
  resume(): void {
    if (!this.isWanted || this.current !== undefined || this.isStopped || this.worker.room <= 0) return;
    if (this.request.processes.length === 0) return;
    this.current = this.claimAll().finally(() => {
      this.current = undefined;
      this.resume();
      this.worker.checkIdle();
    });
  }

  /** Something falls due at this time. */
  expect(dueAt: number): void {
    const { clock } = this.worker.services;
    if (dueAt >= this.timerAt || this.isStopped) return;
    if (dueAt <= clock.now()) return this.poke();
    this.cancelTimer?.();
    this.timerAt = dueAt;
    this.cancelTimer = clock.after(dueAt - clock.now(), () => {
      this.timerAt = Infinity;
      this.poke();
    });
  }

  stop(): void {
    this.isStopped = true;
    this.cancelTimer?.();
  }

  /** Asks the store, and sets the engine's clock by the answer. */
  async claim(limit: number): Promise<Claimed> {
    const { services, store } = this.worker;
    const askedAt = Date.now();
    const claimed = await store.claim({ ...this.request, limit });
    if (services.clock instanceof StoreClock && store === services.home(false).store)
      services.clock.adjust(claimed.now, askedAt);
    return claimed;
  }

  private async claimAll(): Promise<void> {
    const { worker } = this;
    // Those who leave together free their slots together, and one claim fills them all.
    await new Promise((resolve) => process.nextTick(resolve));
    const limit = Math.min(worker.room, MAX_BATCH);
    if (limit <= 0 || this.isStopped) return;
    this.isWanted = false;
    const claimed = await worker.services.outage.persist(() => this.claim(limit)).catch(() => undefined);
    if (claimed === undefined) return;
    for (const instance of claimed.instances) worker.admit(instance);
    this.nextDueAt = claimed.nextDueAt;
    if (claimed.instances.length >= limit) this.isWanted = true;
    else if (claimed.nextDueAt !== undefined) {
      this.expect(
        Math.max(
          claimed.nextDueAt,
          worker.services.clock.now() + (claimed.nextDueAt > claimed.now ? 1 : CONTENTION_PAUSE_MS),
        ),
      );
    }
  }
}
