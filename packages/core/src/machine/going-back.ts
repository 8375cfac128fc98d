import { describe, GoBackError } from '../errors.js';
import type { KeyRange } from '../store/records.js';
import { Machine } from './machine.js';
import type { GoBackRequest, Mail } from './mail.js';
import { convert } from './migration.js';
import { only, RecordKind } from './record-keys.js';
import type { GoingBack } from './state.js';
import { answerAll, nodesAt } from './standing.js';
import { haltAll, stopAll } from './stopping.js';
import { Strand } from './strand.js';
import { fieldsBefore, rewound, type Snapshot } from './snapshot.js';
import type { Kept, Timeline } from './timeline.js';
import { checkGoBack, findWayBack, firstStepNeeded, summarise, undosOn, type WayBack } from './way-back.js';

/** Checks a request and sets out on the way back. Gives `undefined` until the snapshots have been read. */
export function beginGoingBack(m: Machine, request: Mail<GoBackRequest>): WayBack | undefined {
  const { header } = m;
  checkGoBack(m.env.instanceId, header.snapshots, header.revision, request);
  const timeline = m.timeline as Timeline;
  const fromStep = firstStepNeeded(timeline.window, request.target);
  const kept = keptFrom(m, fromStep);
  if (kept === undefined) return undefined;
  const crossed = findWayBack(timeline.window, withPending(m, kept), request.target, nodesAt(m));
  checkMigration(m, crossed);
  const summary = summarise(crossed, (method) => {
    const element = m.graph.elements.get(method);
    return element?.kind === 'node' ? element.undo !== undefined : undefined;
  });
  const waits = awaitedMessages(m.strands.values());
  // A suspension that an operator asked for by itself outlasts a way back that does not mention it.
  const stays = header.suspended === 'suspend' && request.suspend !== false;
  header.goingBack = {
    seq: request.seq,
    fromStep,
    crossed: crossed.length - 1,
    variables: request.variables ?? {},
    reason: request.reason,
    suspended: stays ? 'suspend' : request.suspend ? 'goBack' : undefined,
    waits,
  };
  haltAll(m);
  stopAll(m, { kind: 'undo', select: 'goingBack', next: { kind: 'restore' } });
  return summary;
}

/** The undo records on the way back, with the variables that some of them run on. */
export function undoRangesBack(m: Machine): KeyRange[] | undefined {
  const crossed = crossedSnapshots(m);
  if (crossed === undefined) return undefined;
  if (undosOn(crossed).length === 0) return [];
  const created = crossed.flatMap(([, , , , trail]) => trail.created ?? []);
  return created.filter((key) => key.startsWith(RecordKind.undo)).map(only);
}

/** The undos are done. Puts the variables and the positions back, in one commit. */
export function restore(m: Machine): void {
  const { header, env } = m;
  const timeline = m.timeline as Timeline;
  const plan = header.goingBack as GoingBack;
  const crossed = crossedSnapshots(m);
  const kept = timeline.loaded?.kept;
  if (crossed === undefined || kept === undefined) return;
  const revision = crossed[0]?.[1] ?? 0;
  const fields = fieldsBefore(env.fields, crossed);
  const texts = textsBefore(m, crossed);
  for (const strand of m.strands.values()) m.forget(strand);
  for (const [id, text] of texts) {
    const strand = Strand.parse(id, text);
    m.add(strand);
    m.touch(strand);
  }
  m.capture();
  forgetLine(m, crossed, plan);
  dropSnapshots(m, kept, plan.crossed, revision);
  header.goingBack = undefined;
  header.suspended = plan.suspended;
  m.record([
    'goBack',
    crossed[0]?.[4].step?.[2] ?? nodesAt(m)[0] ?? '*',
    env.now(),
    { reason: plan.reason, to: revision },
  ]);
  // The new variables get a snapshot of their own: a way back over the next step keeps them, and a longer one does not.
  timeline.restart(fields, revision, { wentBack: true });

  env.fields = fields;
  const from = versionBefore(crossed);
  if (from !== undefined) {
    convert(m, from);
    timeline.migrated(from);
  }
  env.fields = new Map([...env.fields, ...Object.entries(plan.variables)]);
  for (const strand of m.strands.values()) {
    strand.todo = { kind: 'reopen', next: strand.todo, asksAgain: Object.keys(plan.variables).length > 0 };
    m.agenda.push(strand);
  }
  answerAll(m);
}

