import { setTimeout as sleep } from 'node:timers/promises';
import { StoreUnavailableError } from '../errors.js';
import type { Logger } from './hooks.js';

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 2000;
const REPORT_EVERY_MS = 10_000;
/** How long a caller is kept waiting before it is told that the store is unavailable. */
const CALLER_PATIENCE_MS = 15_000;

/** Backs off from a store that fails, and says so once in a while rather than once for each instance. */
export class Outage {
  private reportedAt: number | undefined;
  private readonly closing = new Set<() => void>();
  private isClosed = false;

  constructor(private readonly logger: Logger) {}

  /** Reports a fault, and waits the longer the more often the same work has met one. Always in real time. */
  async pause(fault: unknown, earlierFaults: number): Promise<void> {
    if (this.isClosed) throw fault;
    if (this.reportedAt === undefined || performance.now() - this.reportedAt > REPORT_EVERY_MS) {
      this.reportedAt = performance.now();
      this.logger.warn('Backstep cannot use its store, and keeps trying.', fault);
    }
    const controller = new AbortController();
    const cut = (): void => controller.abort();
    this.closing.add(cut);
    const ms = Math.min(FIRST_PAUSE_MS * 2 ** earlierFaults, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    await sleep(ms, undefined, { signal: controller.signal }).catch(() => undefined);
    this.closing.delete(cut);
    if (this.isClosed) throw fault;
  }

  recovered(): void {
    if (this.reportedAt === undefined) return;
    this.reportedAt = undefined;
    this.logger.warn('Backstep can use its store again.');
  }

  /** Tries until it works, or the engine has closed. For the engine's own work. */
  persist<T>(work: (faults: number) => Promise<T>): Promise<T> {
    return this.retry(work);
  }

  /** Tries for a while. For work that a caller awaits and that is safe to repeat. */
  insist<T>(work: (faults: number) => Promise<T>): Promise<T> {
    let since: number | undefined;
    return this.retry(work, (fault) => {
      since ??= performance.now();
      return !(fault instanceof StoreUnavailableError) || performance.now() - since > CALLER_PATIENCE_MS;
    });
  }

  close(): void {
    this.isClosed = true;
    for (const cut of this.closing) cut();
  }

  private async retry<T>(work: (faults: number) => Promise<T>, isFinal?: (fault: unknown) => boolean): Promise<T> {
    for (let faults = 0; ; faults++) {
      try {
        const result = await work(faults);
        if (faults > 0) this.recovered();
        return result;
      } catch (fault) {
        if (isFinal?.(fault)) throw fault;
        await this.pause(fault, faults);
      }
    }
  }
}
