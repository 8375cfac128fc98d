import { Check, isJsonPrimitive } from './check.js';
import { Classes, type KnownError, type StoredTypes } from './classes.js';
import { isError } from './kinds.js';
import { type Edit, applyEdits } from './patch.js';
import { Pruner } from './pruner.js';
import { readRich, writeRich } from './rich-text.js';

export type { KnownError, StoredTypes };

export interface CodecOptions {
  /** Decode an instance of a class that is not in `types` as a plain object. For tools that lack the user's code. */
  readonly tolerant?: boolean;
  /** How deeply a value may be nested (200). */
  readonly maxDepth?: number;
}

/** Starts text that is not plain JSON. */
const RICH = '~';
/** Stands between a value and each list of edits to apply to it. Escaped everywhere else. */
const PATCH = '`';
const UNESCAPED = /[`\u007f-\u009f]/;
const ALL_UNESCAPED = new RegExp(UNESCAPED, 'g');
const LENIENT_BUDGET = 1024 * 1024;

/** The text of `undefined`. */
export const UNDEFINED_TEXT = `${RICH}-1`;

/** Turns values into well-formed text without control characters, and back, keeping their types. */
export class Codec {
  private readonly classes: Classes;
  private readonly maxDepth: number;

  constructor(types: StoredTypes = {}, errorClasses: readonly KnownError[] = [], options: CodecOptions = {}) {
    this.classes = new Classes(types, errorClasses, options.tolerant ?? false);
    this.maxDepth = options.maxDepth ?? 200;
  }

  /** Throws an `UnstorableValueError` whose path starts with `path`, the name of the whole value. */
  encode(value: unknown, path: string): string {
    return this.write(value, path, this.maxDepth);
  }

  /** Never throws: leaves out what cannot be stored, and cuts the value short at about a megabyte. */
  encodeLeniently(value: unknown): string {
    try {
      const text = this.encode(value, 'value');
      if (text.length <= LENIENT_BUDGET || isError(value)) return text;
    } catch {
      // Pruning leaves out the part at fault.
    }
    try {
      return escape(RICH + writeRich(new Pruner(this.classes, LENIENT_BUDGET).prune(value), this.classes));
    } catch {
      // An object that only poses as a built-in one, such as a proxy around a Date.
      return UNDEFINED_TEXT;
    }
  }

  decode(text: string): unknown {
    if (text === UNDEFINED_TEXT) return undefined;
    if (!text.includes(PATCH)) return text[0] === RICH ? readRich(text.slice(1), this.classes) : JSON.parse(text);
    const [value, ...patches] = text.split(PATCH).map((piece) => this.decode(piece));
    return (patches as Edit[][]).reduce(applyEdits, value);
  }

  /** Text that, appended to the text of a value, makes it decode with these edits applied. */
  encodePatch(edits: readonly Edit[]): string {
    const levelsAroundValues = 3;
    return PATCH + this.write(edits, 'edits', this.maxDepth + levelsAroundValues);
  }

  private write(value: unknown, path: string, maxDepth: number): string {
    if (value === undefined) return UNDEFINED_TEXT;
    if (isJsonPrimitive(value))
      return typeof value === 'string' ? escape(JSON.stringify(value)) : String(value as number);
    const check = new Check(this.classes, maxDepth, path);
    check.visit(value);
    return escape(check.isJson ? JSON.stringify(value) : RICH + writeRich(value, this.classes));
  }
}

/** Whether encoded text is plain JSON. */
export function isJsonText(text: string): boolean {
  return text[0] !== RICH && !text.includes(PATCH);
}

function escape(text: string): string {
  return UNESCAPED.test(text)
    ? text.replace(ALL_UNESCAPED, (found) => `\\u00${found.charCodeAt(0).toString(16)}`)
    : text;
}
