import type { Context, Database } from '../definition/context.js';
import { BackstepError, StoreUnavailableError } from '../errors.js';
import type { Outgoing } from '../machine/changes.js';
import type { Task } from '../machine/tasks.js';
import type { InstanceEnvironment } from './instance-environment.js';

/** What a context asks of the step that its method runs in. */
export interface ContextHost {
  readonly env: InstanceEnvironment;
  /** Throws if this instance may not have effects that are promised to happen once. */
  checkExactlyOnce(what: string): void;
  enterSql(): Promise<unknown>;
  compose(to: string, name: string, payload: unknown): Outgoing | Promise<Outgoing>;
}

/** What a method has asked for through its context. */
export class Requests {
  sql: Promise<unknown> | undefined = undefined;
  rollbackOnly = false;
  finishes = false;
  updates: ((process: object) => void)[] | undefined = undefined;
  /** In the order asked. A promise gives nothing if the method itself has been told of the refusal. */
  sends: (Outgoing | Promise<Outgoing | undefined>)[] | undefined = undefined;
  isClosed = false;
  /** Ends the wait for a method that has a timeout, as if it had thrown. */
  cutShort: ((error: unknown) => void) | undefined = undefined;
  private controller: AbortController | undefined = undefined;
  private aborted: { readonly reason: unknown } | undefined = undefined;

  /** Made on first use, as few methods look at it and it costs more than a step. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.aborted !== undefined) this.controller.abort(this.aborted.reason);
    return this.controller.signal;
  }

  abort(reason: unknown): void {
    this.aborted ??= { reason };
    this.controller?.abort(reason);
  }
}

const SENT = Promise.resolve();

/** The `ctx` of one run of a method. Its functions work when taken out of it, as in `({ db }) => …`. */
export class RunContext implements Context {
  readonly #host: ContextHost;
  readonly #task: Task;
  readonly #requests: Requests;
  #items: readonly unknown[] | undefined;
  readonly instanceId: string;
  readonly node: string;
  readonly attempt: number;
  readonly idempotencyKey: string;
  readonly index: number;

  constructor(host: ContextHost, task: Task, requests: Requests) {
    this.#host = host;
    this.#task = task;
    this.#requests = requests;
    this.instanceId = task.undo?.callee?.id ?? host.env.instanceId;
    this.node = task.method;
    this.attempt = task.attempt;
    this.idempotencyKey = task.key;
    this.index = task.index;
  }

  get items(): readonly unknown[] {
    return (this.#items ??= this.#task.items.map((item) => this.#host.env.decode(item)));
  }

  get item(): unknown {
    return this.items.at(-1);
  }

  get signal(): AbortSignal {
    return this.#requests.signal;
  }

  get now(): () => Date {
    return () => new Date(this.#host.env.now());
  }

  get db(): () => Promise<Database> {
    return () => {
      if (this.#requests.isClosed) return Promise.reject(this.#tooLate('db'));
      const sql = (this.#requests.sql ??= this.#host.enterSql());
      // A method that asks without awaiting must not crash the program.
      sql.catch(() => undefined);
      return sql as Promise<Database>;
    };
  }

  get setRollbackOnly(): () => void {
    return () => void (this.#open('setRollbackOnly').rollbackOnly = true);
  }

  get finish(): () => void {
    return () => void (this.#open('finish').finishes = true);
  }

  get update(): Context['update'] {
    return (change) => void (this.#open('update').updates ??= []).push(change);
  }

  get send(): Context['send'] {
    return (to, name, payload) => {
      const sends = (this.#open('send').sends ??= []);
      this.#host.checkExactlyOnce('ctx.send()');
      const composed = this.#host.compose(to, name, payload);
      if (!(composed instanceof Promise)) {
        sends.push(composed);
        return SENT;
      }
      // A refusal is the method's to catch if it awaits the send, and else the node's exception.
      // After a fault of the store, the engine runs the step again whatever the method made of it.
      let isAwaited = false;
      const settled = composed.catch((error: unknown) =>
        isAwaited && !(error instanceof StoreUnavailableError) ? undefined : Promise.reject(error as Error),
      );
      settled.catch(() => undefined);
      sends.push(settled);
      return {
        // oxlint-disable-next-line no-thenable
        then(onSent, onRefused) {
          isAwaited = true;
          return composed.then(() => undefined).then(onSent, onRefused);
        },
      };
    };
  }

  #open(member: string): Requests {
    if (this.#requests.isClosed) throw this.#tooLate(member);
    return this.#requests;
  }

  #tooLate(member: string): BackstepError {
    const message = `ctx.${member}() was called after '${this.node}' had ended. Await all work before the method returns.`;
    return new BackstepError('STEP_ENDED', message);
  }
}
