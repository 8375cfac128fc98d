import { setImmediate } from 'node:timers/promises';
import type { Engine, Handle } from '@backstep/core';
import type { ExecutionContext } from 'ava';
import { engines } from './engines.js';
import type { StoreKind } from './stores.js';

/** Resolves once the condition holds, and rejects if it does not come to hold. */
export async function eventually(holds: () => unknown) {
  const deadline = Date.now() + 15_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Never held: ${holds.toString()}`);
    await setImmediate();
  }
}

/** Holds a node until another method's step or exception is in the history. */
function recorded(handle: () => Pick<Handle, 'history'>, name: string) {
  return eventually(async () => (await handle().history()).some((step) => step.name === name));
}

/** An engine for one class, and `after`, which orders the commits of overlapping nodes. */
export async function stage(t: ExecutionContext, kind: StoreKind = 'memory') {
  const open = await engines(t, kind);
  let engine: Engine;
  return {
    after: (name: string) => recorded(() => engine.handle('it'), name),
    start: async <P extends object>(process: new () => P) => {
      await engine?.close();
      engine = await open({ processes: [process] });
      await engine.start(process as new () => { input: undefined }, undefined, { id: 'it' });
      return engine.handle(process, 'it');
    },
  };
}
