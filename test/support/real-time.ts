// Lets a test say when real time is up, so that no limit has to be short enough for a slow machine to overrun it.
import assert from 'node:assert/strict';
import type { Store } from '@backstep/core';

/** Ends every lease now. For those of a worker that is dead, before another takes over. */
export async function expireLeases(store: Store) {
  const ids = (await store.list({ limit: 1000 })).map(({ id }) => id);
  await store.renew(await store.load(ids), 1);
}

/** Catches the next timer of exactly `ms`, and gives a function that fires it early. For serial tests only. */
export function catchTimer(ms: number) {
  const real = globalThis.setTimeout;
  let fire = (): void => assert.fail(`No timer of ${ms} ms was set.`);
  globalThis.setTimeout = ((callback: () => void, delay?: number, ...rest: []) => {
    const timer = real(callback, delay, ...rest);
    if (delay === ms) {
      globalThis.setTimeout = real;
      fire = () => {
        clearTimeout(timer);
        callback();
      };
    }
    return timer;
  }) as typeof setTimeout;
  return () => fire();
}
