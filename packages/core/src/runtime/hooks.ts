/** The engine's time. Tests put a virtual one in its place. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /**
   * Calls back after any number of milliseconds. Returns a function that cancels the call. A virtual clock need not stop
   * for a call that `canWait`, and may make it at its next stop.
   */
  after(ms: number, callback: () => void, options?: { readonly canWait?: boolean }): () => void;
}

/** One run of a process's method. */
export interface MethodCall {
  readonly instanceId: string;
  readonly process: string;
  readonly kind: 'node' | 'handler' | 'undo';
  readonly method: string;
  readonly attempt: number;
  /** Set if the run ends by itself after this long on the engine's clock. */
  readonly timeoutMs: number | undefined;
  /** What `Telemetry.begin` gave for the instance. */
  readonly trace: string | undefined;
}

/**
 * Wraps every run of a method. It returns what `proceed` returns, or throws in its place.
 * It must not turn a plain result into a promise, or synchronous nodes would begin to overlap.
 */
export type Interceptor = (call: MethodCall, proceed: () => unknown) => unknown;

/** Where the engine reports trouble of its own. `console` fits. */
export interface Logger {
  warn(message: string, error?: unknown): void;
  error(message: string, error?: unknown): void;
}

/** What an engine tells a tracing or metrics system. */
export interface Telemetry {
  /** An instance is about to start, in its starter's async context. The text given is stored with it. */
  begin(instance: {
    readonly instanceId: string;
    readonly process: string;
    readonly callerTrace: string | undefined;
  }): string | undefined;
  readonly intercept: Interceptor;
  /** An instance has ended, durably. */
  end(instance: {
    readonly instanceId: string;
    readonly process: string;
    readonly trace: string | undefined;
    readonly status: string;
  }): void;
  /** A timer was acted on, or a queued start begun, this long after its time. */
  late(process: string, ms: number): void;
  /** A worker has opened. `backlog` counts, by process, the instances that wait only for a worker. Gives a function that ends its use. */
  watch(backlog: () => Promise<ReadonlyMap<string, number>>): () => void;
}
