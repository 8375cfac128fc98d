import type { Clock } from '@backstep/core';

interface Timer {
  readonly at: number;
  readonly callback: () => void;
}

/** Time that moves only when it is told to. */
export class VirtualClock implements Clock {
  private readonly timers = new Set<Timer>();

  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  after(ms: number, callback: () => void): () => void {
    const timer = { at: this.time + Math.max(0, ms), callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Moves to the first time, up to `limit`, at which timers are due, and fires them. With none, moves to `limit`. */
  step(limit: number): 'fired' | 'arrived' {
    let next = limit;
    for (const { at } of this.timers) next = Math.min(next, at);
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
