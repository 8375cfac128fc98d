import type { Figure } from './model.js';

/** What one instance has done, as names of nodes and handler methods. */
export interface Marks {
  readonly visited?: readonly string[];
  readonly at?: readonly string[];
  readonly failed?: readonly string[];
  readonly undone?: readonly string[];
}

/** A name in several lists shows as the first of these. */
const STATES = ['failed', 'at', 'undone', 'visited'] as const;

/** How a figure is marked. */
export type State = (typeof STATES)[number];

/** Answers what an instance's marks mean for the figures. */
export class Progress {
  readonly #sets: Record<string, Set<string>>;

  constructor(marks: Marks) {
    this.#sets = Object.fromEntries(STATES.map((state) => [state, new Set(marks[state])]));
  }

  /** The states of a figure, the most telling first. */
  statesOf({ name }: Figure): State[] {
    return STATES.filter((state) => name !== undefined && this.#sets[state]!.has(name));
  }

  /** Whether the instance has come to a figure, and not taken that back. */
  reached(figure: Figure): boolean {
    const [state] = this.statesOf(figure);
    return (state !== undefined && state !== 'undone') || this.#members(figure).some((member) => this.reached(member));
  }

  /** Whether the instance has run a figure to its end. */
  finished(figure: Figure): boolean {
    if (!figure.body) return this.statesOf(figure)[0] === 'visited';
    const last = figure.body.rows.findLast((row) => row.some(({ kind }) => kind !== 'gate' && kind !== 'end'));
    return !this.#holds(figure) && (last ?? []).some((member) => this.finished(member));
  }

  #holds(figure: Figure): boolean {
    return this.statesOf(figure).includes('at') || this.#members(figure).some((member) => this.#holds(member));
  }

  #members(figure: Figure): Figure[] {
    return figure.body?.rows.flat() ?? [];
  }
}
