import { BackstepError } from '../errors.js';
import type {
  Claimed,
  ClaimRequest,
  InstanceFilter,
  Lease,
  ListQuery,
  OpenOptions,
  PruneQuery,
  SendOptions,
  Store,
  Within,
} from './contract.js';
import { isPrunable } from './memory-filter.js';
import { MemoryGates } from './memory-gates.js';
import { MemoryInstance } from './memory-instance.js';
import { MemoryListing } from './memory-listing.js';
import { MemoryQueues } from './memory-queues.js';
import {
  hasEnded,
  type GateRequest,
  type InstanceRecord,
  type InstanceRow,
  type InstanceSummary,
  type KeyRange,
  type LoadedInstance,
  type Message,
  type NewInstance,
  type RateRequest,
  type Release,
  type SendOutcome,
  type StoredDefinition,
  type UpdateWrite,
  type Write,
  type WriteOutcome,
} from './records.js';
import { Roster } from './roster.js';

/** Keeps instances in this program's memory. They outlive an engine, but not the program. */
export class MemoryStore implements Store {
  readonly #instances = new Roster<MemoryInstance>();
  readonly #listing = new MemoryListing(this.#instances);
  readonly #queues = new MemoryQueues();
  readonly #gates = new MemoryGates((to, body) => this.#deliver({ to, body }));
  readonly #lastTurns = new Map<string, number>();
  readonly #definitions = new Map<string, StoredDefinition>();
  readonly #watchers = new Set<() => void>();
  #now = () => Date.now();
  #hinting = false;

  async open({ now }: OpenOptions = {}): Promise<void> {
    if (now) this.#now = now;
  }

  async close(): Promise<void> {}

