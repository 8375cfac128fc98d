import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Jobs, Workload } from '../contract.js';
import { median } from '../report.js';
import { heapInUse } from './memory.js';

const MESSAGES = 200;
const STARTERS = 100;
const IDLE_SECONDS = 3;
/** V8 keeps the young generation that a burst of starts has grown, until the program has been quiet for a while. */
const QUIET_SECONDS = 30;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median time from a message to the result, one instance at a time. */
async function messageLatency(job: Jobs['waiter'], prefix: string): Promise<number> {
  const ids = Array.from({ length: MESSAGES }, (_, index) => `${prefix}-${index}`);
  await Promise.all(ids.map((id) => job.park(id, 0)));
  await sleep(300);
  const times: number[] = [];
  for (const id of ids) times.push(await timed(async () => assert.equal(await job.wake(id, 7), 7)));
  return median(times);
}

const message: Workload<'waiter'> = {
  name: 'message',
  job: 'waiter',
  better: 'lower',
  async measure(session) {
    await messageLatency(session, 'warm-up');
    return { ms: await messageLatency(session, 'timed') };
  },
};

const parked = (count: number): Workload<'waiter'> => ({
  name: `parked-${count}`,
  job: 'waiter',
  better: 'lower',
  mostRounds: 1,
  withoutPeers: count > 10_000,
  async measure(session) {
    await messageLatency(session, 'warm-up');
    const [heap, resident] = [heapInUse(), process.memoryUsage.rss()];
    let next = 0;
    const start = async () => {
      while (next < count) await session.park(`parked-${String(next++).padStart(7, '0')}`, 0);
    };
    await Promise.all(Array.from({ length: STARTERS }, start));
    const queries = session.queries?.();
    await sleep(IDLE_SECONDS * 1000);
    const residentGain = () => (process.memoryUsage.rss() - resident) / 1e6;
    const figures = {
      ...(queries === undefined ? {} : { 'idle queries/s': (session.queries!() - queries) / IDLE_SECONDS }),
      'MB of heap gained': heapInUse() - heap,
      'MB of resident memory gained': residentGain(),
      'ms from message to result': await messageLatency(session, 'timed'),
    };
    await sleep(QUIET_SECONDS * 1000);
    return { ...figures, [`MB of resident memory gained, ${QUIET_SECONDS} s later`]: residentGain() };
  },
});

const loop = (steps: number): Workload<'waiter'> => ({
  name: `loop-${steps}`,
  job: 'waiter',
  better: 'lower',
  steps,
  async measure(session) {
    await session.park('warm-up', 500);
    const ms = await timed(() => session.park('loop', steps));
    assert.equal(await session.wake('loop', 1), steps + 1);
    return { ms };
  },
});

/** Another process runs the loop and is killed. */
const resume = (steps: number): Workload<'waiter'> => ({
  name: `resume-${steps}`,
  job: 'waiter',
  better: 'lower',
  steps,
  assistant: {
    job: 'waiter',
    count: 1,
    isKilledFirst: true,
    work: (session) => (session as Jobs['waiter']).park('loop', steps),
  },
  measure: async (session) => ({ ms: await timed(async () => assert.equal(await session.wake('loop', 1), steps + 1)) }),
});

const largeField: Workload<'ballast'> = {
  name: 'large-field',
  job: 'ballast',
  better: 'lower',
  async measure(session) {
    await session.loop(1000, 1e6);
    const small = await timed(() => session.loop(1000, 0));
    const before = await session.storedBytes();
    const large = await timed(() => session.loop(1000, 1e6));
    return {
      "times the small state's time": large / small,
      'MB stored': ((await session.storedBytes()) - before) / 1e6,
    };
  },
};

// OpenWorkflow refuses more than 1,000 steps, its wait included.
export default [
  message,
  parked(10_000),
  parked(1_000_000),
  loop(990),
  loop(10_000),
  resume(10),
  resume(10_000),
  largeField,
];
