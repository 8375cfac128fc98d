import { toMilliseconds } from '@backstep/core';
import { counted } from '../terminal/text.js';
import { withEngine } from './connection.js';
import type { Action } from './invocation.js';
import { matching } from './selection.js';

const PER_ROUND = 1000;

export const prune: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const { flags, terminal } = invocation;
    const { process } = flags;
    const cutoff = Date.now() - toMilliseconds(flags.olderThan, '--older-than');
    const status = ['completed', 'failed', 'cancelled'] as const;
    const endings: number[] = [];
    for await (const { updatedAt } of matching(engine, { process, status, createdBefore: new Date(cutoff + 1) }))
      if (updatedAt.getTime() <= cutoff) endings.push(updatedAt.getTime());
    const total = endings.length;
    const plan = `Would delete ${counted(total)} that ended by ${new Date(cutoff).toISOString()}.`;
    if (flags.dryRun) return terminal.result({ matched: total, deleted: 0 }, () => plan);
    if (!flags.yes && total > 0) await terminal.confirm(plan, 'Delete them for good?');

    // Oldest first and in rounds, so that there is progress to show.
    endings.sort((a, b) => a - b);
    let deleted = 0;
    for (let done = 0; done < total;) {
      done = Math.min(total, done + PER_ROUND);
      deleted += await engine.prune({ process, olderThan: Date.now() - (endings[done - 1] ?? cutoff) });
      terminal.progress(done, total);
    }
    terminal.result({ matched: total, deleted }, () => `Deleted ${counted(deleted)}.`);
  });
