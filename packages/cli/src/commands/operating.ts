import type { Handle, RequestOptions } from '@backstep/core';
import type { Action, Invocation } from './invocation.js';
import { readVariables } from './payload.js';
import { LIVE, makeRequests, type Request } from './requests.js';

function operate(
  invocation: Invocation,
  kind: Omit<Request, 'plan'>,
  ask: (handle: Handle, options: RequestOptions) => Promise<void>,
): Promise<number> {
  return makeRequests(invocation, {
    ...kind,
    plan: (handle, { process, status, at }) => ({
      text: `${kind.verb} ${process}, ${status}${at.length > 0 ? ` at ${at.join(', ')}` : ''}`,
      carryOut: (timeout) => ask(handle, { timeout }),
    }),
  });
}

export const unfreeze: Action = async (invocation) => {
  const variables = await readVariables(invocation);
  const { action } = invocation.flags;
  return operate(invocation, { verb: 'Unfreeze', statuses: ['frozen'] }, (handle, wait) =>
    handle.unfreeze({ action, variables, ...wait }),
  );
};

export const cancel: Action = (invocation) =>
  operate(invocation, { verb: 'Cancel', statuses: LIVE, takenIn: [...LIVE, 'cancelled'] }, (handle, wait) =>
    handle.cancel(invocation.flags.reason, wait),
  );

export const suspend: Action = (invocation) =>
  operate(invocation, { verb: 'Suspend', statuses: ['running', 'waiting'], takenIn: LIVE }, (handle, wait) =>
    handle.suspend(wait),
  );

export const resume: Action = (invocation) =>
  operate(invocation, { verb: 'Resume', statuses: ['suspended'], takenIn: LIVE }, (handle, wait) =>
    handle.resume(wait),
  );
