import type { Graph } from '../definition/graph.js';
import { BackstepError, CancelledError } from '../errors.js';
import { cancelOf, isAwaited } from '../machine/calls.js';
import type { Launch } from '../machine/changes.js';
import type { Machine } from '../machine/machine.js';
import type { Callee } from '../machine/state.js';
import type { Birth } from './birth.js';
import type { Result } from './observer.js';
import type { Services } from './services.js';

const AFTER_FAULT_MS = 100;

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
      priority: graph.priority || undefined,
      trace: services.telemetry?.begin({ instanceId: id, process: graph.name, callerTrace: header.trace }),
      unchecked: graph.inputSchema && true,
    },
  };
}

interface Watched {
  /** Whether the instance is this caller's own, once that is known. */
  readonly isOwn: Promise<boolean>;
  isCancelled: boolean;
}

/**
 * Awaits the callees that no commit connects with their caller: where either side is in memory, or the callee's id
 * belonged to an instance already. The caller stays in its worker's memory meanwhile.
 */
export class Callees {
  private readonly watched = new WeakMap<Callee, Watched>();
  /** The in-memory callees that this caller has started and that still run. */
  private readonly inMemory = new Set<string>();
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

  /** The caller has left this worker. Its in-memory callees go as in a crash, and are called again wherever it goes on. */
  close(): void {
    this.isClosed = true;
    for (const id of this.inMemory) this.services.memory.discard(id);
  }

  private follow(callee: Callee, graph: Graph): void {
    const { id, cancelled } = callee;
    let watched = this.watched.get(callee);
    if (watched === undefined) {
      const isLost = cancelled !== undefined && graph.inMemory;
      watched = { isOwn: isLost ? Promise.resolve(false) : this.watch(callee, graph), isCancelled: false };
      this.watched.set(callee, watched);
    }
    if (cancelled === undefined || watched.isCancelled) return;
    watched.isCancelled = true;
    const { outage } = this.services;
    const cancel = async (isOwn: boolean): Promise<void> => {
      if (isOwn) await outage.persist(() => this.services.home(graph.inMemory).send(id, cancelOf(cancelled)));
      else this.reply(id, failed(this.m, new CancelledError(id)));
    };
    watched.isOwn.then(cancel).catch(() => undefined);
  }

  private watch(callee: Callee, graph: Graph): Promise<boolean> {
    const { observer } = this.services.home(graph.inMemory);
    const isOwn = this.startOrFind(callee, graph);
    // An in-memory instance is gone once it has ended, so it is awaited from the very start.
    const ended = graph.inMemory
      ? Promise.all([observer.result(callee.id), isOwn]).then(([result]) => result)
      : isOwn.then(() => observer.result(callee.id));
    ended.then(
      (result) => this.reply(callee.id, result),
      (error: unknown) => this.refused(callee, error),
    );
    return isOwn;
  }

  private async startOrFind({ id, input }: Callee, graph: Graph): Promise<boolean> {
    const { services, m } = this;
    const home = services.home(graph.inMemory);
    if (input !== undefined && (await home.start(calleeBirth(services, m, { id, graph, input, awaited: true })))) {
      if (graph.inMemory && this.isClosed) services.memory.discard(id);
      else if (graph.inMemory) this.inMemory.add(id);
      return true;
    }
    const [row] = await home.store.load([id]);
    if (row !== undefined && row.process !== graph.name) throw idInUse(id, row.process, graph.name);
    if (row?.parentId !== m.env.instanceId) return false;
    if (id.startsWith(`${row.parentId}:`) && !m.graph.inMemory && !graph.inMemory) {
      // A caller's id is free again once it is erased, but its callees stay, and their results answer other questions.
      const [caller] = await home.store.load([row.parentId]);
      if (caller !== undefined && row.createdAt < caller.createdAt) throw leftOver(id, caller.id);
    }
    return true;
  }

  private refused(callee: Callee, error: unknown): void {
    const code = error instanceof BackstepError ? error.code : undefined;
    if (code === 'ENGINE_CLOSED') return;
    if (code !== 'STORE_UNAVAILABLE') return this.reply(callee.id, failed(this.m, error));
    setTimeout(() => {
      this.watched.delete(callee);
      this.onReply();
    }, AFTER_FAULT_MS).unref();
  }

  private reply(id: string, { ending, output }: Pick<Result, 'ending' | 'output'>): void {
    if (this.isClosed) return;
    this.inMemory.delete(id);
    this.m.inbox.add({ kind: 'reply', callee: id, ending, output, seq: 0, sentAt: 0 });
    this.onReply();
  }
}

function failed(m: Machine, error: unknown): Pick<Result, 'ending' | 'output'> {
  return { ending: { status: 'failed', error: m.env.encodeThrown(error) }, output: undefined };
}

function leftOver(id: string, callerId: string): BackstepError {
  const fix = 'Erase the callees of an instance before its id is used again, or use another id.';
  return new BackstepError('ID_IN_USE', `The callee '${id}' is left from an earlier instance '${callerId}'. ${fix}`);
}

export function idInUse(id: string, process: string, wanted: string): BackstepError {
  return new BackstepError(
    'ID_IN_USE',
    `The id '${id}' belongs to an instance of '${process}', not of '${wanted}'. Use another id.`,
  );
}
