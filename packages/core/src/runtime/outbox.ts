import type { Graph } from '../definition/graph.js';
import type { Outgoing } from '../machine/changes.js';
import type { Within } from '../store/contract.js';
import { hasEnded } from '../store/records.js';
import { idInUse } from './callees.js';
import type { InstanceEnvironment } from './instance-environment.js';
import { checkId } from './limits.js';
import { composeMessage, endedInstance, unknownInstance } from './messages.js';

/** Checks a message of `ctx.send()`. To the instance itself that needs no query, so a synchronous node stays so. */
export function composeOutgoing(
  { services, instanceId, program: { graph } }: InstanceEnvironment,
  within: () => Promise<Within>,
  to: string,
  name: string,
  payload: unknown,
): Outgoing | Promise<Outgoing> {
  checkId(to, "The receiver's id", services.limits);
  if (to === instanceId) {
    const letter = composeMessage(services, { process: graph.name, version: graph.version }, name, payload);
    const { inMemory } = graph;
    return letter instanceof Promise
      ? letter.then((checked) => ({ to, letter: checked, inMemory }))
      : { to, letter, inMemory };
  }
  const { codec } = services.catalog;
  const asSent = codec.encode(payload, 'payload');
  return (async () => {
    const [inMemory] = await services.home(true).store.load([to]);
    const [row] = inMemory ? [inMemory] : await services.home(false).store.load([to], await within());
    if (row === undefined) throw unknownInstance(to);
    if (hasEnded(row.status)) throw endedInstance(to);
    return {
      to,
      letter: await composeMessage(services, row, name, codec.decode(asSent), await within()),
      inMemory: row === inMemory,
    };
  })();
}

/** Refuses a one-way callee's id if another process has it, since nothing would start and no reply would tell. */
export async function checkOneWay(
  { services }: InstanceEnvironment,
  within: Promise<Within>,
  id: string,
  { name, inMemory }: Graph,
): Promise<undefined> {
  const [row] = await services.home(inMemory).store.load([id], inMemory ? undefined : await within);
  if (row !== undefined && row.process !== name) throw idInUse(id, row.process, name);
}
