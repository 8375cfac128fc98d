import type { Fields } from '../variables/variables.js';
import { type Frame, RUN, type Todo, type Transaction, type Undo } from './state.js';

type StoredFrame = Frame | [at: string, mark: number];
type StoredStrand = [stack: StoredFrame[], todo?: Todo | 0, parent?: string | 0, under?: number, last?: number];

/** One line of control: the main flow, or a branch. */
export class Strand {
  /** The tick of its last commit, kept only under `commit: 'wait'`. */
  last = 0;
  tx: Transaction | undefined = undefined;
  /** The private variables of its transaction. */
  workspace: { readonly fields: Fields } | undefined = undefined;
  /** Its method may have begun before a crash, so it runs again whatever else is asked. */
  recovered = false;
  /** The undos that it has yet to run, newest last, once they have been read. */
  undos: Undo[] | undefined = undefined;

  constructor(
    readonly id: string,
    public stack: Frame[],
    public todo: Todo,
    readonly parent?: string,
    /** The depth in the parent's stack of the frame that it is a branch of. */
    readonly under = 0,
  ) {}

  static parse(id: string, text: string): Strand {
    const [stack, todo, parent, under, last] = JSON.parse(text) as StoredStrand;
    const frames = stack.map((frame) => (Array.isArray(frame) ? { at: frame[0], mark: frame[1] } : frame));
    const strand = new Strand(id, frames, todo || RUN, parent === 0 ? undefined : parent, under);
    strand.last = last ?? 0;
    return strand;
  }

  get depth(): number {
    return this.stack.length - 1;
  }

  get top(): Frame {
    return this.frame(this.stack.length - 1);
  }

  frame(depth: number): Frame {
    const frame = this.stack[depth];
    if (frame === undefined) throw new RangeError(`The stored position has no frame at depth ${depth}.`);
    return frame;
  }

  /** Short for the usual position, since every checkpoint and snapshot holds one. */
  text(): string {
    const stored: StoredStrand = [this.stack.map(shorten)];
    const isBare = this.parent === undefined && this.last === 0;
    if (!isBare || this.todo !== RUN) stored.push(this.todo === RUN ? 0 : this.todo);
    if (!isBare) stored.push(this.parent ?? 0, this.under, this.last);
    return JSON.stringify(stored);
  }
}

function shorten(frame: Frame): StoredFrame {
  for (const key in frame) if (key !== 'at' && key !== 'mark') return frame;
  return [frame.at, frame.mark];
}

export function isSameEntry(a: Frame, b: Frame): boolean {
  return a.at === b.at && a.mark === b.mark && a.round?.index === b.round?.index;
}
