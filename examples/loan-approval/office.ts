import { aesGcm, type Engine } from '@backstep/core';
import type { Desk } from './application.js';
import { CreditCheck, IdentityCheck } from './checks.js';
import { LoanApproval } from './loan-approval.js';

/** What `Engine.open` needs besides a store. `key` is 32 secret bytes, with which all that is stored is encrypted. */
export function officeOptions(key: Uint8Array) {
  return {
    processes: [LoanApproval, IdentityCheck, CreditCheck],
    codec: aesGcm({ keys: { first: key }, current: 'first' }),
  };
}

/** The ids of the loans that wait for an approver, newest first. `large` narrows them by size. */
export async function waitingFor(engine: Engine, approver: Desk | 'director', only: { large?: boolean } = {}) {
  const ids: string[] = [];
  let after: string | undefined;
  do {
    const page = await engine.list({ process: LoanApproval, status: 'waiting', at: approver, attributes: only, after });
    ids.push(...page.items.map(({ id }) => id));
    after = page.next;
  } while (after !== undefined);
  return ids;
}
