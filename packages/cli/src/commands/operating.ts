import type { Handle, RequestOptions, Status } from '@backstep/core';
import type { Action, Invocation } from './invocation.js';
import { readVariables } from './payload.js';
import { LIVE, makeRequests } from './requests.js';

function operate(
  invocation: Invocation,
  verb: string,
  statuses: readonly Status[],
  ask: (handle: Handle, options: RequestOptions) => Promise<void>,
): Promise<number> {
  return makeRequests(invocation, {
    verb,
    statuses,
    plan: (handle, { process, status, at }) => ({
      text: `${verb} ${process}, ${status}${at.length > 0 ? ` at ${at.join(', ')}` : ''}`,
      carryOut: (timeout) => ask(handle, { timeout }),
    }),
  });
}

export const unfreeze: Action = async (invocation) => {
  const variables = await readVariables(invocation);
  const { action } = invocation.flags;
  return operate(invocation, 'Unfreeze', ['frozen'], (handle, wait) => handle.unfreeze({ action, variables, ...wait }));
};

export const cancel: Action = (invocation) =>
  operate(invocation, 'Cancel', LIVE, (handle, wait) => handle.cancel(invocation.flags.reason, wait));

export const suspend: Action = (invocation) =>
  operate(invocation, 'Suspend', ['running', 'waiting'], (handle, wait) => handle.suspend(wait));

export const resume: Action = (invocation) =>
  operate(invocation, 'Resume', ['suspended'], (handle, wait) => handle.resume(wait));
