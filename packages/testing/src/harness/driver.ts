import { setTimeout as sleep } from 'node:timers/promises';
import { BackstepError, type EngineOptions } from '@backstep/core';
import { EngineLife } from './engine-life.js';

/** Carries out a test's moves on whichever engine is alive. */
export class Driver {
  /** Goes up whenever the test makes a move. */
  private moves = 0;
  private readonly underWay = new Set<Promise<unknown>>();
  /** Advances and restarts take turns. */
  private turns: Promise<unknown> = Promise.resolve();
  private reopening: Promise<unknown> | undefined;
  private closing: Promise<void> | undefined;
  private readonly lateRefusals: unknown[] = [];

  constructor(public life: EngineLife) {}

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
    return this.move(async () => call(await this.settled()));
  }

  /** Makes a call, and settles. Inside the test's own transaction nothing can run yet, and SQLite would never answer. */
  act<T>(call: (life: EngineLife) => Promise<T>, options?: unknown): Promise<T> {
    return this.move(async () => {
      const result = await call(await this.alive());
      if ((options as { transaction?: unknown } | undefined)?.transaction === undefined) await this.settled();
      return result;
    });
  }

  /** Makes an operator's call. If that needs more than a settling, it goes on behind the test's back. */
  request<T>(call: (life: EngineLife) => Promise<T>): Promise<T | undefined> {
    return this.move(async () => {
      const life = await this.alive();
      const answer = call(life);
      let isAnswered = false;
      const note = (): void => void (isAnswered = true);
      answer.then(note, note);
      await this.settled();
      if (life.isOver) return undefined;
      if (isAnswered) return answer;
      answer.catch((refusal: unknown) => life.isOver || this.lateRefusals.push(refusal));
      return undefined;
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
      const dying = await this.alive();
      const next = { ...dying.surroundings, options: { ...dying.surroundings.options, ...changes } };
      await (this.reopening = dying.end().then(async () => (this.life = await EngineLife.open(next))));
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
