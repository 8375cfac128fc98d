import { compile } from '../definition/compile.js';
import { Outlines } from '../runtime/outlines.js';
import type { EngineOptions } from './engine-options.js';

/** Makes the checks of `Engine.open` against a store's live instances, and stores nothing. Rejects with a `DefinitionError`. */
export async function checkDeploy({
  store,
  processes = [],
  substitutes,
}: Pick<EngineOptions, 'store' | 'processes' | 'substitutes'>): Promise<void> {
  const graphs = compile(processes, substitutes).filter(({ inMemory }) => !inMemory);
  await store.open({});
  try {
    await new Outlines(store).check(graphs);
  } finally {
    await store.close();
  }
}
