import { BackstepError, StoreUnavailableError } from '../errors.js';
import type { Launch, Outgoing } from '../machine/changes.js';
import type { Machine } from '../machine/machine.js';
import type { Undo } from '../machine/state.js';
import type { Strand } from '../machine/strand.js';
import { needsResult, nextTask, type Outcome, refuse, type Task, taskEnded } from '../machine/tasks.js';
import type { SqlTransaction } from '../store/contract.js';
import { type Fields, Variables, type Workspace } from '../variables/variables.js';
import type { Program } from './catalog.js';
import type { InstanceEnvironment } from './instance-environment.js';
import { type Argument, invoke, Superseded } from './invoke.js';
import { checkOneWay, composeOutgoing } from './outbox.js';
import { breathe } from './pace.js';
import { type ContextHost, Requests } from './run-context.js';

/** Whoever runs an activity: an instance's runner, or the step that a transacted callee runs in. */
export interface Stage {
  readonly m: Machine;
  readonly env: InstanceEnvironment;
  /** The activity that a transacted callee runs in. */
  readonly caller?: Activity;
  openSql(activity: Activity): Promise<SqlTransaction>;
  /** Rolls back what `openSql` gave. */
  dropSql(activity: Activity, session: SqlTransaction): Promise<void>;
  /** Reads the records that a move inside the transaction needs, and makes the move. */
  fetch(activity: Activity): Promise<void>;
  callTransacted(activity: Activity, task: Task, requests: Requests): Promise<Argument>;
  commit(activity: Activity): void;
  rollBack(activity: Activity): void;
  /** Others that waited for it, while it was synchronous, may start. */
  wake(): void;
  /** It had no task after all. */
  ended(activity: Activity): void;
  /** It cannot go on, through no fault of the process's code. */
  broke(activity: Activity, fault: unknown): void;
}

/** What a transacted callee hands to the node that called it. */
export interface CalleeWork {
  readonly left: NonNullable<Outcome['callee']>;
  readonly doom: Outcome['doom'];
  readonly sends: readonly Outgoing[];
  readonly launches: readonly Launch[];
}

/** Runs the methods of one transaction of one strand. It stays synchronous for as long as they do. */
export class Activity implements ContextHost {
  env: InstanceEnvironment;
  workspace!: Workspace;
  /** The task that runs, or ran last. */
  task!: Task;
  session: SqlTransaction | undefined = undefined;
  readonly sends: Outgoing[] = [];
  readonly launches: Launch[] = [];
  callee: CalleeWork | undefined = undefined;
  /** The transacted callee that runs inside it. */
  enclosed: Activity | undefined = undefined;
  /** The first thing that doomed the transaction. */
  wasDoomed: Outcome['doom'] = undefined;
  private doom: Outcome['doom'] = undefined;
  /** Whether any of its methods has been asynchronous. */
  overlaps = false;
  private requests: Requests | undefined = undefined;
  cancellation: unknown = undefined;
  private isDropped = false;
  private atThrow: Fields | undefined = undefined;
  private lastThrow: { readonly fields: Fields; readonly notes: number } | undefined = undefined;

  constructor(
    public stage: Stage,
    public strand: Strand,
  ) {
    this.env = stage.env;
  }

  /** An undo after a rollback changes nothing, as its node's changes were dropped too. */
  get isDiscarded(): boolean {
    return this.task.undo?.variables !== undefined;
  }

  /** Joins the instance as it has been loaded anew. */
  moveTo(stage: Stage, strand: Strand): void {
    [this.stage, this.strand, this.env] = [stage, strand, stage.env];
    strand.workspace = this.workspace;
  }

  /** Goes on until the transaction ends, or must wait. */
  proceed(): void {
    try {
      while (!this.isDropped) {
        const pending = this.step();
        if (pending === 'over' || pending === 'awaited') return;
        if (pending !== undefined) return this.resumeAfter(pending);
      }
    } catch (fault) {
      this.fail(fault);
    }
  }

  variablesAtThrow(): Fields {
    const isLatest = this.lastThrow?.notes === this.strand.tx?.notes.length;
    return (this.atThrow ??= (isLatest ? this.lastThrow?.fields : undefined) ?? this.workspace.fields);
  }

  get trace(): string | undefined {
    return this.stage.m.header.trace;
  }

  /** Its own SQL transaction, or that of the step that it runs in. */
  get heldSession(): SqlTransaction | undefined {
    return this.session ?? this.stage.caller?.heldSession;
  }

  /** Whether it is a transacted callee. */
  get isEnclosed(): boolean {
    return this.stage.m.enclosed;
  }

  /** Aborts the signal of each node from now on, unless it has an undo. With `isOverdue`, such a node is not awaited. */
  cancel(reason: unknown, isOverdue = false): void {
    this.cancellation = reason;
    if (this.isEnclosed) this.stage.m.inbox.add({ kind: 'cancel', seq: 0, sentAt: 0 });
    this.enclosed?.cancel(reason, isOverdue);
    if (this.task?.node?.hasUndo !== false) return;
    this.requests?.abort(reason);
    if (isOverdue) this.requests?.cutShort?.(reason);
  }

