import { AsyncResource } from 'node:async_hooks';

const MAX_ITEMS = 256;
const MAX_SIZE = 4 * 1024 * 1024;
/** A smaller batch is not worth dividing between two flushes. */
const MIN_SHARE = 16;

interface Queued<Item, Outcome> {
  readonly item: Item;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (fault: unknown) => void;
}

interface BatchOptions<Item> {
  /** How many flushes may be under way. With two, the database works on one while the program prepares the other. */
  readonly flushes: number;
  readonly sizeOf?: (item: Item) => number;
}

/** Group commit: flushes at once when idle, and gathers while a flush runs. */
export class Batcher<Item, Outcome> {
  private readonly queue: Queued<Item, Outcome>[] = [];
  private flushes = 0;
  private isScheduled = false;

  constructor(
    private readonly send: (items: Item[]) => Promise<Outcome[]>,
    private readonly options: BatchOptions<Item>,
  ) {}

  add(item: Item): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      this.schedule();
    });
  }

  /** Flushes when the promise jobs at hand have run, so that instances which move together are written together. */
  private schedule(): void {
    if (this.isScheduled || this.flushes >= this.options.flushes || this.queue.length === 0) return;
    this.isScheduled = true;
    process.nextTick(this.flushAll);
  }

  /** Bound to the engine's own context, so that no caller's is taken for that of the whole batch. */
  private readonly flushAll = AsyncResource.bind((): void => {
    this.isScheduled = false;
    while (this.flushes < this.options.flushes && this.queue.length > 0) {
      const share = Math.max(MIN_SHARE, Math.ceil(this.queue.length / (this.options.flushes - this.flushes)));
      void this.flush(this.take(Math.min(share, MAX_ITEMS, this.queue.length)));
    }
  });

  private take(most: number): Queued<Item, Outcome>[] {
    const { sizeOf } = this.options;
    let count = 0;
    for (let size = 0; count < most && size < MAX_SIZE; count++) size += sizeOf?.(this.queue[count]?.item as Item) ?? 0;
    return this.queue.splice(0, count);
  }

  private async flush(batch: readonly Queued<Item, Outcome>[]): Promise<void> {
    this.flushes++;
    try {
      const outcomes = await this.send(batch.map(({ item }) => item));
      // The other flush may have been waiting for the connection. It gets under way before these instances go on.
      if (this.flushes > 1) await new Promise((resolve) => process.nextTick(resolve));
      batch.forEach(({ resolve }, index) => resolve(outcomes[index] as Outcome));
    } catch (fault) {
      for (const { reject } of batch) reject(fault);
    }
    this.flushes--;
    this.schedule();
  }
}
