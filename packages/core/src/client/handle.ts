import type { Duration } from '../definition/duration.js';
import { outlineOf } from '../definition/outline.js';
import type { MessageName, NodeName, OutputOf, PayloadArgs, VariablesOf } from '../definition/process-types.js';
import { BackstepError } from '../errors.js';
import type { GoBackRequest, Request } from '../machine/mail.js';
import { parseCheckpoint } from '../runtime/checkpoint.js';
import { checkId } from '../runtime/limits.js';
import { endedInstance } from '../runtime/messages.js';
import { type Result, resultOf } from '../runtime/observer.js';
import { hasEnded } from '../store/records.js';
import type { Codec } from '../variables/codec.js';
import { decodeFields } from '../variables/variables.js';
import { checkChoice, checkCount, checkKeys, checkTypes, invalidOption } from '../definition/check-options.js';
import { checkSpelling, overlayOf } from './overlay.js';
import type { InstanceLink } from './instance-link.js';
import { compare, dryRun, endedRefusal, fieldsAt, type GoBackReport, readPast, type VariableChanges } from './past.js';
import { errorOf, historyOf, type InstanceView, type Step, viewOf } from './views.js';

/** Options of `handle.send`. */
export interface MessageOptions {
  /** A second message with this key is dropped, so that a webhook may be delivered twice. */
  readonly key?: string;
  /** The application's own Knex transaction: the message is sent only if that commits. */
  readonly transaction?: unknown;
}

/** Options of every operator's call. */
export interface RequestOptions {
  /** How long to wait for a worker to carry it out. After that the call rejects, and the request stays stored. */
  readonly timeout?: Duration;
}

/** Options of `handle.goBack`. */
export interface GoBackOptions<P = unknown> extends RequestOptions {
  /** Laid over the restored variables. */
  readonly variables?: Partial<VariablesOf<P>>;
  /** Kept in the history. */
  readonly reason?: string;
  /** Refuse if the instance has moved on from this revision. */
  readonly revision?: number;
  /** Stay suspended afterwards. With `false`, also end an earlier `suspend()`. */
  readonly suspend?: boolean;
  /** Change nothing, and only report. */
  readonly dryRun?: boolean;
}

/** Options of `handle.unfreeze`. */
export interface UnfreezeOptions<P = unknown> extends RequestOptions {
  /** Try the failing node again (the default), go on after it, or fail the instance. */
  readonly action?: 'retry' | 'skip' | 'fail';
  /** Laid over the variables first. */
  readonly variables?: Partial<VariablesOf<P>>;
}

const WHOLE_WINDOW: GoBackRequest = { kind: 'goBack', target: { to: '*' } };

/** Decodes an instance's output, or throws what it ended with. */
function outputOf(id: string, { ending, output }: Result, codec: Codec): unknown {
  if (ending.status !== 'completed') throw errorOf(id, ending, (text) => codec.decode(text));
  return output === undefined ? undefined : codec.decode(output);
}

/** Stands for one instance of the process `P`. It holds no state of its own, so any engine on the store can make one. */
export class Handle<P = unknown> {
  /** The instance's id. */
  readonly id: string;
  readonly #link: InstanceLink;
  readonly #codec: Codec;

  /** @internal */
  constructor(link: InstanceLink) {
    this.id = link.id;
    this.#link = link;
    this.#codec = link.runtime.catalog.codec;
  }

  /** The output, once it has completed. Rejects with an `UnhandledProcessError` or a `CancelledError` if it did not. */
  async result(): Promise<OutputOf<P>> {
    const link = this.#link;
    const result = await (link.isReleased ? link.until(resultOf) : link.home.observer.result(this.id));
    link.check(result.process);
    return outputOf(this.id, result, this.#codec) as OutputOf<P>;
  }

  /** The view, once only a new message, a timer, a callee or an operator can move it, or it has ended. */
  async settled(): Promise<InstanceView<VariablesOf<P>>> {
    const { clock } = this.#link.runtime;
    return this.#link.until(async (row, source) => {
      this.#link.check(row.process);
      const isQuiet = row.leased
        ? parseCheckpoint(row.state).header.seen === row.received
        : (row.dueAt ?? Infinity) > clock.now();
      if (row.status === 'running' || !isQuiet) return undefined;
      const view = await viewOf(source, this.#codec, row);
      return view.status === row.status ? (view as InstanceView<VariablesOf<P>>) : undefined;
    });
  }

  /** The view as of the last commit. */
  inspect(): Promise<InstanceView<VariablesOf<P>>> {
    return this.#link.read(
      (row) => viewOf(this.#link.source, this.#codec, row) as Promise<InstanceView<VariablesOf<P>>>,
    );
  }

  /** Its steps, exceptions and operators' acts, oldest first. */
  history(): Promise<Step[]> {
    return this.#link.read((row) => historyOf(this.#link.source, this.#codec, row));
  }

