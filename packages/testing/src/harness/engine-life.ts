import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Engine, type EngineOptions, type Interceptor, type Logger, type MethodCall } from '@backstep/core';
import { MethodRuns } from './method-runs.js';
import { SABOTEUR, type Saboteur } from './saboteur.js';
import { StoreLine } from './store-line.js';
import type { VirtualClock } from './virtual-clock.js';

/** A thousand years, so that no `advance` makes a lease run out. */
const LEASE = '365000d';
/** How often a settling that takes long looks for methods that hang. */
const LOOK_EVERY_MS = 5;

/** What outlasts an engine. */
export interface Surroundings {
  readonly options: EngineOptions & { readonly [SABOTEUR]?: Saboteur };
  readonly clock: VirtualClock;
  readonly patienceMs: number;
  /** Wrapped around each method, outermost first. */
  readonly interceptors: readonly Interceptor[];
  readonly onFinished: (call: MethodCall) => void;
}

/** One engine, from its opening to its sudden end. */
export class EngineLife {
  engine!: Engine;
  isOver = false;
  /** Whether the saboteur ended it, and not the test. */
  hasCrashed = false;
  onCrash: (() => void) | undefined;
  readonly saboteur: Saboteur | undefined;
  readonly runs: MethodRuns;
  private readonly line: StoreLine;
  private opening!: Promise<Engine>;
  private ending: Promise<void> | undefined;

  private constructor(readonly surroundings: Surroundings) {
    this.saboteur = surroundings.options[SABOTEUR];
    this.line = new StoreLine(surroundings.options.store, this.saboteur, () => this.crash());
    this.runs = new MethodRuns(surroundings.clock, (call) =>
      this.saboteur?.crashesAfter(call) ? this.crash() : surroundings.onFinished(call),
    );
  }

  static async open(surroundings: Surroundings): Promise<EngineLife> {
    const life = new EngineLife(surroundings);
    const { options, clock, interceptors } = surroundings;
    const { onEvent, logger = console } = options;
    const tell =
      (level: keyof Logger): Logger['warn'] =>
      (...args) =>
        life.isOver ? undefined : logger[level](...args);
    life.opening = Engine.open({
      ...options,
      clock,
      store: life.line.store,
      poll: false,
      lease: LEASE,
      intercept: [life.runs.intercept, ...interceptors].reduce(
        (outer, inner) => (call, proceed) => outer(call, () => inner(call, proceed)),
      ),
      logger: { warn: tell('warn'), error: tell('error') },
      onEvent: onEvent && ((event) => (life.isOver ? undefined : onEvent(event))),
    });
    try {
      life.engine = await life.opening;
    } catch (error) {
      if (!life.hasCrashed) throw error;
    }
    return life;
  }

  /** Whether the engine awaits an answer from the store. */
  get isStoreBusy(): boolean {
    return this.line.isBusy;
  }

  /** Resolves once nothing more happens unless time moves, the test acts, or a method that hangs ends. */
  async settle(): Promise<void> {
    while (!this.isOver) {
      if ((await this.idleOrHung()) === 'hung' || !this.line.isBusy) return;
    }
  }

  /** Takes effect at once, as a kill does. Resolves once another engine can take over. */
  end(): Promise<void> {
    this.isOver = true;
    this.runs.cut();
    const close = (engine: Engine): Promise<void> => engine.close({ grace: 0 });
    // A crash can come while the engine still opens.
    return (this.ending ??= Promise.all([
      this.line.cut(),
      this.engine ? close(this.engine) : this.opening.then(close, () => undefined),
    ]).then(() => this.surroundings.clock.clear()));
  }

  private crash(): void {
    this.hasCrashed = true;
    // The driver awaits the same promise, and reports its failure.
    this.end().catch(() => undefined);
    this.onCrash?.();
  }

  private idleOrHung(): Promise<'idle' | 'hung'> {
    return new Promise((resolve, reject) => {
      const timer = setInterval(() => {
        void this.isHung().then((isHung) => isHung && finish('hung'));
      }, LOOK_EVERY_MS);
      const finish = (outcome: 'idle' | 'hung'): void => {
        clearInterval(timer);
        resolve(outcome);
      };
      this.engine.idle().then(
        () => finish('idle'),
        (error: unknown) => {
          clearInterval(timer);
          if (this.isOver) resolve('hung');
          else reject(error);
        },
      );
    });
  }

  /** Whether all that is left is methods which have outlasted the harness's patience. */
  private async isHung(): Promise<boolean> {
    if (this.isOver) return true;
    const { line, runs } = this;
    const isStill = (): boolean => !line.isBusy && runs.haveHungFor(this.surroundings.patienceMs);
    if (!isStill()) return false;
    const before = line.activity + runs.activity;
    // The engine gives the event loop a turn between steps, so one look could fall between two of them.
    await sleep(1);
    await nextTurn();
    await nextTurn();
    return isStill() && before === line.activity + runs.activity;
  }
}
