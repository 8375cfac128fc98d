import { type Engine, type InstanceQuery, type ListedInstance, toMilliseconds } from '@backstep/core';
import { idOf } from '../as-typed.js';
import { timeOf } from '../json.js';
import type { Flags } from './invocation.js';

function momentOf(text: string | undefined, flag: string): Date | undefined {
  if (text === undefined) return undefined;
  if (/^\s*\d+[-/]/.test(text)) return timeOf(text);
  return new Date(Date.now() - toMilliseconds(text.replace(/\s+ago\s*$/i, ''), flag));
}

export async function queryOf(engine: Engine, flags: Flags): Promise<InstanceQuery> {
  return {
    process: flags.process,
    version: flags.processVersion,
    status: flags.status,
    at: flags.at,
    parentId: flags.parent && (await idOf(engine, flags.parent)),
    attributes: flags.attribute,
    createdFrom: momentOf(flags.since, '--since'),
    createdBefore: momentOf(flags.before, '--before'),
  };
}

/** Every instance that matches, over as many pages as it takes. */
export async function* matching(engine: Engine, query: InstanceQuery): AsyncGenerator<ListedInstance> {
  let after: string | undefined;
  do {
    const page = await engine.list({ ...query, limit: 1000, after });
    yield* page.items;
    after = page.next;
  } while (after !== undefined);
}
