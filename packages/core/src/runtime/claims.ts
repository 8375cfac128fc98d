import { AsyncResource } from 'node:async_hooks';
import type { Claimed, ClaimRequest, Store } from '../store/contract.js';
import type { LoadedInstance } from '../store/records.js';
import { StoreClock } from './clock.js';
import type { Services } from './services.js';
import type { Shares } from './shares.js';

/** Something that is due but was not given is being taken by another worker. */
const CONTENTION_PAUSE_MS = 5;

/** The worker, as its claims see it. */
export interface Claimant {
  readonly services: Services;
  readonly store: Store;
  readonly shares: Shares;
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
  /** More was due at the last claim than there was room for. */
  isBacklogged = false;
  private isWanted = false;
  /** The last claim left out a process that had used up its share. */
  private hasSkipped = false;
  private readonly ownContext = new AsyncResource('BackstepClaims');
  private isStopped = false;
  private cancelTimer: (() => void) | undefined;
  private timerAt = Infinity;

  constructor(
    private readonly worker: Claimant,
    private readonly leaseMs: number,
  ) {}

  /** Something may be due now. */
  poke(): void {
    this.isWanted = true;
    this.resume();
  }

  /** A slot has come free. */
  vacated(): void {
    if (this.hasSkipped && !this.worker.shares.isPartial) this.isWanted = true;
    this.resume();
  }

  private resume(): void {
    if (!this.isWanted || this.current !== undefined || this.isStopped || !this.worker.shares.hasRoom()) return;
    this.current = this.ownContext
      .runInAsyncScope(() => this.claimAll())
      .finally(() => {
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
  async claim(request: Pick<ClaimRequest, 'processes' | 'limit'>): Promise<Claimed> {
    const { services, store } = this.worker;
    const askedAt = Date.now();
    const claimed = await store.claim({ ...request, leaseMs: this.leaseMs });
    if (services.clock instanceof StoreClock && store === services.home(false).store)
      services.clock.adjust(claimed.now, askedAt);
    return claimed;
  }

  private async claimAll(): Promise<void> {
    const { worker } = this;
    // Those who leave together free their slots together, and one claim fills them all.
    await new Promise((resolve) => process.nextTick(resolve));
    const request = worker.shares.next();
    const { limit } = request;
    this.isWanted = limit <= 0 && !worker.shares.hasRoom();
    this.hasSkipped = worker.shares.isPartial;
    if (limit <= 0 || this.isStopped) return;
    const claimed = await worker.services.outage.persist(() => this.claim(request)).catch(() => undefined);
    if (claimed === undefined) return;
    for (const instance of claimed.instances) worker.admit(instance);
    this.nextDueAt = claimed.nextDueAt;
    this.isBacklogged = !worker.shares.hasRoom() && (claimed.nextDueAt ?? Infinity) <= claimed.now;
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
