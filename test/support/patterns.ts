import { createHarness } from '@backstep/testing';
import type { ExecutionContext } from 'ava';

/** Starts a process that takes no input, in a harness of its own. */
export async function start(t: ExecutionContext, process: new () => object) {
  const h = await createHarness({ processes: [process] });
  t.teardown(() => h.close());
  return { h, run: await h.start(process, undefined) };
}
