import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { BackstepError, type EngineOptions, type StartOptions } from '@backstep/core';
import { Delivery } from './delivery.js';
import { EngineLife } from './engine-life.js';

/** Carries out a test's moves on whichever engine is alive. */
export class Driver {
  /** Goes up whenever the test makes a move. */
  private moves = 0;
  private readonly underWay = new Set<Promise<unknown>>();
  /** Advances and restarts take turns. */
  private turns: Promise<unknown> = Promise.resolve();
  private reopening: Promise<unknown> | undefined;
  /** Whether the last restart opened no engine. Only another restart can follow that. */
  private wasRefused = false;
  private closing: Promise<void> | undefined;
  private readonly lateRefusals: unknown[] = [];

  private starts = 0;

  constructor(public life: EngineLife) {
    this.adopt(life);
  }

  /** Where a crash may have a start repeated, it needs an id beforehand. Like the engine's, these are ordered UUIDs. */
  repeatable(options: StartOptions | undefined): StartOptions | undefined {
    if (this.life.saboteur === undefined || options?.id !== undefined) return options;
    return { ...options, id: `00000000-0000-7000-8000-${String(++this.starts).padStart(12, '0')}` };
  }

  /** The living engine, once all has settled on it. */
  async settled(): Promise<EngineLife> {
    for (;;) {
      const life = await this.alive();
      await life.settle();
      if (!life.isOver) return life;
    }
  }

  /** Makes a call that only reads. */
  read<T>(call: (life: EngineLife) => T | Promise<T>): Promise<T> {
    return this.move(() => this.ride(() => this.settled(), call));
  }

  /** Makes a call, and settles. Inside the test's own transaction nothing can run yet, and SQLite would never answer. */
  act<T>(call: (life: EngineLife) => Promise<T>, options?: unknown): Promise<T> {
    return this.move(async () => {
      const result = await this.ride(() => this.alive(), call);
      if ((options as { transaction?: unknown } | undefined)?.transaction === undefined) await this.settled();
      return result;
    });
  }

  /** Makes an operator's call. If that needs more than a settling, it goes on behind the test's back. */
  request<T>(call: (life: EngineLife) => Promise<T>): Promise<T | undefined> {
    return this.move(async () => {
      const delivery = new Delivery();
      for (let isRepeat = false; ; isRepeat = true) {
        const life = await this.alive();
        const answer = this.attempt(life, call, delivery);
        let isAnswered = false;
        const note = (): void => void (isAnswered = true);
        answer.then(note, note);
        // A repeat stores nothing, so the engine may be idle before the call has begun to look for its answer.
        if (isRepeat) await this.settled().then(() => nextTurn());
        await this.settled();
        if (life.hasCrashed) continue;
        if (life.isOver) return undefined;
        if (isAnswered) return answer;
        this.awaitLate(life, answer, call, delivery);
        return undefined;
      }
    });
  }

  advance(ms: number): Promise<void> {
    return this.inTurn(async () => {
      const { clock } = (await this.settled()).surroundings;
      const target = clock.now() + ms;
      while (clock.step(target) === 'fired') await this.settled();
    });
  }

  restart(changes: Partial<EngineOptions>): Promise<void> {
    return this.inTurn(async () => {
      let dying = this.life;
      if (!this.wasRefused || this.closing !== undefined) {
        do dying = await this.alive();
        while (dying.isOver);
      }
      this.wasRefused = true;
      await (this.reopening = this.replace(dying, changes));
      this.wasRefused = false;
      await this.settled();
    });
  }

  /** Waits for the test to go on. Gives false if it makes no move for this long in real time, and no method ends. */
  async awaitMove(ms: number, since: number): Promise<boolean> {
    const deadline = performance.now() + ms;
    while (this.underWay.size === 0 && this.progress === since && this.closing === undefined) {
      if (performance.now() > deadline) return false;
      await sleep(2);
    }
    await Promise.allSettled(this.underWay);
    return true;
  }

  /** Changes with each move of the test, and as each method begins or ends. */
  get progress(): number {
    return this.moves + this.life.runs.activity;
  }

  close(): Promise<void> {
    return (this.closing ??= (async () => {
      await this.reopening?.catch(() => undefined);
      await this.life.end().finally(() => this.life.surroundings.options.store.close());
      this.throwLateRefusal();
    })());
  }

  private adopt(life: EngineLife): void {
    this.life = life;
    life.onCrash = () => {
      // The test's next call awaits it, and reports its failure.
      (this.reopening = this.replace(life)).catch(() => undefined);
    };
  }

  private async replace(dying: EngineLife, changes?: Partial<EngineOptions>): Promise<void> {
    await dying.end();
    const { surroundings } = dying;
    const life = await EngineLife.open({ ...surroundings, options: { ...surroundings.options, ...changes } });
    if (life.hasCrashed) await this.replace(life);
    else this.adopt(life);
  }

  /** Makes a call, and makes it again on the next engine if a crash cuts it short. */
  private async ride<T>(find: () => Promise<EngineLife>, call: (life: EngineLife) => T | Promise<T>): Promise<T> {
    const delivery = new Delivery();
    for (;;) {
      const life = await find();
      try {
        return await this.attempt(life, call, delivery);
      } catch (error) {
        if (!life.hasCrashed) throw error;
      }
    }
  }

  private async attempt<T>(
    life: EngineLife,
    call: (life: EngineLife) => T | Promise<T>,
    delivery: Delivery,
  ): Promise<T> {
    return life.saboteur === undefined ? call(life) : delivery.attempt(() => call(life));
  }

  /** Keeps the refusal of a request that the test no longer awaits. */
  private awaitLate<T>(
    life: EngineLife,
    answer: Promise<T>,
    call: (life: EngineLife) => Promise<T>,
    delivery: Delivery,
  ): void {
    answer.catch(async (refusal: unknown) => {
      if (!life.isOver) this.lateRefusals.push(refusal);
      const next = life.hasCrashed ? await this.alive().catch(() => undefined) : undefined;
      if (next) this.awaitLate(next, this.attempt(next, call, delivery), call, delivery);
    });
  }

  private async alive(): Promise<EngineLife> {
    do await this.reopening;
    while (this.life.isOver && this.closing === undefined);
    if (this.closing === undefined) return this.life;
    throw new BackstepError('ENGINE_CLOSED', 'The harness is closed. Await each of its calls before close().');
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.turns.then(work);
    this.turns = turn.catch(() => undefined);
    return this.move(() => turn);
  }

  private async move<T>(work: () => Promise<T>): Promise<T> {
    const pending = work();
    this.moves++;
    this.underWay.add(pending);
    const result = await pending.finally(() => this.underWay.delete(pending));
    this.throwLateRefusal();
    return result;
  }

  private throwLateRefusal(): void {
    if (this.lateRefusals.length > 0) throw this.lateRefusals.shift();
  }
}
