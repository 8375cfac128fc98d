import type { InstanceRecord, KeyRange } from './records.js';

const MAX_BLOCK_LENGTH = 256;

/** One instance's records in order of key. They lie in short blocks, so that an insert in the middle moves few. */
export class SortedRecords {
  /** No block is empty. */
  readonly #blocks: InstanceRecord[][] = [];

  /** Inserts or replaces a record. */
  put(record: InstanceRecord): void {
    const blockIndex = Math.min(this.#blockFor(record[0]), this.#blocks.length - 1);
    const block = this.#blocks[blockIndex];
    if (!block) {
      this.#blocks.push([record]);
      return;
    }
    const index = indexFor(block, record[0]);
    block.splice(index, block[index]?.[0] === record[0] ? 1 : 0, record);
    if (block.length > MAX_BLOCK_LENGTH) this.#blocks.splice(blockIndex + 1, 0, block.splice(MAX_BLOCK_LENGTH / 2));
  }

  /** The records in a range. */
  read([from, to]: KeyRange): InstanceRecord[] {
    return this.#blocks
      .slice(this.#blockFor(from), this.#blockFor(to) + 1)
      .flatMap((block) => block.slice(indexFor(block, from), indexFor(block, to)));
  }

  /** Deletes the records in a range. */
  remove([from, to]: KeyRange): void {
    const first = this.#blockFor(from);
    for (let index = Math.min(this.#blockFor(to), this.#blocks.length - 1); index >= first; index--) {
      const block = this.#blocks[index]!;
      const start = indexFor(block, from);
      block.splice(start, indexFor(block, to) - start);
      if (block.length === 0) this.#blocks.splice(index, 1);
    }
  }

  #blockFor(key: string): number {
    return countLeading(this.#blocks, (block) => block.at(-1)![0] < key);
  }
}

function indexFor(block: readonly InstanceRecord[], key: string): number {
  return countLeading(block, (record) => record[0] < key);
}

function countLeading<Item>(items: readonly Item[], isBefore: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
