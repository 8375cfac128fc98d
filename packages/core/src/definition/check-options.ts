import { BackstepError } from '../errors.js';
import { suggest } from './faults.js';

export function invalidOption(message: string): BackstepError {
  return new BackstepError('INVALID_OPTION', message);
}

/** Refuses an option that a call does not have, as a misspelt one would else be ignored. */
export function checkKeys(options: object, known: readonly string[], call: string): void {
  if (typeof options !== 'object' || options === null) throw invalidOption(`The options of ${call} must be an object.`);
  for (const key in options) {
    if (!known.includes(key)) throw invalidOption(`${call} has no option '${key}'. ${suggest(key, known)}`);
  }
}

export function checkCount(value: unknown, what: string): number {
  if (typeof value === 'number' && value >= 1 && (Number.isInteger(value) || value === Infinity)) return value;
  throw invalidOption(
    `${what} is ${typeof value === 'string' ? `'${value}'` : String(value)}. Give a whole number from 1.`,
  );
}

export function checkChoice<T extends string>(value: unknown, choices: readonly T[], what: string): T {
  if (choices.includes(value as T)) return value as T;
  throw invalidOption(`${what} is '${String(value)}'. ${suggest(String(value), choices)}`);
}

/** Refuses options of the wrong type, such as the text 'false'. */
export function checkTypes<T extends object>(
  options: T,
  types: { [Key in keyof T]?: 'string' | 'number' | 'boolean' | 'function' },
): void {
  for (const [name, type] of Object.entries(types)) {
    const value = options[name as keyof T];
    if (value !== undefined && typeof value !== type)
      throw invalidOption(`\`${name}\` must be a ${String(type)}, not a ${typeof value}.`);
  }
}
