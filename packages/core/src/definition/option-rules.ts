import type { StandardSchemaV1 } from '@standard-schema/spec';
import { isCleanName } from './faults.js';
import type { Graph, Rate, RetryPolicy } from './graph.js';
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

const whole = accepting<number>('a whole number from 1', (value) => isWhole(value, 1));

const snapshotOptions = optionsOf({ keep: whole });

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
function isErrorClass(value: unknown): value is ErrorClass {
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

const rateOptions = optionsOf(
  {
    limit: whole,
    per: timeout,
    name: accepting<string>('a short name', (value) => isCleanName(value) && value.length <= 100),
  },
  { limit: 'how many', per: "the period, such as '1s'" },
);

const rate: Reader<Rate> = (...args) => {
  const { limit: count = 1, per = 0, name } = rateOptions(...args);
  return { intervalMs: per / count, name };
};

const limitOptions = optionsOf({ limit: whole, key: syncFunction }, { limit: 'how many at a time' });

const concurrency: Reader<Graph['concurrency']> = (value, ...rest) =>
  [value]
    .flat()
    .map((one) => ({ limit: 1, ...limitOptions(typeof one === 'number' ? { limit: one } : one, ...rest) }))
    .toSorted((a, b) => Number(a.key === undefined) - Number(b.key === undefined));

const migrate: Reader<Graph['migrations']> = (value, what, complain) => {
  const isMap =
    typeof value === 'object' && value !== null && Object.keys(value).every((key) => isWhole(Number(key), 1));
  if (!isMap)
    complain(
      `${what} must have a function for each older version, as in { 1: ({ variables, at }) => ({ variables, at }) }.`,
    );
  const entries = Object.entries(isMap ? value : {});
  return new Map(
    entries.map(([from, step]) => [
      Number(from),
      syncFunction(step, `${what} for version ${from}`, complain) ?? String,
    ]),
  );
};

/** The stored form of each priority. */
export const PRIORITIES = { low: -1, normal: 0, high: 1 } as const;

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
  migrate,
  concurrency,
  rate,
  priority: oneOf('low', 'normal', 'high'),
  attributes: syncFunction,
  history: optionsOf({ keep: whole }, { keep: 'the number of entries' }),
  retention: duration,
});

export const readNodeOptions = optionsOf({
  when: syncFunction,
  timeout,
  rate,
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