  async define(definitions: readonly StoredDefinition[]): Promise<StoredDefinition[]> {
    for (const { process, version, outline } of definitions) {
      this.#definitions.set(`${version} ${process}`, { process, version, outline });
    }
    return [...this.#definitions.values()];
  }

  async claim({ processes, limit, leaseMs }: ClaimRequest): Promise<Claimed> {
    const now = this.#now();
    const { taken, nextDueAt } = this.#queues.take(processes, limit, now);
    return { now, nextDueAt, instances: taken.map((instance) => lease(instance, now + leaseMs)) };
  }

  async renew(leases: readonly Lease[], leaseMs: number): Promise<(number | undefined)[]> {
    const endsAt = this.#now() + leaseMs;
    return leases.map(({ id, epoch }) => {
      const instance = this.#instances.get(id);
      if (!instance?.isLeasedAt(epoch)) return undefined;
      instance.schedule(endsAt);
      return instance.received;
    });
  }

  async commit(writes: readonly Write[], within?: Within): Promise<WriteOutcome[]> {
    refuseWithin(within);
    return writes
      .map((write) => (write.kind === 'create' ? this.#create(write) : this.#update(write)))
      .map((instance) => (instance ? { kind: 'written', received: instance.received } : { kind: 'refused' }));
  }

  async send(message: Message, { maxStored, expect, claim, within }: SendOptions): Promise<SendOutcome> {
    refuseWithin(within);
    const instance = this.#instances.get(message.to);
    const isOther =
      expect !== undefined && (expect.process !== instance?.process || expect.version !== instance.version);
    if (!instance || isOther) return { kind: 'unknown' };
    const kind = accept(instance, message, maxStored, this.#now());
    if (kind !== 'stored') return { kind };
    const { process, version, leased, received: seq } = instance;
    if (!leased && claim?.processes.some((known) => known.process === process && known.version === version)) {
      return { kind, seq, claimed: lease(instance, this.#now() + claim.leaseMs) };
    }
    this.#wake(instance);
    return { kind, seq };
  }

  async load(ids: readonly string[], within?: Within): Promise<InstanceRow[]> {
    refuseWithin(within);
    return [...new Set(ids)].flatMap((id) => this.#instances.get(id)?.row() ?? []);
  }

  async inbox(id: string, afterSeq: number): Promise<Pick<LoadedInstance, 'inbox' | 'received'>> {
    const instance = this.#instances.get(id);
    return { inbox: instance?.inbox(afterSeq) ?? [], received: instance?.received ?? 0 };
  }

  async read(id: string, ranges: readonly KeyRange[], within?: Within): Promise<InstanceRecord[]> {
    refuseWithin(within);
    const records = this.#instances.get(id)?.records;
    return records ? ranges.toSorted(([a], [b]) => (a < b ? -1 : 1)).flatMap((range) => records.read(range)) : [];
  }

  async list(query: ListQuery): Promise<InstanceSummary[]> {
    return this.#listing.page(query, this.#now()).map((instance) => instance.summary());
  }

  async count(filter: InstanceFilter, upTo: number): Promise<number> {
    return this.#listing.page({ ...filter, limit: upTo }, this.#now()).length;
  }

  async prune(query: PruneQuery): Promise<number> {
    let deleted = 0;
    for (const instance of query.id === undefined ? this.#instances.values() : [this.#instances.get(query.id)]) {
      if (deleted >= query.limit) break;
      if (!instance || !isPrunable(instance, query)) continue;
      this.forget(instance.id);
      deleted++;
    }
    return deleted;
  }

  async gate(requests: readonly GateRequest[], wake: string): Promise<boolean[]> {
    return requests.map((request) => this.#gates.apply(request, wake));
  }

  async reserve(requests: readonly RateRequest[]): Promise<number[]> {
    const now = this.#now();
    return requests.map(({ name, intervalMs }) => {
      const turn = Math.max(now, (this.#lastTurns.get(name) ?? -Infinity) + intervalMs);
      this.#lastTurns.set(name, turn);
      return turn;
    });
  }

  watch(onHint: () => void): () => void {
    const watcher = () => onHint();
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Drops an instance with its records, messages and places at gates, so that its id is free again. */
  forget(id: string): void {
    this.#instances.get(id)?.schedule(undefined);
    this.#instances.delete(id);
    this.#listing.changed();
    this.#gates.leaveAll(id);
  }

  #create(fields: NewInstance): MemoryInstance | undefined {
    if (this.#instances.has(fields.id)) return undefined;
    const now = this.#now();
    const instance = new MemoryInstance(
      fields,
      this.#queues.of(fields.process, fields.version, fields.priority ?? 0),
      now,
    );
    this.#instances.set(fields.id, instance);
    this.#listing.changed();
    if (fields.leaseMs === undefined) this.#park(instance, fields.dueAt, now);
    else instance.schedule(now + fields.leaseMs);
    return instance;
  }

  #update(write: UpdateWrite): MemoryInstance | undefined {
    const instance = this.#instances.get(write.id);
    if (!instance?.isLeasedAt(write.epoch) || instance.serial !== write.serial) return undefined;
    if (instance.received > (write.ifSeen ?? Infinity)) return undefined;
    instance.serial++;
    instance.state = write.state;
    if (write.progressed) instance.crashes = 0;
    if (write.version !== undefined) {
      instance.moveTo(write.version, this.#queues.of(instance.process, write.version, instance.priority));
    }
    if (write.attributes) instance.attributes = write.attributes;
    write.remove?.forEach((range) => instance.records?.remove(range));
    if (write.put) instance.put(write.put);
    write.consume?.forEach((seq) => instance.messages?.delete(seq));
    if (write.release) this.#release(instance, write.release);
    write.spawn?.forEach((spawn) => {
      if (!this.#create(spawn) && spawn.ifTaken !== undefined) this.#deliver({ to: write.id, body: spawn.ifTaken });
    });
    write.send?.forEach((message) => this.#deliver(message));
    return instance;
  }

  #release(instance: MemoryInstance, { status, at, dueAt, seen, keepLease }: Release): void {
    instance.status = status;
    instance.at = at;
    instance.updatedAt = this.#now();
    if (keepLease) return;
    instance.leased = false;
    if (hasEnded(status)) instance.messages = undefined;
    this.#park(instance, instance.received > seen ? 0 : dueAt, instance.updatedAt);
  }

  #deliver(message: Message): void {
    const instance = this.#instances.get(message.to);
    if (instance && accept(instance, message, Infinity, this.#now()) === 'stored') this.#wake(instance);
  }

  #wake(instance: MemoryInstance): void {
    const now = this.#now();
    if (!instance.leased) this.#park(instance, Math.min(instance.dueAt ?? now, now), now);
  }

  #park(instance: MemoryInstance, dueAt: number | undefined, now: number): void {
    // "At once" is stored as the present, so that it queues behind what is overdue.
    instance.schedule(hasEnded(instance.status) ? undefined : dueAt === 0 ? now : dueAt);
    if (instance.dueAt === undefined || instance.dueAt > now || this.#hinting) return;
    this.#hinting = true;
    queueMicrotask(() => {
      this.#hinting = false;
      for (const watcher of this.#watchers) watcher();
    });
  }
}

function lease(instance: MemoryInstance, endsAt: number): LoadedInstance {
  instance.lease();
  instance.schedule(endsAt);
  return instance.loaded();
}

function accept(instance: MemoryInstance, { key, body }: Message, maxStored: number, sentAt: number) {
  if (key !== undefined && instance.messageKeys?.has(key)) return 'duplicate';
  if (hasEnded(instance.status)) return 'ended';
  if ((instance.messages?.size ?? 0) >= maxStored) return 'full';
  if (key !== undefined) (instance.messageKeys ??= new Set()).add(key);
  const seq = ++instance.received;
  (instance.messages ??= new Map()).set(seq, { seq, body, sentAt });
  return 'stored';
}

function refuseWithin(within: Within): void {
  if (within === undefined) return;
  throw new BackstepError(
    'NO_SQL',
    'A MemoryStore cannot join a database transaction. Use a KnexStore, or leave the transaction out.',
  );
}
