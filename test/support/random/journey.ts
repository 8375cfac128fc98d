import assert from 'node:assert/strict';
import { GoBackError, hasEnded, type InstanceView, type Step } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import { build } from './builder.js';
import { driveToEnd } from './drive.js';
import { Journal } from './journal.js';
import { type Branching, type Leaf, type Variables, within } from './tree.js';
import { type Crash, witness } from './witness.js';

const ID = 'journey';
const isStep = ({ kind, abandoned }: Step) => !abandoned && ['node', 'handler', 'undo', 'transaction'].includes(kind);
const marksOf = (view: InstanceView) => Object.values((view.variables as unknown as Variables).trails).flat();
const nodeOf = (visit: string) => visit.slice(0, visit.indexOf('['));
const undoneVisits = (texts: string[]) => texts.flatMap((text) => /^undo_.*\((.*)\)$/.exec(text)?.[1] ?? []);

export type Journey = Awaited<ReturnType<typeof setOut>>;

/** Starts a random process, held by a last wait. Each way back is checked against what was seen on the way there. */
export async function setOut(random: Branching, freezeOnFailure: boolean) {
  const last: Leaf = { kind: 'node', name: 'last', site: random.site, faults: [], wait: 'message' };
  const tree = { ...random, children: [...random.children, last] };
  const nodes = new Map(within(tree).flatMap((each) => (each.kind === 'node' ? [[each.name, each] as const] : [])));
  const journal = new Journal();
  const seen = await witness(ID);
  const process = build(tree, journal, { snapshots: { keep: 100_000 }, freezeOnFailure });
  const h = await createHarness({ processes: [process], store: seen.store, logger: { ...console, warn() {} } });
  const handle = await h.start('generated', undefined, { id: ID });

  const runs = () => journal.entries.map(({ text }) => text);
  const all = async () => ({ view: await handle.inspect(), history: await handle.history(), runs: runs() });
  /** The visits that finished and have an undo, oldest first. */
  const effects = () =>
    runs().filter((text) => {
      const node = nodes.get(nodeOf(text));
      return node?.undo && !node.faults[Number(text.split('#')[1])];
    });

  /** Gives whether it went back. A write that is lost lets its undo run again, so that run leaves the journal. */
  async function goBack(count: number, crash?: Crash) {
    const before = await all();
    const steps = before.history.filter(isStep);
    const crossed = steps.slice(-count).toReversed();
    const plan = await handle.goBack(count, { dryRun: true }).catch((error: unknown) => error as GoBackError);
    assert.deepEqual(await all(), before, 'a dry run changes nothing');

    const mustRefuse = hasEnded(before.view.status) ? 'ended' : count > steps.length ? 'tooFar' : undefined;
    if (plan instanceof Error) {
      assert.ok(plan instanceof GoBackError, plan);
      assert.equal(plan.reason, mustRefuse ?? (crossed.some(({ kind }) => kind === 'undo') && 'undone'));
      await assert.rejects(handle.goBack(count), { reason: plan.reason });
      assert.deepEqual(await all(), before, 'a refusal changes nothing');
      return false;
    }
    assert.equal(mustRefuse, undefined);
    assert.deepEqual(
      plan.steps,
      crossed.map(({ revision, kind, name }) => ({ revision, kind, name })),
    );
    assert.ok(plan.revision >= (steps.at(-count - 1)?.revision ?? 0) && plan.revision < crossed.at(-1)!.revision);
    const then = seen.views.filter(({ revision }) => revision === plan.revision);

    if (!crash) assert.deepEqual({ ...(await handle.goBack(count, { suspend: true })), changes: plan.changes }, plan);
    else if (await seen.crashDuring(crash, () => h.engine.handle(ID).goBack(count, { suspend: true }))) {
      const committed = seen.views.at(-1)!.revision - before.view.revision;
      if (!crash.lands) journal.entries.splice(before.runs.length + committed, 1);
      await h.restart();
    }

    const after = await all();
    // A branch may have been frozen already when the others took the crossed steps.
    const froze = after.history.some(({ kind, abandoned }) => kind === 'exception' && !abandoned) && freezeOnFailure;
    assert.ok(after.view.status === 'suspended' || (froze && after.view.status === 'frozen'), after.view.status);
    assert.deepEqual(
      after.history.filter(isStep).map(({ revision }) => revision),
      steps.slice(0, -count).map(({ revision }) => revision),
      'the steps that are left',
    );
    // Branches may share a commit. No view shows the states inside it, but the marks that each step leaves do.
    const kept = marksOf(after.view);
    const marks = marksOf(before.view);
    const isForward = (method: string) => !method.startsWith('undo_');
    assert.deepEqual(
      marks.map(nodeOf).filter(isForward).toSorted(),
      kept
        .map(nodeOf)
        .concat(crossed.flatMap(({ name, methods }) => methods ?? [name]))
        .filter(isForward)
        .toSorted(),
      'only the crossed steps lose their marks',
    );
    if (then[0]) {
      assert.deepEqual(after.view.variables, then[0].variables, 'the variables of then');
      // A running branch that is between two nodes, looking for undos, is at neither yet.
      const { at } = after.view;
      const agrees = (view: InstanceView) =>
        view.at.every((name) => at.includes(name)) && (view.status === 'running' || view.at.length === at.length);
      assert.ok(then.some(agrees), `at ${at.join()}, but then at ${then.map((view) => view.at).join(' or ')}`);
    }
    const restored = Object.entries(plan.changes ?? {}).map(([name, { to }]) => [name, to]);
    assert.deepEqual({ ...before.view.variables, ...Object.fromEntries(restored) }, after.view.variables);

    const ran = after.runs.slice(before.runs.length);
    // A rolled-back visit has no mark. If its rollback is not crossed, its undo stays owed, and `finish` checks it.
    const owed = effects()
      .filter((visit) => !kept.includes(visit) && !undoneVisits(before.runs).includes(visit))
      .filter((visit) => marks.includes(visit) || undoneVisits(ran).includes(visit));
    assert.deepEqual(undoneVisits(ran), owed.toReversed(), 'each crossed undo runs once, newest first');
    assert.equal(ran.length, owed.length, 'nothing else runs');
    assert.deepEqual(plan.undos, undoneVisits(ran).map(nodeOf));
    return true;
  }

  async function goOn(turns?: number) {
    if ((await handle.inspect()).status === 'frozen') await handle.unfreeze();
    if ((await handle.inspect()).status === 'suspended') await handle.resume();
    return driveToEnd(h, handle, tree, journal, [], turns);
  }

  async function finish() {
    let view = await goOn();
    while (view.status === 'frozen') view = await goOn();
    assert.ok(hasEnded(view.status), `it ends, but is ${view.status} at ${view.at.join()}`);
    const marks = marksOf(view);
    const kept = (visit: string) => marks.includes(visit) && !undoneVisits(marks).includes(visit);
    assert.deepEqual(
      undoneVisits(runs()).toSorted(),
      effects()
        .filter((visit) => !kept(visit))
        .toSorted(),
      'each effect is kept, or undone once',
    );
  }

  return {
    goBack,
    finish,
    goOn,
    async standing() {
      const { variables, at, status } = await handle.inspect();
      const steps = (await handle.history()).filter(isStep).map(({ name }) => name);
      return { variables, at: at.toSorted(), status, steps, runs: runs() };
    },
    async close() {
      await h.close();
      await seen.close();
    },
  };
}
