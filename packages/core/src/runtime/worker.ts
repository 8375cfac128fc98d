import { AsyncResource } from 'node:async_hooks';
import type { Graph } from '../definition/graph.js';
import { Changes } from '../machine/changes.js';
import type { Letter } from '../machine/mail.js';
import { nodesAt } from '../machine/standing.js';
import { markBegun, mayRun, restOf } from '../machine/turn.js';
import type { ClaimRequest, Store, Within } from '../store/contract.js';
import type { CreateWrite, LoadedInstance, SendOutcome, UpdateWrite, Write, WriteOutcome } from '../store/records.js';
import { Roster } from '../store/roster.js';
import { changedAttributes, firstAttributes } from './attributes.js';
import { Batcher } from './batcher.js';
import { type Birth, unbegun } from './birth.js';
import { formatCheckpoint } from './checkpoint.js';
import { type Claimant, Claims } from './claims.js';
import { type Instance, newInstance } from './instance.js';
import { engineClosed, Observer, type Result } from './observer.js';
import { Permits } from './permits.js';
import { Quarantine } from './quarantine.js';
import { Resident } from './resident.js';
import type { Home, Posting, Services } from './services.js';
import { Shares } from './shares.js';
import type { Workplace } from './workplace.js';
import { body } from './writes.js';

/** What a worker may take on. */
export interface WorkerSettings extends Omit<ClaimRequest, 'limit'> {
  readonly concurrency: number;
}

/** Runs the instances of one store. With no `processes` it only starts, sends and observes. */
export class Worker implements Home, Workplace, Claimant {
  readonly observer: Observer;
  readonly claims: Claims;
  readonly residents = new Roster<Resident>();
  isDraining = false;
  /** Counts the instances that have begun to run here. */
  arrivals = 0;
  readonly shares: Shares;
  readonly permits: Permits;
  /** An instance must not run in the async context of whoever happened to start or wake it. */
  private readonly ownContext = new AsyncResource('BackstepWorker');
  private onIdle: (() => void)[] = [];
  private readonly committer: Batcher<Write, WriteOutcome>;
  private readonly suspects: Quarantine;

  constructor(
    readonly services: Services,
    readonly store: Store,
    private readonly settings: WorkerSettings,
  ) {
    this.committer = new Batcher((writes) => store.commit(writes), { flushes: 2, sizeOf });
    this.shares = new Shares(settings.processes, settings.concurrency);
    this.permits = new Permits(store, services.outage, () => this.claims.poke());
    this.observer = new Observer(store, services.outage, (id) => this.isLocal(id));
    this.claims = new Claims(this, settings.leaseMs);
    this.suspects = new Quarantine(Math.min(settings.leaseMs, 60_000));
  }

  /** Whether it can run one more instance without passing any that already wait for a slot. */
  private hasRoom(process?: string): boolean {
    return !this.isDraining && !this.claims.isBacklogged && this.shares.hasRoom(process);
  }

  /** Whether nothing runs, and nothing is being claimed. */
  get isIdle(): boolean {
    return this.shares.active === 0 && this.claims.current === undefined;
  }

  commit(write: Write): Promise<WriteOutcome> {
    return this.committer.add(write);
  }

  /** An instance that this worker has room for is born leased, and so needs no claim. */
  async start(birth: Birth, within?: Within): Promise<boolean> {
    const graph = this.services.catalog.find(birth);
    if (graph === undefined || within !== undefined || !this.hasRoom(birth.process) || birth.inherited?.unchecked) {
      const isCreated = await this.create(
        { kind: 'create', ...unbegun(birth), attributes: graph && firstAttributes(this.services, graph, birth) },
        within,
      );
      if (isCreated) this.whenCommitted(within, () => this.claims.expect(birth.inherited?.notBefore ?? 0));
      return isCreated;
    }
    const instance = newInstance(this.services, graph, birth);
    const { write, changes } = this.firstWrite(instance, birth);
    this.shares.change(birth.process, 1);
    try {
      if (!(await this.create(write))) return false;
      this.services.report?.(birth.id, graph, {
        history: changes.history,
        status: write.leaseMs ? undefined : write.status,
      });
      if (write.leaseMs !== undefined)
        this.house(graph, instance, { id: birth.id, epoch: 0, serial: 0, received: 0, status: 'running' });
      else if (write.dueAt !== undefined) this.claims.expect(write.dueAt);
      return true;
    } finally {
      this.vacate(birth.process);
    }
  }

  async send(to: string, letter: Letter, { key, expect, within }: Posting = {}): Promise<SendOutcome> {
    const maxStored = letter.kind === 'message' ? this.services.limits.storedMessages : Number.MAX_SAFE_INTEGER;
    const claim =
      within === undefined && this.hasRoom()
        ? { processes: this.shares.open(), leaseMs: this.settings.leaseMs }
        : undefined;
    this.shares.change(undefined, 1);
    try {
      const outcome = await this.store.send({ to, body: body(letter), key }, { maxStored, expect, claim, within });
      if (outcome.kind !== 'stored') return outcome;
      if (outcome.claimed === undefined) this.whenCommitted(within, () => this.notify(to));
      else this.admit(outcome.claimed);
      return outcome;
    } finally {
      this.vacate(undefined);
    }
  }

