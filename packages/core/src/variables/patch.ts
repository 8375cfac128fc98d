import { define } from './kinds.js';

/** One edit within a value, at a path of keys. `push` adds items to the array or `Set` there. */
export type Edit = readonly [kind: 'set' | 'delete' | 'push', path: readonly unknown[], value?: unknown];

/** Applies edits in place, and returns the root, which an edit may have replaced. */
export function applyEdits(root: unknown, edits: readonly Edit[]): unknown {
  for (const [kind, path, value] of edits) {
    if (kind === 'push') push(path.reduce(partAt, root) as unknown[] | Set<unknown>, value as unknown[]);
    else if (path.length === 0) root = value;
    else if (kind === 'set') set(path.slice(0, -1).reduce(partAt, root) as object, path.at(-1), value);
    else remove(path.slice(0, -1).reduce(partAt, root) as object, path.at(-1));
  }
  return root;
}

function partAt(container: unknown, key: unknown): unknown {
  return container instanceof Map ? container.get(key) : (container as Record<string, unknown>)[key as string];
}

function push(target: unknown[] | Set<unknown>, items: unknown[]): void {
  for (const item of items) {
    if (Array.isArray(target)) target.push(item);
    else target.add(item);
  }
}

function set(container: object, key: unknown, value: unknown): void {
  if (container instanceof Map) container.set(key, value);
  else if (container instanceof Set) container.add(key);
  else define(container, key as string, value);
}

function remove(container: object, key: unknown): void {
  if (container instanceof Map || container instanceof Set) container.delete(key);
  else Reflect.deleteProperty(container, key as string);
}
