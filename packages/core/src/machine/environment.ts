import type { Fields } from '../variables/variables.js';
import type { Strand } from './strand.js';

/** All that the machine knows of the world. Nothing here waits or has an effect. */
export interface Environment {
  readonly instanceId: string;
  readonly policy: Policy;
  /** The committed variables. */
  fields: Fields;
  now(): number;
  /** Told how long after its time a timer was acted on. */
  late(ms: number): void;
  /** From 0 up to 1. */
  random(): number;
  /** A process object with the variables that this strand sees. */
  view(strand: Strand): object;
  encode(value: unknown, path: string): string;
  encodeThrown(thrown: unknown): string;
  decode(text: string): unknown;
  /** Turns a key into an instance id of bounded length. */
  idFrom(key: string): string;
  /** Throws if a user's function gave something that cannot be an instance's id. */
  checkId(id: unknown): string;
}

/** The engine's settings that bear on the rules. */
export interface Policy {
  /** The pauses before a failed undo is tried again. After the last, the instance freezes. */
  readonly undoDelaysMs: readonly number[];
  readonly maxCallDepth: number;
}

/** Carries what a user's condition threw, so that it is not taken for a fault of the machine. */
export class ConditionFailure extends Error {}
