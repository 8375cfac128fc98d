import { define, isObject, kindOf } from './kinds.js';

/** For each observed array, its length at the start and the length that calls of `push` alone have led to. */
const lengths = new WeakMap<unknown[], { start: number; pushed: number }>();

function push(this: unknown[], ...items: unknown[]): number {
  const record = lengths.get(this);
  if (record) record.pushed = record.pushed === this.length ? record.pushed + items.length : -1;
  return Array.prototype.push.apply(this, items);
}

/** Watches the arrays within a value through a hidden `push` of their own, which comparisons and clones ignore. */
export function observePushes(value: unknown, seen?: Set<object>): void {
  if (!isObject(value) || seen?.has(value)) return;
  const kind = kindOf(value);
  if (kind === undefined || kind === 'leaf' || kind === 'set') return;
  if (Array.isArray(value)) {
    lengths.set(value, { start: value.length, pushed: value.length });
    define(value, 'push', push, false);
  }
  const visited = (seen ?? new Set()).add(value);
  for (const part of value instanceof Map ? value.values() : Object.values(value)) observePushes(part, visited);
}

/** Whether an observed array got from the length `start` to its present one by `push` alone. */
export function grewByPushes(array: unknown[], start: number): boolean {
  const record = lengths.get(array);
  return record?.start === start && record.pushed === array.length;
}
