import { applyMigration } from '../definition/migrations.js';
import { BackstepError, describe } from '../errors.js';
import { isAwaited } from './calls.js';
import { armTimeouts } from './flow.js';
import { headingFor } from './heading.js';
import type { Machine } from './machine.js';
import { misfit } from './position-check.js';
import { nodesAt } from './standing.js';
import { BODY, type Frame, START } from './state.js';
import type { Strand } from './strand.js';

/** Makes the variables and the position of an older version those of the machine's graph. The caller advances. */
export function convert(m: Machine, from: number): void {
  const { env, graph } = m;
  try {
    const at = nodesAt(m);
    const variables = Object.fromEntries([...env.fields].map(([name, text]) => [name, env.decode(text)]));
    const migration = graph.migrations.get(from);
    if (migration === undefined) throw new RangeError(`it has no \`migrate\` for version ${from}`);
    const { variables: next, at: to } = applyMigration(migration, { variables, at });
    const fields = Object.entries(next);
    env.fields = new Map(fields.map(([name, value]) => [name, env.encode(value, `variables.${name}`)]));
    if (m.strands.size > 0) relocate(m, at, to);
    else if (to.length > 0) m.header.startAt = to;
  } catch (cause) {
    const message = `Instance '${env.instanceId}' cannot move from version ${from} to ${graph.version} of '${graph.name}': ${describe(cause)}`;
    throw new BackstepError('MIGRATION_FAILED', `${message} Mend \`migrate\`, deploy, and unfreeze.`, { cause });
  }
}

/** Moves a stored instance to the version of its machine's graph, as one commit. */
export function migrate(m: Machine, from: number): void {
  convert(m, from);
  m.changes.version = m.graph.version;
  m.timeline?.migrated(from);
  m.record(['migration', `${from} to ${m.graph.version}`, m.env.now()]);
}

/** Keeps the position, with its loops and timers, if it fits once renamed. Otherwise the instance is sent to its nodes. */
function relocate(m: Machine, from: readonly string[], to: readonly string[]): void {
  const left = from.filter((name) => !to.includes(name));
  const entered = to.filter((name) => !from.includes(name));
  // A name that the graph still has was not renamed: the instance is being moved away from it.
  const isRenaming = left.length === entered.length && !left.some((name) => m.graph.elements.has(name));
  if (isRenaming && left.length > 0) {
    const names = new Map(left.map((name, at) => [name, entered[at] as string]));
    for (const strand of m.strands.values()) rename(strand, names);
    m.header.renamed = [...(m.header.renamed ?? []), ...names];
  }
  if (isRenaming && misfit(m) === undefined) {
    for (const strand of m.strands.values()) refresh(m, strand);
    return;
  }
  const heading = headingFor(m.graph, to);
  const frames = [...m.strands.values()].flatMap(({ stack }) => stack);
  const obstacle = frames.find(
    (frame) => isAwaited(frame) || frame.loop?.items !== undefined || frame.ending !== undefined,
  );
  if (obstacle !== undefined || to.length === 0) {
    throw new RangeError(
      `it is in the middle of '${(obstacle ?? m.root.top).at}', where a node can be renamed but not moved.`,
    );
  }
  const { root } = m;
  m.heading = heading;
  const scopes = frames.filter(({ round, handling }) => !round && !handling);
  m.formerFrames = new Map(scopes.map((frame) => [frame.at, { ...frame }]));
  // A group that is entered again takes over its memos, so they must not go with its frame.
  const reentered = new Set([...heading].map(({ key }) => key));
  for (const frame of scopes) if (reentered.has(frame.at)) delete frame.memo;
  m.formerTimers = new Map([...m.strands.values()].flatMap(({ todo }) => (todo.kind === 'wait' ? todo.timers : [])));
  for (const strand of [...m.strands.values()].toReversed()) if (strand !== root) m.remove(strand);
  m.cut(root, 0);
  root.todo = BODY;
  refresh(m, root);
}

function rename(strand: Strand, names: ReadonlyMap<string, string>): void {
  const renamed = (name: string): string => names.get(name) ?? name;
  strand.stack = strand.stack.map((frame): Frame => {
    const retries = Object.entries(frame.retries ?? {}).map(
      ([key, spent]) => [key.replace(/^[^#]+/, renamed), spent] as const,
    );
    return { ...frame, at: renamed(frame.at), ...(frame.retries && { retries: Object.fromEntries(retries) }) };
  });
  const { todo } = strand;
  if (todo.kind === 'frozen') strand.todo = { ...todo, fault: { ...todo.fault, node: renamed(todo.fault.node) } };
  if (todo.kind !== 'wait') return;
  strand.todo = {
    ...todo,
    messages: todo.messages.map(renamed),
    timers: todo.timers.map(([name, dueAt]) => [renamed(name), dueAt]),
  };
}

/** The new version may have other timeouts, or a wait at a node that had none. */
function refresh(m: Machine, strand: Strand): void {
  for (const [depth, frame] of strand.stack.entries()) {
    for (const { key } of m.scope(frame)?.onTimeout ?? [])
      if (frame.timers?.[key] === undefined) armTimeouts(m, strand, depth, key);
  }
  if (strand.todo.kind === 'run' && strand.top.handling === undefined) strand.todo = START;
  m.agenda.push(strand);
}
