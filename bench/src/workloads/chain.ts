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

const chain = (name: string, job: 'chain' | 'memoryChain', callers: number): Workload<typeof job> => ({
  name: `${name}-${callers}`,
  job,
  unit: 'chains/s',
  better: 'higher',
  async measure(session, seconds) {
    await runChains(session, callers, seconds);
    return (await runChains(session, callers, seconds)).perSecond;
  },
});

const sqlChain = (callers: number): Workload<'sqlChain'> => ({
  name: `sql-${callers}`,
  job: 'sqlChain',
  unit: 'chains/s',
  better: 'higher',
  async measure(session, seconds) {
    const warmUp = await runChains(session, callers, seconds);
    const { chains, perSecond } = await runChains(session, callers, seconds);
    const rows = await session.rows();
    if (rows !== (warmUp.chains + chains) * STEPS)
      throw new Error(`${warmUp.chains + chains} chains left ${rows} rows.`);
    return perSecond;
  },
});

export default [1, 100].flatMap((callers) => [
  chain('chain', 'chain', callers),
  chain('memory', 'memoryChain', callers),
  sqlChain(callers),
]);
