import type { Engine, EngineOptions, ProcessClass, Store } from '@backstep/core';

/** What a feature is given to work with. */
export interface Bench {
  engine: Engine;
  store: Store;
  size: number;
}

/** One row of the wide table: a job that is timed at its usual size and at ten times that. */
export interface Feature {
  name: string;
  /** What `size` counts. */
  unit: string;
  size: number;
  processes: ProcessClass[];
  options?: Partial<EngineOptions>;
  needsSql?: boolean;
  /** Sets the job up, and gives the part that is timed. That throws if its result is wrong. */
  prepare(bench: Bench): Job | Promise<Job>;
}

export type Job = () => Promise<unknown>;