  /** Nothing that it does from now on counts. */
  async drop(reason: unknown): Promise<void> {
    this.isDropped = true;
    this.workspace?.abandon();
    void this.enclosed?.drop(reason);
    if (this.requests !== undefined) {
      this.requests.isClosed = true;
      this.requests.cutShort?.(reason);
      this.requests.abort(reason);
    }
    await this.dropSql();
  }

  async dropSql(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    if (session !== undefined) await this.stage.dropSql(this, session);
  }

  checkExactlyOnce(what: string): void {
    if (!this.stage.m.header.repeatable) return;
    const why = 'it is in memory and its caller is durable, so a crash would have it run again';
    const fix = "Call it with style: 'transacted', or make it durable.";
    throw new BackstepError('NOT_EXACTLY_ONCE', `'${this.env.program.graph.name}' cannot use ${what}: ${why}. ${fix}`);
  }

  async enterSql(): Promise<unknown> {
    this.checkExactlyOnce('ctx.db()');
    const { requests } = this;
    const isContained = this.strand.tx?.kind !== 'single' || this.task.beforeRollback;
    this.session ??= await this.stage.openSql(this);
    if (!this.isDropped && requests === this.requests) return this.session.enter(isContained);
    await this.dropSql();
    throw new BackstepError('STEP_ENDED', `'${this.task.method}' was stopped while it waited for a connection.`);
  }

  compose(to: string, name: string, payload: unknown): Outgoing | Promise<Outgoing> {
    return composeOutgoing(this.env, () => this.within(), to, name, payload);
  }

  /** The transaction that the step has open. Reads must use it, as it may hold the store's only connection. */
  private async within(): Promise<unknown> {
    await this.requests?.sql?.catch(() => undefined);
    return this.heldSession?.db;
  }

  private resumeAfter(pending: Promise<void>): void {
    pending.then(
      () => this.resume(),
      (fault) => this.fail(fault),
    );
  }

  private resume(): void {
    const overlapped = this.overlaps;
    this.proceed();
    if (this.overlaps !== overlapped) this.stage.wake();
  }

  private fail(fault: unknown): void {
    if (!this.isDropped) this.stage.broke(this, fault);
  }

  private step(): Promise<void> | 'over' | 'awaited' | undefined {
    const { strand, stage } = this;
    const { tx } = strand;
    if (tx !== undefined) {
      const isStoppable = this.isEnclosed || (tx.kind === 'implicit' && tx.phase === 'running' && !tx.isRerun);
      const isStopped = this.cancellation !== undefined && isStoppable && tx.failure === undefined;
      if (isStopped) refuse(stage.m, strand, this.task, this.cancellation);
      if (tx.failure !== undefined) this.variablesAtThrow();
      if (tx.phase !== 'running') {
        if (this.session !== undefined && (tx.phase === 'rollback' || this.isDiscarded)) return this.dropSql();
        if (tx.phase === 'commit') stage.commit(this);
        else stage.rollBack(this);
        return 'over';
      }
      const { kind } = strand.todo;
      if (kind !== 'run' && kind !== 'round' && kind !== 'start')
        throw new RangeError(`A transaction cannot '${kind}'.`);
      const pause = kind === 'run' ? breathe() : stage.fetch(this);
      if (pause !== undefined) return pause;
    } else if (this.task !== undefined) return this.session === undefined ? this.end() : this.dropSql();
    const task = nextTask(stage.m, strand, (undo) => this.programOf(undo).graph);
    if (task === undefined) return tx === undefined ? this.end() : undefined;
    if (tx === undefined) this.begin(task);
    this.task = task;
    return this.perform(task);
  }

  private end(): 'over' {
    this.stage.ended(this);
    return 'over';
  }

  private programOf({ callee }: Undo): Program {
    const { catalog } = this.env.services;
    const graph = callee === undefined ? this.env.program.graph : catalog.find(callee);
    if (graph !== undefined) return catalog.program(graph);
    const message = `A node of '${callee?.process}' must be undone, but that version is not registered. Add it, then unfreeze.`;
    throw new BackstepError('UNSAFE_DEPLOY', message);
  }

  private begin({ undo }: Task): void {
    if (undo?.variables === undefined) this.workspace = this.env.variables.begin(this.strand.parent !== undefined);
    else {
      const { fields } = JSON.parse(undo.variables) as { fields: [string, string][] };
      this.workspace = new Variables(this.programOf(undo).shape, new Map(fields)).begin(false);
    }
    this.strand.workspace = this.workspace;
  }

