import { type Codec, UNDEFINED_TEXT } from './codec.js';
import { isObject, kindOf, pathStep } from './kinds.js';
import type { Edit } from './patch.js';
import { grewByPushes } from './pushes.js';
import type { Fields, ProcessObject } from './shape.js';

/** A place that was changed: the field's name and the keys below it, and the same as it is written in code. */
export interface Touch {
  readonly keys: readonly unknown[];
  readonly path: string;
  readonly isPush: boolean;
}

/** What one method did to one field. */
export interface FieldChange {
  readonly name: string;
  readonly touches: readonly Touch[];
  /** The field's new text if it was replaced; otherwise a patch to append to its newest text. */
  readonly text: string;
  readonly isPatch: boolean;
}

/** The changes from `before` to `after`. Pushes are recognised only in the `process` that `after` was read from. */
export function diffFields(codec: Codec, before: Fields, after: Fields, process?: ProcessObject): FieldChange[] {
  const changes: FieldChange[] = [];
  for (const [name, text] of after) {
    const old = before.get(name) ?? UNDEFINED_TEXT;
    if (old === text) continue;
    const root = { keys: [name], path: `this.${name}`, isPush: false };
    const diff = new Diff(codec);
    diff.compare(codec.decode(old), process ? process[name] : codec.decode(text), root);
    if (diff.isTangled || diff.edits.some(([kind, path]) => kind === 'set' && path.length === 0)) {
      changes.push({ name, touches: [root], text, isPatch: false });
    } else if (diff.edits.length > 0) {
      changes.push({ name, touches: diff.touches, text: codec.encodePatch(diff.edits), isPatch: true });
    }
  }
  return changes;
}

type Place = Pick<Touch, 'keys' | 'path'>;
type Entries = ReadonlyMap<unknown, unknown>;

class Diff {
  readonly edits: Edit[] = [];
  readonly touches: Touch[] = [];
  /** A changed container can be reached by two paths, so no path describes the change. */
  isTangled = false;
  /** Each container met, with its counterpart once that is known to be equal. */
  private readonly visited = new Map<object, object | undefined>();

  constructor(private readonly codec: Codec) {}

  compare(before: unknown, after: unknown, place: Place): void {
    if (Object.is(before, after)) return;
    if (!isObject(before) || !isObject(after) || Object.getPrototypeOf(before) !== Object.getPrototypeOf(after)) {
      return this.add('set', place, after);
    }
    if (this.visited.has(before)) {
      if (this.visited.get(before) !== after) this.isTangled = true;
      return;
    }
    const kind = kindOf(before);
    if (kind === undefined || kind === 'leaf') return this.compareWhole(before, after, place);
    const start = this.edits.length;
    this.visited.set(before, undefined);
    if (Array.isArray(before) && Array.isArray(after)) this.compareArrays(before, after, place);
    else if (before instanceof Set && after instanceof Set) this.compareSets(before, after, place);
    else if (before instanceof Map && after instanceof Map) this.compareMaps(before, after, place);
    else this.compareEntries(after, new Map(Object.entries(before)), new Map(Object.entries(after)), place);
    if (this.edits.length === start) this.visited.set(before, after);
  }

  private compareWhole(before: object, after: object, place: Place): void {
    if (!this.isEqual(before, after)) this.add('set', place, after);
  }

  private compareMaps(before: Entries, after: Entries, place: Place): void {
    // A key that is an object has no identity from one copy to the next.
    if ([...before.keys(), ...after.keys()].some(isObject)) this.compareWhole(before, after, place);
    else this.compareEntries(after, before, after, place);
  }

  private compareEntries(container: object, before: Entries, after: Entries, place: Place): void {
    for (const key of before.keys()) if (!after.has(key)) this.add('delete', below(place, container, key));
    for (const [key, value] of after) {
      if (!before.has(key)) this.add('set', below(place, container, key), value);
      else if (!Object.is(before.get(key), value)) this.compare(before.get(key), value, below(place, container, key));
    }
  }

  private compareSets(before: Set<unknown>, after: Set<unknown>, place: Place): void {
    const [oldObjects, newObjects] = [[...before].filter(isObject), [...after].filter(isObject)];
    if (!this.isEqual(oldObjects, newObjects.slice(0, oldObjects.length))) return this.add('set', place, after);
    const primitives = (set: Set<unknown>): Entries =>
      new Map([...set].filter((member) => !isObject(member)).map((member) => [member, true]));
    this.compareEntries(after, primitives(before), primitives(after), place);
    if (newObjects.length > oldObjects.length) this.add('push', place, newObjects.slice(oldObjects.length));
  }

  /** An index means nothing once items have moved, so all but pushes, to this array or within its items, replace it. */
  private compareArrays(before: unknown[], after: unknown[], place: Place): void {
    if (!grewByPushes(after, before.length)) return this.compareWhole(before, after, place);
    const start = this.edits.length;
    for (let index = 0; index < before.length; index++) {
      if (!Object.is(before[index], after[index]))
        this.compare(before[index], after[index], below(place, after, index));
    }
    if (this.edits.slice(start).some(([kind]) => kind !== 'push')) {
      this.edits.length = this.touches.length = start;
      this.add('set', place, after);
    } else if (after.length > before.length) {
      this.add('push', place, after.slice(before.length));
    }
  }

  private isEqual(before: object, after: object): boolean {
    return this.codec.encode(before, 'this') === this.codec.encode(after, 'this');
  }

  private add(kind: Edit[0], { keys, path }: Place, value?: unknown): void {
    this.edits.push(kind === 'delete' ? [kind, keys.slice(1)] : [kind, keys.slice(1), value]);
    this.touches.push({ keys, path, isPush: kind === 'push' });
  }
}

function below(place: Place, container: object, key: unknown): Place {
  return { keys: [...place.keys, key], path: place.path + pathStep(container, key) };
}
