import type { Services } from '../runtime/services.js';
import type { Logger } from '../runtime/hooks.js';
import type { Status } from '../store/records.js';
import type { Codec } from '../variables/codec.js';
import { type Step, stepOf } from './views.js';

interface EventSource {
  readonly instanceId: string;
  readonly process: string;
}

/** An instance has come to rest or to its end. */
export interface StatusEvent extends EventSource {
  readonly kind: Exclude<Status, 'running'>;
  /** What it failed with or is frozen by. */
  readonly cause?: unknown;
}

/** What `onEvent` is told, once it is durable: each entry of a history, and each change of status. */
export type EngineEvent = (Step & EventSource) | StatusEvent;

/** A listener that throws or rejects is logged, and changes nothing. */
export function reporter(onEvent: (event: EngineEvent) => unknown, codec: Codec, logger: Logger): Services['report'] {
  const complain = (error: unknown): void => logger.error('The onEvent listener failed.', error);
  const tell = (make: () => EngineEvent): void => {
    try {
      const result = onEvent(make());
      if (result instanceof Promise) result.catch(complain);
    } catch (error) {
      complain(error);
    }
  };
  return (instanceId, { name: process }, { history, status, error }) => {
    for (const entry of history) tell(() => ({ ...stepOf(entry, codec), instanceId, process }));
    if (status === undefined || status === 'running') return;
    tell(() => ({ kind: status, instanceId, process, ...(error === undefined ? {} : { cause: codec.decode(error) }) }));
  };
}
