import { types } from 'node:util';

/** The views on bytes that can be stored, by name. */
export const VIEWS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
};

/** How a built-in object is taken apart. A `leaf` holds no other values. */
export type Kind = 'object' | 'array' | 'map' | 'set' | 'leaf';

const LEAVES = [Date, RegExp, URL, URLSearchParams, ArrayBuffer, Buffer, ...Object.values(VIEWS)];
const KINDS = new Map<unknown, Kind>([
  [null, 'object'],
  [Object.prototype, 'object'],
  [Array.prototype, 'array'],
  [Map.prototype, 'map'],
  [Set.prototype, 'set'],
  ...LEAVES.map((type): [unknown, Kind] => [type.prototype, 'leaf']),
]);

/** The kind of a built-in object, or nothing for an instance of any other class, subclasses included. */
export function kindOf(value: object): Kind | undefined {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return KINDS.get(prototype) ?? foreignKind(value, prototype as object);
}

// Test runners that use vm contexts get objects and arrays of another realm from Node's own functions.
function foreignKind(value: object, prototype: object): Kind | undefined {
  if (value instanceof Object) return undefined;
  if (Array.isArray(value)) return Array.isArray(prototype) ? 'array' : undefined;
  return Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf') ? 'object' : undefined;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

/** Sets an own property, even one named `__proto__` or shadowed by a setter. */
export function define(target: object, key: string, value: unknown, enumerable = true): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

/** The piece of a path that leads from `container` to its part at `key`, as it would be written in code. */
export function pathStep(container: object, key: unknown): string {
  if (Array.isArray(container)) return `[${String(key)}]`;
  const shown = typeof key === 'string' ? JSON.stringify(key) : isObject(key) ? '...' : String(key);
  if (container instanceof Map) return `.get(${shown})`;
  if (container instanceof Set) return `.has(${shown})`;
  return /^[A-Za-z_$][\w$]*$/.test(String(key)) ? `.${String(key)}` : `[${shown}]`;
}
