import { BackstepError } from '@backstep/core';

type Entries = [string, unknown][];

interface Reader {
  /** What the tag takes, in words. */
  readonly takes: string;
  fits(body: unknown): boolean;
  read(body: never): unknown;
}

const matches = (form: RegExp) => (body: unknown) =>
  (typeof body === 'string' || typeof body === 'number') && form.test(String(body).trim());
const isText = (body: unknown) => typeof body === 'string';
const isPairs = (body: unknown) =>
  Array.isArray(body) && body.every((pair) => Array.isArray(pair) && pair.length === 2);
const PAIRS = 'a list of [key, value] pairs';

/** A number that prints as it was written has lost nothing. */
const isExactNumber = (body: unknown) => String(Number(body)) === String(body).trim();

/** `Buffer.from` skips what it cannot read, so the bytes must spell the text again. */
function isBase64(body: unknown): boolean {
  if (!isText(body)) return false;
  const bare = body
    .replace(/\s/g, '')
    .replace(/={1,2}$/, '')
    .replaceAll('+', '-')
    .replaceAll('/', '_');
  return Buffer.from(body, 'base64').toString('base64url') === bare;
}

// The constructors make something of nearly anything, so each body is checked first.
const READERS = new Map<string, Reader>([
  ['$date', { takes: 'a time as text', fits: isText, read: timeOf }],
  ['$bigint', { takes: 'a whole number in digits', fits: matches(/^[+-]?\d+$/), read: BigInt }],
  [
    '$number',
    { takes: '"NaN", "Infinity", "-Infinity" or a number as JavaScript prints it', fits: isExactNumber, read: Number },
  ],
  ['$map', { takes: PAIRS, fits: isPairs, read: (body: Entries) => new Map(body) }],
  ['$set', { takes: 'a list', fits: Array.isArray, read: (body: unknown[]) => new Set(body) }],
  ['$bytes', { takes: 'base64 text', fits: isBase64, read: (body: string) => Buffer.from(body, 'base64') }],
  ['$object', { takes: PAIRS, fits: isPairs, read: (body: Entries) => Object.fromEntries(body) }],
]);

/** Reads an ISO date, or a time with its zone. Other spellings mean different moments in different places. */
export function timeOf(given: string): Date {
  // The inspector's pages end a time with "UTC".
  const text = given.trim().replace(/ UTC$/, 'Z');
  const day = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text)?.[1];
  const time = new Date(text);
  if (day !== undefined && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new BackstepError('INVALID_USAGE', `'${given}' is not a time. Write 2030-01-31 or 2030-01-31T08:00:00Z.`);
}

/** A stored value as JSON, in which what JSON lacks is an object with a `$` tag. */
export function toJson(value: unknown, ancestors: readonly object[] = []): unknown {
  if (typeof value === 'bigint') return { $bigint: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (ancestors.includes(value)) return { $circular: true };
  const path = [...ancestors, value];
  const inner = (part: unknown) => toJson(part, path);
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Date) return { $date: value.toJSON() };
  if (value instanceof Map) return { $map: [...value].map(inner) };
  if (value instanceof Set) return { $set: [...value].map(inner) };
  if (value instanceof ArrayBuffer) return inner(new Uint8Array(value));
  if (ArrayBuffer.isView(value))
    return { $bytes: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64') };
  const entries = Object.entries(value).map(([name, part]) => [name, inner(part)] as const);
  const fields = Object.fromEntries(entries);
  if (value instanceof Error) {
    const { name, message, stack, cause, errors } = value as AggregateError;
    return { $error: { name, message, stack, cause: inner(cause), errors: inner(errors), ...fields } };
  }
  const type = (Object.getPrototypeOf(value) as object | null)?.constructor ?? Object;
  if (value instanceof RegExp || value instanceof URL) return { $class: type.name, text: String(value) };
  if (type !== Object) return { $class: type.name, fields };
  return entries.some(([name]) => name.startsWith('$')) ? { $object: entries } : fields;
}

/** Parses JSON with the tags of `toJson`, and refuses what it could not read exactly. */
export function fromJson(text: string): unknown {
  return JSON.parse(text.trim(), (key, value: unknown) => {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      throw new Error(`the number at '${key}' is too large to keep its digits; quote it, or use {"$bigint":"…"}`);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    if ('$class' in value || '$error' in value || '$circular' in value)
      throw new Error('$class, $error and $circular are only for output');
    const [first, second] = Object.entries(value);
    const [tag = '', body] = first ?? [];
    const reader = second === undefined ? READERS.get(tag) : undefined;
    if (reader === undefined) return value;
    if (!reader.fits(body)) throw new Error(`${tag} takes ${reader.takes}`);
    return reader.read(body as never);
  });
}
