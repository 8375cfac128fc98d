import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BackstepError, type EngineOptions, type ProcessClass, signatureOf } from '@backstep/core';
import type { Invocation } from './invocation.js';

export type ModuleOptions = Partial<EngineOptions> & Required<Pick<EngineOptions, 'processes'>>;

const isProcess = (value: unknown): value is ProcessClass => signatureOf(value) !== undefined;

function nearestTsconfig(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  const file = join(folder, 'tsconfig.json');
  return existsSync(file) ? file : nearestTsconfig(folder);
}

async function importTypeScript(path: string, tsconfig: string | undefined): Promise<Record<string, unknown>> {
  // The CommonJS hook takes its tsconfig only from here.
  if (tsconfig !== undefined) process.env.TSX_TSCONFIG_PATH = tsconfig;
  // The hooks are global: under a namespace, the module would get its own copy of Backstep and of the container.
  (await import('tsx/cjs/api')).register();
  (await import('tsx/esm/api')).register({ tsconfig });
  const exported = (await import(pathToFileURL(path).href)) as Record<string, unknown>;
  const commonJs = exported.default as Record<string, unknown> | undefined;
  return commonJs?.['__esModule'] ? commonJs : exported;
}

/** The engine options that a module exports as its default. Without `processes`, those are the classes it exports. */
export async function loadModule({ flags, terminal }: Invocation, file: string): Promise<ModuleOptions> {
  const path = resolve(file);
  if (!existsSync(path)) throw new BackstepError('MODULE_NOT_FOUND', `There is no module at ${path}. Check the path.`);
  const tsconfig = flags.tsconfig ?? terminal.io.env.TSX_TSCONFIG_PATH ?? nearestTsconfig(path);
  const exported = await importTypeScript(path, tsconfig).catch((cause: unknown) => {
    throw new BackstepError('INVALID_MODULE', `Cannot load ${path}`, { cause });
  });
  const { default: main = {} } = exported;
  const options = (typeof main === 'object' && !Array.isArray(main) ? main : {}) as Partial<EngineOptions>;
  return { ...options, processes: options.processes ?? [...new Set(Object.values(exported).flat().filter(isProcess))] };
}

/** Loads the module that is the command's argument, which must have processes. */
export async function loadProcesses(invocation: Invocation): Promise<ModuleOptions> {
  const [file = ''] = invocation.args;
  const options = await loadModule(invocation, file);
  if (options.processes.length > 0) return options;
  throw new BackstepError(
    'INVALID_MODULE',
    `${file} has no processes. Export the classes, or engine options: export default { processes: [Order] }.`,
  );
}
