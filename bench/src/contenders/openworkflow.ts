import type { ChainState, Contender, Database } from '../contract.js';

const STEPS = 10;
const SLOTS = 100;
/** Its SQLite backend needs node:sqlite. */
const HAS_SQLITE = Number.parseInt(process.versions.node) >= 22;

/**
 * OpenWorkflow at its best. It polls once a second by default, so here a claim is made as soon as there is work, and a
 * result counts as soon as its last commit returns.
 */
async function open(database: Database, location: string) {
  const { OpenWorkflow } = await import('openworkflow');
  const backend =
    database === 'sqlite'
      ? (await import('openworkflow/sqlite')).BackendSqlite.connect(location)
      : await (await import('openworkflow/postgres')).BackendPostgres.connect(location);
  const rested = new Map<string, PromiseWithResolvers<unknown>>();
  const restOf = (id: string) =>
    rested.get(id) ?? (rested.set(id, deferred()).get(id) as PromiseWithResolvers<unknown>);
  for (const method of ['completeWorkflowRun', 'sleepWorkflowRun'] as const) {
    const commit = backend[method].bind(backend) as (params: object) => Promise<{ id: string; output: unknown }>;
    const observed = async (params: object) => {
      const run = await commit(params);
      restOf(run.id).resolve(run.output);
      return run;
    };
    Object.assign(backend, { [method]: observed });
  }
  const client = new OpenWorkflow({ backend });
  // A tick claims once for each free slot, so one-slot workers make exactly one claim for each run.
  const free: ReturnType<typeof client.newWorker>[] = [];
  const drive = async (id: string) => {
    const worker = free.length > SLOTS ? free.shift()! : client.newWorker();
    while ((await worker.tick()) === 0) await new Promise(setImmediate);
    const output = await restOf(id).promise;
    rested.delete(id);
    free.push(worker);
    return output;
  };
  return { client, drive, close: () => backend.stop() };
}

interface PromiseWithResolvers<T> {
  promise: Promise<T>;
  resolve(value: T): void;
}

function deferred(): PromiseWithResolvers<unknown> {
  let resolve!: (value: unknown) => void;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

function openWorkflow(database: Database): Contender {
  return {
    name: `openworkflow-${database}`,
    database,
    peer: true,
    mostSteps: 1000,
    jobs: {
      async chain(location) {
        const { client, drive, close } = await open(database, location);
        const chain = client.defineWorkflow<ChainState, ChainState>({ name: 'chain' }, async ({ input, step }) => {
          let state = input;
          for (let index = 0; index < STEPS; index++) {
            state = await step.run({ name: `add${index}` }, async () => ({ ...state, count: state.count + 1 }));
          }
          return state;
        });
        return { run: async (state) => (await drive((await chain.run(state)).workflowRun.id)) as ChainState, close };
      },
      async waiter(location) {
        const { client, drive, close } = await open(database, location);
        const waiter = client.defineWorkflow<{ id: string; steps: number }, number>(
          { name: 'waiter' },
          async ({ input, step }) => {
            let count = 0;
            while (count < input.steps) count = await step.run({ name: `add${count}` }, async () => count + 1);
            return count + (await step.waitForSignal<number>({ signal: input.id }))!.data;
          },
        );
        return {
          park: async (id, steps) => {
            await drive((await waiter.run({ id, steps })).workflowRun.id);
          },
          wake: async (id, data) =>
            (await drive((await client.sendSignal({ signal: id, data })).workflowRunIds[0]!)) as number,
          close,
        };
      },
    },
  };
}

export default [openWorkflow('postgres'), ...(HAS_SQLITE ? [openWorkflow('sqlite')] : [])];
