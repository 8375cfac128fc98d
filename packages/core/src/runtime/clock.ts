import type { Clock } from './hooks.js';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A difference within the round trip plus this much may be only noise. */
const TOLERANCE_MS = 25;

/** Real time, set by the store's clock, so that a worker whose own clock is wrong still agrees with the others. */
export class StoreClock implements Clock {
  private offsetMs = 0;
  private floor = 0;

  now(): number {
    return Math.max(Date.now() + this.offsetMs, this.floor);
  }

  after(ms: number, callback: () => void): () => void {
    let timer: NodeJS.Timeout;
    const wait = (left: number): void => {
      const next = left > LONGEST_TIMER_MS ? () => wait(left - LONGEST_TIMER_MS) : callback;
      timer = setTimeout(next, Math.min(left, LONGEST_TIMER_MS));
    };
    wait(ms);
    return () => clearTimeout(timer);
  }

  /** Takes in a reading of the store's clock that was asked for at the local time `askedAt`. */
  adjust(storeNow: number, askedAt: number): void {
    const answeredAt = Date.now();
    const isAhead = askedAt + this.offsetMs > storeNow + TOLERANCE_MS;
    const isBehind = answeredAt + this.offsetMs < storeNow - TOLERANCE_MS;
    if (isAhead || isBehind) this.offsetMs = Math.round(storeNow - (askedAt + answeredAt) / 2);
    this.floor = storeNow;
  }
}
