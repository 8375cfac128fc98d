import type { Workload } from '../contract.js';

const RUNS = 1_000_000;
const CALLERS = 100;

/** The heap in use once garbage has been collected, in MB. */
export function heapInUse(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

const heap: Workload<'memoryChain'> = {
  name: 'million-runs',
  job: 'memoryChain',
  mostRounds: 1,
  better: 'lower',
  withoutPeers: true,
  async measure(session) {
    const run = async (count: number) => {
      const call = async () => {
        for (let done = 0; done < count / CALLERS; done++) await session.run({ count: done, padding: '' });
      };
      await Promise.all(Array.from({ length: CALLERS }, call));
    };
    await run(RUNS / 100);
    const before = heapInUse();
    await run(RUNS);
    return { 'MB of heap gained': heapInUse() - before };
  },
};

export default [heap];
