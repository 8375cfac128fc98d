import type { GoBackReport } from '@backstep/core';
import { toJson } from '../json.js';
import { readable } from '../terminal/text.js';
import type { Action } from './invocation.js';
import { readVariables } from './payload.js';
import { LIVE, makeRequests } from './requests.js';

function describe({ revision, steps, undos, withoutUndo, changes = {} }: GoBackReport): string {
  return [
    `Back to revision ${revision}, over: ${steps.map(({ name }) => name).join(', ')}`,
    `Undoes: ${undos.join(', ') || 'nothing'}`,
    ...(withoutUndo.length > 0 ? [`Has no undo, so its effect stays: ${withoutUndo.join(', ')}`] : []),
    ...Object.entries(changes).map(([name, change]) => `Changes ${name}: ${readable(change)}`),
  ].join('\n');
}

export const goBack: Action = async (invocation) => {
  const { to, steps, reason, suspend, yes } = invocation.flags;
  const target = to === undefined ? steps : { to };
  const options = { variables: await readVariables(invocation), reason, suspend };
  return makeRequests(invocation, {
    verb: 'Take back',
    statuses: LIVE,
    alwaysAsks: true,
    async plan(handle, view) {
      // The revision ties the request to what was shown, and keeps a repeated command from going back twice.
      const revision = yes && view.status === 'running' ? undefined : view.revision;
      const report = await handle.goBack(target, { ...options, revision, dryRun: true });
      return {
        text: describe(report),
        report: { ...report, changes: toJson(report.changes) },
        carryOut: (timeout) => handle.goBack(target, { ...options, revision, timeout }),
      };
    },
  });
};
