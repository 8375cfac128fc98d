import type { MigrationState } from '@backstep/core';
import type { Desk } from './application.js';

/** Version 1 kept its approvals in a list, and knew the legal desk as 'compliance'. */
export function fromVersion1({ variables: { signatures, ...kept }, at }: MigrationState) {
  const renamed = (name: string) => (name === 'compliance' ? 'legal' : name);
  const approvals = (signatures as { desk: Desk | 'compliance'; by: string }[]).map(({ desk, by }) => [
    renamed(desk),
    by,
  ]);
  return { variables: { ...kept, approvals: Object.fromEntries(approvals) }, at: at.map(renamed) };
}
