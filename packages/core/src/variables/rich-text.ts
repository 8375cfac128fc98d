import { parse, stringify } from 'devalue';
import type { Classes } from './classes.js';
import { VIEWS, define, isError, isObject, kindOf } from './kinds.js';
import { Dismantled, type Parts, Pruner } from './pruner.js';

const ERROR_BUDGET = 256 * 1024;

/** Writes a checked or pruned value that JSON would not keep. */
export function writeRich(root: unknown, classes: Classes): string {
  return stringify(root, {
    // Only the bytes in view: the memory behind a Buffer is shared with other data of the application.
    Bytes: (value: unknown) =>
      ArrayBuffer.isView(value) && [
        Buffer.isBuffer(value) ? 'Buffer' : value.constructor.name,
        Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64'),
      ],
    Parts: (value: unknown) => isObject(value) && dismantle(value, classes),
  });
}

/** Reads what `writeRich` wrote. */
export function readRich(text: string, classes: Classes): unknown {
  const made = new Map<unknown, object>();
  return parse(text, {
    Bytes: ([type, base64]: [keyof typeof VIEWS | 'Buffer', string]) => {
      const bytes = Buffer.from(base64, 'base64');
      if (type === 'Buffer') return bytes;
      return new (VIEWS[type] as new (buffer: ArrayBuffer) => object)(new Uint8Array(bytes).buffer);
    },
    // Within a cycle this is called early, with unfinished parts, and once more when they are whole.
    Parts: (parts: Parts) => {
      const object = made.get(parts) ?? create(parts, classes);
      made.set(parts, object);
      if (3 in parts) assemble(object, parts);
      return object;
    },
  });
}

function dismantle(value: object, classes: Classes): Parts | undefined {
  if (value instanceof Dismantled) return value.parts;
  if (isError(value)) return (new Pruner(classes, ERROR_BUDGET).prune(value) as Dismantled).parts;
  const labels = classes.labelsOfInstance(value);
  if (labels) return ['instance', [...labels], Object.entries(value).flat(), []];
  // devalue refuses this key, which parsed JSON may well have.
  if (!Object.hasOwn(value, '__proto__') || kindOf(value) !== 'object') return undefined;
  return [Object.getPrototypeOf(value) === null ? 'bare' : 'plain', [], Object.entries(value).flat(), []];
}

function create([form, labels]: Parts, classes: Classes): object {
  if (form === 'error') return classes.createError(labels);
  if (form === 'instance') return classes.createInstance(labels[0] as string);
  return form === 'bare' ? (Object.create(null) as object) : {};
}

function assemble(object: object, [, , shown, hidden]: Parts): void {
  for (let at = 0; at < hidden.length; at += 2) define(object, hidden[at] as string, hidden[at + 1], false);
  for (let at = 0; at < shown.length; at += 2) define(object, shown[at] as string, shown[at + 1]);
}
