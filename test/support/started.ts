import type { Store } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import type { ExecutionContext } from 'ava';

/** One instance of a process, in a harness that closes when the test ends. */
export async function started(t: ExecutionContext, process, input?: unknown, store?: Store) {
  const h = await createHarness({ processes: [process], store });
  t.teardown(() => h.close());
  return { h, run: await h.start(process as string, input) };
}
