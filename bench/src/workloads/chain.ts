import type { Jobs, Workload } from '../contract.js';

const STEPS = 10;
const padding = 'x'.repeat(175);

/** Each caller starts a chain as soon as its last has ended. The clock runs until all have their results. */
async function runChains(job: Jobs['chain'], callers: number, seconds: number) {
  const began = performance.now();
  let chains = 0;
  const call = async () => {
    while (performance.now() - began < seconds * 1000) {
      const count = chains++;
      const result = await job.run({ count, padding });
      if (result.count !== count + STEPS || result.padding !== padding) {
        throw new Error(`A chain that began at ${count} gave ${JSON.stringify(result)}.`);
      }
    }
  };
  await Promise.all(Array.from({ length: callers }, call));
  return { chains, perSecond: chains / ((performance.now() - began) / 1000) };
}

function chain(
  name: string,
  job: 'chain' | 'memoryChain' | 'sqlChain' | 'queueClient',
  callers: number,
): Workload<typeof job> {
  return {
    name,
    job,
    better: 'higher',
    async measure(session, seconds) {
      const warmUp = await runChains(session, callers, seconds);
      const { chains, perSecond } = await runChains(session, callers, seconds);
      const expected = (warmUp.chains + chains) * STEPS;
      const rows = 'rows' in session ? await session.rows() : expected;
      if (rows !== expected) throw new Error(`${expected} steps left ${rows} rows.`);
      return { 'chains/s': perSecond };
    },
  };
}

/** Runs long enough for what an engine does as it starts not to count. */
const traffic = (callers: number): Workload<'chain'> => ({
  name: `traffic-${callers}`,
  job: 'chain',
  better: 'lower',
  roundTripMs: 0,
  mostRounds: 1,
  measure: async (session, seconds) => ({ steps: (await runChains(session, callers, seconds * 2)).chains * STEPS }),
});

const queue = (workers: number): Workload => ({
  ...chain(`queue-${workers}`, 'queueClient', 500),
  assistant: { job: 'queueWorker', count: workers, work: async () => {} },
});

export default [
  ...[100, 1].flatMap((callers) => [
    chain(`chain-${callers}`, 'chain', callers),
    chain(`memory-${callers}`, 'memoryChain', callers),
    chain(`sql-${callers}`, 'sqlChain', callers),
    { ...chain(`network-${callers}`, 'chain', callers), roundTripMs: 2 },
    traffic(callers),
  ]),
  ...[1, 2, 4].map(queue),
];
