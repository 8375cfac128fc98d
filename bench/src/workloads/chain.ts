import type { Session, Workload } from '../contract.js';

const STEPS = 10;
const padding = 'x'.repeat(175);

/** Each caller starts a chain as soon as its last has ended. The clock runs until all have their results. */
async function chainsPerSecond(session: Session, callers: number, seconds: number): Promise<number> {
  const began = performance.now();
  let started = 0;
  const call = async () => {
    while (performance.now() - began < seconds * 1000) {
      const count = started++;
      const result = await session.chain({ count, padding });
      if (result.count !== count + STEPS || result.padding !== padding) {
        throw new Error(`A chain that began at ${count} gave ${JSON.stringify(result)}.`);
      }
    }
  };
  await Promise.all(Array.from({ length: callers }, call));
  return started / ((performance.now() - began) / 1000);
}

export default [1, 100].map((callers): Workload => ({
  name: `chain-${callers}`,
  unit: 'chains/s',
  better: 'higher',
  async measure(session, seconds) {
    await chainsPerSecond(session, callers, seconds);
    return chainsPerSecond(session, callers, seconds);
  },
}));
