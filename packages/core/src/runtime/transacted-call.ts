import { NodeTimeoutError, ProcessCallError } from '../errors.js';
import { Machine } from '../machine/machine.js';
import type { Transaction } from '../machine/state.js';
import type { Task } from '../machine/tasks.js';
import { begin } from '../machine/turn.js';
import { Activity, type Stage } from './activity.js';
import { InstanceEnvironment } from './instance-environment.js';
import type { Argument } from './invoke.js';
import { validate } from './messages.js';
import type { Requests } from './run-context.js';

/**
 * Runs a callee from start to end inside its caller's step, as one transaction that the caller commits.
 * Gives its output, and leaves in `caller.callee` what else the step must take over.
 */
export async function callTransacted(caller: Activity, task: Task, requests: Requests): Promise<Argument> {
  const { callee: graph, calleeId: id, calleeInput } = task.callee as NonNullable<Task['callee']>;
  const { services } = caller.env;
  const { codec } = services.catalog;
  const failure = (cause: unknown): ProcessCallError => new ProcessCallError(graph.name, id, cause);
  const program = services.catalog.program(graph);
  let env: InstanceEnvironment;
  try {
    const input = await validate(
      graph.inputSchema,
      codec.decode(calleeInput),
      'INVALID_INPUT',
      `The input of '${graph.name}'`,
    );
    env = new InstanceEnvironment(services, program, id, program.shape.initial(codec.encode(input, 'input')));
  } catch (cause) {
    throw failure(cause);
  }
  const { callDepth = 0, repeatable, trace } = caller.stage.m.header;
  const m = new Machine(graph, env, { tick: 0, revision: 0, runs: 0, callDepth: callDepth + 1, repeatable, trace });
  m.enclosed = true;
  begin(m, undefined);
  const output = (): Argument => {
    const text = env.fields.get('output');
    return [text === undefined ? undefined : codec.decode(text)];
  };
  if (m.root.todo.kind !== 'run') {
    const error = m.root.frame(0).ending?.error;
    if (error === undefined) return output();
    throw failure(env.decode(error));
  }

  let cancelTimer: (() => void) | undefined;
  return new Promise<Argument>((resolve, reject) => {
    const handOver = (activity: Activity): void => {
      const { owed, irreversible, failure: failed } = activity.strand.tx as Transaction;
      const variables = (): string =>
        JSON.stringify({ fields: [...(failed ? activity.variablesAtThrow() : activity.workspace.fields)] });
      const callee =
        owed.length === 0 ? undefined : { process: graph.name, version: graph.version, id, variables: variables() };
      const left = { irreversible, owed: owed.map((undo) => ({ ...undo, callee: undo.callee ?? callee })) };
      caller.callee = { left, doom: activity.wasDoomed, sends: activity.sends, launches: activity.launches };
    };
    const stage: Stage = {
      m,
      env,
      caller,
      // The callee's methods take turns inside the calling node's use, which commits or drops all that they do.
      async openSql() {
        await (requests.sql ??= caller.enterSql());
        return caller.session as NonNullable<Activity['session']>;
      },
      dropSql: async () => undefined,
      fetch: async () => undefined,
      wake: () => undefined,
      callTransacted,
      commit(activity) {
        handOver(activity);
        try {
          activity.workspace.commit(activity.task.method);
          resolve(output());
        } catch (cause) {
          reject(failure(cause));
        }
      },
      rollBack(activity) {
        handOver(activity);
        reject(failure(env.decode(activity.strand.tx?.failure?.fault.error ?? '')));
      },
      ended: () => reject(failure(env.decode(m.root.frame(0).ending?.error ?? codec.encode(undefined, 'error')))),
      broke: (_, fault) => reject(fault as Error),
    };
    const activity = (caller.enclosed = new Activity(stage, m.root));
    const timeoutMs = task.node?.timeoutMs;
    if (timeoutMs !== undefined) {
      const timeOut = (): void => activity.cancel(new NodeTimeoutError(task.method, timeoutMs, task.key), true);
      cancelTimer = services.clock.after(timeoutMs, timeOut);
      requests.cutShort = reject;
    }
    if (caller.cancellation !== undefined) activity.cancel(caller.cancellation);
    activity.proceed();
  }).finally(() => cancelTimer?.());
}
