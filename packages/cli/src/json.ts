import { BackstepError } from '@backstep/core';

type Entries = [string, unknown][];

const READERS = new Map<string, (body: unknown) => unknown>([
  ['$date', (body) => timeOf(body as string)],
  ['$bigint', (body) => BigInt(body as string)],
  ['$number', Number],
  ['$map', (body) => new Map(body as Entries)],
  ['$set', (body) => new Set(body as unknown[])],
  ['$bytes', (body) => Buffer.from(body as string, 'base64')],
  ['$object', (body) => Object.fromEntries(body as Entries)],
]);

/** Reads an ISO date, or a time with its zone. Other spellings mean different moments in different places. */
export function timeOf(text: string): Date {
  const day = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text)?.[1];
  const time = new Date(text);
  if (day !== undefined && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new BackstepError('INVALID_USAGE', `'${text}' is not a time. Write 2030-01-31 or 2030-01-31T08:00:00Z.`);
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
  return JSON.parse(text, (key, value: unknown) => {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      throw new Error(`the number at '${key}' is too large to keep its digits; quote it, or use {"$bigint":"…"}`);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    if ('$class' in value || '$error' in value || '$circular' in value)
      throw new Error('$class, $error and $circular are only for output');
    const [first, second] = Object.entries(value);
    const read = first !== undefined && second === undefined ? READERS.get(first[0]) : undefined;
    return read === undefined ? value : read(first?.[1]);
  });
}
