import pg from 'pg';
import { onEmptyDatabase } from './databases.js';
import { inFreshProcess } from './in-fresh-process.js';
import { relay } from './network.js';
import type { Contender, Figures, Workload } from './src/contract.js';

/** The number of transactions that have written, on the whole server. */
async function commitsSoFar(location: string): Promise<number> {
  const client = new pg.Client(location);
  await client.connect();
  const { rows } = await client.query<{ count: string }>('select txid_current() as count').finally(() => client.end());
  return Number(rows[0]?.count);
}

/** One trial, in a fresh process on an empty database. */
export function measure(workload: Workload, contender: Contender, seconds: string): Promise<Figures> {
  const trial = (location: string) =>
    inFreshProcess<Figures>('trial.js', [workload.name, contender.name, location, seconds]);
  return onEmptyDatabase(contender.database, async (location) => {
    if (workload.roundTripMs === undefined) return trial(location);
    const network = await relay(location, workload.roundTripMs);
    const before = await commitsSoFar(location);
    const { steps, ...figures } = await trial(network.location).finally(network.close);
    if (steps === undefined) return figures;
    const commits = (await commitsSoFar(location)) - before;
    return { 'statements per step': network.traffic.statements / steps, 'commits per step': commits / steps };
  });
}
