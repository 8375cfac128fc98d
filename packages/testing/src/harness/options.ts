import { BackstepError, type Duration, type EngineOptions, type ServiceId, type Store } from '@backstep/core';
import { ContainerInstance } from 'typedi';
import type { Coverage } from './coverage.js';
import type { Stub } from './stubs.js';

/** The engine's options that the harness sets itself, and what to use in their place. */
const RESERVED = {
  clock: 'Use `now` and advance().',
  container: 'Use `services`.',
  lease: 'Use restart() to end leases.',
  poll: 'It looks for work at each of its calls.',
};

/** Options of `createHarness`. Those not listed here go to the engine. */
export interface HarnessOptions<Callees extends readonly unknown[] = readonly unknown[]> extends Omit<
  EngineOptions,
  'store' | keyof typeof RESERVED
> {
  /** What `inject` gives in this harness, as pairs: `[[Payments, fakePayments]]`. */
  readonly services?: Iterable<readonly [id: ServiceId, value: unknown]>;
  /** Where instances are kept (a new `MemoryStore`). */
  readonly store?: Store;
  /** Where virtual time begins (the present). */
  readonly now?: Date | number | string;
  /** How long, in real time, a method may stay pending before the harness stops waiting for it ('1s'). */
  readonly patience?: Duration;
  /** Picks the order in which parallel branches start and end, and the jitter of retries. */
  readonly seed?: number;
  /** Functions that answer in place of called processes, as pairs: `[[CreditCheck, (input) => 720]]`. */
  readonly stubs?: { readonly [K in keyof Callees]: Stub<Callees[K]> };
  /** Gathers what runs here, together with what runs in other harnesses. */
  readonly coverage?: Coverage;
}

/** What a restart may change, as a deploy would. */
export type RestartOptions = Omit<
  HarnessOptions,
  'services' | 'store' | 'now' | 'patience' | 'intercept' | 'seed' | 'stubs' | 'coverage'
>;

export function refuseReserved(options: object): void {
  for (const [name, fix] of Object.entries(RESERVED)) {
    if (name in options) throw invalid(`The harness sets \`${name}\` itself. ${fix}`);
  }
}

export function startTime(now: HarnessOptions['now'] = Date.now()): number {
  const time = new Date(now).getTime();
  if (time > 0) return time;
  throw invalid("`now` must be a time after 1970: a Date, milliseconds, or text such as '2030-01-31T09:00Z'.");
}

export function containerOf(services: HarnessOptions['services'] = []): ContainerInstance {
  const container = new ContainerInstance('harness');
  for (const pair of Symbol.iterator in Object(services) ? services : [undefined]) {
    if (!Array.isArray(pair) || pair.length !== 2 || !pair[0]) {
      throw invalid('`services` takes a list of pairs, such as [[Payments, fakePayments]].');
    }
    container.set({ id: pair[0] as string, value: pair[1] as unknown });
  }
  return container;
}

export function invalid(message: string): BackstepError {
  return new BackstepError('INVALID_OPTION', message);
}
