import type { Message, ProcessVersion, SendOptions, SendOutcome } from '@backstep/core';
import type { Dialect, Session, VirtualNow } from '../dialect.js';
import { toLoaded, type LoadedTuple } from './rows.js';

/** What a database says of a message to an instance that exists. */
export type SendReply = [kind: SendOutcome['kind'], seq: number, claimed: LoadedTuple | null];

export async function send(
  session: Session,
  dialect: Dialect,
  now: VirtualNow,
  { to, key, body }: Message,
  { maxStored, expect, claim }: SendOptions,
): Promise<SendOutcome> {
  const limit = Number.isFinite(maxStored) ? maxStored : null;
  const processes = processesJson(claim?.processes ?? []);
  const [reply] = await dialect.send(session, [
    now,
    to,
    key ?? null,
    body,
    limit,
    processes,
    claim?.leaseMs ?? 0,
    expect?.process ?? null,
    expect?.version ?? null,
  ]);
  if (!reply) return { kind: 'unknown' };
  const [kind, seq, claimed] = reply;
  if (kind !== 'stored') return { kind };
  return claimed ? { kind, seq, claimed: toLoaded(claimed) } : { kind, seq };
}

/** A JSON array of `[process, version]` pairs. */
function processesJson(processes: readonly ProcessVersion[]): string {
  return JSON.stringify(processes.map(({ process, version }) => [process, version]));
}