  admit(row: LoadedInstance): void {
    const resident = this.residents.get(row.id);
    if (resident !== undefined && !resident.scribe.isLeaving) {
      // Its own lease ran out, as when the store was away. If nobody held it in between, it simply goes on.
      if (row.epoch === resident.scribe.epoch + 1) {
        resident.scribe.epoch = row.epoch;
        return resident.notify();
      }
      resident.evict(engineClosed());
    }
    this.house(this.services.catalog.successor(row) as Graph, row, row);
  }

  wrote({ id, release, put, send, spawn }: UpdateWrite, result: Result | undefined): void {
    if (result !== undefined) this.observer.ended(id, result);
    else if (release !== undefined || put !== undefined) this.observer.changed(id);
    if (spawn?.length) this.claims.poke();
    if (send !== undefined) for (const { to } of send) this.notify(to);
    if (release?.dueAt !== undefined && !release.keepLease) this.claims.expect(release.dueAt);
  }

  standBack(process: string): void {
    this.shares.standBack(process);
  }

  rested(process: string, change: 1 | -1): void {
    if (change > 0) this.vacate(process);
    else {
      this.shares.change(process, 1);
      this.arrivals++;
    }
  }

  quarantine(trial: number): Promise<() => void> {
    return this.suspects.enter(trial);
  }

  /** Resolves once nothing runs. */
  idle(): Promise<void> {
    return this.isIdle ? Promise.resolve() : new Promise((resolve) => this.onIdle.push(resolve));
  }

  checkIdle(): void {
    if (this.isIdle && this.onIdle.length > 0) for (const resolve of this.onIdle.splice(0)) resolve();
  }

  /** Starts no further step. Each instance gives up its lease as its running steps end. */
  drain(): void {
    this.isDraining = true;
    this.claims.stop();
    for (const resident of this.residents.values()) resident.wake();
  }

  /** Whether each change of the instance will be made, and announced, by this worker. */
  protected isLocal(id: string): boolean {
    return this.residents.has(id);
  }

  private notify(id: string): void {
    const resident = this.residents.get(id);
    if (resident === undefined) this.claims.poke();
    else resident.notify();
  }

  private whenCommitted(within: Within, callback: () => void): void {
    if (within === undefined) callback();
    else this.services.sql?.afterEnd(within, callback);
  }

  private house(graph: Graph, from: Instance | LoadedInstance, row: ConstructorParameters<typeof Resident>[2]): void {
    const resident = new Resident(this, graph, row);
    this.residents.set(row.id, resident);
    this.arrivals++;
    this.shares.change(graph.name, 1);
    void this.ownContext
      .runInAsyncScope(() => resident.live(from))
      .then(() => {
        if (this.residents.get(row.id) === resident) this.residents.delete(row.id);
        if (resident.mayBeDue) this.claims.poke();
        this.observer.changed(row.id);
        this.vacate(graph.name);
      });
  }

  private vacate(process: string | undefined): void {
    this.shares.change(process, -1);
    this.claims.vacated();
    this.checkIdle();
  }

  private firstWrite(
    instance: Instance,
    { id, process, version, parentId }: Birth,
  ): { write: CreateWrite; changes: Changes } {
    const { m, journal } = instance;
    const attributes = changedAttributes(instance);
    const ready = [...m.strands.values()].filter((strand) => mayRun(m, strand, false));
    const rest = ready.length === 0 && !m.wanted ? restOf(m) : undefined;
    markBegun(m, ready);
    const state = formatCheckpoint(journal.next(m));
    const { changes } = m;
    m.changes = new Changes();
    const write: CreateWrite = {
      kind: 'create',
      id,
      process,
      version,
      parentId,
      state,
      attributes,
      priority: m.header.priority,
      status: rest === undefined ? 'running' : 'waiting',
      at: rest === undefined ? [] : nodesAt(m),
      leaseMs: rest === undefined ? this.settings.leaseMs : undefined,
      dueAt: rest?.dueAt,
      put: changes.put && [...changes.put],
    };
    return { write, changes };
  }

  /** After a fault, a refusal may only mean that the first try had worked. */
  private async create(write: CreateWrite, within?: Within): Promise<boolean> {
    const isApart = within !== undefined || this.store.sql?.mayBeHeldByCaller();
    if (isApart) return isWritten((await this.store.commit([write], within))[0] as WriteOutcome);
    return this.services.outage.insist(async (faults) => {
      if (isWritten(await this.commit(write))) return true;
      const [row] = faults === 0 ? [] : await this.store.load([write.id]);
      return row?.epoch === 0 && row.serial === 0 && row.state === write.state;
    });
  }
}

function isWritten(outcome: WriteOutcome): boolean {
  if (outcome.kind === 'rejected') throw outcome.error;
  return outcome.kind === 'written';
}

function sizeOf({ state, put }: Write): number {
  return put === undefined ? state.length : put.reduce((size, [, value]) => size + value.length, state.length);
}
