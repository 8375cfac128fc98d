import { VariableConflictError } from '../errors.js';
import type { FieldChange, Touch } from './diff.js';

/** The commit of one node. */
interface Mark {
  readonly version: number;
  readonly node: string;
}

/** The latest commits that concerned one place in the variables. */
interface Place {
  /** The latest that changed this place or anything within it. */
  touched?: Mark;
  replaced?: Mark;
  path?: string;
  parts?: Map<unknown, Place>;
}

const FIRST_SWEEP = 1024;

/** Remembers who last changed each place, for as long as a workspace that began before that is open. */
export class Overlaps {
  /** Counts the recorded commits. */
  version = 0;
  /** How many open workspaces began at each version, oldest first. */
  private readonly open = new Map<number, number>();
  private root: Place = {};
  private places = 0;
  private sweepAt = FIRST_SWEEP;

  get isIdle(): boolean {
    return this.open.size === 0;
  }

  /** Notes that a workspace begins, and returns the version that it sees. */
  enter(): number {
    this.open.set(this.version, (this.open.get(this.version) ?? 0) + 1);
    return this.version;
  }

  leave(version: number): void {
    const others = (this.open.get(version) ?? 1) - 1;
    if (others > 0) this.open.set(version, others);
    else this.open.delete(version);
    if (this.isIdle) {
      this.root = {};
      this.places = 0;
    }
  }

  /** Throws if a commit after the version `since` changed what `changes` change. */
  check(changes: readonly FieldChange[], since: number, node: string): void {
    for (const { touches } of changes) for (const touch of touches) this.checkTouch(touch, since, node);
  }

  record(changes: readonly FieldChange[], node: string): void {
    const mark = { version: ++this.version, node };
    for (const { touches } of changes) for (const touch of touches) this.recordTouch(touch, mark);
    if (this.places < this.sweepAt) return;
    const [oldest = this.version] = this.open.keys();
    this.places = sweep(this.root, oldest);
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.places);
  }

  private checkTouch({ keys, path, isPush }: Touch, since: number, node: string): void {
    let place: Place | undefined = this.root;
    for (const key of keys) {
      place = place.parts?.get(key);
      if (!place) return;
      if (place.replaced && place.replaced.version > since) {
        throw new VariableConflictError(place.path ?? path, node, place.replaced.node);
      }
    }
    if (!isPush && place.touched && place.touched.version > since) {
      throw new VariableConflictError(path, node, place.touched.node);
    }
  }

  private recordTouch({ keys, path, isPush }: Touch, mark: Mark): void {
    let place = this.root;
    for (const key of keys) {
      const parts = (place.parts ??= new Map<unknown, Place>());
      if (!parts.has(key)) this.places++;
      place = parts.get(key) ?? {};
      parts.set(key, place);
      place.touched = mark;
    }
    if (isPush) return;
    place.replaced = mark;
    place.path = path;
    delete place.parts;
  }
}

/** Forgets the places that every open workspace has seen as they are, and counts the rest. */
function sweep(place: Place, oldest: number): number {
  let count = 0;
  for (const [key, part] of place.parts ?? []) {
    if (part.touched && part.touched.version > oldest) count += 1 + sweep(part, oldest);
    else place.parts?.delete(key);
  }
  return count;
}
