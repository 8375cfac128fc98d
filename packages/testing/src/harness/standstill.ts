import { inspect } from 'node:util';
import { BackstepError, type InstanceView } from '@backstep/core';
import type { EngineLife } from './engine-life.js';
import { nodesOf, outlinesOf } from './outlines.js';

/** How many callees deep an explanation goes. */
const MAX_DEPTH = 5;

/** What `result()` rejects with when only the test could move the instance on. */
export async function standstill(life: EngineLife, view: InstanceView): Promise<BackstepError> {
  const message = `Instance '${view.id}' of '${view.process}' cannot finish: ${await explain(life, view, MAX_DEPTH)}.`;
  return new BackstepError('INSTANCE_STUCK', message, view.error === undefined ? undefined : { cause: view.error });
}

async function explain(life: EngineLife, view: InstanceView, depth: number): Promise<string> {
  const { engine, runs, surroundings } = life;
  const { status, error, wakesAt } = view;
  const place = view.at.length === 0 ? '' : ` at ${view.at.map((name) => `'${name}'`).join(', ')}`;
  if (status === 'suspended') return `it is suspended${place} (call resume())`;
  if (status === 'frozen') {
    return `it is frozen${place} by ${error instanceof Error ? String(error) : inspect(error)} (call unfreeze())`;
  }
  const outlines = outlinesOf(surroundings.options);
  const outline = outlines.find(({ name, version }) => name === view.process && version === view.version);
  const waits = (outline ? nodesOf(outline) : [])
    .filter(({ name, receive }) => receive && view.at.includes(name))
    .map(({ name }) => `the message '${name}' (send it)`);
  if (wakesAt !== undefined) {
    const ms = wakesAt.getTime() - surroundings.clock.now();
    waits.push(`a timer that is due at ${wakesAt.toISOString()} (call advance(${ms}))`);
  }
  for (const { method, timeoutMs } of runs.running.filter(({ instanceId }) => instanceId === view.id)) {
    const fix = timeoutMs === undefined ? 'let it end' : `call advance(${timeoutMs}) to time it out`;
    waits.push(`${method}() to return (${fix}, or raise \`patience\` if it is only slow)`);
  }
  for (const id of view.callees.slice(0, 3)) {
    const reading = depth > 0 ? engine.handle(id).inspect() : undefined;
    const callee = await reading?.catch(() => undefined);
    waits.push(`its callee '${id}'${callee ? `, where ${await explain(life, callee, depth - 1)}` : ''}`);
  }
  if (status === 'waiting' && view.at.length === 0 && waits.length === 0)
    return 'it waits for a place under a `concurrency` limit (let an instance that holds one end)';
  return `it waits${place} for ${waits.join(' and for ') || 'a message or a timer (send it, or call advance())'}`;
}
