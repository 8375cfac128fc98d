import { format } from 'node:util';
import { BackstepError, Engine, type EngineOptions, type Logger, type Store } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import type { Invocation } from './invocation.js';
import { loadModule } from './user-module.js';

/** The store of `--db`, else of `BACKSTEP_DB`, else of the module. */
export function findStore({ flags, terminal }: Invocation, { store }: Partial<EngineOptions>, mustExist = true) {
  const url = flags.db ?? (terminal.io.env.BACKSTEP_DB || undefined);
  return url === undefined ? store : KnexStore.connect(url, { mustExist });
}

export function requireStore(...args: Parameters<typeof findStore>): Store {
  const store = findStore(...args);
  if (store !== undefined) return store;
  throw new BackstepError('INVALID_USAGE', 'Name the database with --db or BACKSTEP_DB: sqlite:FILE or postgres://…');
}

export function loggerOf({ terminal }: Invocation): Logger {
  const log = (...parts: unknown[]) => terminal.note(format('%s', ...parts));
  return { warn: log, error: log };
}

/** Lends an engine that runs nothing, on a database that exists already. */
export async function withEngine<T>(invocation: Invocation, use: (engine: Engine) => Promise<T>): Promise<T> {
  const file = invocation.flags.module ?? invocation.terminal.io.env.BACKSTEP_MODULE;
  const options: Partial<EngineOptions> = file ? await loadModule(invocation, file) : {};
  const { codec, types, limits } = options;
  const engine = await Engine.open({
    store: requireStore(invocation, options),
    worker: false,
    tolerant: true,
    poll: '100ms',
    logger: loggerOf(invocation),
    codec,
    types,
    limits,
  });
  try {
    return await use(engine);
  } finally {
    await engine.close();
  }
}