function textsBefore(m: Machine, crossed: readonly Snapshot[]): Map<string, string> {
  return rewound(
    m.texts,
    crossed.toReversed().flatMap(([, , strands]) => strands),
  );
}

/** The version that the instance had before these snapshots, if it has been migrated since. */
function versionBefore(crossed: readonly Snapshot[]): number | undefined {
  return crossed.find(([, , , , trail]) => trail.migratedFrom !== undefined)?.[4].migratedFrom;
}

/** Tries an older version's state on a machine of its own, so that a migration which fails refuses the request. */
function checkMigration(m: Machine, crossed: readonly Snapshot[]): void {
  const from = versionBefore(crossed);
  if (from === undefined) return;
  const { fields } = m.env;
  const trial = new Machine(m.graph, m.env, { ...m.header });
  for (const [id, text] of textsBefore(m, crossed)) trial.load(id, text);
  try {
    m.env.fields = fieldsBefore(fields, crossed);
    convert(trial, from);
  } catch (error) {
    throw new GoBackError('migration', `That point lies in version ${from}. ${describe(error)}`);
  } finally {
    m.env.fields = fields;
  }
}

/** Nothing of the abandoned line may touch the new one: not its records, its keys or its messages. */
function forgetLine(m: Machine, crossed: readonly Snapshot[], plan: GoingBack): void {
  const stillOpen = awaitedMessages(m.strands.values());
  const waits = new Set(plan.waits.filter((name) => !stillOpen.includes(name)));
  const left = crossed.slice(0, -1).flatMap(([, , strands]) => strands);
  for (const name of awaitedMessages(left.flatMap(([id, text]) => (text === null ? [] : Strand.parse(id, text)))))
    waits.add(name);
  const replaced = crossed.flatMap(([, , , , trail]) => trail.replaced ?? []);
  for (const [key, earlier] of replaced.toReversed()) m.changes.putRecord(key, earlier);
  const generation = m.tick();
  for (const [, , , , { created = [], visits = [], received = [] }] of crossed) {
    for (const key of created) m.changes.removeRecords(only(key));
    for (const [node, rounds] of visits) m.setGeneration(node + rounds, generation);
    for (const name of received) waits.add(name);
  }
  for (const name of waits) {
    for (const mail of m.inbox.messages.get(name) ?? []) if (mail.seq < plan.seq) m.consume(mail);
  }
}

function dropSnapshots(m: Machine, kept: readonly Kept[], count: number, revision: number): void {
  const timeline = m.timeline as Timeline;
  const { window } = timeline;
  const dropped = kept.slice(kept.length - count);
  window.step -= dropped.filter(({ snapshot }) => snapshot[4].step !== undefined).length;
  window.garbage &&= window.garbage.filter(([, , , since]) => since < revision);
  const [first] = dropped;
  if (first === undefined) return;
  if (first.page !== undefined) m.changes.removeRecords([first.page, `${RecordKind.snapshot}~`]);
  const remaining = kept.slice(0, -count).filter(({ page }) => page === first.page);
  timeline.tail = remaining.map(({ line }) => `\t${line}`).join('');
}

function crossedSnapshots(m: Machine): Snapshot[] | undefined {
  const { fromStep, crossed } = m.header.goingBack as GoingBack;
  const kept = keptFrom(m, fromStep);
  return kept && withPending(m, kept).slice(-1 - crossed);
}

function withPending(m: Machine, kept: readonly Kept[]): Snapshot[] {
  m.capture();
  return [...kept.map(({ snapshot }) => snapshot), (m.timeline as Timeline).pending(m.env.fields)];
}

function keptFrom(m: Machine, fromStep: number): readonly Kept[] | undefined {
  const timeline = m.timeline as Timeline;
  if (timeline.loaded?.fromStep !== fromStep) {
    const ranges = timeline.ranges(fromStep);
    const records = ranges.length === 0 ? [] : m.fetch(`snapshots ${fromStep} ${m.header.revision}`, ranges);
    if (records === undefined) return undefined;
    timeline.loaded = { fromStep, kept: timeline.read(records) };
  }
  return timeline.loaded.kept;
}

function awaitedMessages(strands: Iterable<Strand>): string[] {
  return [...strands].flatMap(({ todo }) => (todo.kind === 'wait' ? todo.messages : []));
}
