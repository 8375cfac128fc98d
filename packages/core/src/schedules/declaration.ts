import { checkChoice, checkKeys, invalidOption } from '../definition/check-options.js';
import type { ProcessClass } from '../definition/graph.js';
import type { InputOf } from '../definition/process-types.js';
import { BackstepError } from '../errors.js';
import { checkId } from '../runtime/limits.js';
import { validate } from '../runtime/messages.js';
import type { Services } from '../runtime/services.js';
import { checkTimezone, runId, ticksOf, type Timing } from './ticks.js';

/** When a schedule starts its process, and what it does when it cannot. */
export interface SchedulePolicy {
  /** Five fields, six with seconds first, or a name such as `'@daily'`. */
  readonly cron: string;
  /** Such as `'America/New_York'`. `'UTC'` by default, so that all workers agree. */
  readonly timezone?: string;
  /** Of the ticks that passed while no worker ran: start none, the latest (the default), or all (at most 1,000). */
  readonly missed?: 'skip' | 'latest' | 'all';
  /** While the last instance is live: start all the same (the default), drop the tick, or start when that has ended. */
  readonly overlap?: 'allow' | 'skip' | 'queue';
}

/** Options of `engine.schedule`. `input` may be left out if the process has none. */
export type ScheduleOptions<P = unknown> = SchedulePolicy &
  (undefined extends InputOf<P> ? { readonly input?: InputOf<P> } : { readonly input: InputOf<P> });

/** One of the `schedules` of `Engine.open`. */
export interface FixedSchedule extends SchedulePolicy {
  readonly name: string;
  readonly process: ProcessClass | string;
  readonly input?: unknown;
}

/** A schedule as it is stored: checked, and with its defaults. */
export interface Declaration extends Timing, Required<Pick<SchedulePolicy, 'missed' | 'overlap'>> {
  readonly name: string;
  readonly process: string;
  /** Encoded, so that a worker which lacks one of its classes can still keep the schedule. */
  readonly input: string;
}

type Checker = Pick<Services, 'catalog' | 'limits' | 'clock'>;

export const POLICY_KEYS = ['cron', 'timezone', 'input', 'missed', 'overlap'];

/** Checks all that can be checked without the store. */
export async function declarationOf({ catalog, limits, clock }: Checker, given: FixedSchedule): Promise<Declaration> {
  checkKeys(given, ['name', 'process', ...POLICY_KEYS], 'a schedule');
  const { cron, process, input, timezone = 'UTC', missed = 'latest', overlap = 'allow' } = given;
  const name = checkId(given.name, "The schedule's name", limits);
  checkId(runId(name, 0), "With its tick, the schedule's name", limits);
  const graph = typeof process === 'string' ? catalog.newest(process) : catalog.ofClass(process);
  if (graph?.inMemory)
    throw invalidOption(`'${graph.name}' is in memory, so a tick could start it twice. Schedule a durable process.`);
  await validate(graph?.inputSchema, input, 'INVALID_INPUT', `The input of the schedule '${name}'`);
  const declaration: Declaration = {
    name,
    process: graph?.name ?? (process as string),
    input: catalog.codec.encode(input, 'input'),
    cron: typeof cron === 'string' ? cron.trim().replaceAll(/\s+/g, ' ') : cron,
    timezone: checkTimezone(timezone),
    missed: checkChoice(missed, ['skip', 'latest', 'all'], '`missed`'),
    overlap: checkChoice(overlap, ['allow', 'skip', 'queue'], '`overlap`'),
  };
  (await ticksOf(declaration)).after(clock.now());
  // Every later declaration is a message, so one that is too large for that would fail only at the next deploy.
  const { length } = catalog.codec.encode({ declaration, at: clock.now() }, 'input');
  if (length > limits.messageSize) {
    const problem = `With its input, the schedule '${name}' has ${length} characters, and the limit is ${limits.messageSize}.`;
    throw new BackstepError('LIMIT_EXCEEDED', `${problem} Give a reference to the data, or raise limits.messageSize.`);
  }
  return declaration;
}

/** Checks the `schedules` of `Engine.open`. */
export async function declarationsOf(checker: Checker, schedules: readonly FixedSchedule[]): Promise<Declaration[]> {
  if (!Array.isArray(schedules)) throw invalidOption('`schedules` takes a list: [{ name, process, cron }].');
  const byName = new Map<string, Declaration>();
  for (const schedule of schedules) {
    const declaration = await declarationOf(checker, schedule);
    if (byName.has(declaration.name))
      throw invalidOption(`Two schedules are named '${declaration.name}'. Give each its own name.`);
    byName.set(declaration.name, declaration);
  }
  return [...byName.values()];
}
