import type { DueQueue } from './due-queue.js';
import type {
  Attributes,
  InstanceRecord,
  InstanceRow,
  InstanceSummary,
  LoadedInstance,
  NewInstance,
  Priority,
  Status,
  StoredMessage,
} from './records.js';
import { SortedRecords } from './sorted-records.js';

/** All that a `MemoryStore` holds of one instance. Its collections are made on first use, as most need none. */
export class MemoryInstance {
  readonly id: string;
  readonly process: string;
  readonly parentId: string | undefined;
  readonly createdAt: number;
  readonly priority: Priority;
  attributes: Attributes | undefined;
  version: number;
  status: Status;
  at: readonly string[];
  state: string;
  updatedAt: number;
  leased: boolean;
  queue: DueQueue<MemoryInstance>;
  epoch = 0;
  serial = 0;
  received = 0;
  crashes = 0;
  dueAt: number | undefined = undefined;
  position = -1;
  records: SortedRecords | undefined = undefined;
  messages: Map<number, StoredMessage> | undefined = undefined;
  messageKeys: Set<string> | undefined = undefined;

  constructor(instance: NewInstance, queue: DueQueue<MemoryInstance>, now: number) {
    this.id = instance.id;
    this.process = instance.process;
    this.parentId = instance.parentId;
    this.createdAt = this.updatedAt = now;
    this.priority = instance.priority ?? 0;
    this.attributes = instance.attributes;
    this.version = instance.version;
    this.status = instance.status;
    this.at = instance.at;
    this.state = instance.state;
    this.leased = instance.leaseMs !== undefined;
    this.queue = queue;
    if (instance.put) this.put(instance.put);
  }

  schedule(dueAt: number | undefined): void {
    this.queue.schedule(this, dueAt);
  }

  moveTo(version: number, queue: DueQueue<MemoryInstance>): void {
    const { dueAt } = this;
    this.schedule(undefined);
    this.version = version;
    this.queue = queue;
    this.schedule(dueAt);
  }

  put(records: readonly InstanceRecord[]): void {
    for (const record of records) (this.records ??= new SortedRecords()).put(record);
  }

  /** Takes the lease. The caller schedules its end. */
  lease(): void {
    if (this.leased) this.crashes++;
    this.leased = true;
    this.epoch++;
    if (this.status === 'waiting') this.status = 'running';
  }

  isLeasedAt(epoch: number): boolean {
    return this.leased && this.epoch === epoch;
  }

  inbox(afterSeq: number): StoredMessage[] {
    return this.messages ? [...this.messages.values()].filter(({ seq }) => seq > afterSeq) : [];
  }

  summary(): InstanceSummary {
    const { id, process, version, status, at, parentId, createdAt, updatedAt } = this;
    return { id, process, version, status, at, parentId, createdAt, updatedAt };
  }

  row(): InstanceRow {
    const { state, epoch, serial, leased, dueAt, received, crashes } = this;
    return Object.assign(this.summary(), { state, epoch, serial, leased, dueAt, received, crashes });
  }

  loaded(): LoadedInstance {
    return Object.assign(this.row(), { inbox: this.inbox(0) });
  }
}
