import type { Store } from '../store/contract.js';
import type { UpdateWrite, Write, WriteOutcome } from '../store/records.js';
import type { Result } from './observer.js';
import type { Permits } from './permits.js';
import type { Services } from './services.js';

/** A worker, as the instances in it see it. */
export interface Workplace {
  readonly services: Services;
  readonly store: Store;
  readonly permits: Permits;
  /** It is closing, so no new step starts. */
  readonly isDraining: boolean;
  commit(write: Write): Promise<WriteOutcome>;
  /** Told of each write once it is durable, with the result if it ended the instance. */
  wrote(write: UpdateWrite, result: Result | undefined): void;
  /** An instance has begun to wait for an in-memory callee, or has ceased to. Meanwhile it takes up no slot. */
  rested(process: string, change: 1 | -1): void;
  /** A newer deploy has what this worker lacks, so for a while it leaves the process to others. */
  standBack(process: string): void;
  /** Lets instances that may have crashed a worker run one at a time. Gives a function that ends the turn. */
  quarantine(trial: number): Promise<() => void>;
}
