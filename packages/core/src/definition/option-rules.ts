import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { RetryPolicy } from './graph.js';
import {
  accepting,
  duration,
  durationOrFunction,
  flag,
  isSchema,
  isWhole,
  oneOf,
  optionsOf,
  type Reader,
  schema,
  syncFunction,
  text,
} from './option-readers.js';
import type { ErrorClass } from './options.js';

const DEFAULT_SNAPSHOTS = 100;
const HIGHEST_VERSION = 2 ** 31 - 1;

const limit = (least: number) =>
  accepting<number>(`a whole number from ${least}`, (value) => isWhole(value, least) || value === Infinity);

const snapshotOptions = optionsOf({ keep: accepting<number>('a whole number from 1', (value) => isWhole(value, 1)) });

const snapshots: Reader<number> = (value, ...rest) => {
  if (value === false) return undefined;
  return snapshotOptions(value === true ? {} : value, ...rest).keep ?? DEFAULT_SNAPSHOTS;
};

const timeout: Reader<number> = (value, what, complain) => {
  const ms = duration(value, what, complain);
  if (ms === 0) complain(`${what} is 0, which nothing could meet. Leave it out for no limit.`);
  return ms;
};

const retryOptions = optionsOf(
  {
    count: limit(0),
    delay: durationOrFunction,
    backoff: accepting<number>('a factor from 1', (value) => Number.isFinite(value) && (value as number) >= 1),
    maxDelay: duration,
    jitter: accepting<boolean | number>(
      'true, false or a number from 0 to 1',
      (value) => typeof value === 'boolean' || (typeof value === 'number' && value >= 0 && value <= 1),
    ),
  },
  { count: 'the number of retries' },
);

const retry: Reader<RetryPolicy> = (value, ...rest) => {
  const options = typeof value === 'object' ? retryOptions(value, ...rest) : { count: limit(0)(value, ...rest) };
  const { count = 0, delay = 0, backoff = 1, maxDelay = Infinity, jitter = 0 } = options;
  return { count, delay, backoff, maxDelayMs: maxDelay, jitter: jitter === true ? 0.5 : Number(jitter) };
};

/** Tells a class from a predicate without its source: a `class` has a read-only prototype. */
export function isErrorClass(value: unknown): value is ErrorClass {
  if (typeof value !== 'function') return false;
  return value.prototype instanceof Error || Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

const errorList = accepting<ErrorClass[]>(
  'an error class, a list of one or more of them, or a predicate',
  (value) => Array.isArray(value) && value.length > 0 && value.every(isErrorClass),
);

const error: Reader<ErrorClass[] | ((error: unknown) => unknown)> = (value, ...rest) => {
  if (isErrorClass(value)) return [value];
  return typeof value === 'function' ? syncFunction(value, ...rest) : errorList(value, ...rest);
};

export const readProcessOptions = optionsOf({
  version: accepting<number>(
    `a whole number from 1 to ${HIGHEST_VERSION}`,
    (value) => isWhole(value, 1) && value <= HIGHEST_VERSION,
  ),
  input: schema,
  inMemory: flag,
  commit: oneOf('node', 'wait'),
  freezeOnFailure: flag,
  snapshots,
});

export const readNodeOptions = optionsOf({
  when: syncFunction,
  timeout,
  irreversible: flag,
  receive: accepting<boolean | StandardSchemaV1>(
    'true or a Standard Schema',
    (value) => typeof value === 'boolean' || isSchema(value),
  ),
  match: syncFunction,
  delay: durationOrFunction,
  call: syncFunction,
  input: syncFunction,
  id: syncFunction,
  style: oneOf('reply', 'transacted', 'oneWay'),
});

export const readGroupOptions = optionsOf({
  when: syncFunction,
  transaction: flag,
  choose: oneOf('condition', 'event'),
  parallel: accepting<'all' | 'any' | number>(
    "'all', 'any' or a whole number from 1",
    (value) => value === 'all' || value === 'any' || isWhole(value, 1),
  ),
  while: syncFunction,
  until: syncFunction,
  forEach: syncFunction,
  concurrency: limit(1),
  final: flag,
});

export const readExceptionOptions = optionsOf({
  on: text,
  error,
  afterExecute: oneOf('skip', 'resume', 'rethrow'),
  retry,
  executeOnRollback: flag,
  compensate: flag,
  path: text,
});

/** What `on` takes. */
export const SCOPES = "a node's name, a group's path, or '*' for the whole process";

const interrupt = { on: text, afterExecute: oneOf('skip', 'resume'), path: text };
const interruptNeeds = { on: SCOPES, afterExecute: "'skip' to leave the scope or 'resume' to return to it" };

export const readTimeoutOptions = optionsOf(
  { ...interrupt, after: durationOrFunction },
  { ...interruptNeeds, after: "a duration, such as '2h'" },
);

export const readMessageOptions = optionsOf({ ...interrupt, schema, match: syncFunction }, interruptNeeds);
