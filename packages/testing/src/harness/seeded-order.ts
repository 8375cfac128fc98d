import { createHash } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Interceptor } from '@backstep/core';
import { invalid } from './options.js';

/** The engine can take this many turns of the event loop to get from one method's end to the next one's start. */
const QUIET_TURNS = 3;
/** The part of the harness's patience for which ended methods wait for one that still runs. */
const WAIT_SHARE = 1 / 4;

/** Numbers from 0 to below 1. Hashing makes neighbouring seeds differ from their very first number. */
export function seededRandom(seed: number, stream: string): () => number {
  if (!Number.isSafeInteger(seed)) throw invalid('`seed` must be a whole number.');
  let drawn = 0;
  return () => createHash('sha256').update(`${stream}/${seed}/${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Holds back the ends of overlapping async methods, and shows them to the engine one by one, in a seeded order. */
export class SeededEnds {
  /** For each method that still runs, the real time until which the others wait for it. */
  private readonly running = new Set<{ readonly awaitedUntil: number }>();
  private readonly ended: { readonly rank: number; readonly show: () => void }[] = [];
  private isShowing = false;

  constructor(
    private readonly random: () => number,
    private readonly patienceMs: number,
    private readonly isStoreBusy: () => boolean,
  ) {}

  readonly intercept: Interceptor = (_call, proceed) => {
    const result = proceed();
    if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return result;
    const rank = this.random();
    const run = { awaitedUntil: performance.now() + this.patienceMs * WAIT_SHARE };
    this.running.add(run);
    return Promise.resolve(result).finally(
      () =>
        new Promise<void>((show) => {
          this.running.delete(run);
          this.ended.push({ rank, show });
          if (!this.isShowing) void this.showAll();
        }),
    );
  };

  private async showAll(): Promise<void> {
    this.isShowing = true;
    while (this.ended.length > 0) {
      await this.quiet();
      this.ended
        .sort((a, b) => b.rank - a.rank)
        .pop()
        ?.show();
    }
    this.isShowing = false;
  }

  /** Waits until every method that could end next has, so that real time has no say in the order. */
  private async quiet(): Promise<void> {
    for (let turns = 0; turns < QUIET_TURNS; turns++) {
      await nextTurn();
      // One that takes too long may be waiting for a method that is held here.
      for (const run of this.running) if (run.awaitedUntil < performance.now()) this.running.delete(run);
      if (this.running.size === 0 && !this.isStoreBusy()) continue;
      await sleep(1);
      turns = -1;
    }
  }
}
