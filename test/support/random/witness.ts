import { Engine, type InstanceView, MemoryStore, StoreUnavailableError } from '@backstep/core';

/** A crash at the write with this number, from 0, which has reached the store or has not. */
export interface Crash {
  write: number;
  lands: boolean;
}

/** A store that looks at one instance after each of its commits, and can die at one of them. */
export async function witness(id: string) {
  const store = new MemoryStore();
  const reader = await Engine.open({ store, processes: [], worker: false });
  const views: InstanceView[] = [];
  const commit = store.commit.bind(store);
  const define = store.define.bind(store);
  let planned: (Crash & { happen: () => void }) | undefined;
  let isDead = false;

  // The next engine begins by defining its processes.
  store.define = (...args) => {
    isDead = false;
    return define(...args);
  };
  store.commit = async (...args) => {
    const crash = planned?.write === 0 ? planned : undefined;
    if (planned) planned.write--;
    if (!isDead && (!crash || crash.lands)) {
      const outcomes = await commit(...args);
      views.push(await reader.handle(id).inspect());
      if (!crash) return outcomes;
    }
    isDead = true;
    crash?.happen();
    throw new StoreUnavailableError(new Error('crashed'));
  };

  return {
    store,
    views,
    close: () => reader.close(),
    /** Runs `act`, and tells whether it got as far as the crash. */
    async crashDuring(crash: Crash, act: () => Promise<unknown>) {
      const crashed = new Promise<true>((resolve) => (planned = { ...crash, happen: () => resolve(true) }));
      const outcome = await Promise.race([crashed, act().then(() => false)]);
      planned = undefined;
      return outcome;
    },
  };
}
