import type { Clock } from '@backstep/core';

interface Timer {
  readonly at: number;
  readonly callback: () => void;
  readonly canWait: boolean;
}

/** Time that moves only when it is told to. */
export class VirtualClock implements Clock {
  private readonly timers = new Set<Timer>();

  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  after(ms: number, callback: () => void, { canWait = false } = {}): () => void {
    const timer = { at: this.time + Math.max(0, ms), callback, canWait };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Moves to the first time, up to `limit`, at which a timer cannot wait, or else to `limit`. Fires all that are due. */
  step(limit: number): 'fired' | 'arrived' {
    let next = limit;
    for (const { at, canWait } of this.timers) if (!canWait) next = Math.min(next, at);
    this.time = next;
    const due = [...this.timers].filter(({ at }) => at <= next);
    for (const timer of due) if (this.timers.delete(timer)) timer.callback();
    return due.length > 0 ? 'fired' : 'arrived';
  }

  /** Forgets all timers, so that a dead engine's never fire. */
  clear(): void {
    this.timers.clear();
  }
}
