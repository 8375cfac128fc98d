import { BackstepError } from '../errors.js';
import { UNDEFINED_TEXT } from './codec.js';
import { Copies } from './copies.js';
import { type FieldChange, diffFields } from './diff.js';
import { Overlaps } from './overlaps.js';
import { type Fields, LARGE_FIELD, type ProcessObject, Shape, copyFields, decodeFields } from './shape.js';

export { type Fields, Shape, decodeFields };

/** The committed variables of one running instance. */
export class Variables {
  readonly copies: Copies;
  /** Made when the first workspace that may overlap begins. */
  overlaps: Overlaps | undefined;
  /** For each merged field, the length up to which patches are appended to its text before it is encoded afresh. */
  private patchLimits: Map<string, number> | undefined;

  constructor(
    readonly shape: Shape,
    /** May be assigned while no workspace is open. */
    public fields: Fields,
  ) {
    this.copies = new Copies(shape.codec);
  }

  /** Starts a private line of changes. Only one that `mayOverlap` pays for what a merge needs. */
  begin(mayOverlap: boolean): Workspace {
    if (mayOverlap) this.overlaps ??= new Overlaps();
    return new Workspace(this, mayOverlap || this.overlaps?.isIdle === false);
  }

  /**
   * The newest variables with changes that conflict with none of theirs. A large field is encoded afresh only when
   * patches have doubled it, so that thousands of branches that each add one item take linear time.
   */
  merge(changes: readonly FieldChange[], base: Fields, own: Fields): Fields {
    if (own === base) return this.fields;
    const { codec } = this.shape;
    const limits = (this.patchLimits ??= new Map<string, number>());
    const merged = copyFields(this.fields);
    // A field that nobody else has changed is taken whole, since a patch does not tell the order of keys or members.
    const isAlone = (name: string): boolean => this.fields.get(name) === base.get(name);
    for (const [name, text] of own) if (isAlone(name)) merged.set(name, text);
    for (const { name, text, isPatch } of changes) {
      if (isAlone(name)) continue;
      const patched = isPatch ? (merged.get(name) ?? UNDEFINED_TEXT) + text : text;
      merged.set(name, patched);
      if (!isPatch) continue;
      if (patched.length > LARGE_FIELD && patched.length <= (limits.get(name) ?? 0) && this.shape.fits(merged))
        continue;
      const compact = codec.encode(codec.decode(patched), `this.${name}`);
      merged.set(name, compact);
      limits.set(name, 2 * compact.length);
    }
    this.shape.checkSize(merged);
    return merged;
  }
}

/** The private line of one transaction, which usually holds one node. */
export class Workspace {
  private readonly base: Fields;
  private current: Fields;
  /** What each kept method changed, in order; only if this workspace may overlap. */
  private readonly changes: FieldChange[] | undefined;
  private readonly since: number;
  private updates: ((process: object) => unknown)[] | undefined;
  private isOpen = true;

  constructor(
    private readonly variables: Variables,
    mayOverlap: boolean,
  ) {
    this.base = this.current = variables.fields;
    this.changes = mayOverlap ? [] : undefined;
    this.since = (mayOverlap ? variables.overlaps?.enter() : variables.overlaps?.version) ?? 0;
  }

  /** The variables as the kept methods have left them. */
  get fields(): Fields {
    return this.current;
  }

  /** A new process object, for one method. */
  open(): object {
    return this.variables.shape.build(this.current, this.variables.copies, this.changes !== undefined);
  }

  /** Takes in the changes made to the object last opened: all of them, or none if it throws. */
  keep(process: object): void {
    this.current = this.read(process, this.current, this.changes);
  }

  /** The variables as they stand in `process`, without what cannot be stored. Keeps nothing. */
  salvage(process: object): Fields {
    return this.variables.shape.read(process as ProcessObject, this.current, this.variables.copies, true);
  }

  /** Goes on from other variables. The workspace must then be abandoned, not committed. */
  reset(fields: Fields): void {
    this.current = fields;
  }

  /** Queues a change to be made to the newest variables at the commit. */
  update(change: (process: object) => void): void {
    (this.updates ??= []).push(change);
  }

  /** Merges the changes into the instance's variables. If it throws, nothing has changed. */
  commit(node: string): void {
    const { variables } = this;
    const { shape, overlaps } = variables;
    const isBehind = variables.fields !== this.base;
    const isWatched = overlaps?.isIdle === false;
    let fields = this.current;
    let changes: FieldChange[] | undefined;
    if (isBehind || isWatched) {
      changes = this.changes?.slice() ?? diffFields(shape.codec, this.base, fields);
      overlaps?.check(changes, this.since, node);
      if (isBehind) fields = variables.merge(changes, this.base, fields);
    }
    if (this.updates) {
      const process = shape.build(fields, variables.copies, isWatched);
      for (const change of this.updates) refuseAsync(change(process));
      fields = this.read(process, fields, changes);
    }
    variables.fields = this.current = fields;
    this.abandon();
    if (changes?.length && overlaps?.isIdle === false) overlaps.record(changes, node);
  }

  /** Ends the workspace. Does nothing if it has ended. */
  abandon(): void {
    if (this.isOpen && this.changes) this.variables.overlaps?.leave(this.since);
    this.isOpen = false;
  }

  private read(process: object, before: Fields, changes: FieldChange[] | undefined): Fields {
    const { shape, copies } = this.variables;
    const after = shape.read(process as ProcessObject, before, copies);
    if (after !== before) changes?.push(...diffFields(shape.codec, before, after, process as ProcessObject));
    return after;
  }
}

/** What an update changed after its first `await` would be lost. */
function refuseAsync(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => undefined);
  const fix = 'Await the value in the node first, then call ctx.update() with a function that only assigns it.';
  throw new BackstepError('ASYNC_CONDITION', `The function given to ctx.update() is async. ${fix}`);
}
