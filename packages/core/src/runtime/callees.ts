import type { Graph } from '../definition/graph.js';
import { BackstepError, CancelledError } from '../errors.js';
import { cancelOf, isAwaited } from '../machine/calls.js';
import type { Launch } from '../machine/changes.js';
import type { Machine } from '../machine/machine.js';
import type { Reply } from '../machine/mail.js';
import type { Callee } from '../machine/state.js';
import type { Birth } from './birth.js';
import type { Result } from './observer.js';
import type { Services } from './services.js';

/** What a callee is given by its caller. */
export function calleeBirth(services: Services, caller: Machine, { id, graph, input, awaited }: Launch): Birth {
  const { header, env } = caller;
  const isDurableCall = !caller.graph.inMemory && !graph.inMemory;
  return {
    id,
    process: graph.name,
    version: graph.version,
    input,
    keepSnapshots: services.snapshotsFor(graph, id),
    parentId: env.instanceId,
    inherited: {
      replyTo: awaited && isDurableCall ? env.instanceId : undefined,
      // A process that hands over to a new instance of itself, one way, may do so for ever.
      callDepth: awaited ? (header.callDepth ?? 0) + 1 : undefined,
      repeatable: (graph.inMemory && (!caller.graph.inMemory || header.repeatable)) || undefined,
      unchecked: graph.inputSchema && true,
    },
  };
}

interface Watched {
  readonly started: Promise<unknown>;
  isCancelled: boolean;
}

/**
 * Awaits the callees that no commit connects with their caller: where either side is in memory, or the callee's id
 * belonged to an instance already. The caller stays in its worker's memory meanwhile.
 */
export class Callees {
  private readonly watched = new Map<string, Watched>();
  private isClosed = false;

  constructor(
    private readonly services: Services,
    private readonly m: Machine,
    private readonly onReply: () => void,
  ) {}

  /** Whether the instance awaits any such callee. */
  static areAwaited(m: Machine): boolean {
    for (const { stack } of m.strands.values()) {
      if (stack.some((frame) => isAwaited(frame) && (frame.callee?.found || frame.callee?.input !== undefined)))
        return true;
    }
    return false;
  }

  /** Starts, awaits and cancels callees as the committed state says. */
  tend(): void {
    for (const { stack } of this.m.strands.values()) {
      for (const frame of stack) {
        const { callee } = frame;
        if (callee === undefined || !isAwaited(frame) || (!callee.found && callee.input === undefined)) continue;
        const graph = this.m.node(frame).call?.callee;
        if (graph !== undefined) this.follow(callee, graph);
      }
    }
  }

  /** The caller has left this worker, so its in-memory callees have nobody to reply to. */
  close(): void {
    this.isClosed = true;
    for (const id of this.watched.keys()) void this.services.home(true).send(id, cancelOf('stop'));
  }

  private follow({ id, input, cancelled }: Callee, graph: Graph): void {
    const { services } = this;
    const home = services.home(graph.inMemory);
    let watched = this.watched.get(id);
    if (watched === undefined) {
      if (cancelled !== undefined && graph.inMemory) {
        return this.reply(id, failed(this.m, graph, new CancelledError(id, 'it was lost with its engine')), graph);
      }
      const birth =
        input === undefined ? undefined : calleeBirth(services, this.m, { id, graph, input, awaited: true });
      // An in-memory instance is gone once it has ended, so it is awaited from the very start.
      const started = birth === undefined ? Promise.resolve() : home.start(birth);
      const ended = graph.inMemory
        ? Promise.all([home.observer.result(id), started]).then(([result]) => result)
        : started.then(() => home.observer.result(id));
      ended.then(
        (result) => this.reply(id, result, graph),
        (error: unknown) => this.refused(id, graph, error),
      );
      this.watched.set(id, (watched = { started, isCancelled: false }));
    }
    if (cancelled === undefined || watched.isCancelled) return;
    watched.isCancelled = true;
    watched.started
      .then(() => services.outage.persist(() => home.send(id, cancelOf(cancelled))))
      .catch(() => undefined);
  }

  private refused(id: string, graph: Graph, error: unknown): void {
    const code = error instanceof BackstepError ? error.code : undefined;
    if (code === 'ENGINE_CLOSED') return;
    if (code !== 'STORE_UNAVAILABLE') return this.reply(id, failed(this.m, graph, error), graph);
    this.watched.delete(id);
    this.onReply();
  }

  private reply(id: string, result: Result, graph: Graph): void {
    if (this.isClosed) return;
    const { ending, output } =
      result.process === graph.name ? result : failed(this.m, graph, idInUse(id, result.process, graph.name));
    const reply: Reply = { kind: 'reply', callee: id, ending, output };
    this.watched.delete(id);
    this.m.inbox.add({ ...reply, seq: 0, sentAt: 0 });
    this.onReply();
  }
}

function failed(m: Machine, { name }: Graph, error: unknown): Result {
  return { process: name, ending: { status: 'failed', error: m.env.encodeThrown(error) }, output: undefined };
}

export function idInUse(id: string, process: string, wanted: string): BackstepError {
  return new BackstepError(
    'ID_IN_USE',
    `The id '${id}' belongs to an instance of '${process}', not of '${wanted}'. Use another id.`,
  );
}
