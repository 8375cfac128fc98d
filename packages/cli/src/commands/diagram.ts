import { BackstepError, outlineOf } from '@backstep/core';
import { toMermaid, toSvg } from '../diagram/index.js';
import type { Action } from './invocation.js';
import { loadProcesses } from './user-module.js';

export const diagram: Action = async (invocation) => {
  const { flags, terminal } = invocation;
  const { processes, substitutes } = await loadProcesses(invocation);
  const all = outlineOf(processes, substitutes);
  const chosen = all
    .filter(({ name, version }) => name === (flags.process ?? name) && version === (flags.processVersion ?? version))
    .sort((a, b) => b.version - a.version);
  const [newest] = chosen;
  if (newest === undefined || chosen.some(({ name }) => name !== newest.name)) {
    const names = all.map(({ name, version }) => `${name} (version ${version})`).join(', ');
    throw new BackstepError('INVALID_USAGE', `Choose one with --process. The module has: ${names}.`);
  }
  terminal.result(undefined, () => (flags.format === 'svg' ? toSvg(newest) : toMermaid(newest)).trimEnd());
};
