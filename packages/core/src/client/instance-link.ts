import type { Duration } from '../definition/duration.js';
import { toMilliseconds } from '../definition/duration.js';
import { BackstepError } from '../errors.js';
import type { Answer, Request, UserMessage } from '../machine/mail.js';
import { answerKey, only } from '../machine/record-keys.js';
import { idInUse } from '../runtime/callees.js';
import { checkSent, composeMessage, endedInstance, unknownInstance } from '../runtime/messages.js';
import { engineClosed, type Source } from '../runtime/observer.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Home } from '../runtime/services.js';
import type { Within } from '../store/contract.js';
import { hasEnded, type InstanceRow, type ProcessVersion, type SendOutcome } from '../store/records.js';

/** A handle's way to its instance, in whichever store that lives. */
export class InstanceLink {
  readonly home: Home;
  readonly source: Source;
  readonly inMemory: boolean;

  constructor(
    readonly runtime: Runtime,
    readonly id: string,
    /** The process that the caller takes it for. */
    private readonly expected?: string,
    /** Its version, as last seen. */
    private known?: ProcessVersion,
    keepsake = runtime.memory.has(id) ? runtime.memory.keepsake(id) : undefined,
  ) {
    this.inMemory = keepsake !== undefined;
    this.home = runtime.home(this.inMemory);
    this.source = keepsake ?? this.home.store;
  }

  /** Whether the engine has let go of it, so that only `source` knows it. */
  get isReleased(): boolean {
    return 'remains' in this.source && this.source.remains !== undefined;
  }

  /** Runs a reading, which is safe to repeat after a fault of the store. */
  read<T>(reading: (row: InstanceRow) => T | Promise<T>, within?: Within): Promise<T> {
    if (this.runtime.isClosed) return Promise.reject(engineClosed());
    const once = async (): Promise<T> => {
      const [row] = await this.source.load([this.id], within);
      if (row === undefined) throw unknownInstance(this.id);
      this.check(row.process);
      this.known = { process: row.process, version: row.version };
      return reading(row);
    };
    return within === undefined ? this.runtime.outage.insist(once) : once();
  }

  check(process: string): void {
    if (this.expected !== undefined && process !== this.expected) throw idInUse(this.id, process, this.expected);
  }

  version(within?: Within): ProcessVersion | Promise<ProcessVersion> {
    if (this.runtime.isClosed) throw engineClosed();
    return this.known ?? this.read(({ process, version }) => ({ process, version }), within);
  }

  /** Sends a message, and throws unless it is stored. */
  async send(name: string, payload: unknown, key: string | undefined, within: Within): Promise<void> {
    const { runtime, id } = this;
    const post = (letter: UserMessage, expect?: ProcessVersion): Promise<SendOutcome> => {
      if (runtime.isClosed) throw engineClosed();
      if (this.isReleased) throw endedInstance(id);
      const send = () => this.home.send(id, letter, { key, expect, within });
      // Only a key makes it safe to send again when the outcome is unknown.
      return key === undefined || within !== undefined ? send() : runtime.outage.insist(send);
    };
    // As a rule an instance is of its process's newest version, so that is tried before the row is read.
    const newest =
      this.known === undefined && this.expected !== undefined ? runtime.catalog.newest(this.expected) : undefined;
    const guess = newest && { process: newest.name, version: newest.version };
    const letter =
      guess && (await (async () => composeMessage(runtime, guess, name, payload))().catch(() => undefined));
    let outcome = letter && (await post(letter, guess));
    if (outcome === undefined || outcome.kind === 'unknown') {
      outcome = await post(await composeMessage(runtime, await this.version(within), name, payload, within));
    }
    checkSent(id, outcome, runtime);
  }

  until<T>(test: (row: InstanceRow, source: Source) => T | undefined | Promise<T | undefined>): Promise<T> {
    return this.isReleased
      ? this.read(async (row) => (await test(row, this.source)) as T)
      : this.home.observer.until(this.id, test);
  }

  /** Stores a request and awaits its answer. Gives the ended row if the instance ended first. */
  async ask(request: Request, timeout: Duration | undefined): Promise<{ readonly report?: unknown } | InstanceRow> {
    const timeoutMs = timeout === undefined ? undefined : toMilliseconds(timeout, '`timeout`');
    await this.version();
    const sent = this.isReleased ? ({ kind: 'ended' } as const) : await this.home.send(this.id, request);
    if (sent.kind === 'ended' || (sent.kind === 'unknown' && this.isReleased)) return this.read((row) => row);
    checkSent(this.id, sent, this.runtime);
    const key = answerKey(sent.kind === 'stored' ? sent.seq : 0);
    let isAwaited = true;
    const answered = this.until<Answer | InstanceRow>(async (row, source) => {
      if (!isAwaited) return row;
      const [record] = await source.read(this.id, [only(key)]);
      return record === undefined ? (hasEnded(row.status) ? row : undefined) : (JSON.parse(record[1]) as Answer);
    });
    const answer = await (timeoutMs === undefined
      ? answered
      : this.inTime(answered, timeoutMs, request.kind).finally(() => (isAwaited = false)));
    if ('refusal' in answer) throw this.runtime.catalog.codec.decode(answer.refusal);
    return answer;
  }

  private inTime<T>(answer: Promise<T>, ms: number, what: string): Promise<T> {
    return new Promise((resolve, reject) => {
      const message = `The ${what} of instance '${this.id}' was not carried out within ${ms} ms. It stays stored until a worker gets to it.`;
      const cancel = this.runtime.clock.after(ms, () => reject(new BackstepError('REQUEST_PENDING', message)));
      void answer.then(resolve, reject).finally(cancel);
    });
  }
}
