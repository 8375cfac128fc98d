import type { ConditionContext } from './graph.js';

/** A store package adds `db` here, which gives `ctx.db()` its type. */
export interface StoreTypes {}

/** What `ctx.db()` resolves with: a Knex transaction, once `@backstep/store-knex` is imported. */
export type Database = StoreTypes extends { db: infer Db } ? Db : unknown;

/** What a node, a handler or an undo is told about its run, and what it can ask of the engine. */
export interface Context<Process = unknown, Item = unknown> extends ConditionContext<Item> {
  readonly instanceId: string;
  /** The name of the running method. */
  readonly node: string;
  /** From 1: the attempt of the nearest scope that has a `retry`. */
  readonly attempt: number;
  /** The same whenever this run is repeated after a crash, a retry or a rollback. Hand it to other systems. */
  readonly idempotencyKey: string;
  /** Aborted on a timeout, a cancel, a lost race, a lost lease, or a close whose grace has run out. */
  readonly signal: AbortSignal;
  /** A transaction that commits with the process's state. */
  db(): Promise<Database>;
  /** Dooms the transaction: it rolls back when this method ends. */
  setRollbackOnly(): void;
  /** Changes the newest variables at the commit, which is how branches share a value. */
  update(change: (process: Process) => void): void;
  /** Sends a message when this step commits, exactly once. Await it only to catch a refusal, which else fails the node. */
  send(instanceId: string, name: string, payload?: unknown): PromiseLike<void>;
  /** Completes the instance after this method. Other branches stop, and nothing is undone. */
  finish(): void;
}
