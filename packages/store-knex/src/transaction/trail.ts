import { createHook, executionAsyncResource } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';

/**
 * Follows the code that a promise wakes. An AsyncLocalStorage cannot: it has to be entered before that code first waits.
 * A trail may also pick up bystanders that this code wakes in turn.
 */
export class Trail {
  readonly #resources = new WeakSet<object>();
  readonly #hook = createHook({
    init: (_id, _type, _trigger, resource) => {
      if (this.isHere()) this.#resources.add(resource);
    },
  });
  #starting = false;
  #ended = false;

  /** Resolves in a turn of the event loop of its own, so all that runs in the rest of that turn follows from it. */
  async start(): Promise<void> {
    await setImmediate();
    if (this.#ended) return;
    process.nextTick(() => (this.#starting = false));
    this.#starting = true;
    this.#hook.enable();
  }

  /** Whether the running code is on the trail. */
  isHere(): boolean {
    return !this.#ended && (this.#starting || this.#resources.has(executionAsyncResource()));
  }

  end(): void {
    this.#ended = true;
    this.#hook.disable();
  }
}
