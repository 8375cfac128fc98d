import { hasEnded } from '@backstep/core';
import type { Harness, HarnessHandle } from '@backstep/testing';
import type { Journal } from './journal.js';
import { type Tree, within } from './tree.js';

const MAX_TURNS = 2000;
/** Longer than any timer of a generated process. */
const LONG_TIME = '100d';

/** Gives an instance its messages and its time until it ends, restarting at each cut and in the turns listed. */
export async function driveToEnd(
  h: Harness,
  handle: HarnessHandle,
  tree: Tree,
  journal: Journal,
  restarts: number[],
  turns = MAX_TURNS,
) {
  const messages = within(tree).flatMap((each) => (each.kind === 'node' && each.wait === 'message' ? [each.name] : []));
  for (let turn = 0; turn < turns; turn++) {
    if (journal.needsRestart || restarts.includes(turn)) {
      journal.needsRestart = false;
      await h.restart();
      continue;
    }
    const view = await handle.inspect();
    if (hasEnded(view.status) || view.status === 'frozen') break;
    const awaited = view.at.find((name) => messages.includes(name));
    // A receive node may also be waiting for its retry, so time gets every other turn.
    await (awaited && turn % 2 === 0 ? handle.send(awaited, undefined) : h.advance(LONG_TIME));
  }
  return handle.inspect();
}
