import type { Policy } from '../machine/environment.js';
import type { NumberedEntry } from '../machine/history.js';
import type { Letter } from '../machine/mail.js';
import type { Graph } from '../definition/graph.js';
import type { SendOptions, SqlSupport, Store, Within } from '../store/contract.js';
import type { SendOutcome, Status } from '../store/records.js';
import type { Birth } from './birth.js';
import type { Catalog } from './catalog.js';
import type { Clock, Interceptor, Logger, Telemetry } from './hooks.js';
import type { Limits } from './limits.js';
import type { Observer } from './observer.js';
import type { Outage } from './outage.js';
import type { Outlines } from './outlines.js';

/** What all parts of one engine share. */
export interface Services {
  readonly catalog: Catalog;
  readonly outlines: Outlines;
  readonly limits: Limits;
  readonly policy: Policy;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly outage: Outage;
  readonly intercept: Interceptor | undefined;
  readonly random: (() => number) | undefined;
  readonly telemetry: Telemetry | undefined;
  readonly sql: SqlSupport | undefined;
  readonly sqlDeadlineMs: number;
  /** How many snapshots a new instance keeps, if any. */
  snapshotsFor(graph: Pick<Graph, 'name' | 'keepSnapshots'>, id: string): number | undefined;
  /** Told of all that has become durable. */
  readonly report: ((instanceId: string, graph: Graph, news: News) => void) | undefined;
  readonly memory: { /** Drops an in-memory instance, as a crash would. */ discard(id: string): void };
  /** Where durable instances live, or in-memory ones. */
  home(inMemory: boolean): Home;
}

/** What one commit brought. */
export interface News {
  readonly history: readonly NumberedEntry[];
  readonly status?: Status | undefined;
  /** Encoded. */
  readonly error?: string | undefined;
}

/** A store with the worker on it. */
export interface Home {
  readonly store: Store;
  readonly observer: Observer;
  /** Whether it was created. If not, the id exists. */
  start(birth: Birth, within?: Within): Promise<boolean>;
  send(to: string, letter: Letter, options?: Posting): Promise<SendOutcome>;
}

/** How a letter is sent. */
export interface Posting extends Pick<SendOptions, 'expect' | 'within'> {
  readonly key?: string | undefined;
}
