import type { Graph } from '../definition/graph.js';
import { refuseSealed } from '../encryption/sealed-text.js';
import { BackstepError } from '../errors.js';
import { advance } from '../machine/advance.js';
import { Machine } from '../machine/machine.js';
import { readMail } from '../machine/mail.js';
import { migrate } from '../machine/migration.js';
import { misfit } from '../machine/position-check.js';
import { RecordKind, withPrefix } from '../machine/record-keys.js';
import { frozenBy } from '../machine/standing.js';
import { endWith } from '../machine/stopping.js';
import { Timeline } from '../machine/timeline.js';
import { begin } from '../machine/turn.js';
import { dropMessage } from '../machine/waits.js';
import type { Store } from '../store/contract.js';
import type { InstanceRow, StoredMessage } from '../store/records.js';
import { UNDEFINED_TEXT } from '../variables/codec.js';
import { type Birth, firstHeader } from './birth.js';
import { type Checkpoint, parseCheckpoint, rangesApart, readFields, readStrands } from './checkpoint.js';
import { InstanceEnvironment } from './instance-environment.js';
import { Journal } from './journal.js';
import { composeMessage, validate } from './messages.js';
import type { Services } from './services.js';

/** An instance in a worker's memory. */
export interface Instance {
  readonly m: Machine;
  readonly env: InstanceEnvironment;
  readonly journal: Journal;
}

/** A new instance, at its first node. */
export function newInstance(services: Services, graph: Graph, birth: Birth): Instance {
  const program = services.catalog.program(graph);
  const env = new InstanceEnvironment(services, program, birth.id, program.shape.initial(birth.input));
  if (birth.variables !== undefined) env.fields = new Map([...env.fields, ...Object.entries(birth.variables)]);
  const m = new Machine(graph, env, firstHeader(birth));
  begin(m, birth.keepSnapshots);
  return { m, env, journal: new Journal() };
}

/** An instance as it is stored. */
export async function loadInstance(
  services: Services,
  store: Store,
  graph: Graph,
  row: InstanceRow,
): Promise<Instance> {
  const checkpoint = parseCheckpoint(row.state);
  const { header } = checkpoint;
  const ranges = rangesApart(checkpoint);
  if (header.rekeyed) ranges.push(withPrefix(RecordKind.generation));
  const apart = ranges.length === 0 ? [] : await services.outage.persist(() => store.read(row.id, ranges));
  const fields = readFields(checkpoint, apart);
  const program = services.catalog.program(graph);
  const env = new InstanceEnvironment(services, program, row.id, fields);
  const m = new Machine(graph, env, header);
  const instance = { m, env, journal: new Journal({ checkpoint, fields }) };
  header.seen = undefined;
  const isOlder = row.version !== graph.version;
  if (checkpoint.strands === '') {
    if (isOlder) migrate(m, row.version);
    env.late(Math.max(0, env.now() - (header.notBefore ?? row.createdAt)));
    await beginStored(instance, checkpoint);
    return instance;
  }
  for (const [id, text] of readStrands(checkpoint, apart)) m.load(id, text);
  for (const [key, value] of apart) {
    if (key.startsWith(RecordKind.generation))
      (m.generations ??= new Map()).set(decodeURIComponent(key.slice(1)), Number(value));
  }
  if (header.snapshots !== undefined) {
    m.timeline = new Timeline(
      header.snapshots,
      checkpoint.snapshots,
      fields,
      header.revision,
      checkpoint.pendingSnapshot,
    );
  }
  if (isOlder) migrate(m, row.version);
  const lost = isOlder ? undefined : misfit(m);
  if (lost !== undefined) m.lacks(lost);
  env.fields = program.shape.complete(env.fields);
  if (isOlder) advance(m);
  if (row.status === 'frozen' && frozenBy(m) === undefined) {
    // Text that could not be read could not be marked either, so after a repair only the row says so.
    header.frozen = env.encodeThrown(
      new BackstepError('FROZEN', 'Its stored state could not be read, and now can. Unfreeze it.'),
    );
  }
  for (const id of header.frozen === undefined ? (header.begun ?? []) : []) {
    const strand = m.strands.get(id);
    if (strand?.todo.kind === 'run' || strand?.todo.kind === 'undo') strand.recovered = true;
  }
  return instance;
}

/** Begins an instance that was started elsewhere. If its input or its fields will not do, it fails. */
async function beginStored({ m, env }: Instance, { header }: Checkpoint): Promise<void> {
  const { graph, shape } = env.program;
  let input = env.fields.get('input') ?? UNDEFINED_TEXT;
  let refusal: { readonly thrown: unknown } | undefined;
  try {
    if (header.unchecked) {
      const valid = await validate(
        graph.inputSchema,
        env.decode(input),
        'INVALID_INPUT',
        `The input of '${graph.name}'`,
      );
      input = env.encode(valid, 'input');
    }
  } catch (thrown) {
    refusal = { thrown };
  }
  header.unchecked = undefined;
  if (refusal === undefined) {
    const given = [...env.fields].filter(([name]) => name !== 'input');
    env.fields = given.length === 0 ? shape.initial(input) : new Map([...shape.initial(input), ...given]);
    begin(m, header.snapshots?.keep ?? env.services.snapshotsFor(graph, env.instanceId));
    return;
  }
  const error = env.encodeThrown(refusal.thrown);
  header.snapshots = undefined;
  m.load('', '[[["*",0]]]');
  m.record(['exception', '*', env.now(), { error }]);
  endWith(m, { status: 'failed', error, node: '*' });
}

/** Puts stored messages in the machine's inbox. One that its sender could not check is checked now. */
export async function takeIn({ m, env }: Instance, stored: readonly StoredMessage[]): Promise<void> {
  const receiver = { process: m.graph.name, version: m.graph.version };
  for (const message of stored) {
    refuseSealed(message.body);
    const read = readMail(message);
    const mail = read.kind === 'message' && m.header.renamed ? { ...read, name: m.current(read.name) } : read;
    // A name that this worker lacks may be one that a newer deploy has added.
    if (mail.kind !== 'message' || !mail.unchecked || !m.graph.messages.has(mail.name)) {
      m.inbox.add(mail);
      continue;
    }
    try {
      m.inbox.add({ ...mail, ...(await composeMessage(env.services, receiver, mail.name, env.decode(mail.payload))) });
    } catch (reason) {
      dropMessage(m, mail, reason);
    }
  }
}
