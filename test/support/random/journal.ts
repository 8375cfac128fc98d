import type { Entry } from './tree.js';

interface Circumstances {
  inTransaction: boolean;
  timed: boolean;
  opensTransaction?: boolean;
}

/** The runs of a generated process's methods. It outlives restarts, and leaves out only the steps that they cut. */
export class Journal {
  entries: Entry[] = [];
  /** Set while a method hangs, waiting for the restart that cuts it. */
  needsRestart = false;
  readonly #cuts: ReadonlySet<number>;
  readonly #transactionStarts = new Map<string, Entry>();
  #runs = 0;

  /** `cuts` numbers the runs, from 0, that never end. */
  constructor(cuts: Iterable<number> = []) {
    this.#cuts = new Set(cuts);
  }

  /** Notes a run. If it is to be cut, gives the promise on which the method must hang. */
  note(entry: Entry, { inTransaction, timed, opensTransaction }: Circumstances): Promise<never> | undefined {
    this.entries.push(entry);
    if (opensTransaction) this.#transactionStarts.set(entry.lane, entry);
    // Virtual time goes on past a method that hangs, which would let staggered branches catch up with each other.
    if (!this.#cuts.has(this.#runs++) || timed) return undefined;
    // A transaction is one step, so all of it runs again.
    const start = this.entries.indexOf((inTransaction && this.#transactionStarts.get(entry.lane)) || entry);
    this.entries = this.entries.filter(({ lane }, index) => index < start || lane !== entry.lane);
    this.needsRestart = true;
    return new Promise(() => {});
  }
}
