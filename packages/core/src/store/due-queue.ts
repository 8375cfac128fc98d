/** What a `DueQueue` holds. */
export interface Queued {
  dueAt: number | undefined;
  /** Its place in the heap, or -1. */
  position: number;
}

/** A min-heap by `dueAt` whose items know their place, so that one can be moved or dropped without a search. */
export class DueQueue<Item extends Queued> {
  readonly #heap: Item[] = [];

  /** The item that is due first. */
  get first(): Item | undefined {
    return this.#heap[0];
  }

  /** Sets an item's time. Without one, it leaves the queue. */
  schedule(item: Item, dueAt: number | undefined): void {
    item.dueAt = dueAt;
    if (dueAt !== undefined) {
      this.#settle(item, item.position < 0 ? this.#heap.length : item.position);
    } else if (item.position >= 0) {
      const last = this.#heap.pop()!;
      if (last !== item) this.#settle(last, item.position);
      item.position = -1;
    }
  }

  #settle(item: Item, start: number): void {
    const heap = this.#heap;
    let position = start;
    while (position > 0) {
      const parent = (position - 1) >> 1;
      if (heap[parent]!.dueAt! <= item.dueAt!) break;
      this.#place(heap[parent]!, position);
      position = parent;
    }
    for (let child = 2 * position + 1; child < heap.length; child = 2 * position + 1) {
      if (child + 1 < heap.length && heap[child + 1]!.dueAt! < heap[child]!.dueAt!) child++;
      if (heap[child]!.dueAt! >= item.dueAt!) break;
      this.#place(heap[child]!, position);
      position = child;
    }
    this.#place(item, position);
  }

  #place(item: Item, position: number): void {
    this.#heap[position] = item;
    item.position = position;
  }
}
