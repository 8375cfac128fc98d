/** The first trial is short, so that many slow but innocent instances do not queue for long. */
const FIRST_TRIAL_MS = 1000;

/** Gives instances that may have crashed a worker one turn each. */
export class Quarantine {
  private last: Promise<void> = Promise.resolve();

  constructor(private readonly laterTrialMs: number) {}

  /** Resolves when it is the caller's turn, with a function that ends the turn early. */
  enter(trial: number): Promise<() => void> {
    const before = this.last;
    let end!: () => void;
    this.last = new Promise((resolve) => (end = resolve));
    return before.then(() => {
      const timer = setTimeout(end, trial === 1 ? FIRST_TRIAL_MS : this.laterTrialMs).unref();
      return () => {
        clearTimeout(timer);
        end();
      };
    });
  }
}
