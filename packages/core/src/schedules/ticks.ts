import { BackstepError, describe } from '../errors.js';

/** When a schedule ticks. */
export interface Timing {
  readonly cron: string;
  readonly timezone: string;
}

/** The ticks of a cron text in a time zone, as milliseconds since 1970. */
export interface Ticks {
  after(time: number): number;
  /** The newest `most` ticks that are later than `from` and not later than `to`, oldest first. */
  between(from: number, to: number, most: number): number[];
}

const FORM = "Give minute, hour, day of month, month and day of week, as in '30 2 * * *', or a name such as '@daily'.";

const MOST_REMEMBERED = 1000;
const SPANS_KEPT = 4;
const remembered = new Map<string, Ticks>();

/** Reads a timing, or refuses it with the fix. Schedules by the thousand share a few timings, so each is read once. */
export async function ticksOf(timing: Timing): Promise<Ticks> {
  const key = JSON.stringify([timing.cron, timing.timezone]);
  const ticks = remembered.get(key) ?? (await readTicks(timing));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, ticks);
  return ticks;
}

/** Only programs that have schedules load croner. */
async function readTicks({ cron, timezone }: Timing): Promise<Ticks> {
  const { Cron } = await import('croner');
  const refuse = (problem: string): never => {
    throw new BackstepError('INVALID_CRON', `\`cron\` is ${JSON.stringify(cron)}. ${problem} ${FORM}`);
  };
  // croner also takes a date or a year, but a schedule must never run out of ticks.
  if (typeof cron !== 'string' || !/^(@\w+|[^\s:]+( [^\s:]+){4,5})$/.test(cron))
    refuse('It must have five fields, or six with seconds first.');
  // AWS has six fields that end with the year. Read with seconds first, its noon would be twelve past every hour.
  if (cron.split(' ').at(-2) === '?')
    refuse("'?' cannot stand for the month. If the last field is a year, leave it out.");
  let pattern: InstanceType<typeof Cron>;
  try {
    // By croner's default rule, a clock change would drop or double the 02:30 of '30 2,14 * * *'.
    pattern = new Cron(cron, { timezone, sloppyRanges: true, fixedTimeRule: 'no-wildcard' });
  } catch (error) {
    return refuse(`${describe(error).replace(/^.*CronPattern: |\.$/g, '')}.`);
  }
  // Finding a tick in a time zone costs more than a step does, and the answer holds for all the time up to that tick.
  let spans: (readonly [from: number, tick: number])[] = [];
  const after = (time: number): number => {
    const known = spans.find(([from, tick]) => from <= time && time < tick);
    if (known !== undefined) return known[1];
    const tick = pattern.nextRun(new Date(time))?.getTime() ?? refuse('No date matches it.');
    spans = [[time, tick] as const, ...spans].slice(0, SPANS_KEPT);
    return tick;
  };
  const upTo = (from: number, to: number, most: number): number[] => {
    const ticks: number[] = [];
    for (let tick = after(from); tick <= to && ticks.length < most; tick = after(tick)) ticks.push(tick);
    return ticks;
  };
  return {
    after,
    between(from, to, most) {
      const oldest = upTo(from, to, most + 1);
      if (oldest.length <= most) return oldest;
      // Counting back keeps the work the same however long the outage was.
      const recent =
        pattern
          .previousRuns(most + 1, new Date(to))
          .at(-1)
          ?.getTime() ?? from;
      return upTo(Math.max(from, recent - 1), to, Infinity).slice(-most);
    },
  };
}

/** Refuses a time zone that this runtime does not know. */
export function checkTimezone(timezone: string): string {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: timezone.trim() }).resolvedOptions();
    // Intl reads 'EST' as a zone without summer time, and 'BST' as Dhaka.
    if (timezone.includes('/') || timeZone === 'UTC') return timeZone;
  } catch {
    // Refused below.
  }
  const fix = "Give 'UTC' or an area and a city, such as 'America/New_York'.";
  throw new BackstepError('INVALID_TIMEZONE', `\`timezone\` is ${JSON.stringify(timezone)}. ${fix}`);
}

/** The id of the instance that a schedule starts for a tick. */
export function runId(schedule: string, tick: number): string {
  return `${schedule}@${new Date(tick).toISOString()}`;
}

/** The tick for which a schedule started an instance, however late that was: `tickOf(ctx.instanceId)`. */
export function tickOf(instanceId: string): Date {
  const tick = new Date(/@(\d{4}-[\d-]{5}T[\d:.]{12}Z)$/.exec(instanceId)?.[1] ?? NaN);
  if (!Number.isNaN(tick.getTime())) return tick;
  const fix = "To start it by hand, give it an id such as 'report@2030-01-31T09:00:00.000Z'.";
  throw new BackstepError('INVALID_ID', `Instance '${instanceId}' was not started by a schedule. ${fix}`);
}
