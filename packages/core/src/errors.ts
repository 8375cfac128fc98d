const CODES = Symbol.for('backstep.errorCodes');

interface Branded {
  [CODES]?: string;
}

/** The base of every error that Backstep raises. `instanceof` also recognises one from another copy of the package. */
export class BackstepError extends Error {
  /** The code of every error of this class; none for a class that takes its code from each error. */
  static readonly code: string | undefined = undefined;

  /** Names the kind of failure, and never changes between releases. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    if (!Object.hasOwn(this.prototype, CODES) || !(value instanceof Error) || !(CODES in value)) return false;
    return this.code === undefined || this.code === (value as Branded)[CODES];
  }
}

/** The process classes break rules of structure. */
export class DefinitionError extends BackstepError {
  static override readonly code = 'DEFINITION';

  /** Each fault, with its class, its member and the fix. */
  readonly faults: readonly string[];

  constructor(faults: readonly string[]) {
    const list = faults.map((fault) => `\n  - ${fault}`).join('');
    super(DefinitionError.code, `${faults.length} ${faults.length === 1 ? 'fault' : 'faults'} to mend:${list}`);
    this.faults = faults;
  }
}

/** An instance failed because no handler absorbed `cause`. */
export class UnhandledProcessError extends BackstepError {
  static override readonly code = 'UNHANDLED';

  constructor(
    readonly instanceId: string,
    readonly node: string,
    cause: unknown,
  ) {
    super(UnhandledProcessError.code, `Instance '${instanceId}' failed at '${node}': ${describe(cause)}`, { cause });
  }
}

/** A called process failed, was cancelled or took too long. */
export class ProcessCallError extends BackstepError {
  static override readonly code = 'CALL_FAILED';

  constructor(
    readonly process: string,
    readonly calleeId: string,
    cause: unknown,
  ) {
    const kept = withFewCalls(cause);
    super(ProcessCallError.code, `The call to '${process}' ('${calleeId}') failed: ${describe(kept)}`, { cause: kept });
  }
}

const MAX_CALLS_IN_CHAIN = 8;

/** A long chain of causes would be cut short when stored, so deep recursion loses its middle and keeps the original. */
function withFewCalls(cause: unknown): unknown {
  let original = cause;
  let calls = 0;
  for (; original instanceof ProcessCallError && calls < MAX_CALLS_IN_CHAIN; calls++) original = original.cause;
  return calls < MAX_CALLS_IN_CHAIN ? cause : original;
}

/** Why `goBack` can be refused. */
export type GoBackRefusal =
  | 'noSnapshots'
  | 'tooFar'
  | 'notVisited'
  | 'ended'
  | 'irreversible'
  | 'stale'
  | 'undone'
  | 'migration';

/** An instance cannot be taken back as asked. Nothing has changed. */
export class GoBackError extends BackstepError {
  static override readonly code = 'GO_BACK_REFUSED';

  constructor(
    readonly reason: GoBackRefusal,
    message: string,
  ) {
    super(GoBackError.code, message);
  }
}

/** A transaction was doomed, by `ctx.setRollbackOnly()` or by the failed statement in `cause`, and nothing was thrown. */
export class RollbackOnlyError extends BackstepError {
  static override readonly code = 'ROLLBACK_ONLY';

  constructor(
    readonly node: string,
    cause?: unknown,
  ) {
    const why =
      cause === undefined ? 'called setRollbackOnly()' : `returned although its SQL had failed (${describe(cause)})`;
    const message = `'${node}' ${why}, so its transaction rolls back.`;
    super(RollbackOnlyError.code, message, cause === undefined ? undefined : { cause });
  }
}

/** Two nodes that overlapped changed the same variable. */
export class VariableConflictError extends BackstepError {
  static override readonly code = 'VARIABLE_CONFLICT';

  constructor(
    readonly path: string,
    readonly node: string,
    readonly otherNode: string,
  ) {
    super(
      VariableConflictError.code,
      `'${node}' and '${otherNode}' ran at the same time and both changed ${path}. ` +
        'Give each its own field or key, use push(), or make the change in ctx.update(p => ...).',
    );
  }
}

/** A node outlasted its `timeout`. Its effect may still have happened, under `idempotencyKey`. */
export class NodeTimeoutError extends BackstepError {
  static override readonly code = 'NODE_TIMEOUT';

  constructor(
    readonly node: string,
    readonly timeoutMs: number,
    readonly idempotencyKey: string,
  ) {
    super(NodeTimeoutError.code, `'${node}' did not end within its timeout of ${timeoutMs} ms.`);
  }
}

/** An instance was cancelled. */
export class CancelledError extends BackstepError {
  static override readonly code = 'CANCELLED';

  constructor(
    readonly instanceId: string,
    readonly reason?: string,
  ) {
    super(CancelledError.code, `Instance '${instanceId}' was cancelled${reason ? `: ${reason}` : '.'}`);
  }
}

/** A value has a part, at `path`, that cannot be stored. */
export class UnstorableValueError extends BackstepError {
  static override readonly code = 'UNSTORABLE_VALUE';

  constructor(
    readonly path: string,
    problem: string,
  ) {
    super(UnstorableValueError.code, `${path} cannot be stored: ${problem}`);
  }
}

/** The store met a passing fault, such as a lost connection or a deadlock. The engine tries again by itself. */
export class StoreUnavailableError extends BackstepError {
  static override readonly code = 'STORE_UNAVAILABLE';

  constructor(cause: unknown) {
    super(StoreUnavailableError.code, `The store is unavailable: ${describe(cause)}`, { cause });
  }
}

/** Backstep's error classes, under names that outlive a minifier. */
export const errorClasses = {
  BackstepError,
  DefinitionError,
  UnhandledProcessError,
  ProcessCallError,
  GoBackError,
  RollbackOnlyError,
  VariableConflictError,
  NodeTimeoutError,
  CancelledError,
  UnstorableValueError,
  StoreUnavailableError,
};

for (const [name, { prototype, code }] of Object.entries(errorClasses)) {
  Object.defineProperty(prototype, 'name', { value: name, writable: true, configurable: true });
  Object.defineProperty(prototype, CODES, { value: code });
}

/** One line about anything that was thrown. */
export function describe(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message || thrown.name;
  return typeof thrown === 'object' && thrown !== null ? 'an object that is not an Error' : String(thrown);
}
