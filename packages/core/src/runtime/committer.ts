import { AsyncResource } from 'node:async_hooks';
import type { Store } from '../store/contract.js';
import type { Write, WriteOutcome } from '../store/records.js';

const MAX_ROWS = 256;
const MAX_CHARACTERS = 4 * 1024 * 1024;
/** With two flushes under way, the database works on one while the program prepares the other. */
const MAX_FLUSHES = 2;
/** A smaller batch is not worth dividing between two flushes. */
const MIN_SHARE = 16;

interface Queued {
  readonly write: Write;
  readonly resolve: (outcome: WriteOutcome) => void;
  readonly reject: (fault: unknown) => void;
}

/** Group commit: flushes at once when idle, and gathers writes while a flush runs. */
export class Committer {
  private readonly queue: Queued[] = [];
  private flushes = 0;
  private isScheduled = false;

  constructor(private readonly store: Store) {}

  commit(write: Write): Promise<WriteOutcome> {
    return new Promise((resolve, reject) => {
      this.queue.push({ write, resolve, reject });
      this.schedule();
    });
  }

  /** Flushes when the promise jobs at hand have run, so that instances which move together are written together. */
  private schedule(): void {
    if (this.isScheduled || this.flushes >= MAX_FLUSHES || this.queue.length === 0) return;
    this.isScheduled = true;
    process.nextTick(this.flushAll);
  }

  /** Bound to the engine's own context, so that no caller's is taken for that of the whole batch. */
  private readonly flushAll = AsyncResource.bind((): void => {
    this.isScheduled = false;
    while (this.flushes < MAX_FLUSHES && this.queue.length > 0) {
      const share = Math.max(MIN_SHARE, Math.ceil(this.queue.length / (MAX_FLUSHES - this.flushes)));
      void this.flush(this.take(Math.min(share, MAX_ROWS)));
    }
  });

  private take(most: number): Queued[] {
    let count = 0;
    for (let size = 0; count < most && size < MAX_CHARACTERS; count++) {
      const write = this.queue[count]?.write;
      if (write === undefined) break;
      size += write.state.length;
      if (write.put !== undefined) for (const [, value] of write.put) size += value.length;
    }
    return this.queue.splice(0, count);
  }

  private async flush(batch: readonly Queued[]): Promise<void> {
    this.flushes++;
    try {
      const outcomes = await this.store.commit(batch.map(({ write }) => write));
      for (const [index, { resolve }] of batch.entries()) resolve(outcomes[index] as WriteOutcome);
    } catch (fault) {
      for (const { reject } of batch) reject(fault);
    }
    this.flushes--;
    this.schedule();
  }
}