  /** Resolves once the message is stored. One that comes early waits for its node. */
  async send<Name extends MessageName<P>>(name: Name, ...rest: PayloadArgs<P, Name, MessageOptions>): Promise<void> {
    const link = this.#link;
    const { runtime } = link;
    const [payload, options = {}] = rest;
    checkKeys(options, ['key', 'transaction'], 'send()');
    const key = options.key === undefined ? undefined : checkId(options.key, "The message's key", runtime.limits);
    await link.send(name, payload, key, options.transaction);
  }

  /** Undoes the last steps, or all from a node's latest visit on, and restores the variables and the position. */
  async goBack(
    target: number | { readonly to: NodeName<P> } = 1,
    options: GoBackOptions<P> = {},
  ): Promise<GoBackReport> {
    const link = this.#link;
    checkKeys(options, ['variables', 'reason', 'revision', 'suspend', 'dryRun', 'timeout'], 'goBack()');
    if (typeof target === 'number') checkCount(target, 'The number of steps');
    else if (typeof target?.to !== 'string')
      throw invalidOption("goBack() takes a number of steps, or { to: 'nodeName' }.");
    checkTypes(options, { reason: 'string', revision: 'number', suspend: 'boolean', dryRun: 'boolean' });
    const { reason, revision, suspend } = options;
    const steps = target === Infinity ? Number.MAX_SAFE_INTEGER : target;
    const variables = overlayOf(options.variables, this.#codec);
    const request: GoBackRequest = { kind: 'goBack', target: steps, variables, reason, revision, suspend };
    if (options.dryRun) {
      return link.read(async (row) => {
        const graph = link.runtime.catalog.successor(row);
        const outline = graph === undefined ? await link.runtime.outlines.find(row) : outlineOf(graph);
        const past = await readPast(link.source, row, request);
        if (graph !== undefined && variables !== undefined) checkSpelling(graph, variables, past.state.fields.keys());
        return dryRun(past, request, outline, this.#codec);
      });
    }
    const answer = await link.ask(request, options.timeout);
    if ('status' in answer) throw endedRefusal(answer);
    return answer.report as GoBackReport;
  }

  /** The variables as the history's entry `revision` left them; 0 is the start. Needs snapshots. */
  variablesAt(revision: number): Promise<VariablesOf<P>> {
    return this.#link.read(async (row) => {
      const past = await readPast(this.#link.source, row, WHOLE_WINDOW);
      return decodeFields(this.#codec, fieldsAt(past, revision)) as VariablesOf<P>;
    });
  }

  /** The variables that differ between two revisions; the second is the present one unless given. Needs snapshots. */
  diff(from: number, to?: number): Promise<VariableChanges> {
    return this.#link.read(async (row) => {
      const past = await readPast(this.#link.source, row, WHOLE_WINDOW);
      return compare(fieldsAt(past, from), to === undefined ? past.state.fields : fieldsAt(past, to), this.#codec);
    });
  }

  /** Has a frozen instance go on. */
  async unfreeze(options: UnfreezeOptions<P> = {}): Promise<void> {
    checkKeys(options, ['action', 'variables', 'timeout'], 'unfreeze()');
    const action = checkChoice(options.action ?? 'retry', ['retry', 'skip', 'fail'], '`action`');
    await this.#ask({ kind: 'unfreeze', action, variables: overlayOf(options.variables, this.#codec) }, options);
  }

  /** Stops it and undoes what it did. Resolves once it is cancelled, or has frozen in an undo. */
  async cancel(reason?: string, options: RequestOptions = {}): Promise<void> {
    if (reason !== undefined && typeof reason !== 'string')
      throw invalidOption('The reason of cancel() must be a string.');
    await this.#ask({ kind: 'cancel', reason }, options);
  }

  /** Holds it after its running steps. Messages are still stored, and timers wait. */
  async suspend(options: RequestOptions = {}): Promise<void> {
    await this.#ask({ kind: 'suspend' }, options);
  }

  /** Has a suspended instance go on. */
  async resume(options: RequestOptions = {}): Promise<void> {
    await this.#ask({ kind: 'resume' }, options);
  }

  /** Deletes an ended instance with all that is stored of it. Its callees are instances of their own, and stay. */
  erase(): Promise<void> {
    const { id } = this;
    return this.#link.read(async ({ status }) => {
      if (!hasEnded(status))
        throw new BackstepError('INSTANCE_LIVE', `Instance '${id}' is ${status}. Cancel it first, then erase it.`);
      await this.#link.home.store.prune({ id, limit: 1 });
    });
  }

  async #ask(request: Request, { timeout }: RequestOptions): Promise<void> {
    const answer = await this.#link.ask(request, timeout);
    if ('status' in answer && !(request.kind === 'cancel' && answer.status === 'cancelled'))
      throw endedInstance(this.id);
  }
}
