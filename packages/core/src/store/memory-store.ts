import { BackstepError } from '../errors.js';
import type { Claimed, ClaimRequest, Lease, ListQuery, OpenOptions, SendOptions, Store, Within } from './contract.js';
import { DueQueue } from './due-queue.js';
import { MemoryInstance } from './memory-instance.js';
import {
  hasEnded,
  type InstanceRecord,
  type InstanceRow,
  type InstanceSummary,
  type KeyRange,
  type LoadedInstance,
  type Message,
  type NewInstance,
  type Release,
  type SendOutcome,
  type StoredDefinition,
  type UpdateWrite,
  type Write,
  type WriteOutcome,
} from './records.js';

/** Keeps instances in this program's memory. They outlive an engine, but not the program. */
export class MemoryStore implements Store {
  readonly #instances = new Map<string, MemoryInstance>();
  readonly #queues = new Map<string, Map<number, DueQueue<MemoryInstance>>>();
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
    const queues = processes.map(({ process, version }) => this.#queueOf(process, version));
    const taken: MemoryInstance[] = [];
    let next = firstDue(queues);
    while (next && next.dueAt! <= now && taken.length < limit) {
      next.schedule(undefined);
      taken.push(next);
      next = firstDue(queues);
    }
    return { now, nextDueAt: next?.dueAt, instances: taken.map((instance) => lease(instance, now + leaseMs)) };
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

  async send(message: Message, { maxStored, claim, within }: SendOptions): Promise<SendOutcome> {
    refuseWithin(within);
    const instance = this.#instances.get(message.to);
    if (!instance) return { kind: 'unknown' };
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
    return [...this.#instances.values()]
      .filter((instance) => matches(instance, query))
      .sort(newestFirst)
      .slice(0, query.limit)
      .map((instance) => instance.summary());
  }

  watch(onHint: () => void): () => void {
    const watcher = () => onHint();
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Drops an instance with its records and messages, so that its id is free again. */
  forget(id: string): void {
    this.#instances.get(id)?.schedule(undefined);
    this.#instances.delete(id);
  }

  #create(fields: NewInstance): MemoryInstance | undefined {
    if (this.#instances.has(fields.id)) return undefined;
    const now = this.#now();
    const instance = new MemoryInstance(fields, this.#queueOf(fields.process, fields.version), now);
    this.#instances.set(fields.id, instance);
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
    if (write.version !== undefined) instance.moveTo(write.version, this.#queueOf(instance.process, write.version));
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

  #queueOf(process: string, version: number): DueQueue<MemoryInstance> {
    let versions = this.#queues.get(process);
    if (!versions) this.#queues.set(process, (versions = new Map()));
    let queue = versions.get(version);
    if (!queue) versions.set(version, (queue = new DueQueue()));
    return queue;
  }
}

function firstDue(queues: readonly DueQueue<MemoryInstance>[]): MemoryInstance | undefined {
  let earliest: MemoryInstance | undefined;
  for (const { first } of queues) if (first && (!earliest || first.dueAt! < earliest.dueAt!)) earliest = first;
  return earliest;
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

function matches(instance: MemoryInstance, { process, version, statuses, parentId, after }: ListQuery): boolean {
  return (
    (process === undefined || instance.process === process) &&
    (version === undefined || instance.version === version) &&
    (statuses === undefined || statuses.includes(instance.status)) &&
    (parentId === undefined || instance.parentId === parentId) &&
    (after === undefined || newestFirst(after, instance) < 0)
  );
}

function newestFirst(a: NonNullable<ListQuery['after']>, b: NonNullable<ListQuery['after']>): number {
  return b.createdAt - a.createdAt || Number(b.id > a.id) - Number(b.id < a.id);
}

function refuseWithin(within: Within): void {
  if (within === undefined) return;
  throw new BackstepError(
    'NO_SQL',
    'A MemoryStore cannot join a database transaction. Use a KnexStore, or leave the transaction out.',
  );
}
