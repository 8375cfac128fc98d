import { BackstepError, CancelledError } from '../errors.js';
import { pendingRequest } from '../machine/requests.js';
import { restingStatus } from '../machine/standing.js';
import type { Transaction } from '../machine/state.js';
import { Strand } from '../machine/strand.js';
import { isHeld, markBegun, mayRun, turn } from '../machine/turn.js';
import { hasEnded } from '../store/records.js';
import type { Activity } from './activity.js';
import { Callees } from './callees.js';
import { type Instance, takeIn } from './instance.js';
import { breathe } from './pace.js';
import { CommitRefused, type Parting, type Scribe } from './scribe.js';
import { type StepRunner, Steps } from './steps.js';
import type { Workplace } from './workplace.js';

/** After this many crashes in one step, an instance runs apart from others that may be to blame. */
const SUSPECT_AFTER = 2;
/** Workers also die for reasons of their own, so fewer would now and then freeze an innocent. */
const MAX_TRIALS = 4;
/** An in-memory instance is written only when something must see it, or its history has grown by this much. */
const MAX_UNWRITTEN_ENTRIES = 200;

/** A step with SQL, and how it stood before the machine took it for committed. */
interface SqlStep {
  readonly activity: Activity;
  readonly before: { readonly text: string; readonly tx: Transaction; readonly tick: number };
}

/** A step's SQL was refused at COMMIT. It is rolled back on the instance as stored. */
export class Refusal extends Error {
  constructor(
    readonly step: SqlStep,
    cause: unknown,
  ) {
    super('A step was refused at COMMIT.', { cause });
  }
}

/** Moves one loaded instance on until it gives up its lease: act, write, start what is ready, wait. */
export class Runner implements StepRunner {
  readonly steps: Steps;
  private callees: Callees | undefined = undefined;
  private isWoken = false;
  private onWake: (() => void) | undefined = undefined;
  private cancelTimer: (() => void) | undefined = undefined;
  private isResting = false;
  private failure: { readonly error: unknown } | undefined = undefined;
  /** The inbox may hold more than the machine knows. */
  private hasNews = false;
  /** A synchronous node that has yet to end. Nothing starts meanwhile, as such nodes never overlap. */
  private blocking: Activity | undefined = undefined;
  private endQuarantine: (() => void) | undefined = undefined;
  private onFlushed: (() => void)[] | undefined = undefined;

  constructor(
    private readonly place: Workplace,
    private readonly instance: Instance,
    private readonly scribe: Scribe,
    private crashes: number,
  ) {
    this.steps = new Steps(instance.m, instance.env, place.store, this);
  }

  wake(): void {
    this.isWoken = true;
    if (this.onWake === undefined) return;
    this.onWake();
    this.onWake = undefined;
    this.cancelTimer?.();
    if (this.isResting) this.place.rested(this.instance.m.graph.name, -1);
  }

  fail(error: unknown): void {
    this.failure ??= { error };
    this.wake();
  }

  notify(): void {
    this.hasNews = true;
    this.wake();
  }

  /** Resolves once the store holds the instance as it is now. */
  flush(): Promise<void> {
    this.wake();
    return new Promise((resolve) => (this.onFlushed ??= []).push(resolve));
  }

  adopt({ step: { activity, before }, cause }: Refusal): void {
    const { m } = this.instance;
    const strand = m.strand(activity.strand.id);
    ({ stack: strand.stack, todo: strand.todo } = Strand.parse(strand.id, before.text));
    strand.tx = before.tx;
    strand.recovered = false;
    m.header.tick = Math.max(m.header.tick, before.tick);
    activity.moveTo(this.steps, strand);
    this.steps.running.add(activity);
    this.steps.refuse(activity, cause);
  }

