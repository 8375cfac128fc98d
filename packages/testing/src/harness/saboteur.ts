import type { MethodCall, Write } from '@backstep/core';

/** The key under which a harness's options carry a saboteur. It is no part of the public API. */
export const SABOTEUR = Symbol('saboteur');

/** What follows a commit that has landed: the engine dies, or it is told that the store is unavailable. */
export type Aftermath = 'crash' | 'lose-ack' | undefined;

/** Decides where an engine meets with a fault. */
export interface Saboteur {
  /** Whether the engine dies now that this method has had its effects. */
  crashesAfter(call: MethodCall): boolean;
  /** Called as a commit begins. The function that it gives is called if that commit lands. */
  committing(writes: readonly Write[]): () => Aftermath;
}
