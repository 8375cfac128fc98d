import { StoreUnavailableError } from '../errors.js';
import { Changes } from '../machine/changes.js';
import { frozenBy, nodesAt } from '../machine/standing.js';
import type { SqlTransaction } from '../store/contract.js';
import { hasEnded, type Status, type UpdateWrite, type WriteOutcome } from '../store/records.js';
import { changedAttributes } from './attributes.js';
import { calleeBirth } from './callees.js';
import { formatCheckpoint, type StoredHeader } from './checkpoint.js';
import type { Instance } from './instance.js';
import type { Workplace } from './workplace.js';
import { addEnd, checkpointWrite, type Fence } from './writes.js';

/** How a write leaves the instance. */
export interface Parting {
  readonly status: Status;
  readonly dueAt: number | undefined;
  readonly keepLease: boolean;
}

/** The lease is another worker's, or what became of a write is not known. */
export class LeaseLost extends Error {}

/** The database refused the application's SQL at COMMIT. `cause` says why. */
export class CommitRefused extends Error {}

/** Stores one instance's checkpoints in order, and passes on what each brought. */
export class Scribe implements Fence {
  /** The `received` count up to which the inbox has been read. */
  seen: number;
  /** The row's `received` count, as last heard. */
  received: number;
  /** The status that the row shows. */
  private shown: Status;
  /** A write that gives up the lease is under way or done. */
  isLeaving = false;

  constructor(
    private readonly place: Workplace,
    readonly id: string,
    public epoch: number,
    public serial: number,
    row: { readonly received: number; readonly status: Status },
  ) {
    this.seen = this.received = row.received;
    this.shown = row.status;
  }

  /** Whether the row shows another status than this one. */
  differs(status: Status): boolean {
    return this.shown !== status;
  }

  /** Whether an instance that keeps its lease has acted on messages since its row last said so. */
  hasUnshownNews({ header }: Instance['m']): boolean {
    return (header as StoredHeader).seen !== this.seen;
  }

  /** Makes the instance's changes durable. Returns whether it has given up the lease. */
  async write(instance: Instance, parting: Parting | undefined, session?: SqlTransaction): Promise<boolean> {
    const { services } = this.place;
    const { m, journal } = instance;
    const attributes = changedAttributes(instance);
    (m.header as StoredHeader).seen = parting?.keepLease ? this.seen : undefined;
    const checkpoint = journal.next(m);
    const { changes } = m;
    m.changes = new Changes();
    const ending = parting !== undefined && hasEnded(parting.status) ? m.root.frame(0).ending : undefined;
    const shows = parting ?? (this.shown === 'running' ? undefined : RUNNING);
    let write = checkpointWrite(
      services,
      m,
      this,
      formatCheckpoint(checkpoint, ending !== undefined),
      changes,
      attributes,
    );
    if (ending !== undefined) addEnd(write, m, ending, session === undefined ? this.seen : undefined);
    else if (shows !== undefined) {
      write.release = {
        status: shows.status,
        at: nodesAt(m),
        dueAt: shows.dueAt,
        seen: this.seen,
        keepLease: shows.keepLease,
      };
    }
    this.isLeaving = parting !== undefined && !parting.keepLease;

    let outcome: WriteOutcome;
    if (session !== undefined) outcome = await this.commitWith(session, write, m.graph.inMemory);
    else {
      // The usual write works at once, and is spared the cost of the loop that retries.
      const first = await this.place.commit(write).catch(unknownOutcome);
      outcome = first.kind === 'written' ? first : await this.commit(write, first);
    }
    if (outcome.kind === 'refused' && write.ifSeen !== undefined) {
      this.isLeaving = false;
      write = checkpointWrite(services, m, this, formatCheckpoint(checkpoint), changes, attributes);
      outcome = await this.commit(write);
    }
    if (outcome.kind === 'rejected') throw outcome.error;
    if (outcome.kind === 'refused') throw new LeaseLost();
    this.serial++;
    this.received = Math.max(this.received, outcome.received);

    const status = write.release?.status;
    const isNew = status !== undefined && status !== this.shown;
    this.shown = status ?? this.shown;
    if (changes.send !== undefined || changes.launch !== undefined) await this.passOn(m, changes);
    if (services.report !== undefined && (isNew || changes.history.length > 0)) {
      const error = isNew ? (ending?.error ?? frozenBy(m)) : undefined;
      services.report(this.id, m.graph, {
        history: changes.history,
        status: isNew && status !== 'running' ? status : undefined,
        error,
      });
    }
    if (ending !== undefined && this.isLeaving) {
      services.telemetry?.end({
        instanceId: this.id,
        process: m.graph.name,
        trace: m.header.trace,
        status: ending.status,
      });
    }
    this.place.wrote(
      write,
      ending && this.isLeaving ? { process: m.graph.name, ending, output: m.env.fields.get('output') } : undefined,
    );
    return this.isLeaving;
  }

  /** An in-memory process has no checkpoint to put in the application's transaction. */
  private async commitWith(session: SqlTransaction, write: UpdateWrite, inMemory: boolean): Promise<WriteOutcome> {
    const outcome = await session.commit(inMemory ? undefined : write);
    if (outcome.kind === 'rejected') throw new CommitRefused('The commit was refused.', { cause: outcome.error });
    return inMemory ? this.commit(write) : outcome;
  }

  /** After a fault the outcome is unknown, so a refusal may only mean that the write has been made already. */
  private async commit(write: UpdateWrite, first?: Attempt): Promise<WriteOutcome> {
    const { services, store } = this.place;
    let { epoch } = write;
    for (let faults = 0, known = first; ; known = undefined) {
      try {
        if (known === undefined) ({ epoch } = this);
        const outcome = known ?? (await this.place.commit({ ...write, epoch }));
        if (outcome.kind === 'unknown') throw outcome.fault;
        if (outcome.kind === 'rejected' && outcome.error instanceof StoreUnavailableError) throw outcome.error;
        if (faults > 0) services.outage.recovered();
        if (outcome.kind !== 'refused') return outcome;
        if (epoch !== this.epoch) continue;
        const [row] = faults === 0 ? [] : await store.load([this.id]);
        const isOurs = row?.epoch === epoch && row.serial === write.serial + 1;
        return isOurs ? { kind: 'written', received: row.received } : outcome;
      } catch (fault) {
        await services.outage.pause(fault, faults++);
      }
    }
  }

  /** Sends and starts what the write could not hold, since it belongs in the other store. */
  private async passOn(m: Instance['m'], { send = [], launch = [] }: Changes): Promise<void> {
    const { services } = this.place;
    for (const callee of launch) {
      if (!callee.graph.inMemory && !m.graph.inMemory) continue;
      const birth = calleeBirth(services, m, callee);
      const unlessUnavailable = (error: unknown): void => {
        if (error instanceof StoreUnavailableError) throw error;
        services.logger.error(`Instance '${this.id}' could not start its one-way callee '${callee.id}'.`, error);
      };
      await services.outage.persist(() => services.home(callee.graph.inMemory).start(birth).catch(unlessUnavailable));
    }
    for (const { to, letter, inMemory } of send) {
      if (inMemory === m.graph.inMemory) continue;
      const key = crypto.randomUUID();
      await services.outage.persist(() => services.home(inMemory).send(to, letter, { key }));
    }
  }
}

const RUNNING: Parting = { status: 'running', dueAt: undefined, keepLease: true };

type Attempt = WriteOutcome | { readonly kind: 'unknown'; readonly fault: unknown };

function unknownOutcome(fault: unknown): Attempt {
  return { kind: 'unknown', fault };
}
