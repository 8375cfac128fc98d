import type { StandardSchemaV1 } from '@standard-schema/spec';
import { describe } from '../errors.js';
import { toMilliseconds } from './duration.js';
import { type Complain, show, suggest } from './faults.js';

/** Checks and normalises a value. After a complaint it gives `undefined`, so that the other faults are found too. */
export type Reader<T> = (value: unknown, what: string, complain: Complain) => T | undefined;

type UserFunction = (...args: unknown[]) => unknown;
type Read<Shape> = { [K in keyof Shape]?: Shape[K] extends Reader<infer T> ? T : never };

/** Options that other engines put on a step. */
const RETRY_HINT = 'Write @OnException({ retry: 3 }) on a node, or with `on` for a group.';
const ELSEWHERE = new Map(['retry', 'retries'].map((name) => [name, RETRY_HINT]));

/** Takes the values that pass a test. */
export function accepting<T>(expected: string, test: (value: unknown) => boolean): Reader<T> {
  return (value, what, complain) => {
    if (test(value)) return value as T;
    complain(`${what} is ${show(value)}. Give ${expected}.`);
    return undefined;
  };
}

export function oneOf<const T extends string>(...choices: T[]): Reader<T> {
  return accepting(`one of ${choices.map(show).join(', ')}`, (value) => choices.includes(value as T));
}

export function isWhole(value: unknown, least: number): value is number {
  return Number.isSafeInteger(value) && (value as number) >= least;
}

export function isSchema(value: unknown): value is StandardSchemaV1 {
  return typeof (value as Partial<StandardSchemaV1> | null)?.['~standard']?.validate === 'function';
}

export const flag = accepting<boolean>('true or false', (value) => typeof value === 'boolean');
export const text = accepting<string>('a name', (value) => typeof value === 'string');
export const schema = accepting<StandardSchemaV1>('a Standard Schema, such as one of Zod or Valibot', isSchema);

// The promise of an async condition would always count as true.
export const syncFunction = accepting<UserFunction>(
  'a function that is not async',
  (value) => typeof value === 'function' && Reflect.get(value, Symbol.toStringTag) !== 'AsyncFunction',
);

export const duration: Reader<number> = (value, what, complain) => {
  try {
    return toMilliseconds(value, what);
  } catch (error) {
    complain(describe(error));
    return undefined;
  }
};

export const durationOrFunction: Reader<number | UserFunction> = (value, ...rest) =>
  typeof value === 'function' ? syncFunction(value, ...rest) : duration(value, ...rest);

/** Reads an object of options, each with its own reader. */
export function optionsOf<Shape extends Record<string, Reader<unknown>>>(
  shape: Shape,
  required: Partial<Record<keyof Shape, string>> = {},
): (value: unknown, what: string, complain: Complain) => Read<Shape> {
  return (value = {}, what, complain) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      complain(`${what} is given ${show(value)}. Give an object of options.`);
      return {};
    }
    const read: Record<string, unknown> = {};
    for (const [name, given] of Object.entries(value)) {
      const reader = Object.hasOwn(shape, name) ? shape[name] : undefined;
      if (!reader)
        complain(`${what} has no option ${show(name)}. ${ELSEWHERE.get(name) ?? suggest(name, Object.keys(shape))}`);
      else if (given !== undefined) read[name] = reader(given, `${what}'s \`${name}\``, complain);
    }
    for (const [name, expected] of Object.entries(required)) {
      if (!(name in read)) complain(`${what} needs \`${name}\`. Give ${expected}.`);
    }
    return read as Read<Shape>;
  };
}
