import { Engine, type ProcessClass } from '@backstep/core';
import type { KnexStore } from '@backstep/store-knex';
import type { ChainState, Contender } from '../contract.js';
import { createLedger } from '../ledger.js';
import { chainProcess, SqlChain } from '../processes/chain.js';
import { sqlStores } from '../stores.js';

async function openChain(store: KnexStore, Chain: ProcessClass<{ input: ChainState; output?: ChainState }>) {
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

export default [...sqlStores.map(backstep), ...sqlStores.map(withSnapshots)];
