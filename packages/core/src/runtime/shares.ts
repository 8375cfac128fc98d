import type { ClaimRequest } from '../store/contract.js';
import type { ProcessVersion } from '../store/records.js';

const MAX_CLAIM = 100;
/** Backstep's own processes, such as schedules, run too briefly to need slots set aside. */
const OWN_PREFIX = 'backstep.';
/** With several processes, no one of them gets this last part of a worker's slots. */
const RESERVE = 0.1;
/** Of fewer slots, one would be too large a part to leave idle. */
const MIN_SHARED = 4;
/** How long a worker leaves a process to others after meeting an instance that only a newer deploy can run. */
const STAND_BACK_MS = 2000;

/** Divides a worker's slots among its processes, so that a busy one does not starve the rest. */
export class Shares {
  /** Instances that run, or are about to. */
  active = 0;
  private readonly used = new Map<string, number>();
  private readonly standsBackUntil = new Map<string, number>();
  private readonly most: number;
  private claims = 0;

  constructor(
    private readonly processes: readonly ProcessVersion[],
    private readonly concurrency: number,
  ) {
    const users = new Set(processes.map(({ process }) => process).filter((name) => !name.startsWith(OWN_PREFIX)));
    const isShared = users.size > 1 && concurrency < Infinity;
    this.most = isShared && concurrency >= MIN_SHARED ? concurrency - Math.ceil(concurrency * RESERVE) : concurrency;
  }

  /** `process` is unknown for a slot that is held only while a message is sent. */
  change(process: string | undefined, by: 1 | -1): void {
    this.active += by;
    if (process !== undefined) this.used.set(process, (this.used.get(process) ?? 0) + by);
  }

  hasRoom(process?: string): boolean {
    if (this.active >= this.concurrency || this.processes.length === 0) return false;
    return process === undefined || this.left(process) > 0;
  }

  standBack(process: string): void {
    this.standsBackUntil.set(process, performance.now() + STAND_BACK_MS);
  }

  /** The processes that have room. */
  open(): ProcessVersion[] {
    return this.processes.filter(
      ({ process }) => this.left(process) > 0 && (this.standsBackUntil.get(process) ?? 0) < performance.now(),
    );
  }

  /** What to claim: those with the fewest running first, and in turns where that is even. */
  next(): Pick<ClaimRequest, 'processes' | 'limit'> {
    const open = this.open();
    const first = this.claims++ % (open.length || 1);
    const processes = [...open.slice(first), ...open.slice(0, first)].sort(
      (a, b) => this.left(b.process) - this.left(a.process),
    );
    const least = this.left(processes.at(-1)?.process ?? '');
    return {
      processes,
      limit: processes.length === 0 ? 0 : Math.min(MAX_CLAIM, this.concurrency - this.active, least),
    };
  }

  /** Whether some process was left out of the last claim, and so may have instances due. */
  get isPartial(): boolean {
    return this.processes.some(({ process }) => this.left(process) <= 0);
  }

  private left(process: string): number {
    return Math.min(this.most, Number.MAX_SAFE_INTEGER) - (this.used.get(process) ?? 0);
  }
}
