import { UnstorableValueError } from '../errors.js';
import type { Classes } from './classes.js';
import { isError, kindOf, pathStep } from './kinds.js';

/** One walk over a value, which refuses what cannot be stored and finds out whether JSON would keep the rest exactly. */
export class Check {
  isJson = true;
  private readonly seen = new Set<object>();
  /** Containers and keys in turn, from the root down. They become text only for a refusal. */
  private readonly trail: unknown[] = [];

  constructor(
    private readonly classes: Classes,
    private readonly maxDepth: number,
    private readonly root: string,
  ) {}

  visit(value: unknown): void {
    if (typeof value === 'object') {
      if (value !== null) this.visitObject(value);
    } else if (typeof value === 'function') {
      this.refuse('it is a function. Store the data that it needs, or take a service with inject().');
    } else if (typeof value === 'symbol') {
      this.refuse('it is a symbol. Use a string instead.');
    } else if (!isJsonPrimitive(value)) {
      this.isJson = false;
    }
  }

  private visitObject(value: object): void {
    if (this.seen.has(value)) {
      this.isJson = false;
      return;
    }
    this.seen.add(value);
    if (this.trail.length >= 2 * this.maxDepth) {
      this.trail.length = Math.min(this.trail.length, 10);
      this.refuse(`it is nested more than ${this.maxDepth} levels deep. Use a flatter shape, such as a list.`);
    }
    const kind = kindOf(value);
    if (kind === 'array') return this.visitArray(value as unknown[]);
    if (kind === 'object') {
      if (Object.getPrototypeOf(value) === null || 'toJSON' in value || this.classes.standsIn(value))
        this.isJson = false;
      return this.visitFields(value);
    }
    this.isJson = false;
    if (kind === undefined) return this.visitInstance(value);
    if (!ArrayBuffer.isView(value)) this.refuseExtra(value, Object.keys(value)[0]);
    if (kind === 'leaf') return;
    for (const [key, item] of (value as Map<unknown, unknown> | Set<unknown>).entries()) {
      this.visitPart(value, key, key);
      if (kind === 'map') this.visitPart(value, key, item);
    }
  }

  private visitInstance(value: object): void {
    // What an error holds that cannot be stored is left out later, not refused.
    if (isError(value)) return;
    if (value instanceof Promise) this.refuse('it is a promise. Await it and store its result.');
    if (!this.classes.labelsOfInstance(value)) {
      const name = (value.constructor as { name?: string } | undefined)?.name || 'an unnamed class';
      this.refuse(
        `it is an instance of ${name}. Register the class in \`types\` of Engine.open, store plain data instead, or take a service with inject().`,
      );
    }
    const problem = this.classes.problemWith(value);
    if (problem) this.refuse(problem);
    this.visitFields(value);
  }

  private visitArray(array: unknown[]): void {
    const keys = Object.keys(array);
    const last = keys.at(-1);
    if (last !== undefined && !(/^(?:0|[1-9]\d*)$/.test(last) && Number(last) < array.length))
      this.refuseExtra(array, last);
    this.refuseSymbolKeys(array);
    if (keys.length !== array.length || 'toJSON' in array) {
      this.isJson = false;
      for (const key of keys) this.visitPart(array, key, array[Number(key)]);
    } else {
      for (let index = 0; index < array.length; index++) this.visitPart(array, index, array[index]);
    }
  }

  private visitFields(value: object): void {
    this.refuseSymbolKeys(value);
    for (const key of Object.keys(value)) {
      const property = Object.getOwnPropertyDescriptor(value, key) as PropertyDescriptor;
      if (!('value' in property)) {
        this.trail.push(value, key);
        this.refuse('it is a getter or a setter. Store its value, or move it to a class registered in `types`.');
      }
      this.visitPart(value, key, property.value);
    }
  }

  private visitPart(container: object, key: unknown, part: unknown): void {
    if (isJsonPrimitive(part)) return;
    this.trail.push(container, key);
    this.visit(part);
    this.trail.pop();
    this.trail.pop();
  }

  private refuseSymbolKeys(value: object): void {
    for (const key of Object.getOwnPropertySymbols(value)) {
      if (Object.prototype.propertyIsEnumerable.call(value, key)) {
        this.refuse(`it has the key ${String(key)}. Use a string as the key.`);
      }
    }
  }

  private refuseExtra(value: object, key: string | undefined): void {
    if (key === undefined) return;
    const type = value.constructor.name;
    this.refuse(
      `this ${type} has the extra property ${JSON.stringify(key)}. Store a plain copy, and the property beside it.`,
    );
  }

  private refuse(problem: string): never {
    let path = this.root;
    for (let at = 0; at < this.trail.length; at += 2) path += pathStep(this.trail[at] as object, this.trail[at + 1]);
    throw new UnstorableValueError(path, problem);
  }
}

/** Whether a value is a primitive that JSON keeps exactly. */
export function isJsonPrimitive(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  return typeof value === 'string' || typeof value === 'boolean' || value === null;
}
