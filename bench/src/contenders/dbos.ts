import { createRequire } from 'node:module';
import type { DBOS as Dbos } from '@dbos-inc/dbos-sdk';
import knex, { type Knex } from 'knex';
import type { ChainState, Contender } from '../contract.js';
import { createLedger } from '../ledger.js';

/** In place of its default of a second, where DBOS polls. */
const POLL_MS = 10;

// Loaded on use, so that DBOS stays out of the other contenders' processes.
const sdk = async () => (await import('@dbos-inc/dbos-sdk')).DBOS;

/** The data source and the DBOS 4 that it needs, from their own package. */
const requireOlder = createRequire(new URL('../../dbos-knex/', import.meta.url));

interface DataSource {
  client: Knex;
  registerTransaction<Step>(step: Step, config: { name: string }): Step;
}

async function launch(DBOS: typeof Dbos, url: string) {
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: url, logLevel: 'error' });
  await DBOS.launch();
  return () => DBOS.shutdown();
}

function chainOf(DBOS: typeof Dbos, add: (state: ChainState) => Promise<ChainState>) {
  const tenSteps = async (state: ChainState) => {
    for (let step = 0; step < 10; step++) state = await add(state);
    return state;
  };
  const workflow = DBOS.registerWorkflow(tenSteps, { name: 'chain' });
  // DBOS takes a `this` for one of its own objects.
  return (state: ChainState) => workflow(state);
}

const addOne = async (state: ChainState) => ({ ...state, count: state.count + 1 });

const dbos: Contender = {
  name: 'dbos',
  database: 'postgres',
  peer: true,
  jobs: {
    async chain(url) {
      const DBOS = await sdk();
      const run = chainOf(DBOS, DBOS.registerStep(addOne, { name: 'add' }));
      return { run, close: await launch(DBOS, url) };
    },
    async callees(url) {
      const DBOS = await sdk();
      const double = DBOS.registerStep(async (value: number) => value * 2, { name: 'double' });
      const child = DBOS.registerWorkflow((value: number) => double(value), { name: 'child' });
      const callAll = async (count: number) => {
        const starts = Array.from({ length: count }, (_, index) => DBOS.startWorkflow(child)(index));
        const replies = await Promise.all((await Promise.all(starts)).map((handle) => handle.getResult()));
        return replies.reduce((sum, reply) => sum + reply, 0);
      };
      const parent = DBOS.registerWorkflow(callAll, { name: 'parent' });
      return { run: (count) => parent(count), close: await launch(DBOS, url) };
    },
    async waiter(url) {
      const DBOS = await sdk();
      const add = DBOS.registerStep(async (count: number) => count + 1, { name: 'add' });
      const parked = new Map<string, () => void>();
      const countAndWait = async (steps: number) => {
        let count = 0;
        while (count < steps) count = await add(count);
        const message = DBOS.recv<number>('add', 86_400);
        parked.get(DBOS.workflowID!)?.();
        return count + (await message)!;
      };
      const waiter = DBOS.registerWorkflow(countAndWait, { name: 'waiter' });
      // Only the handle that a start gives has the result without polling.
      const handles = new Map<string, { getResult(): Promise<number> }>();
      return {
        async park(workflowID, steps) {
          const isParked = new Promise<void>((resolve) => parked.set(workflowID, resolve));
          handles.set(workflowID, await DBOS.startWorkflow(waiter, { workflowID })(steps));
          await isParked;
          parked.delete(workflowID);
        },
        async wake(id, value) {
          await DBOS.send(id, value, 'add');
          return handles.get(id)?.getResult() ?? (await DBOS.getResult<number>(id, { pollingIntervalMs: POLL_MS }))!;
        },
        close: await launch(DBOS, url),
      };
    },
    async queueWorker(url) {
      const DBOS = await sdk();
      chainOf(DBOS, DBOS.registerStep(addOne, { name: 'add' }));
      const close = await launch(DBOS, url);
      await DBOS.registerQueue('chains', { minPollingIntervalMs: POLL_MS, workerConcurrency: 500 });
      return { close };
    },
    async queueClient(systemDatabaseUrl) {
      const client = await (await import('@dbos-inc/dbos-sdk')).DBOSClient.create({ systemDatabaseUrl });
      const run = async (state: ChainState) => {
        const handle = await client.enqueue({ workflowName: 'chain', queueName: 'chains' }, state);
        return (await handle.getResult()) as ChainState;
      };
      return { run, close: () => client.destroy() };
    },
    async sqlChain(url) {
      const { DBOS } = requireOlder('@dbos-inc/dbos-sdk');
      const { KnexDataSource } = requireOlder('@dbos-inc/knex-datasource');
      const config = { client: 'pg', connection: url };
      await KnexDataSource.initializeDBOSSchema(config);
      const source: DataSource = new KnexDataSource('ledger', config);
      const insert = async (state: ChainState) => {
        await source.client('ledger').insert({ amount: state.count + 1 });
        return addOne(state);
      };
      const run = chainOf(DBOS, source.registerTransaction(insert, { name: 'add' }));
      return { run, rows: await createLedger(knex(config)), close: await launch(DBOS, url) };
    },
  },
};

export default [dbos];
