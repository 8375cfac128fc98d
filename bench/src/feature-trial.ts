// One feature on one store, in a process of its own: a warm-up, the usual size, and ten times that.
import { Engine, MemoryStore } from '@backstep/core';
import { features } from './catalogue.js';
import { sqlStores } from './stores.js';

const [featureName, storeName, location = ''] = process.argv.slice(2);
const feature = features.find(({ name }) => name === featureName);
if (!feature || !process.send) throw new Error('Trials are started by `npm run bench:features`.');

const store = sqlStores.find(({ name }) => name === storeName)?.connect(location) ?? new MemoryStore();
const engine = await Engine.open({
  store,
  processes: feature.processes,
  ...feature.options,
});
const times: number[] = [];
for (const size of [feature.size, feature.size, feature.size * 10]) {
  const job = await feature.prepare({ engine, store, size });
  const began = performance.now();
  await job();
  times.push(performance.now() - began);
}
await engine.close();
process.send(times.slice(1), () => process.exit(0));
