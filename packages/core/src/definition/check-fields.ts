import jsTokens from 'js-tokens';
import type { Report } from './faults.js';
import type { ProcessClass } from './graph.js';
import { rehearse } from './inject.js';
import { lineageOf, membersOf } from './metadata.js';

const PRIVATE_FIX = "cannot be stored, so it would be lost between nodes. Use TypeScript's `private` instead.";

/** Refuses state that the engine could not store, and fields that would hide a decorated method. */
export function checkFields(processClass: ProcessClass, report: Report): void {
  if (processClass.length > 0) {
    report('constructor', 'It takes parameters, but is given none. Use `input`, or `field = inject(Service)`.');
  }
  for (const name of lineageOf(processClass).flatMap(nativePrivateFields)) {
    report(name, `A #private field ${PRIVATE_FIX}`);
  }
  const { instance, hasHiddenState } = watchConstruction(processClass);
  if (hasHiddenState) report(undefined, `It has a #private field, which ${PRIVATE_FIX}`);
  for (const { name, isPublicMethod } of membersOf(processClass)) {
    if (
      isPublicMethod &&
      instance &&
      Object.hasOwn(instance, name) &&
      typeof Reflect.get(instance, name) !== 'function'
    ) {
      report(name, 'A field has the name of this method, and hides it. Rename the field.');
    }
  }
}

/** The `#names` that are declared directly in a class's body, other than methods, accessors and static members. */
function nativePrivateFields(target: object): string[] {
  const source = Function.prototype.toString.call(target);
  if (!source.includes('#')) return [];
  const tokens = [...jsTokens(source)].filter(({ type }) => !/Comment|WhiteSpace|LineTerminator/.test(type));
  const fields: string[] = [];
  let depth = 0;
  for (const [at, { type, value }] of tokens.entries()) {
    if (value === '{') depth++;
    else if (value === '}') depth--;
    if (type !== 'PrivateIdentifier' || depth !== 1) continue;
    const isUseOrStatic = ['.', '?.', 'static'].includes(tokens[at - 1]?.value ?? '');
    if (!isUseOrStatic && !['(', 'in'].includes(tokens[at + 1]?.value ?? '')) fields.push(value);
  }
  return fields;
}

/**
 * Compilers lower a private field to a WeakMap keyed by the object, and a private method to a WeakSet. Watching one
 * synchronous construction tells them apart even in minified code, where the source shows neither.
 */
function watchConstruction(processClass: ProcessClass): { instance: object | undefined; hasHiddenState: boolean } {
  const original = Reflect.get(WeakMap.prototype, 'set');
  let hasHiddenState = false;
  Reflect.set(WeakMap.prototype, 'set', function (this: WeakMap<object, unknown>, key: object, value: unknown) {
    hasHiddenState ||= key instanceof processClass && !isLoweredAccessor(value);
    return original.call(this, key, value);
  });
  try {
    const instance = rehearse(processClass)?.instance;
    return { instance, hasHiddenState };
  } finally {
    Reflect.set(WeakMap.prototype, 'set', original);
  }
}

/** swc keeps a private getter or setter in a WeakMap too, as a descriptor. */
function isLoweredAccessor(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).join() === 'get,set';
}
