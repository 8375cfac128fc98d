import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '@backstep/core';
import { integer, noBias, sample } from 'fast-check';

/** The chance and the time of one simulation. */
export class World implements Clock {
  /** How often each kind of trouble happened. */
  readonly counts: Record<string, number> = {};
  isStormy = true;
  #now = Date.UTC(2030, 0, 1);
  #timers = new Set<{ at: number; callback: () => void }>();
  #draws: number[];
  #drawn = 0;

  constructor(seed: number) {
    this.#draws = sample(noBias(integer({ min: 0, max: 999_999 })), { seed, numRuns: 2003 });
  }

  below(bound: number) {
    return this.#draws[this.#drawn++ % this.#draws.length]! % bound;
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)]!;
  }

  strikes(trouble: string, percent: number) {
    if (!this.isStormy || this.below(100) >= percent) return false;
    this.count(trouble);
    return true;
  }

  count(trouble: string) {
    this.counts[trouble] = (this.counts[trouble] ?? 0) + 1;
  }

  /** Lets other work overtake the caller. */
  dawdle(atMostMs = 4) {
    return sleep(this.below(atMostMs));
  }

  now() {
    return this.#now;
  }

  after(ms: number, callback: () => void) {
    const timer = { at: this.#now + ms, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  advance(ms: number) {
    this.#now += ms;
    const due = [...this.#timers].filter(({ at }) => at <= this.#now).toSorted((a, b) => a.at - b.at);
    for (const timer of due) if (this.#timers.delete(timer)) timer.callback();
  }
}
