import type { StandardSchemaV1 } from '@standard-schema/spec';
import { suggest } from '../definition/faults.js';
import { BackstepError } from '../errors.js';
import type { UserMessage } from '../machine/mail.js';
import type { Within } from '../store/contract.js';
import type { ProcessVersion, SendOutcome } from '../store/records.js';
import type { Services } from './services.js';

/** Runs a schema, and gives its output. */
export function validate(schema: StandardSchemaV1 | undefined, value: unknown, code: string, what: string): unknown {
  if (schema === undefined) return value;
  const accept = (result: StandardSchemaV1.Result<unknown>): unknown => {
    if (result.issues === undefined) return result.value;
    const problems = result.issues.slice(0, 10).map(({ path = [], message }) => {
      const keys = path.map((part) => String(typeof part === 'object' ? part.key : part));
      return keys.length === 0 ? message : `${keys.join('.')}: ${message}`;
    });
    throw new BackstepError(code, `${what} is not valid. ${problems.join('; ')}`);
  };
  const result = schema['~standard'].validate(value);
  return result instanceof Promise ? result.then(accept) : accept(result);
}

/** Checks a message as far as this engine knows the receiver's process. It is synchronous where it can be. */
export function composeMessage(
  services: Services,
  to: ProcessVersion,
  name: string,
  payload: unknown,
  within?: Within,
): UserMessage | Promise<UserMessage> {
  const graph = services.catalog.successor(to);
  if (graph === undefined) {
    const text = encodePayload(services, name, payload);
    return services.outlines.find(to, within).then((outline) => {
      if (outline !== undefined) checkName(to, outline.messages, name);
      return { kind: 'message', name, payload: text, unchecked: true };
    });
  }
  const reception = graph.messages.get(name);
  if (reception === undefined) checkName(to, [...graph.messages.keys()], name);
  const wrap = (valid: unknown): UserMessage => ({
    kind: 'message',
    name,
    payload: encodePayload(services, name, valid),
  });
  if (reception?.schema === undefined) return wrap(payload);
  const valid = validate(reception.schema, payload, 'INVALID_MESSAGE', `The payload of '${name}'`);
  return valid instanceof Promise ? valid.then(wrap) : wrap(valid);
}

function checkName({ process }: ProcessVersion, names: readonly string[], name: string): void {
  if (names.includes(name)) return;
  const choice = names.length === 0 ? 'Give one of its nodes `receive: true`.' : suggest(String(name), names);
  throw new BackstepError('UNKNOWN_MESSAGE', `The process '${process}' takes no message '${name}'. ${choice}`);
}

function encodePayload({ catalog: { codec }, limits }: Services, name: string, payload: unknown): string {
  const text = codec.encode(payload, 'payload');
  if (text.length <= limits.messageSize) return text;
  const sizes = Object.entries(typeof payload === 'object' && !ArrayBuffer.isView(payload) ? (payload ?? {}) : {}).map(
    ([key, value]) => ({ key, size: codec.encode(value, key).length }),
  );
  const largest = sizes.reduce((a, b) => (b.size > a.size ? b : a), { key: '', size: 0 });
  const blame = largest.key ? ` Its largest field is '${largest.key}', with ${largest.size}.` : '';
  const fix = 'Send a reference to the data, or raise limits.messageSize.';
  const message = `The payload of '${name}' has ${text.length} characters, and the limit is ${limits.messageSize}.${blame} ${fix}`;
  throw new BackstepError('LIMIT_EXCEEDED', message);
}

export function unknownInstance(id: string): BackstepError {
  const hint =
    'Check the id and the store. An instance that has ended is gone if it ran in memory, or was pruned or erased.';
  return new BackstepError('UNKNOWN_INSTANCE', `There is no instance '${id}'. ${hint}`);
}

export function endedInstance(id: string): BackstepError {
  return new BackstepError('INSTANCE_ENDED', `Instance '${id}' has ended, so nothing more can be asked of it.`);
}

/** Throws unless a message was stored, now or earlier. */
export function checkSent(id: string, { kind }: SendOutcome, { limits }: Services): void {
  if (kind === 'unknown') throw unknownInstance(id);
  if (kind === 'ended') throw endedInstance(id);
  if (kind !== 'full') return;
  const fix = 'Send again once it has taken some, or raise limits.storedMessages.';
  throw new BackstepError('LIMIT_EXCEEDED', `Instance '${id}' already holds ${limits.storedMessages} messages. ${fix}`);
}