  async run(): Promise<void> {
    const { steps, scribe, instance } = this;
    const { m } = instance;
    for (;;) {
      const breath = breathe();
      if (breath !== undefined) await breath;
      if (this.failure !== undefined) throw this.failure.error;
      this.isWoken = false;
      const { holder } = steps;
      if (holder !== undefined && !steps.committing.includes(holder)) {
        await this.sleep(undefined, false);
        continue;
      }
      if (steps.committing.length === 0 && (this.hasNews || scribe.received > scribe.seen)) {
        await this.readInbox();
        continue;
      }
      const step = this.takeSqlStep();
      if (step === 'refused') continue;

      const { ready: possible, dueAt } = turn(m);
      const serving = step === undefined && hasLimits(instance) && !isHeld(m) && this.place.permits.serve(m);
      if (serving) {
        await serving;
        continue;
      }
      const ready = this.place.isDraining ? [] : possible;
      this.stopUnwanted();
      markBegun(m, ready);
      if (this.crashes >= SUSPECT_AFTER && ready.length > 0) {
        await this.standTrial();
        continue;
      }
      const isIdle = ready.length === 0 && steps.running.isEmpty && !m.wanted?.size;
      const parting = isIdle ? this.parting(possible.length > 0, dueAt, step !== undefined) : undefined;
      if (step !== undefined || this.mustWrite(parting)) {
        const flushing = this.onFlushed?.length ?? 0;
        const hasLeft = await (step === undefined ? scribe.write(instance, parting) : this.writeWith(step, parting));
        if (flushing > 0) for (const resolve of this.onFlushed?.splice(0, flushing) ?? []) resolve();
        if (hasLeft) return;
        if (this.endQuarantine !== undefined && m.header.trials === undefined) this.endQuarantine();
        if (this.hasNews || scribe.received > scribe.seen || this.failure !== undefined) continue;
      }
      if (m.wanted?.size) await this.readRecords();
      if (instance.env.program.hasCalls && !this.place.isDraining) this.tendCallees();
      steps.grantSql();
      this.launch(ready);
      if (ready.length > 0) this.stopUnwanted();
      const isPending =
        this.isWoken ||
        steps.committing.length > 0 ||
        (steps.isSqlAwaited && steps.holder === undefined) ||
        (isIdle && parting === undefined) ||
        (step !== undefined && hasLimits(instance));
      if (!isPending) await this.sleep(dueAt, parting !== undefined);
    }
  }

  /** Drops all that is under way. */
  async close(reason: unknown): Promise<void> {
    this.callees?.close();
    this.endQuarantine?.();
    this.onFlushed?.forEach((resolve) => resolve());
    if (!this.steps.running.isEmpty) await this.steps.dropAll(reason);
  }

  /** How an instance with nothing to run is left, or `undefined` if it needs one more turn. */
  private parting(hasWork: boolean, dueAt: number | undefined, withSql: boolean): Parting | undefined {
    const { m, env } = this.instance;
    const status = hasWork ? 'running' : restingStatus(m);
    if (hasLimits(this.instance) && (withSql || (hasEnded(status) && m.header.gates !== undefined))) return undefined;
    // An end that a late request could overturn is written by itself, so that its refusal costs no SQL.
    if (withSql && hasEnded(status) && (m.graph.root.hasUndo || m.timeline !== undefined)) return undefined;
    const awaitsHere = env.program.hasCalls && !hasEnded(status) && Callees.areAwaited(m);
    if (hasWork || (awaitsHere && this.place.isDraining)) return { status, dueAt: 0, keepLease: false };
    return { status, dueAt, keepLease: awaitsHere };
  }

  private mustWrite(parting: Parting | undefined): boolean {
    const { m, env } = this.instance;
    const { changes } = m;
    if (
      parting !== undefined &&
      (!parting.keepLease || this.scribe.differs(parting.status) || this.scribe.hasUnshownNews(m))
    )
      return true;
    if (this.onFlushed?.length || m.wanted?.size) return true;
    if (this.steps.isSqlAwaited && (changes.urgent || m.hasMoved)) return true;
    if (!m.graph.inMemory || env.services.report !== undefined || hasLimits(this.instance))
      return changes.urgent || (parting === undefined && this.scribe.differs('running'));
    const hasEffects = changes.send !== undefined || changes.launch !== undefined || changes.put !== undefined;
    return (
      hasEffects ||
      changes.history.length > MAX_UNWRITTEN_ENTRIES ||
      (parting === undefined && this.scribe.differs('running'))
    );
  }

  private takeSqlStep(): SqlStep | 'refused' | undefined {
    const activity = this.steps.committing.shift();
    if (activity === undefined) return undefined;
    const { strand } = activity;
    const before = { text: strand.text(), tx: strand.tx as Transaction, tick: this.instance.m.header.tick };
    if (before.tx.lastStack !== undefined) before.tx.lastStack = structuredClone(before.tx.lastStack);
    if (!this.steps.merge(activity)) return 'refused';
    this.steps.complete(activity);
    return { activity, before };
  }

