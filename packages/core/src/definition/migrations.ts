import type { Graph } from './graph.js';
import type { MigrationState } from './options.js';

/** Runs a user's migration, and fills in what it left out. */
export function applyMigration(
  migration: (state: unknown) => unknown,
  { variables, at }: MigrationState,
): MigrationState {
  const result = migration({ variables, at: [...at] }) as { variables?: object; at?: string | string[] } | undefined;
  if (result instanceof Promise) result.catch(() => undefined);
  const isState = typeof result === 'object' && result !== null && !(result instanceof Promise);
  if (!isState || Object.keys(result).some((key) => key !== 'variables' && key !== 'at')) {
    throw new TypeError('it must return { variables, at }, and not a promise.');
  }
  return { variables: { input: variables.input, ...(result.variables ?? variables) }, at: [result.at ?? at].flat() };
}

/** A version that migrates from another also takes over, by way of that one, the versions which that one migrates. */
export function chainMigrations(graphs: readonly Graph[]): void {
  for (const graph of graphs.toSorted((a, b) => a.version - b.version)) {
    const migrations = graph.migrations as Map<number, (state: unknown) => unknown>;
    for (const [version, second] of [...migrations].toSorted(([a], [b]) => b - a)) {
      const between = graphs.find((other) => other.name === graph.name && other.version === version);
      for (const [from, first] of between?.migrations ?? []) {
        if (!migrations.has(from))
          migrations.set(from, (state) => second(applyMigration(first, state as MigrationState)));
      }
    }
  }
}
