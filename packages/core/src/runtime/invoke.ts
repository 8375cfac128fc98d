import type { Graph } from '../definition/graph.js';
import { BackstepError, NodeTimeoutError } from '../errors.js';
import type { Task } from '../machine/tasks.js';
import type { SqlTransaction } from '../store/contract.js';
import { type ContextHost, type Requests, RunContext } from './run-context.js';
import type { Services } from './services.js';

/** A method's argument, if it is handed one. */
export type Argument = readonly [unknown] | undefined;

/** Calls a task's method. Gives what it returns, or a promise if it is asynchronous. */
export function invoke(
  host: ContextHost & {
    readonly heldSession: SqlTransaction | undefined;
    readonly isEnclosed: boolean;
    readonly trace: string | undefined;
  },
  process: object,
  task: Task,
  argument: Argument,
  requests: Requests,
): unknown {
  const { services, program, instanceId } = host.env;
  const { intercept, sql } = services;
  const context = new RunContext(host, task, requests);
  const method = (process as Record<string, (...args: unknown[]) => unknown>)[task.method];
  if (typeof method !== 'function') return lacking(services, program.graph, task.method);
  const timeoutMs = task.node?.call?.style === 'reply' ? undefined : task.node?.timeoutMs;
  const call = (): unknown => (argument ? method.call(process, argument[0], context) : method.call(process, context));
  // The guard slows every promise of the program, and a method that takes no context cannot open a transaction.
  const mayHoldSql = host.heldSession !== undefined || method.length > (argument ? 1 : 0);
  const proceed = mayHoldSql && sql?.exclusive ? () => sql.guard(() => host.heldSession, call) : call;
  const { kind, attempt } = task;
  const result = intercept
    ? intercept(
        { instanceId, process: program.graph.name, kind, method: task.method, attempt, timeoutMs, trace: host.trace },
        proceed,
      )
    : proceed();
  if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return result;
  if (timeoutMs === undefined && !host.isEnclosed) return Promise.resolve(result);
  return new Promise((resolve, reject) => {
    const timeOut = (): void => requests.cutShort?.(new NodeTimeoutError(task.method, timeoutMs ?? 0, task.key));
    const cancel = timeoutMs === undefined ? undefined : services.clock.after(timeoutMs, timeOut);
    requests.cutShort = (error) => {
      cancel?.();
      requests.isClosed = true;
      reject(error);
      requests.abort(error);
    };
    void Promise.resolve(result).then(resolve, reject).finally(cancel);
  });
}

/** This worker lacks a method that a newer deploy has, so the instance is not its to run. */
export class Superseded extends BackstepError {}

async function lacking({ outage, outlines }: Services, graph: Graph, method: string): Promise<never> {
  const Failure = (await outage.persist(() => outlines.isSuperseded(graph))) ? Superseded : BackstepError;
  throw new Failure('UNSAFE_DEPLOY', `'${graph.name}' no longer has ${method}. Put it back, then unfreeze.`);
}
