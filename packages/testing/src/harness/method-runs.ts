import type { Clock, Interceptor, MethodCall } from '@backstep/core';

interface Run {
  readonly call: MethodCall;
  /** When it began, in real time. */
  readonly since: number;
}

/** Follows the methods that one engine runs. */
export class MethodRuns {
  /** Goes up whenever a method begins or ends. */
  activity = 0;
  private readonly pending = new Set<Run>();
  private isCut = false;

  constructor(
    private readonly clock: Clock,
    private readonly onFinished: (call: MethodCall) => void,
  ) {}

  get running(): MethodCall[] {
    return [...this.pending].map(({ call }) => call);
  }

  /** Whether methods are pending, and each has been for this long in real time. */
  haveHungFor(ms: number): boolean {
    const before = performance.now() - ms;
    return this.pending.size > 0 && [...this.pending].every(({ since }) => since <= before);
  }

  /** No method begins from now on, and none that ends counts. */
  cut(): void {
    this.isCut = true;
    this.pending.clear();
  }

  readonly intercept: Interceptor = (call, proceed) => {
    if (this.isCut) return new Promise(() => {});
    this.activity++;
    const result = proceed();
    if (typeof (result as PromiseLike<unknown> | undefined)?.then === 'function') return this.follow(call, result);
    if (!this.isCut) this.onFinished(call);
    return result;
  };

  private async follow(call: MethodCall, result: unknown): Promise<unknown> {
    const run = { call, since: performance.now() };
    this.pending.add(run);
    const forget = (): void => {
      if (this.pending.delete(run)) this.activity++;
    };
    const cancel = call.timeoutMs === undefined ? undefined : this.clock.after(call.timeoutMs, forget);
    try {
      const value = await result;
      if (this.pending.has(run) && !this.isCut) this.onFinished(call);
      return value;
    } finally {
      cancel?.();
      forget();
    }
  }
}
