import { Engine, type ProcessClass } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import type { ChainState, Contender, Database } from '../contract.js';
import { createLedger } from '../ledger.js';
import { chainProcess, SqlChain } from '../processes/chain.js';

type Connect = (location: string) => KnexStore;

async function openChain(store: KnexStore, Chain: ProcessClass<{ input: ChainState; output?: ChainState }>) {
  const engine = await Engine.open({ store, processes: [Chain] });
  return { run: (state: ChainState) => engine.run(Chain, state), close: () => engine.close() };
}

function backstep(name: string, database: Database, connect: Connect): Contender {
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

export default [
  backstep('sqlite3', 'sqlite', (file) => KnexStore.connect(`sqlite:${file}`)),
  backstep('better-sqlite3', 'sqlite', (file) => KnexStore.connect(`sqlite:${file}`, { driver: 'better-sqlite3' })),
  backstep('postgres', 'postgres', (url) => KnexStore.connect(url)),
];
