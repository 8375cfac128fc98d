import type { Classes } from './classes.js';
import { holdsCredentials, maskCredentials } from './credentials.js';
import { define, isError, isObject, kindOf } from './kinds.js';

/** An object taken apart: its class, then its enumerable and its hidden fields as keys and values in turn. */
export type Parts = [
  form: 'error' | 'instance' | 'plain' | 'bare',
  labels: string[],
  shown: unknown[],
  hidden: unknown[],
];

/** Stands for an error or an instance within a pruned copy. */
export class Dismantled {
  constructor(readonly parts: Parts) {}
}

const LEFT_OUT = Symbol('left out');
const ERROR_FIELDS = ['name', 'message', 'stack', 'code', 'cause', 'errors', 'response'];
const RESPONSE_FIELDS = ['status', 'statusCode', 'statusText', 'statusMessage', 'data', 'body', 'text'];
const MAX_DEPTH = 48;
const COST_PER_VALUE = 16;

/** Makes a copy of any value that holds only what can be stored, within a budget, and no credential within errors. */
export class Pruner {
  private readonly copies = new Map<object, unknown>();
  private readonly maskedCopies = new Map<object, unknown>();
  private readonly longestText: number;

  constructor(
    private readonly classes: Classes,
    private budget: number,
  ) {
    this.longestText = budget / 4;
  }

  prune(value: unknown): unknown {
    const copy = this.part(() => value, 0, false);
    return copy === LEFT_OUT ? undefined : copy;
  }

  private part(read: () => unknown, depth: number, masked: boolean): unknown {
    this.budget -= COST_PER_VALUE;
    try {
      const value = read();
      if (typeof value === 'function' || typeof value === 'symbol') return LEFT_OUT;
      if (typeof value === 'string') return this.text(value, masked);
      if (!isObject(value)) return value;
      const known = (masked || isError(value) ? this.maskedCopies : this.copies).get(value);
      return known ?? (depth < MAX_DEPTH ? this.object(value, depth, masked) : LEFT_OUT);
    } catch {
      // Getters and proxies can throw.
      return LEFT_OUT;
    }
  }

  private text(value: string, masked: boolean): string {
    const text = (masked ? maskCredentials(value) : value).slice(0, this.longestText);
    this.budget -= text.length;
    return text;
  }

  private object(value: Record<string, unknown>, depth: number, masked: boolean): unknown {
    if (isError(value)) return this.error(value, depth);
    const kind = kindOf(value);
    if (kind === 'leaf') return this.leaf(value, masked);
    const begin = <Copy>(copy: Copy): Copy => ((masked ? this.maskedCopies : this.copies).set(value, copy), copy);
    if (kind === 'array' || kind === 'set' || kind === 'map') {
      const copy = begin(kind === 'array' ? [] : kind === 'set' ? new Set() : new Map());
      this.fill(copy, value as unknown as Map<unknown, unknown>, depth + 1, masked);
      return copy;
    }
    const labels = this.classes.problemWith(value) ? undefined : this.classes.labelsOfInstance(value);
    // The fields of a result of an unknown class, such as its id, are worth more to an undo than nothing.
    const isStranger = kind === undefined && !labels;
    if (isStranger && depth > 0) return LEFT_OUT;
    const form = labels ? 'instance' : Object.getPrototypeOf(value) === null ? 'bare' : 'plain';
    const copy = begin(new Dismantled([form, [...(labels ?? [])], [], []]));
    for (const key of Object.keys(value)) {
      if (this.budget > 0) this.field(copy.parts[2], value, key, depth, masked || isStranger);
    }
    return copy;
  }

  private leaf(value: object, masked: boolean): unknown {
    if (masked && value instanceof URLSearchParams) return LEFT_OUT;
    if (masked && value instanceof URL) return new URL(maskCredentials(value.href));
    const size = (value as Partial<ArrayBuffer>).byteLength ?? 0;
    if (size > this.longestText) return LEFT_OUT;
    this.budget -= size;
    return value;
  }

  private fill(
    copy: unknown[] | Set<unknown> | Map<unknown, unknown>,
    source: Map<unknown, unknown>,
    depth: number,
    masked: boolean,
  ): void {
    for (const [key, value] of source.entries()) {
      if (this.budget <= 0) return;
      if (masked && typeof key === 'string' && holdsCredentials(key, value)) continue;
      const item = this.part(() => value, depth, masked);
      if (Array.isArray(copy)) copy.push(item === LEFT_OUT ? undefined : item);
      else if (item === LEFT_OUT) continue;
      else if (copy instanceof Set) copy.add(item);
      else
        copy
          .set(
            this.part(() => key, depth, masked),
            item,
          )
          .delete(LEFT_OUT);
    }
  }

  private error(error: Error, depth: number): Dismantled {
    const copy = new Dismantled(['error', [...this.classes.labelsOfError(error)], [], []]);
    this.maskedCopies.set(error, copy);
    const shown = Object.keys(error);
    for (const key of ERROR_FIELDS) {
      if (key in error && !shown.includes(key)) this.field(copy.parts[3], error, key, depth, true);
    }
    for (const key of shown) {
      if (this.budget > 0 || ERROR_FIELDS.includes(key)) this.field(copy.parts[2], error, key, depth, true);
    }
    return copy;
  }

  private field(into: unknown[], owner: object, key: string, depth: number, masked: boolean): void {
    const read = (): unknown => {
      const value: unknown = Reflect.get(owner, key);
      if (!masked) return value;
      if (holdsCredentials(key, value)) return LEFT_OUT;
      return key === 'response' ? this.response(value) : value;
    };
    const copy = this.part(read, depth + 1, masked);
    if (copy !== LEFT_OUT) into.push(this.text(key, false), copy);
  }

  /** Some clients give a response as a stream or a class of their own. Its status and data are what handlers need. */
  private response(value: unknown): unknown {
    if (!isObject(value) || kindOf(value) || isError(value) || this.classes.labelsOfInstance(value)) return value;
    const summary = {};
    for (const key of RESPONSE_FIELDS) if (key in value) define(summary, key, value[key]);
    return summary;
  }
}
