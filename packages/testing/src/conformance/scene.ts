import type { CreateWrite, GateRequest, InstanceRow, Release, Store, UpdateWrite, Write } from '@backstep/core';

/** Gives a store, not yet opened, on an empty database. */
export type MakeStore = () => Store | Promise<Store>;

/** One rule of the store contract. `run` rejects if the store breaks it. */
export interface ConformanceCase {
  readonly name: string;
  readonly run: (makeStore: MakeStore) => Promise<void>;
}

export const START = 1_700_000_000_000;
export const LEASE_MS = 1000;
export const ORDER = { process: 'order', version: 1 };
export const ALL_KEYS = [['', '~']] as const;

/** An open store on a clock that the case moves. */
export class Scene {
  now = START;

  constructor(readonly store: Store) {}

  /** Commits, and gives the kind of each outcome. */
  async commit(...writes: Write[]): Promise<string[]> {
    return (await this.store.commit(writes)).map(({ kind }) => kind);
  }

  async row(id: string): Promise<InstanceRow> {
    const [row] = await this.store.load([id]);
    if (!row) throw new Error(`The store has no instance '${id}'.`);
    return row;
  }

  claim(limit = 10) {
    return this.store.claim({ processes: [ORDER], limit, leaseMs: LEASE_MS });
  }

  async claimIds(limit?: number): Promise<string[]> {
    return (await this.claim(limit)).instances.map(({ id }) => id);
  }

  send(to: string, body: string, key?: string) {
    return this.store.send({ to, body, key }, { maxStored: 100 });
  }

  gate(...requests: GateRequest[]): Promise<boolean[]> {
    return this.store.gate(requests, 'wake');
  }

  async bodies(id: string): Promise<string[]> {
    return (await this.store.inbox(id, 0)).inbox.map(({ body }) => body);
  }
}

export function rule(name: string, check: (scene: Scene) => Promise<void>): ConformanceCase {
  return {
    name,
    async run(makeStore) {
      const scene = new Scene(await makeStore());
      await scene.store.open({ now: () => scene.now });
      await check(scene).finally(() => scene.store.close());
    },
  };
}

export function parked(id: string, fields?: Partial<CreateWrite>): CreateWrite {
  return { kind: 'create', id, ...ORDER, status: 'waiting', state: 'new', at: [], ...fields };
}

export function leased(id: string, fields?: Partial<CreateWrite>): CreateWrite {
  return parked(id, { status: 'running', leaseMs: LEASE_MS, ...fields });
}

export function update(id: string, fields?: Partial<UpdateWrite>): UpdateWrite {
  return { kind: 'update', id, epoch: 0, serial: 0, state: 'next', progressed: true, ...fields };
}

export function release(fields?: Partial<Release>): Release {
  return { status: 'waiting', at: [], dueAt: undefined, seen: 0, ...fields };
}

export function join(id: string, fields?: Partial<GateRequest>): GateRequest {
  return { name: 'gate', limit: 1, id, action: 'join', priority: 0, ...fields };
}

export function leave(id: string): GateRequest {
  return join(id, { action: 'leave' });
}
