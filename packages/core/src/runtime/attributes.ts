import type { Graph } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import type { Attributes } from '../store/records.js';
import type { Fields } from '../variables/variables.js';
import type { Birth } from './birth.js';
import type { StoredHeader } from './checkpoint.js';
import type { Instance } from './instance.js';
import type { Services } from './services.js';

const MAX_ATTRIBUTES = 20;
const MAX_LENGTH = 200;

/** Names and values as the store keeps and compares them. Those that are `undefined` or `null` are left out. */
export function toAttributes(given: unknown): Attributes {
  const entries =
    typeof given === 'object' && given !== null
      ? Object.entries(given).filter(([, value]) => value != null)
      : undefined;
  const isPlain = ([name, value]: [string, unknown]): boolean =>
    ['string', 'number', 'boolean', 'bigint'].includes(typeof value) &&
    name.length <= MAX_LENGTH &&
    String(value).length <= MAX_LENGTH;
  if (entries === undefined || entries.length > MAX_ATTRIBUTES || !entries.every(isPlain)) {
    const shape = `an object of at most ${MAX_ATTRIBUTES} strings, numbers or booleans, each of at most ${MAX_LENGTH} characters`;
    throw new BackstepError('INVALID_ATTRIBUTES', `Attributes must be ${shape}.`);
  }
  return entries.map(([name, value]) => [JSON.stringify(name), JSON.stringify(String(value))]);
}

const described = new WeakSet<Fields>();

/** An instance's attributes, if they differ from those last stored. A function that fails leaves them as they are. */
export function changedAttributes({ m, env }: Instance): Attributes | undefined {
  const describe = m.graph.attributes;
  if (describe === undefined || described.has(env.fields)) return undefined;
  described.add(env.fields);
  try {
    const attributes = toAttributes(describe(env.program.shape.view(env.fields)));
    const header: StoredHeader = m.header;
    const text = attributes.join();
    if (text === header.attributes) return undefined;
    header.attributes = text;
    return attributes;
  } catch (error) {
    env.services.logger.error(`The attributes of instance '${env.instanceId}' could not be worked out.`, error);
    return undefined;
  }
}

/** The attributes of an instance that no worker has begun. A starter that lacks the process's services leaves them to the worker. */
export function firstAttributes(
  { catalog }: Services,
  graph: Graph,
  { input, variables = {} }: Birth,
): Attributes | undefined {
  if (graph.attributes === undefined) return undefined;
  try {
    const { shape } = catalog.program(graph);
    return toAttributes(graph.attributes(shape.view(new Map([...shape.initial(input), ...Object.entries(variables)]))));
  } catch {
    return undefined;
  }
}
