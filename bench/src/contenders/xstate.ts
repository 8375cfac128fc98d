import type { ChainState, Contender } from '../contract.js';

const STEPS = 10;

async function chain() {
  const { assign, createActor, createMachine, fromPromise, toPromise } = await import('xstate');
  const add = fromPromise(async ({ input }: { input: ChainState }) => input.count + 1);
  const step = (index: number) => ({
    invoke: {
      src: add,
      input: ({ context }: { context: ChainState }) => context,
      onDone: { target: `step${index + 1}`, actions: assign({ count: ({ event }) => event.output as number }) },
    },
  });
  const steps = Object.fromEntries(Array.from({ length: STEPS }, (_, index) => [`step${index}`, step(index)]));
  const machine = createMachine({
    context: ({ input }) => input as ChainState,
    initial: 'step0',
    states: { ...(steps as object), [`step${STEPS}`]: { type: 'final' } },
    output: ({ context }) => context,
  });
  const run = (input: ChainState) => toPromise(createActor(machine, { input }).start()) as Promise<ChainState>;
  return { run, close: async () => {} };
}

export default [{ name: 'xstate', database: 'memory', peer: true, jobs: { memoryChain: chain } }] satisfies Contender[];
