import test from 'ava';
import { started } from './started.js';
import { freshDatabase, type StoreKind } from './stores.js';

const notes = new Map<string, { text: string; key: string }[]>();

/** Notes a method's run outside the variables, where going back cannot erase it. */
export function note(ctx, text) {
  if (!notes.has(ctx.instanceId)) notes.set(ctx.instanceId, []);
  notes.get(ctx.instanceId)?.push({ text, key: ctx.idempotencyKey });
}

const REQUESTS = ['goBack', 'unfreeze', 'cancel', 'resume', 'send'];

/** Runs a scenario on one engine, and again with a restart before each request and message. */
export function across(title, process, scenario, { input, kind }: { input?: unknown; kind?: StoreKind } = {}) {
  for (const restarts of [false, true]) {
    test(`${kind ? `${kind}: ` : ''}${title}${restarts ? ', with restarts' : ''}`, async (t) => {
      const store = (await freshDatabase(t, kind ?? 'memory')).store();
      const { h, run: plain } = await started(t, process, input, store);
      const afterRestart = (name) => [name, (...args) => h.restart().then(() => plain[name](...args))];
      const run = { ...plain, ...Object.fromEntries(restarts ? REQUESTS.map(afterRestart) : []) };
      const all = () => notes.get(run.id) ?? [];
      let seen = 0;
      await scenario(t, {
        h,
        run,
        store,
        /** What was noted since the last call. */
        news: () =>
          all()
            .slice(seen, (seen = all().length))
            .map(({ text }) => text),
        keys: (wanted) => all().flatMap(({ text, key }) => (text === wanted ? [key] : [])),
        at: async () => (await run.inspect()).at.toSorted(),
        status: async () => (await run.inspect()).status,
        variables: async () => (await run.inspect()).variables,
      });
    });
  }
}
