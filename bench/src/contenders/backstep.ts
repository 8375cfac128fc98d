import { Engine, MemoryStore, type ProcessClass, type Store } from '@backstep/core';
import type { ChainState, Contender } from '../contract.js';
import { createLedger } from '../ledger.js';
import { chainProcess, SqlChain } from '../processes/chain.js';
import { Child, Parent } from '../processes/family.js';
import { sqlStores } from '../stores.js';

async function openChain(store: Store, Chain: ProcessClass<{ input: ChainState; output?: ChainState }>) {
  const engine = await Engine.open({ store, processes: [Chain] });
  return { run: (state: ChainState) => engine.run(Chain, state), close: () => engine.close() };
}

function backstep({ name, database, connect }: (typeof sqlStores)[number]): Contender {
  return {
    name: `backstep-${name}`,
    database,
    peer: false,
    jobs: {
      chain: (location) => openChain(connect(location), chainProcess()),
      async callees(location) {
        const engine = await Engine.open({ store: connect(location), processes: [Parent, Child] });
        return { run: (count) => engine.run(Parent, count), close: () => engine.close() };
      },
      async sqlChain(location) {
        const store = connect(location);
        return { ...(await openChain(store, SqlChain)), rows: await createLedger(store.knex) };
      },
    },
  };
}

function withSnapshots({ name, database, connect }: (typeof sqlStores)[number]): Contender {
  const chain = (location: string) => openChain(connect(location), chainProcess({ snapshots: true }));
  return { name: `snapshots-${name}`, database, peer: false, jobs: { chain } };
}

const inMemory: Contender = {
  name: 'backstep-in-memory',
  database: 'memory',
  peer: false,
  jobs: { memoryChain: () => openChain(new MemoryStore(), chainProcess({ inMemory: true })) },
};

export default [inMemory, ...sqlStores.map(backstep), ...sqlStores.map(withSnapshots)];
