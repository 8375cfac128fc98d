import { type Clock, Engine, type EngineOptions } from '@backstep/core';
import type { ExecutionContext } from 'ava';
import { freshDatabase, type StoreKind } from './stores.js';

/** Gives a function that opens engines on one fresh database. They close when the test ends. */
export async function engines(t: ExecutionContext, kind: StoreKind, shared: Partial<EngineOptions> = {}) {
  const database = await freshDatabase(t, kind);
  return async (options: Partial<EngineOptions> = {}) => {
    const engine = await Engine.open({ store: database.store(), poll: 20, ...shared, ...options });
    t.teardown(() => engine.close({ grace: 0 }));
    return engine;
  };
}

/** Real time that can jump ahead, for time that passes while no engine is open. */
export class JumpingClock implements Clock {
  aheadMs = 0;

  now() {
    return Date.now() + this.aheadMs;
  }

  after(ms: number, callback: () => void) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  }
}

/** A promise that the test resolves. */
export function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
