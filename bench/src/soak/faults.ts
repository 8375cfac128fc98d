import { createHash } from 'node:crypto';

export interface Fault {
  readonly kind: 'kill' | 'restart';
  /** It falls due once this many orders have been started. */
  readonly after: number;
}

/** The last orders are spared, so that a fault that comes late still finds work in flight. */
const EXPOSED_SHARE = 0.9;

/** Spreads the faults over the run: each at a seeded place in a stretch of its own. */
export function planFaults(counts: Record<Fault['kind'], number>, orders: number, seed: string): Fault[] {
  const spread = (kind: Fault['kind']) =>
    Array.from({ length: counts[kind] }, (_, index): Fault => {
      const offset = createHash('sha256').update(`${seed} ${kind} ${index}`).digest().readUInt32BE() / 2 ** 32;
      return { kind, after: ((index + offset) / counts[kind]) * orders * EXPOSED_SHARE };
    });
  return [...spread('kill'), ...spread('restart')].sort((a, b) => a.after - b.after);
}
