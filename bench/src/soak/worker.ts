// One worker. It tells its parent while it commits steps, so that a kill lands in the middle of work.
import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { processes } from './processes.js';

const TELL_EVERY_MS = 20;
let toldAt = 0;

process.on('disconnect', () => process.exit());
await Engine.open({
  store: KnexStore.connect(process.env.SOAK_DATABASE!),
  processes,
  lease: '2s',
  poll: '100ms',
  concurrency: 50,
  logger: { ...console, warn() {} },
  onEvent() {
    if (performance.now() - toldAt < TELL_EVERY_MS) return;
    toldAt = performance.now();
    // The callback takes the error if the parent has just gone.
    process.send?.('busy', () => {});
  },
}).catch((error: unknown) => {
  // A boot during a restart of the database may fail. The parent then starts another worker.
  if ((error as { code?: string }).code === 'STORE_UNAVAILABLE') process.exit(0);
  throw error;
});
