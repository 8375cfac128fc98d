import type { Machine } from './machine.js';
import { type Keeper, memoKey, retryingGroup } from './memos.js';
import { only, RecordKind } from './record-keys.js';
import type { ReadList, Transaction } from './state.js';
import { isSameEntry, type Strand } from './strand.js';
import { transactionDepth } from './transactions.js';

/** The items that the attempts of one `forEach` have had. */
interface Ledger {
  /** The labels of the latest list. */
  readonly order: readonly number[];
  /** The item that each label last stood for. */
  readonly items: readonly string[];
}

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
  const retrying = retryingGroup(m, strand);
  const thawing = thawingScope(m, strand);
  const keeper = retrying.keeper ?? thawing;
  if (keeper === undefined) return { items: readItems() };
  // An unfreeze resets the retry counters, so only the memo shows that there may have been an attempt.
  const isRetry = retrying.isRetry || (thawing !== undefined && keeper.frame.memo !== undefined);
  const key = memoKey(m, strand, keeper);
  const { tx, top } = strand;
  const held = tx?.lists?.get(key);
  let earlier = isRetry ? (held?.text ?? m.changes.put?.get(key)) : undefined;
  if (isRetry && earlier === undefined && !m.enclosed) {
    // A reading serves one attempt only.
    const records = m.fetch(`${RecordKind.items}${key} ${top.mark} ${top.failures}`, [only(key)]);
    if (records === undefined) return undefined;
    earlier = records[0]?.[1];
  }
  const items = readItems();
  const ledger = relabel(earlier === undefined ? { order: [], items: [] } : parse(earlier), items);
  const text = [ledger.order.join(), ...ledger.items].join('\t');
  if (text !== earlier) {
    m.tick();
    const stored = held === undefined ? earlier : held.stored;
    const onlyIfFrozen = keeper === thawing && tx?.kind === 'implicit';
    const list = { text, stored, onlyIfFrozen, keeper: keeper.frame, at: [keeper.strand.id, keeper.depth] } as const;
    if (tx === undefined) store(m, key, list);
    else (tx.lists ??= new Map()).set(key, list);
  }
  return { items, labels: ledger.order };
}

/** What outlasts the strand's transaction, if that would freeze on a failure, and so may run again with other variables. */
function thawingScope(m: Machine, strand: Strand): Keeper | undefined {
  if (!m.graph.freezeOnFailure) return undefined;
  const depth = transactionDepth(m, strand);
  if (depth !== undefined) return { frame: strand.frame(depth), strand, depth };
  return strand.tx?.kind === 'implicit' ? { frame: m.root.frame(0), strand: m.root, depth: 0 } : undefined;
}

/** Stores the lists that a transaction has read, however it has ended: no rollback takes back what was done under their keys. */
export function storeLists(m: Machine, tx: Transaction): void {
  for (const [key, list] of tx.lists ?? []) {
    const { keeper, at, onlyIfFrozen } = list;
    if (onlyIfFrozen && tx.failure === undefined) continue;
    const owner = m.strands.get(at[0]);
    const frame = owner?.stack[at[1]];
    if (owner === undefined || frame === undefined || !isSameEntry(frame, keeper)) continue;
    // After a rollback the frame is as it was stored, which may be without the prefix.
    frame.memo ??= keeper.memo as string;
    m.touch(owner);
    store(m, frame.memo + key.slice(keeper.memo?.length), list);
  }
}

function store(m: Machine, key: string, { text, stored }: ReadList): void {
  if (stored === undefined) return m.keep(key, text);
  m.changes.putRecord(key, text);
  m.timeline?.replaced(key, stored);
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
