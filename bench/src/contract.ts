/** Where a contender keeps its state. Results are compared among contenders on the same one. */
export type Database = 'sqlite' | 'postgres' | 'memory';

/** The state of a chain: a counter, padded to about 200 bytes. */
export interface ChainState {
  count: number;
  padding: string;
}

/** The kinds of job. Each step of each is committed before the next starts. */
export interface Jobs {
  /** Ten steps that each add 1 to the counter. */
  chain: { run(state: ChainState): Promise<ChainState> };
  /** The same, and each step inserts a row in the transaction that records it. */
  sqlChain: Jobs['chain'] & { rows(): Promise<number> };
  /** A chain that is not stored. */
  memoryChain: Jobs['chain'];
  /** One parent starts `count` children at once. Each doubles its number in one step, and the parent adds them up. */
  callees: { run(count: number): Promise<number> };
  /** An instance counts `steps` steps and waits. `wake` sends it a number, and gives its result: the count plus that. */
  waiter: {
    park(id: string, steps: number): Promise<void>;
    wake(id: string, value: number): Promise<number>;
    /** How often it has asked its database, if it can tell. */
    queries?(): number;
  };
  /** An instance counts `steps` steps with snapshots on, beside an untouched field of `bytes`, and waits. */
  ballast: { loop(steps: number, bytes: number): Promise<void>; storedBytes(): Promise<number> };
  /** A chain that another process runs. */
  queueClient: Jobs['chain'];
  queueWorker: object;
}

/** What one trial measured, by unit. */
export type Figures = Record<string, number>;

/** An engine that is open for one kind of job. */
export type Session<Job extends keyof Jobs> = Jobs[Job] & { close(): Promise<void> };

/** An engine on one database. A file in contenders/ exports a list of these as its default. */
export interface Contender {
  name: string;
  database: Database;
  /** Whether this is an engine that Backstep is compared with. */
  peer: boolean;
  /** The most steps that it allows one instance. */
  mostSteps?: number;
  /** The jobs that it can do. `location` is a new SQLite file's path or an empty PostgreSQL database's URL. */
  jobs: { [Job in keyof Jobs]?: (location: string) => Promise<Session<Job>> };
}

/** A thing to measure. A file in workloads/ exports a list of these as its default. */
export interface Workload<Job extends keyof Jobs = keyof Jobs> {
  name: string;
  job: Job;
  better: 'higher' | 'lower';
  /** It is too large for the peers. */
  withoutPeers?: boolean;
  /** The steps of its longest instance. */
  steps?: number;
  /** For one that takes long, or that counts rather than times. */
  mostRounds?: number;
  /** Runs through a relay that adds this delay, on PostgreSQL only. A figure `steps` then becomes counts per step. */
  roundTripMs?: number;
  /** Other processes that it needs, which are SIGKILLed after it, or before. */
  assistant?: { job: keyof Jobs; count: number; isKilledFirst?: boolean; work(session: object): Promise<void> };
  /** Warms up, measures for about `seconds`, and throws if any result is wrong. */
  measure(session: Session<Job>, seconds: number): Promise<Figures>;
}