  private async writeWith(step: SqlStep, parting: Parting | undefined): Promise<boolean> {
    const { activity } = step;
    const { session } = activity;
    activity.session = undefined;
    try {
      return await this.scribe.write(this.instance, parting, session);
    } catch (error) {
      await session?.rollback();
      throw error instanceof CommitRefused ? new Refusal(step, error.cause) : error;
    } finally {
      this.steps.releaseSql(activity);
    }
  }

  private stopUnwanted(): void {
    const { m, env } = this.instance;
    if (m.abandoned.length > 0) this.steps.dropAbandoned();
    const request = pendingRequest(m);
    if (request?.kind !== 'cancel') return;
    const reason = new CancelledError(env.instanceId, request.reason);
    for (const activity of this.steps.running.all()) activity.cancel(reason);
  }

  /** Counts a crash against this instance only if it ran with no other suspect. */
  private async standTrial(): Promise<void> {
    const { m, env } = this.instance;
    const trial = (m.header.trials ?? 0) + 1;
    this.crashes = 0;
    if (trial > MAX_TRIALS) {
      const fix = 'Look for what ends the process there, such as process.exit() or a lack of memory, then unfreeze.';
      throw new BackstepError('CRASH_LOOP', `Workers keep dying while they run instance '${env.instanceId}'. ${fix}`);
    }
    this.endQuarantine = await this.place.quarantine(trial);
    m.header.trials = trial;
    m.changes.urgent = true;
  }

  private launch(ready: readonly Strand[]): void {
    const { steps } = this;
    const { m } = this.instance;
    const { rollbacks } = steps;
    const held = ready.length > 0 && isHeld(m);
    const { random } = this.place.services;
    for (const strand of random === undefined ? ready : shuffled(ready, random)) {
      if (
        this.blocking !== undefined &&
        steps.running.of(this.blocking.strand) === this.blocking &&
        !this.blocking.overlaps
      )
        return;
      if (steps.rollbacks !== rollbacks) return;
      if (steps.running.of(strand) === undefined && mayRun(m, strand, held)) this.blocking = steps.start(strand);
    }
  }

  private tendCallees(): void {
    const { m, env } = this.instance;
    if (m.graph.inMemory || !m.changes.urgent)
      (this.callees ??= new Callees(env.services, m, () => this.wake())).tend();
  }

  private async readInbox(): Promise<void> {
    const { scribe, place } = this;
    this.hasNews = false;
    const { inbox, received } = await place.services.outage.persist(() => place.store.inbox(scribe.id, scribe.seen));
    await takeIn(this.instance, inbox);
    scribe.seen = received;
    scribe.received = Math.max(scribe.received, received);
  }

  private async readRecords(): Promise<void> {
    const { m } = this.instance;
    const { services, store } = this.place;
    const wanted = [...(m.wanted ?? [])];
    m.wanted = undefined;
    // What changed during the write is not in the store yet, so the machine asks again after the next one.
    if (m.changes.put === undefined && m.changes.remove === undefined) {
      const reads = wanted.map(
        async ([purpose, ranges]) =>
          [purpose, await services.outage.persist(() => store.read(this.scribe.id, ranges))] as const,
      );
      m.fetched = new Map([...(m.fetched ?? []), ...(await Promise.all(reads))]);
    }
    this.isWoken = true;
  }

  /** A message sent before a timer fell due wins, so the inbox is read again when the timer fires. */
  private sleep(dueAt: number | undefined, isResting: boolean): Promise<void> {
    const { clock } = this.place.services;
    this.cancelTimer = dueAt === undefined ? undefined : clock.after(dueAt - clock.now(), () => this.notify());
    this.isResting = isResting;
    const woken = new Promise(this.awaitWake);
    if (isResting) this.place.rested(this.instance.m.graph.name, 1);
    return woken;
  }

  private readonly awaitWake = (resolve: (value: void) => void): void => void (this.onWake = resolve);
}

function shuffled<T>(items: readonly T[], random: () => number): T[] {
  const drawn = items.map((item) => ({ item, lot: random() }));
  return drawn.toSorted((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** An instance keeps the limits that it started under, even if a deploy has since taken them from its process. */
function hasLimits({ m, env }: Instance): boolean {
  return env.program.hasLimits || m.header.gates !== undefined || m.wasThrottled;
}
