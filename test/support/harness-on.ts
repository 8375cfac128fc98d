import { createHarness, type HarnessOptions } from '@backstep/testing';
import type { ExecutionContext } from 'ava';
import { freshDatabase, type StoreKind } from './stores.js';

/** A harness on a fresh database, with virtual time starting at `EPOCH`. It closes when the test ends. */
export async function harnessOn(t: ExecutionContext, kind: StoreKind, options: HarnessOptions) {
  const database = await freshDatabase(t, kind);
  const h = await createHarness({ store: database.store(), now: EPOCH, patience: '20s', ...options });
  t.teardown(() => h.close());
  return { h, database };
}

export const EPOCH = Date.UTC(2030, 0, 1);
