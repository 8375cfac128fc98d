import type { StartArgs } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import type { ExecutionContext } from 'ava';

/** Starts a process that takes no input, in a harness of its own. */
export async function start<P extends object>(
  t: ExecutionContext,
  process: new () => P,
  ...callees: (new () => object)[]
) {
  const h = await createHarness({ processes: [process, ...callees] });
  t.teardown(() => h.close());
  return { h, run: await h.start(process, ...([] as unknown as StartArgs<P>)) };
}
