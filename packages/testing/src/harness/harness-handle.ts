import { type Engine, type GoBackOptions, type GoBackReport, type Handle, hasEnded } from '@backstep/core';
import type { Driver } from './driver.js';
import type { EngineLife } from './engine-life.js';
import { standstill } from './standstill.js';

type GoBackTarget<P> = Parameters<Handle<P>['goBack']>[0];

/** A handle whose calls return once all has settled. It stays valid after a restart. */
export type HarnessHandle<P = unknown> = Omit<Handle<P>, 'goBack'> & {
  /** Reports what going back would do. */
  goBack(target: GoBackTarget<P>, options: GoBackOptions<P> & { readonly dryRun: true }): Promise<GoBackReport>;
  /** Goes back. There is no report if all settles first, as when an undo waits to be retried. */
  goBack(target?: GoBackTarget<P>, options?: GoBackOptions<P>): Promise<GoBackReport | undefined>;
  /** The instance's methods that have finished, in order: nodes, handlers and undos. */
  trace(): Promise<string[]>;
};

/** The calls that a worker answers, which can take virtual time. */
const REQUESTS = new Set(['goBack', 'unfreeze', 'cancel', 'suspend', 'resume']);
const READINGS = new Set(['inspect', 'history', 'variablesAt', 'diff']);
/** The part of its patience for which the harness waits for the test's next move before `result()` gives up. */
const GRACE = 1 / 4;

/** `first` is the handle on the engine `born`; `find` gets one from a later engine. */
export function harnessHandle(
  driver: Driver,
  { born, first, find }: { born: EngineLife; first: Handle; find: (engine: Engine) => Handle },
  trace: () => string[],
): HarnessHandle {
  const on = (life: EngineLife): Handle => (life === born ? first : find(life.engine));
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(first)).filter((name) => name !== 'constructor');
  const wrap = (name: string, args: unknown[]): Promise<unknown> => {
    const call = (life: EngineLife): Promise<unknown> => {
      const handle = on(life);
      return Reflect.apply(Reflect.get(handle, name), handle, args) as Promise<unknown>;
    };
    if (REQUESTS.has(name)) return driver.request(call);
    return READINGS.has(name) ? driver.read(call) : driver.act(call, args[2]);
  };
  return {
    ...Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => wrap(name, args)])),
    id: first.id,
    trace: () => driver.read(trace),
    settled: () => driver.read((life) => on(life).inspect()),
    result: () => resultOf(driver, on),
  } as HarnessHandle;
}

/** Waits for as long as the test keeps moving, so that it may ask for the result first and bring it about later. */
async function resultOf(driver: Driver, on: (life: EngineLife) => Handle): Promise<unknown> {
  for (;;) {
    const life = await driver.settled();
    const { progress } = driver;
    try {
      const view = await on(life).inspect();
      if (hasEnded(view.status)) return await on(life).result();
      const graceMs = life.surroundings.patienceMs * (life.runs.running.length > 0 ? 1 : GRACE);
      if (!(await driver.awaitMove(graceMs, progress))) throw await standstill(life, view);
    } catch (error) {
      if (!life.isOver) throw error;
    }
  }
}
