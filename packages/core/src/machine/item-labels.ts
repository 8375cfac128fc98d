import type { Machine } from './machine.js';
import { memoKey, retryingGroup } from './memos.js';
import { only, RecordKind } from './record-keys.js';
import type { Frame } from './state.js';
import type { Strand } from './strand.js';

/** The items that the attempts of one `forEach` have had. */
interface Ledger {
  /** The labels of the latest list. */
  readonly order: readonly number[];
  /** The item that each label last stood for. */
  readonly items: readonly string[];
}

/** What has been written for each retrying group, as a transaction cannot wait until that is in the store. */
const written = new WeakMap<Frame, Map<string, string>>();

/**
 * Reads a `forEach`'s items, and gives each the label of its round. A retry reads the list anew, and an item that has
 * moved must keep its idempotency keys, messages and callees, or another would take its results for its own.
 * Gives nothing until the earlier attempt's list has been read.
 */
export function labelItems(
  m: Machine,
  strand: Strand,
  readItems: () => string[],
): { readonly items: string[]; readonly labels?: readonly number[] } | undefined {
  const { keeper, isRetry } = retryingGroup(m, strand);
  if (keeper === undefined) return { items: readItems() };
  const key = memoKey(m, strand, keeper);
  const known = written.get(keeper.frame) ?? new Map<string, string>();
  let earlier = isRetry ? known.get(key) : undefined;
  if (isRetry && earlier === undefined && !m.enclosed) {
    const records = m.fetch(RecordKind.items + key, [only(key)]);
    if (records === undefined) return undefined;
    earlier = records[0]?.[1];
  }
  const items = readItems();
  const ledger = relabel(earlier === undefined ? { order: [], items: [] } : parse(earlier), items);
  const text = [ledger.order.join(), ...ledger.items].join('\t');
  // Neither a rollback nor a way back to an earlier attempt takes back what was done under these labels.
  if (earlier === undefined) m.keep(key, text);
  else if (text !== earlier) m.changes.putRecord(key, text);
  written.set(keeper.frame, known.set(key, text));
  return { items, labels: ledger.order };
}

function parse(text: string): Ledger {
  const [order = '', ...items] = text.split('\t');
  return { order: order === '' ? [] : order.split(',').map(Number), items };
}

function relabel(ledger: Ledger, list: readonly string[]): Ledger {
  const kept = staysInPlace(ledger, list) ? ledger.order : byValue(ledger, list);
  const items = [...ledger.items];
  const order = list.map((item, index) => {
    const label = kept[index] ?? items.length;
    items[label] = item;
    return label;
  });
  return { order, items };
}

/** Whether the list has only been edited or added to, as when rounds mark their items or a handler repairs one. */
function staysInPlace({ order, items }: Ledger, list: readonly string[]): boolean {
  if (list.length < order.length) return false;
  const isUnchanged = (index: number): boolean => items[order[index] ?? -1] === list[index];
  const unchanged = new Set(order.filter((_, index) => isUnchanged(index)));
  const displaced = new Set(items.filter((_, label) => !unchanged.has(label)));
  return list.every((item, index) => isUnchanged(index) || !displaced.has(item));
}

/** Of equal items, those that are gone are taken to be the first, since those finish first. */
function byValue({ order, items }: Ledger, list: readonly string[]): (number | undefined)[] {
  const latest = new Set(order);
  const labels = new Map<string | undefined, number[]>(items.map((item) => [item, []]));
  for (const label of [...[...items.keys()].filter((one) => !latest.has(one)), ...order])
    labels.get(items[label])?.push(label);
  return list
    .toReversed()
    .map((item) => labels.get(item)?.pop())
    .reverse();
}