  /** After `awaited`, the method's end has the activity go on. */
  private perform(task: Task): Promise<void> | 'awaited' | undefined {
    const requests = (this.requests = new Requests());
    if (this.cancellation !== undefined) this.cancel(this.cancellation);
    if (task.beforeRollback) this.workspace.reset(this.variablesAtThrow());
    const process = this.workspace.open();
    const argument: Argument =
      task.value === undefined ? task.callee && [task.callee.calleeId] : [this.env.decode(task.value)];
    let result: unknown;
    try {
      result =
        task.callee?.style === 'transacted'
          ? this.stage
              .callTransacted(this, task, requests)
              .then((reply) => invoke(this, process, task, reply, requests))
          : invoke(this, process, task, argument, requests);
    } catch (thrown) {
      return this.conclude(process, false, thrown);
    }
    if (!(result instanceof Promise)) return this.conclude(process, true, result);
    this.overlaps = true;
    result.then(
      (value) => this.resumeWith(process, true, value),
      (thrown) => this.resumeWith(process, false, thrown),
    );
    return 'awaited';
  }

  private resumeWith(process: object, returned: boolean, value: unknown): void {
    try {
      const pending = this.conclude(process, returned, value);
      if (pending === undefined) this.resume();
      else this.resumeAfter(pending);
    } catch (fault) {
      this.fail(fault);
    }
  }

  /** `value` is what the method returned or threw. */
  private conclude(process: object, returned: boolean, value: unknown): Promise<void> | undefined {
    const requests = this.requests as Requests;
    requests.isClosed = true;
    if (this.isDropped) return undefined;
    if (value instanceof Superseded) throw value;
    if (!returned && value instanceof StoreUnavailableError && this.task.callee !== undefined) throw value;
    const { callee } = this.task;
    if (returned && callee?.style === 'oneWay' && callee.id !== undefined)
      (requests.sends ??= []).push(checkOneWay(this.env, this.within(), callee.calleeId, callee.callee));
    if (requests.sql !== undefined || requests.sends?.some((send) => send instanceof Promise)) {
      return this.concludeLater(process, returned, value, requests);
    }
    this.report(process, returned, value, requests.sends as Outgoing[] | undefined);
    return undefined;
  }

  private async concludeLater(process: object, returned: boolean, value: unknown, requests: Requests): Promise<void> {
    const sends: Outgoing[] = [];
    let refusal: Outcome['failure'];
    const [sql, ...composed] = await Promise.allSettled([requests.sql, ...(requests.sends ?? [])]);
    for (const one of [sql, ...composed]) {
      if (one.status === 'fulfilled') continue;
      if (one.reason instanceof StoreUnavailableError) throw one.reason;
      if (one !== sql) refusal ??= { thrown: one.reason };
    }
    for (const one of composed) if (one.status === 'fulfilled' && one.value !== undefined) sends.push(one.value);
    const hasUsedSql = requests.sql !== undefined && sql.status === 'fulfilled';
    const failed = hasUsedSql ? await this.session?.leave(returned) : undefined;
    if (failed !== undefined) this.doom = { cause: failed.error };
    // A lone node's SQL is under no savepoint, so it goes now, before a handler asks for a transaction.
    if (this.strand.tx?.kind === 'single' && (!returned || failed !== undefined)) await this.dropSql();
    if (!this.isDropped) this.report(process, returned, value, sends, refusal);
  }

  private report(
    process: object,
    returned: boolean,
    value: unknown,
    sends?: Outgoing[],
    refusal?: Outcome['failure'],
  ): void {
    const { task, workspace, callee, strand } = this;
    const requests = this.requests as Requests;
    const { codec } = this.env.services.catalog;
    const doom = this.doom ?? callee?.doom ?? (requests.rollbackOnly ? { cause: undefined } : undefined);
    let failure = returned ? refusal : { thrown: value };
    let result: string | undefined;
    try {
      if (returned && needsResult(task)) result = codec.encode(value, `the result of ${task.method}()`);
      if (failure === undefined && doom === undefined) workspace.keep(process);
    } catch (thrown) {
      failure ??= { thrown };
      if (needsResult(task)) result ??= codec.encodeLeniently(value);
    }
    if (failure !== undefined || doom !== undefined) {
      this.lastThrow = { fields: workspace.salvage(process), notes: (strand.tx?.notes.length ?? 0) + 1 };
    } else {
      for (const change of requests.updates ?? []) workspace.update(change);
      if (callee !== undefined || sends !== undefined) this.sends.push(...(callee?.sends ?? []), ...(sends ?? []));
      if (callee !== undefined) this.launches.push(...callee.launches);
      if (task.callee?.style === 'oneWay') {
        this.launches.push({
          id: task.callee.calleeId,
          graph: task.callee.callee,
          input: task.callee.calleeInput,
          awaited: false,
        });
      }
    }
    this.doom = this.callee = this.enclosed = undefined;
    if (doom !== undefined) this.wasDoomed ??= doom;
    taskEnded(this.stage.m, strand, task, {
      returned,
      result,
      failure,
      doom,
      finishesInstance: requests.finishes,
      callee: callee?.left,
    });
  }
}
