import { checkDeploy, Engine, outlineOf, toMilliseconds } from '@backstep/core';
import { findStore, loggerOf, requireStore } from './connection.js';
import type { Action } from './invocation.js';
import { loadProcesses, type ModuleOptions } from './user-module.js';

function namesOf({ processes, substitutes }: ModuleOptions): string[] {
  return outlineOf(processes, substitutes).map(({ name, version }) => `${name} v${version}`);
}

export const worker: Action = async (invocation) => {
  const { flags, terminal } = invocation;
  const grace = toMilliseconds(flags.grace, '--grace');
  const options = await loadProcesses(invocation);
  const names = namesOf(options);
  const stopped = terminal.io.untilStopped();
  const engine = await Engine.open({
    logger: loggerOf(invocation),
    ...options,
    store: requireStore(invocation, options, flags.create !== true),
    concurrency: flags.concurrency ?? options.concurrency,
    worker: true,
  });
  terminal.note(`Running ${names.join(', ')}. Stop with Ctrl+C.`);
  await stopped;
  await engine.close({ grace });
  terminal.note('Stopped.');
};

export const check: Action = async (invocation) => {
  const options = await loadProcesses(invocation);
  const processes = namesOf(options);
  const store = findStore(invocation, options);
  if (store !== undefined) await checkDeploy({ ...options, store });
  const verdict = store ? 'Safe to deploy.' : 'Live instances were not checked: add --db for that.';
  invocation.terminal.result(
    { processes, checkedInstances: store !== undefined },
    () => `Valid: ${processes.join(', ')}. ${verdict}`,
  );
};
