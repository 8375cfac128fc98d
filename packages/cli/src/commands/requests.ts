import {
  BackstepError,
  type Engine,
  type Handle,
  type InstanceView,
  type Status,
  toMilliseconds,
} from '@backstep/core';
import pMap from 'p-map';
import { idOf } from '../as-typed.js';
import { table } from '../terminal/table.js';
import { counted } from '../terminal/text.js';
import { withEngine } from './connection.js';
import { type Failure, failureOf } from './failure.js';
import { Exit, type Invocation } from './invocation.js';
import { matching, queryOf } from './selection.js';

export const LIVE: readonly Status[] = ['running', 'waiting', 'suspended', 'frozen'];
const AT_ONCE = 50;

/** What a request would do to one instance. */
export interface Plan {
  readonly text: string;
  readonly report?: object;
  carryOut(timeout: number): Promise<unknown>;
}

/** One kind of operator's request. */
export interface Request {
  readonly verb: string;
  /** The statuses that it applies to, to which a filter is narrowed. */
  readonly statuses: readonly Status[];
  /** The statuses in which an instance that is named takes it, if those are more. */
  readonly takenIn?: readonly Status[];
  /** Ask first even for instances that are named. */
  readonly alwaysAsks?: boolean;
  plan(handle: Handle, view: InstanceView): Plan | Promise<Plan>;
}

interface Outcome {
  readonly id: string;
  readonly outcome: 'planned' | 'done' | 'pending' | 'skipped' | 'failed';
  readonly status?: Status;
  readonly error?: Failure;
  readonly plan?: Plan;
}

const usage = (message: string) => new BackstepError('INVALID_USAGE', message);

/** All ids are gathered before any is acted on, as acting changes what the filter matches. */
async function select(engine: Engine, { args, flags }: Invocation, { verb, statuses }: Request): Promise<string[]> {
  const query = await queryOf(engine, flags);
  const isFiltered = Object.values(query).some((condition) => condition !== undefined);
  if (isFiltered === args.length > 0) throw usage('Give either ids or a filter, such as --process or --status.');
  if (!isFiltered) return [...new Set(await pMap(args, (id) => idOf(engine, id), { concurrency: AT_ONCE }))];
  const misfit = flags.status?.find((status) => !statuses.includes(status));
  if (misfit !== undefined) throw usage(`${verb} takes the statuses ${statuses.join(', ')}; not '${misfit}'.`);
  const ids = [];
  for await (const { id } of matching(engine, { ...query, status: flags.status ?? statuses })) ids.push(id);
  return ids;
}

function describe(outcomes: readonly Outcome[]): string {
  if (outcomes.length === 0) return 'No instance matches.';
  const rows = outcomes.flatMap(({ id, outcome, status, error, plan }) => {
    const [first, ...rest] = plan?.text.split('\n') ?? [
      error ? `${error.code}: ${error.message}` : status && `now ${status}`,
    ];
    return [[id, outcome, first], ...rest.map((line) => ['', '', line])];
  });
  return table(rows);
}

function report({ terminal }: Invocation, outcomes: readonly Outcome[]): number {
  const json = outcomes.map(({ plan, ...outcome }) => ({ ...outcome, report: plan?.report }));
  terminal.result(json, () => describe(outcomes));
  const pending = outcomes.filter(({ outcome }) => outcome === 'pending').length;
  if (pending > 0) {
    terminal.note(
      `No worker carried out ${counted(pending, 'request')} in time. Each stays stored until a worker takes it, so do not repeat it.`,
    );
  }
  if (outcomes.some(({ outcome }) => outcome === 'failed')) return Exit.failed;
  return pending > 0 ? Exit.pending : Exit.done;
}

/** Plans a request for the instances that are named or match the filter, asks, and has the workers carry it out. */
export function makeRequests(invocation: Invocation, request: Request): Promise<number> {
  const { args, flags, terminal } = invocation;
  const isFiltered = args.length === 0;
  const { takenIn = request.statuses } = request;
  let timeout = toMilliseconds(flags.timeout, '--timeout');
  const hasMovedOn = ({ status, at }: InstanceView) =>
    isFiltered &&
    (!(flags.status ?? request.statuses).includes(status) || (flags.at !== undefined && !at.includes(flags.at)));

  async function planFor(handle: Handle): Promise<Outcome> {
    const { id } = handle;
    try {
      const view = await handle.inspect();
      if (flags.dryRun && !isFiltered && !takenIn.includes(view.status))
        throw new BackstepError('WRONG_STATUS', `It is ${view.status}, not ${takenIn.join(' or ')}.`);
      if (hasMovedOn(view)) return { id, outcome: 'skipped', status: view.status };
      return { id, outcome: 'planned', status: view.status, plan: await request.plan(handle, view) };
    } catch (error) {
      return { id, outcome: 'failed', error: failureOf(error) };
    }
  }

  async function carryOut(handle: Handle, plan: Plan): Promise<Outcome> {
    const { id } = handle;
    try {
      // The operator may have thought for minutes since the plan was made.
      const before = isFiltered ? await handle.inspect() : undefined;
      if (before && hasMovedOn(before)) return { id, outcome: 'skipped', status: before.status };
      await plan.carryOut(timeout);
    } catch (thrown) {
      const error = failureOf(thrown);
      if (error.code !== 'REQUEST_PENDING') return { id, outcome: 'failed', error };
      // With no worker up, waiting for each in turn would take hours: the rest are only stored.
      timeout = 0;
      return { id, outcome: 'pending' };
    }
    // Retention may have deleted it already, and the request was carried out all the same.
    const after = await handle.inspect().catch(() => undefined);
    return { id, outcome: 'done', status: after?.status };
  }

  return withEngine(invocation, async (engine) => {
    const ids = await select(engine, invocation, request);
    const plans = await pMap(ids, (id) => planFor(engine.handle(id)), { concurrency: AT_ONCE });
    const total = plans.filter(({ plan }) => plan !== undefined).length;
    if (flags.dryRun || total === 0) return report(invocation, plans);
    if (!flags.yes && (isFiltered || request.alwaysAsks))
      await terminal.confirm(describe(plans), `${request.verb} ${counted(total)}?`);
    let done = 0;
    const progress = () => total > 1 && terminal.progress(done++, total);
    const act = async (planned: Outcome) =>
      planned.plan ? carryOut(engine.handle(planned.id), planned.plan).finally(progress) : planned;
    progress();
    return report(invocation, await pMap(plans, act, { concurrency: AT_ONCE }));
  });
}
