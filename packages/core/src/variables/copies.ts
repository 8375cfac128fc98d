import { type Codec, isJsonText } from './codec.js';
import { isObject } from './kinds.js';

interface Original {
  text: string;
  /** Never handed out, unless it is a primitive. */
  value: unknown;
}

/**
 * The decoded originals of one instance's small fields. Copying one, and comparing the copy with it afterwards,
 * is several times quicker than decoding and encoding.
 */
export class Copies {
  private readonly originals = new Map<string, Original>();

  constructor(private readonly codec: Codec) {}

  /** A private copy of the value that `text` encodes. */
  take(name: string, text: string): unknown {
    const original = this.originals.get(name);
    if (original?.text === text) return copy(original.value);
    const value = this.codec.decode(text);
    if (isObject(value) && (!isJsonText(text) || text.includes('"__proto__"'))) return value;
    this.originals.set(name, { text, value });
    return copy(value);
  }

  /** True only if `value` would encode to `text`. False may also mean that only encoding can tell. */
  matches(name: string, text: string, value: unknown): boolean {
    const original = this.originals.get(name);
    if (original?.text !== text) return false;
    return isObject(value) ? isSame(original.value, value, []) : Object.is(original.value, value);
  }

  /** Saves the decoding of a primitive that has just been encoded. */
  note(name: string, text: string, value: unknown): void {
    if (!isObject(value)) this.originals.set(name, { text, value });
  }
}

function copy(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(copy);
  const result = { ...value };
  for (const key in result) {
    const part = result[key];
    if (isObject(part)) result[key] = copy(part);
  }
  return result;
}

/** `seen` gathers the objects within the value. The value itself could recur only in a cycle, which no original has. */
function isSame(original: unknown, value: unknown, seen: object[]): boolean {
  if (!isObject(original) || !isObject(value)) return Object.is(original, value);
  if (Object.getPrototypeOf(original) !== Object.getPrototypeOf(value)) return false;
  const keys = Object.keys(value);
  let count = 0;
  for (const key in original) {
    if (key !== keys[count++]) return false;
    const part = value[key];
    if (isObject(part)) {
      if (seen.includes(part)) return false;
      seen.push(part);
    }
    if (!isSame(original[key], part, seen)) return false;
  }
  if (Array.isArray(original) && original.length !== value.length) return false;
  return count === keys.length && Object.getOwnPropertySymbols(value).length === 0;
}
