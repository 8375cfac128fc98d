import type { ChainState, Contender } from '../contract.js';

const dbos: Contender = {
  name: 'dbos',
  database: 'postgres',
  peer: true,
  async open(url) {
    // Loaded here, so that it stays out of the other contenders' processes.
    const { DBOS } = await import('@dbos-inc/dbos-sdk');
    const add = DBOS.registerStep(async (state: ChainState) => ({ ...state, count: state.count + 1 }), { name: 'add' });
    const chain = DBOS.registerWorkflow(
      async (state: ChainState) => {
        for (let step = 0; step < 10; step++) state = await add(state);
        return state;
      },
      { name: 'chain' },
    );
    DBOS.setConfig({ name: 'bench', systemDatabaseUrl: url, logLevel: 'error' });
    await DBOS.launch();
    return { chain: (state) => chain(state), close: () => DBOS.shutdown() };
  },
};

export default [dbos];
