import { BackstepError } from '../errors.js';

/** Bounds past which the engine refuses at once. Sizes are those of the stored text. */
export interface Limits {
  /** All variables of one instance, in bytes (16 MiB). */
  readonly variablesSize: number;
  /** One message's payload, in characters (1,048,576). */
  readonly messageSize: number;
  /** An instance's id, or a message's key (200). */
  readonly idLength: number;
  /** How deeply a value may be nested (200). */
  readonly valueDepth: number;
  /** How many callers an instance may have above it (100). */
  readonly callDepth: number;
  /** Messages that one instance holds and has not yet taken (10,000). */
  readonly storedMessages: number;
}

export const DEFAULT_LIMITS: Limits = {
  variablesSize: 16 * 1024 * 1024,
  messageSize: 1024 * 1024,
  idLength: 200,
  valueDepth: 200,
  callDepth: 100,
  storedMessages: 10_000,
};

/** Control characters and halves of surrogate pairs, which databases refuse or change. */
export const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

/** Checks an instance's id or a message's key. */
export function checkId(id: unknown, what: string, { idLength }: Limits): string {
  if (typeof id !== 'string' || id === '' || UNSTORABLE.test(id)) {
    const found = typeof id === 'string' ? JSON.stringify(id.slice(0, 60)) : `of type ${typeof id}`;
    throw new BackstepError(
      'INVALID_ID',
      `${what} is ${found}. Give a string that is not empty and has no control characters.`,
    );
  }
  if (id.length <= idLength) return id;
  const message = `${what} has ${id.length} characters, and the limit is ${idLength}. Shorten it, or raise limits.idLength.`;
  throw new BackstepError('LIMIT_EXCEEDED', message);
}
