import { randomBytes } from 'node:crypto';
import { BackstepError, errorClasses as backstepErrors } from '../errors.js';

export type StoredClass = abstract new (...args: never[]) => unknown;

/** The user's classes, under the fixed names that they are stored by. */
export type StoredTypes = Readonly<Record<string, StoredClass>>;

/** An error class to recognise, alone or with a label that outlives a minifier. */
export type KnownError = StoredClass | readonly [label: string, type: StoredClass];

const BUILT_IN_ERRORS = {
  Error,
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
};
const BACKSTEP_BRAND = Symbol.for('backstep.errorCodes');
const MAX_LABELS = 10_000;
const LONGEST_MANGLED_NAME = 3;
const PRIVATE_FIELD = /\bthis\.#[\p{ID_Start}_$]|\b_+(?:privateAdd|classPrivateField|class_private_field)/u;

/** Translates between prototypes and the labels that stand for them in stored text. */
export class Classes {
  private readonly labels = new Map<object, string[]>();
  /** A label that two classes share stands for neither. */
  private readonly prototypes = new Map<string, object | undefined>();
  private readonly registered = new Map<object, { label: string; problem: string | undefined }>();
  private readonly met = new WeakMap<object, string[]>();
  /** The labels that decoded objects came with, so that a codec that lacks a class does not erase it. */
  private readonly remembered = new WeakMap<object, readonly string[]>();

  constructor(
    types: StoredTypes,
    errors: readonly KnownError[],
    private readonly tolerant: boolean,
  ) {
    for (const [name, type] of Object.entries(BUILT_IN_ERRORS)) this.add(`js:${name}`, type);
    for (const [name, type] of Object.entries(backstepErrors)) this.add(`backstep:${name}`, type);
    for (const [name, type] of Object.entries(types)) {
      this.add(`type:${name}`, type);
      this.registered.set(type.prototype as object, { label: `type:${name}`, problem: hiddenState(type) });
    }
    const known = errors.map((error) => (typeof error === 'function' ? ([undefined, error] as const) : error));
    // A deploy may reorder handlers and so shift their labels: a name that no minifier made is the better witness.
    for (const type of [...Object.values(types), ...known.map((pair) => pair[1])]) {
      if (type.name.length > LONGEST_MANGLED_NAME) this.add(`name:${type.name}`, type);
    }
    for (const [label, type] of known) this.add(label === undefined ? `name:${type.name}` : `label:${label}`, type);
  }

  /** The labels of an instance of a registered class; nothing for any other object. */
  labelsOfInstance(value: object): readonly string[] | undefined {
    const entry = this.registered.get(Object.getPrototypeOf(value) as object);
    return entry ? [entry.label] : this.remembered.get(value);
  }

  /** Whether a seemingly plain object stands in for an instance of a class that this codec lacks. */
  standsIn(value: object): boolean {
    return this.tolerant && this.remembered.has(value);
  }

  /** Why an instance of a registered class cannot be stored after all. */
  problemWith(value: object): string | undefined {
    return this.registered.get(Object.getPrototypeOf(value) as object)?.problem;
  }

  /** The labels of the classes in an error's prototype chain, nearest first. */
  labelsOfError(error: Error): readonly string[] {
    return this.remembered.get(error) ?? chain(Object.getPrototypeOf(error)).flatMap((link) => this.labelsOfLink(link));
  }

  /** An error without any fields, of the nearest known class. */
  createError(labels: readonly string[]): object {
    const error = new Error();
    delete error.stack;
    this.remembered.set(error, labels);
    const prototype = labels.map((label) => this.prototypes.get(label)).find((found) => found instanceof Error);
    return Object.setPrototypeOf(error, prototype ?? Error.prototype) as object;
  }

  /** An instance without any fields. Its constructor does not run. */
  createInstance(label: string): object {
    const prototype = this.prototypes.get(label);
    if (prototype) return Object.create(prototype) as object;
    if (!this.tolerant) {
      const name = label.slice('type:'.length);
      throw new BackstepError(
        'UNKNOWN_TYPE',
        `A stored value has the class '${name}', which this engine lacks. Add it to \`types\` in Engine.open, under that name.`,
      );
    }
    const standIn = {};
    this.remembered.set(standIn, [label]);
    return standIn;
  }

  private labelsOfLink(prototype: object): readonly string[] {
    const known = this.labels.get(prototype);
    if (known) return known;
    if (Object.hasOwn(prototype, BACKSTEP_BRAND)) return [`backstep:${(prototype as Error).name}`];
    const name = (prototype.constructor as StoredClass | undefined)?.name ?? '';
    if (Object.hasOwn(BUILT_IN_ERRORS, name)) return [`js:${name}`];
    // Another engine may know this class, but it must not pass for a namesake that is known here.
    const byName = name.length > LONGEST_MANGLED_NAME && !this.prototypes.has(`name:${name}`) ? [`name:${name}`] : [];
    return [...this.meet(prototype), ...byName];
  }

  /** An error class that nobody registered still comes back as itself for as long as this engine runs. */
  private meet(prototype: object): string[] {
    let labels = this.met.get(prototype);
    if (labels === undefined) {
      // An object that its constructor did not make could not serve getters or #private fields.
      const isPlain = Object.values(Object.getOwnPropertyDescriptors(prototype)).every((member) => 'value' in member);
      const isSafe = isPlain && !PRIVATE_FIELD.test(String(prototype.constructor));
      labels = isSafe && this.prototypes.size < MAX_LABELS ? [`met:${randomBytes(6).toString('base64url')}`] : [];
      for (const label of labels) this.prototypes.set(label, prototype);
      this.met.set(prototype, labels);
    }
    return labels;
  }

  private add(label: string, type: StoredClass): void {
    const prototype = type.prototype as object;
    const isTaken = this.prototypes.has(label) && this.prototypes.get(label) !== prototype;
    this.prototypes.set(label, isTaken ? undefined : prototype);
    const labels = this.labels.get(prototype) ?? [];
    if (!labels.includes(label)) this.labels.set(prototype, [...labels, label]);
  }
}

/** A prototype and those above it, short of the one that all objects share. */
export function chain(prototype: unknown): object[] {
  const above: unknown = prototype && Object.getPrototypeOf(prototype);
  return above ? [prototype as object, ...chain(above)] : [];
}

function hiddenState(type: StoredClass): string | undefined {
  for (const { constructor } of chain(type.prototype)) {
    const source = Function.prototype.toString.call(constructor);
    if (PRIVATE_FIELD.test(source)) {
      return `the class ${constructor.name} has #private members, which cannot be read or restored. Use TypeScript's \`private\` instead.`;
    }
    if (/^function \w*\(\) \{\s*\[native code\]/.test(source)) {
      return `the class ${type.name} extends the built-in ${constructor.name}. Hold the ${constructor.name} in a field instead.`;
    }
  }
  return undefined;
}
