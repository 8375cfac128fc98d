/** Where a contender keeps its state. Results are compared among contenders on the same one. */
export type Database = 'sqlite' | 'postgres' | 'memory';

/** The state of a chain: a counter, padded to about 200 bytes. */
export interface ChainState {
  count: number;
  padding: string;
}

/** An open engine. It has a method for each kind of job that it can do. */
export interface Session {
  /** Runs ten steps that each add 1 to the counter and are each committed before the next starts. */
  chain(state: ChainState): Promise<ChainState>;
  close(): Promise<void>;
}

/** An engine on one database. A file in contenders/ exports a list of these as its default. */
export interface Contender {
  name: string;
  database: Database;
  /** Whether this is an engine that Backstep is compared with. */
  peer: boolean;
  /** `location` is a new SQLite file's path or an empty PostgreSQL database's URL. */
  open(location: string): Promise<Session>;
}

/** A thing to measure. A file in workloads/ exports a list of these as its default. */
export interface Workload {
  name: string;
  unit: string;
  better: 'higher' | 'lower';
  /** Warms up, measures for about `seconds`, and throws if any result is wrong. */
  measure(session: Session, seconds: number): Promise<number>;
}
