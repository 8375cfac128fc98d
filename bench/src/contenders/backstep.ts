import { Engine, type ProcessOptions } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import type { Contender, Database } from '../contract.js';
import { createLedger } from '../ledger.js';
import { chainProcess } from '../processes/chain.js';

type Connect = (location: string) => KnexStore;

async function openChain(store: KnexStore, options: ProcessOptions, inserts = false) {
  const Chain = chainProcess(options, inserts);
  const engine = await Engine.open({ store, processes: [Chain] });
  return { run: (state: InstanceType<typeof Chain>['input']) => engine.run(Chain, state), close: () => engine.close() };
}

function backstep(name: string, database: Database, connect: Connect): Contender {
  return {
    name: `backstep-${name}`,
    database,
    peer: false,
    jobs: {
      chain: (location) => openChain(connect(location), {}),
      async sqlChain(location) {
        const store = connect(location);
        return { ...(await openChain(store, {}, true)), rows: await createLedger(store.knex) };
      },
    },
  };
}

export default [
  backstep('sqlite3', 'sqlite', (file) => KnexStore.connect(`sqlite:${file}`)),
  backstep('better-sqlite3', 'sqlite', (file) => KnexStore.connect(`sqlite:${file}`, { driver: 'better-sqlite3' })),
  backstep('postgres', 'postgres', (url) => KnexStore.connect(url)),
];
