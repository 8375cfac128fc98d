import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { Engine, MemoryStore, type ProcessClass, type Store } from '@backstep/core';
import type { KnexStore } from '@backstep/store-knex';
import type { ChainState, Contender, Database, Session } from '../contract.js';
import { createLedger } from '../ledger.js';
import { chainProcess, SqlChain } from '../processes/chain.js';
import { Child, Parent } from '../processes/family.js';
import { Ballast, Waiter } from '../processes/waiter.js';
import { sqlStores } from '../stores.js';

async function openChain(store: Store, Chain: ProcessClass<{ input: ChainState; output?: ChainState }>, worker = true) {
  const engine = await Engine.open({ store, processes: [Chain], worker });
  return { run: (state: ChainState) => engine.run(Chain, state), close: () => engine.close() };
}

async function openWaiter(store: KnexStore): Promise<Session<'waiter'>> {
  const engine = await Engine.open({ store, processes: [Waiter] });
  let queries = 0;
  // While idle, each use of a connection is one statement.
  (store.knex.client as { pool: { on(event: string, listener: () => void): void } }).pool.on(
    'acquireSuccess',
    () => queries++,
  );
  return {
    async park(id, steps) {
      const waiter = await engine.start(Waiter, steps, { id });
      if (steps > 0) await waiter.settled();
    },
    async wake(id, value) {
      const waiter = engine.handle(Waiter, id);
      await waiter.send('add', value);
      return waiter.result();
    },
    queries: () => queries,
    close: () => engine.close(),
  };
}

async function openBallast(store: KnexStore, database: Database): Promise<Session<'ballast'>> {
  const engine = await Engine.open({ store, processes: [Ballast] });
  const size =
    database === 'sqlite'
      ? 'page_count * page_size as bytes from pragma_page_count, pragma_page_size'
      : 'pg_database_size(current_database()) as bytes';
  return {
    async loop(steps, bytes) {
      const ballast = randomBytes((bytes * 3) / 4).toString('base64');
      const { variables } = await (await engine.start(Ballast, steps, { variables: { ballast } })).settled();
      assert.deepEqual([variables.output, variables.ballast], [steps, ballast]);
    },
    storedBytes: async () => Number((await store.knex.select<{ bytes: string }[]>(store.knex.raw(size)))[0]?.bytes),
    close: () => engine.close(),
  };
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
      waiter: (location) => openWaiter(connect(location)),
      ballast: (location) => openBallast(connect(location), database),
      ...(database === 'postgres' && {
        queueClient: (location) => openChain(connect(location), chainProcess(), false),
        queueWorker: (location) => openChain(connect(location), chainProcess()),
      }),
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
