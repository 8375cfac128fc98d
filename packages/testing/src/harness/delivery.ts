import { AsyncLocalStorage } from 'node:async_hooks';
import type { SendOutcome } from '@backstep/core';

const attempts = new AsyncLocalStorage<{ unsent: Delivery | undefined }>();

/** The message or request of one of the test's calls. It is stored once, however often a crash has the call repeated. */
export class Delivery {
  private outcome: Promise<SendOutcome> | undefined;

  /** Only an attempt's first message is its own: the work that it wakes inherits its context. */
  static async send(store: () => Promise<SendOutcome>): Promise<SendOutcome> {
    const attempt = attempts.getStore();
    const delivery = attempt?.unsent;
    if (attempt === undefined || delivery === undefined) return store();
    attempt.unsent = undefined;
    return delivery.storeOnce(store);
  }

  async storeOnce(store: () => Promise<SendOutcome>): Promise<SendOutcome> {
    if (this.outcome === undefined) return (this.outcome = store());
    const outcome = await this.outcome;
    // What the dead engine claimed with it is not the new one's.
    return outcome.kind === 'stored' ? { kind: 'stored', seq: outcome.seq } : outcome;
  }

  async attempt<T>(call: () => T | Promise<T>): Promise<T> {
    return attempts.run({ unsent: this }, call);
  }
}
