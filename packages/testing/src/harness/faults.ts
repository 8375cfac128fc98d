import { BackstepError, type Interceptor, type Outline } from '@backstep/core';
import { closest } from 'fastest-levenshtein';
import { methodsOf } from './outlines.js';

/** The engine's own process, whose nodes have such common names as `start`. */
const SCHEDULE_PROCESS = 'backstep.schedule';

/** Options of `harness.failAt`. */
export interface FailOptions {
  /** How many runs of the method fail (1). `Infinity` for all. */
  readonly times?: number;
}

/** The errors that a test wants thrown in place of methods. */
export class Faults {
  private readonly planned = new Map<string, { readonly error: unknown; left: number }[]>();

  plan(outlines: readonly Outline[], method: string, error: unknown, options: FailOptions): void {
    const names = outlines.flatMap(methodsOf).map((each) => each.method);
    if (!names.includes(method)) {
      const fix =
        names.length === 0 ? 'Add its class to `processes`.' : `Did you mean '${closest(String(method), names)}'?`;
      throw new BackstepError(
        'UNKNOWN_METHOD',
        `No process of this harness has a node, handler or undo '${method}'. ${fix}`,
      );
    }
    const { times = 1, ...unknown } = options;
    const isCount = times === Infinity || (Number.isInteger(times) && times > 0);
    if (typeof options !== 'object' || Object.keys(unknown).length > 0 || !isCount) {
      throw new BackstepError('INVALID_OPTION', 'failAt() takes { times }: a whole number above 0, or Infinity.');
    }
    this.planned.set(method, [...(this.planned.get(method) ?? []), { error, left: times }]);
  }

  readonly intercept: Interceptor = ({ process, method }, proceed) => {
    if (process === SCHEDULE_PROCESS) return proceed();
    const fault = this.planned.get(method)?.find(({ left }) => left > 0);
    if (fault === undefined) return proceed();
    fault.left--;
    throw fault.error;
  };
}
