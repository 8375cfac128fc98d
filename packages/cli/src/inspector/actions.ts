import { BackstepError, type Handle, type UnfreezeOptions } from '@backstep/core';
import { fromJson } from '../json.js';
import { Refusal } from './problems.js';
import type { Fields } from './visit.js';

const timeout = '5s';

/** What the next page says of each outcome. */
export const OUTCOMES = new Map([
  ['goBack', 'The instance went back.'],
  ['unfreeze', 'The instance was unfrozen.'],
  ['cancel', 'The request to cancel was carried out.'],
  ['suspend', 'The instance was suspended.'],
  ['resume', 'The instance was resumed.'],
  ['send', 'The message was stored.'],
  [
    'pending',
    'The request is stored, but was not carried out within 5 seconds: no worker for this process is up, or one is ' +
      'still busy with it. Do not send it again. The timeline will show it once a worker has carried it out.',
  ],
]);

/** Carries out a form, and gives its key in `OUTCOMES`. */
export async function perform(handle: Handle, form: Fields): Promise<string | undefined> {
  try {
    await request(handle, form);
    return form.do;
  } catch (error) {
    if (error instanceof BackstepError && error.code === 'REQUEST_PENDING') return 'pending';
    throw error;
  }
}

function request(handle: Handle, form: Fields): Promise<unknown> {
  const reason = form.reason?.trim() || undefined;
  switch (form.do) {
    case 'goBack':
      return handle.goBack(wholeNumber(form.steps, 'The number of steps'), {
        variables: variablesOf(form),
        revision: wholeNumber(form.revision, 'The revision'),
        suspend: form.suspend ? true : undefined,
        reason,
        timeout,
      });
    case 'unfreeze':
      return handle.unfreeze({
        action: form.action as UnfreezeOptions['action'],
        variables: variablesOf(form),
        timeout,
      });
    case 'cancel':
      return handle.cancel(reason, { timeout });
    case 'suspend':
      return handle.suspend({ timeout });
    case 'resume':
      return handle.resume({ timeout });
    case 'send':
      return handle.send(form.message ?? '', jsonOf(form.payload, 'The payload'));
    default:
      throw new Refusal(400, 'The form names no action that the inspector knows. Reload the page.');
  }
}

/** The engine checks that it is an object. */
export function variablesOf(form: Fields): Record<string, unknown> | undefined {
  return jsonOf(form.variables, 'The text of the variables') as Record<string, unknown> | undefined;
}

export function wholeNumber(text: string | undefined, what: string): number {
  if (!/^\d{1,15}$/.test(text ?? '')) throw new Refusal(400, `${what} must be a whole number.`);
  return Number(text);
}

function jsonOf(text: string | undefined, what: string): unknown {
  if (!text?.trim()) return undefined;
  try {
    return fromJson(text);
  } catch (error) {
    if (!(error instanceof SyntaxError))
      throw new BackstepError('INVALID_JSON', `${what} cannot be read: ${(error as Error).message}`);
    const fix = 'Put names and text in straight double quotes, as in {"city": "Oslo"}.';
    throw new BackstepError('INVALID_JSON', `${what} is not JSON: ${(error as Error).message}. ${fix}`);
  }
}
