import type { PruneQuery } from '../store/contract.js';
import { LIVE_STATUSES, type InstanceSummary, type ProcessVersion } from '../store/records.js';
import type { Services } from './services.js';

const PRUNE_BATCH = 500;
const PRUNE_EVERY_MS = 60_000;
const NUDGE_PAGE = 200;

/** Deletes ended instances in batches that are small enough to leave the store to live ones in between. */
export async function prune(
  services: Services,
  query: Omit<PruneQuery, 'limit'>,
  isStopped: () => boolean,
): Promise<number> {
  const { store } = services.home(false);
  let total = 0;
  for (let deleted = PRUNE_BATCH; deleted >= PRUNE_BATCH && !isStopped(); total += deleted) {
    await new Promise(setImmediate);
    deleted = await services.outage.insist(() => store.prune({ ...query, limit: PRUNE_BATCH }));
  }
  return total;
}

/** Prunes by each process's retention, from now on. Returns a function that stops it. */
export function keepPruning(
  services: Services,
  retention: ReadonlyMap<string, number>,
  track: (work: Promise<void>) => void,
): () => void {
  const { clock, logger } = services;
  let isStopped = false;
  let cancel: (() => void) | undefined;
  const round = async (): Promise<void> => {
    try {
      for (const [process, ms] of retention)
        await prune(services, { process, endedBefore: clock.now() - ms }, () => isStopped);
    } catch (error) {
      if (!isStopped) logger.warn('Backstep could not prune ended instances, and will try again.', error);
    }
    // Under a long retention a few hours more do no harm.
    const pauseMs = Math.max(
      Math.min(PRUNE_EVERY_MS, ...retention.values()),
      Math.min(...retention.values()) / 100,
      100,
    );
    if (!isStopped) cancel = clock.after(pauseMs, () => track(round()), { canWait: true });
  };
  track(round());
  return () => {
    isStopped = true;
    cancel?.();
  };
}

/** Wakes one page of an old version's live instances, so that a worker migrates them. Gives where the next page begins. */
export async function nudgePage(
  services: Services,
  version: ProcessVersion,
  after?: InstanceSummary,
): Promise<InstanceSummary | undefined> {
  const home = services.home(false);
  const page = await services.outage.insist(() =>
    home.store.list({ ...version, statuses: LIVE_STATUSES, after, limit: NUDGE_PAGE }),
  );
  await Promise.all(page.map(({ id }) => services.outage.insist(() => home.send(id, { kind: 'nudge' }))));
  return page.length < NUDGE_PAGE ? undefined : page.at(-1);
}
