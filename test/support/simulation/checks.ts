import assert from 'node:assert/strict';
import type { Engine, Step } from '@backstep/core';
import { ITEMS, type Outside, type Plan, TALLY } from './processes.js';

const UNDO_OF = { reserve: 'release', charge: 'refund', insure: 'uninsure' };
const ENDING_OF = { complete: 'completed', goBack: 'completed', fail: 'failed', cancel: 'cancelled' };

const count = (history: Step[], kind: string, name: string) =>
  history.filter((step) => step.kind === kind && step.name === name).length;

/** Compares what the store holds at the end with the plans, and with what the outside system saw. */
export async function checkRules(auditor: Engine, plans: Plan[], outside: Outside) {
  assert.deepEqual(outside.strangeErrors, [], 'a handler saw an error that no process threw');
  for (const plan of plans) await checkOrder(auditor, plan, outside);
  const { variables } = await auditor.handle(TALLY).inspect();
  const completed = plans.filter(({ fate }) => ENDING_OF[fate] === 'completed').map(({ id }) => id);
  assert.deepEqual((variables.orders as string[]).toSorted(), completed, 'each committed ctx.send arrives once');
}

async function checkOrder(auditor: Engine, { id, fate }: Plan, outside: Outside) {
  const { status, variables, revision } = await auditor.handle(id).inspect();
  const history = await auditor.handle(id).history();
  const story = history.map(({ kind, name }) => `${kind}:${name}`).join(' ');
  const same = (actual: unknown, expected: unknown, rule: string) =>
    assert.deepEqual(actual, expected, `${id} (${fate}): ${rule}: ${JSON.stringify({ actual, expected })}\n${story}`);

  same(status, ENDING_OF[fate], 'it ends as planned');
  const revisions = Array.from({ length: revision }, (_, index) => index + 1);
  same(
    history.map((step) => step.revision),
    revisions,
    'the history has each revision once',
  );

  const items = variables.items as number[];
  same(items, fate === 'cancel' ? ITEMS.slice(0, items.length) : ITEMS, 'messages are consumed once, in order');
  same(count(history, 'node', 'item'), items.length, 'each message is one step');
  if (fate !== 'cancel') same((variables.checks as string[]).toSorted(), ['charge', 'insure'], 'branches merge once');

  for (const node of [...Object.keys(UNDO_OF), 'pack']) {
    const effects = [...outside.effects.values()].filter((effect) => effect.order === id && effect.node === node);
    const undone = effects.filter(({ undoKeys }) => undoKeys.size === 1).length;
    const kept = effects.filter(({ undoKeys }) => undoKeys.size === 0).length;
    same(kept + undone, effects.length, `no effect of ${node} is undone twice`);
    same(kept, status === 'completed' ? 1 : 0, `effects of ${node} that are kept`);
    if (node === 'pack') continue;
    same(count(history, 'node', node), effects.length, `each effect of ${node} is one step`);
    same(count(history, 'undo', UNDO_OF[node as keyof typeof UNDO_OF]), undone, `each undo of ${node} is one step`);
  }
}
