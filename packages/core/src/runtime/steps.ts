import { BackstepError, StoreUnavailableError } from '../errors.js';
import { advance } from '../machine/advance.js';
import type { Machine } from '../machine/machine.js';
import { RecordKind } from '../machine/record-keys.js';
import { rewind } from '../machine/rollback.js';
import type { Strand } from '../machine/strand.js';
import { commit, refuse, rollBack } from '../machine/tasks.js';
import type { SqlTransaction, Store } from '../store/contract.js';
import { Activity, type Stage } from './activity.js';
import type { InstanceEnvironment } from './instance-environment.js';
import { RunningSteps } from './running-steps.js';
import { callTransacted } from './transacted-call.js';

/** What the steps need of their instance's runner. */
export interface StepRunner {
  wake(): void;
  /** Something is wrong with the instance itself. */
  fail(error: unknown): void;
}

/** The steps of one instance that are under way, and their turns on the database. */
export class Steps implements Stage {
  readonly running = new RunningSteps();
  /** Steps with SQL that are ready to commit. Each carries the instance's next checkpoint. */
  readonly committing: Activity[] = [];
  /** The step that holds the connection of an exclusive store. No other write is made meanwhile, as it could not end. */
  holder: Activity | undefined = undefined;
  /** Counts rollbacks, after which what may start must be worked out again. */
  rollbacks = 0;
  private readonly askingForSql: { activity: Activity; grant: () => void }[] = [];
  private storeFaults = 0;
  readonly callTransacted = callTransacted;

  constructor(
    readonly m: Machine,
    readonly env: InstanceEnvironment,
    private readonly store: Store,
    private readonly runner: StepRunner,
  ) {}

  get isSqlAwaited(): boolean {
    return this.askingForSql.length > 0;
  }

  wake(): void {
    this.runner.wake();
  }

  start(strand: Strand): Activity {
    const activity = new Activity(this, strand);
    this.running.add(activity);
    activity.proceed();
    return activity;
  }

  /** Lets steps open their transactions. Called when all is durable, so that a refused commit can be taken back. */
  grantSql(): void {
    const isExclusive = this.env.services.sql?.exclusive === true;
    while (this.holder === undefined) {
      const next = this.askingForSql.shift();
      if (next === undefined) return;
      if (isExclusive) this.holder = next.activity;
      next.grant();
    }
  }

  async openSql(activity: Activity): Promise<SqlTransaction> {
    const { sql, sqlDeadlineMs } = this.env.services;
    if (sql === undefined) {
      const fix = "Open the engine, or the harness, with a KnexStore, such as KnexStore.connect('sqlite:app.db').";
      throw new BackstepError('NO_SQL', `ctx.db() needs a store with SQL, and this one has none. ${fix}`);
    }
    await new Promise<void>((grant) => {
      this.askingForSql.push({ activity, grant });
      this.runner.wake();
    });
    try {
      return await sql.begin(sqlDeadlineMs);
    } catch (fault) {
      this.releaseSql(activity);
      throw fault;
    }
  }

  async dropSql(activity: Activity, session: SqlTransaction): Promise<void> {
    await session.rollback();
    this.releaseSql(activity);
  }

  releaseSql(activity: Activity): void {
    if (this.holder !== activity) return;
    this.holder = undefined;
    this.runner.wake();
  }

  /** Inside a transaction only the items of a `forEach` are read, and those have long been durable. */
  async fetch(activity: Activity): Promise<void> {
    const { m } = this;
    for (const [purpose, ranges] of m.wanted ?? []) {
      if (!purpose.startsWith(RecordKind.items)) continue;
      m.wanted?.delete(purpose);
      const within = m.graph.inMemory ? undefined : activity.session?.db;
      (m.fetched ??= new Map()).set(purpose, await this.store.read(this.env.instanceId, ranges, within));
    }
    m.agenda.push(activity.strand);
    advance(m);
  }

  commit(activity: Activity): void {
    if (activity.session !== undefined) this.committing.push(activity);
    else if (this.merge(activity)) this.complete(activity);
    this.runner.wake();
  }

  /** Merges a step's variables. If that is refused, the step goes on to roll back. */
  merge(activity: Activity): boolean {
    try {
      if (!activity.isDiscarded) activity.workspace.commit(activity.task.method);
      return true;
    } catch (refusal) {
      this.refuse(activity, refusal);
      return false;
    }
  }

  refuse(activity: Activity, refusal: unknown): void {
    refuse(this.m, activity.strand, activity.task, refusal);
    activity.proceed();
  }

  /** Makes a merged step part of the next checkpoint. */
  complete(activity: Activity): void {
    const { m } = this;
    if (!activity.isDiscarded) {
      for (const outgoing of activity.sends) m.changes.post(outgoing);
      for (const callee of activity.launches) m.changes.start(callee);
    }
    this.storeFaults = 0;
    this.close(activity);
    commit(m, activity.strand);
  }

  rollBack(activity: Activity): void {
    this.rollbacks++;
    this.close(activity);
    rollBack(this.m, activity.strand, () => activity.variablesAtThrow());
    this.runner.wake();
  }

  ended(activity: Activity): void {
    this.rollbacks++;
    this.close(activity);
    this.runner.wake();
  }

  /** After a fault of the store the step runs again, and nothing is held against the process. */
  broke(activity: Activity, fault: unknown): void {
    if (!(fault instanceof StoreUnavailableError)) return this.runner.fail(fault);
    const again = async (): Promise<void> => {
      await activity.drop(fault);
      await this.env.services.outage.pause(fault, this.storeFaults++);
      if (this.running.of(activity.strand) !== activity) return;
      rewind(this.m, activity.strand);
      activity.strand.recovered = true;
      this.ended(activity);
    };
    again().catch((error: unknown) => this.runner.fail(error));
  }

  /** Stops the methods of branches that have lost. */
  dropAbandoned(): void {
    for (const strand of this.m.abandoned.splice(0)) {
      const activity = this.running.of(strand);
      if (activity !== undefined)
        void this.drop(activity, new BackstepError('BRANCH_STOPPED', 'This branch is no longer needed.'));
    }
  }

  async dropAll(reason: unknown): Promise<void> {
    for (const { grant } of this.askingForSql.splice(0)) grant();
    await Promise.all(this.running.all().map((activity) => this.drop(activity, reason)));
  }

  private drop(activity: Activity, reason: unknown): Promise<void> {
    const queued = this.committing.indexOf(activity);
    if (queued >= 0) this.committing.splice(queued, 1);
    this.close(activity);
    return activity.drop(reason);
  }

  private close({ strand, workspace }: Activity): void {
    workspace?.abandon();
    this.running.remove(strand);
    strand.workspace = undefined;
  }
}
