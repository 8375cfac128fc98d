import { BackstepError } from '../errors.js';
import { chain } from './classes.js';
import { type Codec, UNDEFINED_TEXT } from './codec.js';
import type { Copies } from './copies.js';
import { observePushes } from './pushes.js';

/** Each variable's encoded text, by name. Never changed: a change makes a new map. */
export type Fields = ReadonlyMap<string, string>;

export type ProcessObject = Record<string, unknown>;

/** Text longer than this is decoded only when its field is read. */
export const LARGE_FIELD = 1024;

/** The getters of large fields that have been neither read nor assigned. */
const untouched = new WeakSet<object>();

/** Moves the variables of one process class between their text and its objects. */
export class Shape {
  /** The names of methods, accessors and arrow functions, which are not variables. */
  private members: ReadonlySet<string> | undefined;

  constructor(
    readonly codec: Codec,
    private readonly create: () => object,
    private readonly injected: ReadonlySet<string>,
    private readonly maxBytes = 16 * 1024 * 1024,
  ) {}

  /** The variables of a new instance, given its encoded input. */
  initial(input: string): Fields {
    const fields = this.addInitialValues(new Map([['input', input]]));
    this.checkSize(fields);
    return fields;
  }

  /** Adds the initial values of fields that the class has gained since `fields` were stored. */
  complete(fields: Fields): Fields {
    const completed = this.addInitialValues(new Map(fields));
    return completed.size === fields.size ? fields : completed;
  }

  /** A process object whose changes go nowhere. */
  view(fields: Fields): object {
    return this.build(fields, undefined, false);
  }

  /** A new process object with a private copy of each variable. */
  build(fields: Fields, copies: Copies | undefined, observed: boolean): ProcessObject {
    const process = this.fresh();
    for (const [name, text] of fields) {
      if (!this.isVariable(name)) continue;
      if (text.length > LARGE_FIELD) {
        this.defineLazily(process, name, text, observed);
      } else {
        process[name] = copies ? copies.take(name, text) : this.codec.decode(text);
        if (observed) observePushes(process[name]);
      }
    }
    return process;
  }

  /** The variables in an object built from `fields`: that same map if none has changed. */
  read(process: ProcessObject, fields: Fields, copies: Copies, lenient = false): Fields {
    let changed: Map<string, string> | undefined;
    let storedCount = 0;
    for (const name of Object.keys(process)) {
      const before = fields.get(name);
      if (before !== undefined) storedCount++;
      if (this.injected.has(name)) continue;
      if (before !== undefined && before.length > LARGE_FIELD && isUntouched(process, name)) continue;
      const value = process[name];
      if (before === undefined ? value === undefined : copies.matches(name, before, value)) continue;
      if (!this.isVariable(name)) continue;
      const text = this.encode(name, value, lenient);
      if (text === before) continue;
      if (text.length <= LARGE_FIELD && !lenient) copies.note(name, text, value);
      (changed ??= copyFields(fields)).set(name, text);
    }
    if (storedCount < fields.size) {
      for (const [name, text] of fields) {
        const isDeleted = this.isVariable(name) && !Object.hasOwn(process, name);
        if (isDeleted && text !== UNDEFINED_TEXT) (changed ??= copyFields(fields)).set(name, UNDEFINED_TEXT);
      }
    }
    if (changed && !lenient) this.checkSize(changed);
    return changed ?? fields;
  }

  /** Whether the variables are within the limit on their size. */
  fits(fields: Fields): boolean {
    let size = 0;
    for (const text of fields.values()) size += text.length;
    // A character takes three bytes at most, which nearly always saves counting them.
    if (size * 3 <= this.maxBytes) return true;
    return [...fields.values()].reduce((sum, text) => sum + Buffer.byteLength(text), 0) <= this.maxBytes;
  }

  checkSize(fields: Fields): void {
    if (this.fits(fields)) return;
    const [name, text] = [...fields].reduce((largest, field) =>
      field[1].length > largest[1].length ? field : largest,
    );
    throw new BackstepError(
      'LIMIT_EXCEEDED',
      `The variables exceed their limit of ${this.maxBytes} bytes. The largest is this.${name}, with ${Buffer.byteLength(text)}. ` +
        'Keep large data in a table or a file, and only its key in a variable.',
    );
  }

  private isVariable(name: string): boolean {
    return !this.injected.has(name) && !this.members?.has(name);
  }

  private fresh(): ProcessObject {
    const process = this.create() as ProcessObject;
    this.members ??= new Set([
      ...chain(Object.getPrototypeOf(process))
        .flatMap((prototype) => Object.getOwnPropertyNames(prototype))
        .filter((name) => !Object.hasOwn(process, name)),
      ...Object.keys(process).filter((name) => typeof process[name] === 'function'),
    ]);
    return process;
  }

  private addInitialValues(fields: Map<string, string>): Fields {
    const process = this.fresh();
    for (const name of Object.keys(process)) {
      if (fields.has(name) || !this.isVariable(name) || process[name] === undefined) continue;
      fields.set(name, this.encode(name, process[name], false));
    }
    return fields;
  }

  private encode(name: string, value: unknown, lenient: boolean): string {
    try {
      return this.codec.encode(value, `this.${name}`);
    } catch (error) {
      if (!lenient) throw error;
      return this.codec.encodeLeniently(value);
    }
  }

  private defineLazily(process: ProcessObject, name: string, text: string, observed: boolean): void {
    let value: unknown;
    const get = (): unknown => {
      if (untouched.has(get)) {
        set(this.codec.decode(text));
        if (observed) observePushes(value);
      }
      return value;
    };
    const set = (assigned: unknown): void => {
      untouched.delete(get);
      value = assigned;
    };
    untouched.add(get);
    Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
  }
}

/** All variables as a plain object. */
export function decodeFields(codec: Codec, fields: Fields): Record<string, unknown> {
  return Object.fromEntries(Array.from(fields, ([name, text]) => [name, codec.decode(text)]));
}

/** Twice as quick as `new Map(fields)`. */
export function copyFields(fields: Fields): Map<string, string> {
  const copy = new Map<string, string>();
  for (const [name, text] of fields) copy.set(name, text);
  return copy;
}

function isUntouched(process: object, name: string): boolean {
  const property: { get?: object } | undefined = Object.getOwnPropertyDescriptor(process, name);
  return property?.get !== undefined && untouched.has(property.get);
}
