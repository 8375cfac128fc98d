import { inspect } from 'node:util';
import { BackstepError, type Logger, type Store } from '@backstep/core';
import { createHarness, type Harness } from '../harness/harness.js';
import { type HarnessOptions, invalid } from '../harness/options.js';
import { SABOTEUR } from '../harness/saboteur.js';
import { CrashPoints } from './crash-points.js';

const ONLY_VARIABLE = 'BACKSTEP_CRASH_POINT';
const DEFAULT_MAX_POINTS = 500;
/** The engine warns of each lost acknowledgement, which is expected here. */
const ERRORS_ONLY: Logger = { warn() {}, error: (...args) => console.error(...args) };

/** What `setup` gives: the options of a harness, and anything else that the scenario needs. */
export interface CrashSetup extends HarnessOptions {
  /** For the scenario alone, such as the fakes that it asserts on. */
  readonly world?: unknown;
}

/** Options of `exploreCrashes`. */
export interface ExploreOptions<Given extends CrashSetup = CrashSetup> {
  /** Called before each run. All that it gives must be fresh: services and the store too. */
  readonly setup: () => Given | Promise<Given>;
  /** Drives the harness, and throws if the outcome is wrong. */
  readonly scenario: (h: Harness, given: Given) => unknown;
  /** Runs just this point, as a failure names it. By default, the variable `BACKSTEP_CRASH_POINT`. */
  readonly only?: string | undefined;
  /** A scenario with more points than this (500) is refused after its clean run. */
  readonly maxPoints?: number | undefined;
}

/** What an exploration did. */
export interface CrashSummary {
  /** How often the scenario ran, the clean run included. */
  readonly runs: number;
  /** The points at which a fault struck and the scenario passed. */
  readonly points: string[];
  /** Points of the clean run that did not come up again, as when branches race. */
  readonly missed: string[];
}

/** Runs a scenario once clean, then once for each point at which the engine could crash. Rejects at the first failure. */
export async function exploreCrashes<Given extends CrashSetup>(options: ExploreOptions<Given>): Promise<CrashSummary> {
  check(options);
  const { maxPoints = DEFAULT_MAX_POINTS } = options;
  const only = (options.only ?? (process.env[ONLY_VARIABLE] || undefined))?.trim();
  const stores = new WeakSet<Store>();
  const { passed, struck } = await runOnce(options, only, stores);
  const names = passed.map(({ name }) => name);
  if (only !== undefined) {
    if (struck !== undefined) return { runs: 1, points: [only], missed: [] };
    const fix = `Correct \`only\` or ${ONLY_VARIABLE}. Its points begin: ${names.slice(0, 12).join(', ')}.`;
    throw new BackstepError('UNKNOWN_CRASH_POINT', `The scenario never reaches the point ${inspect(only)}. ${fix}`);
  }
  if (names.length === 0) {
    throw new BackstepError('NO_CRASH_POINTS', 'The scenario ran nothing. Have it await h.start() or h.run().');
  }
  if (names.length > maxPoints) {
    const fix = 'Shorten the scenario, or raise `maxPoints`.';
    throw new BackstepError(
      'LIMIT_EXCEEDED',
      `The scenario has ${names.length} crash points, and the limit is ${maxPoints}. ${fix}`,
    );
  }
  const summary: CrashSummary = { runs: names.length + 1, points: [], missed: [] };
  for (const name of names) summary[(await runOnce(options, name, stores)).struck ? 'points' : 'missed'].push(name);
  return summary;
}

async function runOnce<Given extends CrashSetup>(
  { setup, scenario }: ExploreOptions<Given>,
  target: string | undefined,
  stores: WeakSet<Store>,
): Promise<CrashPoints> {
  const given = await setup();
  if (typeof given !== 'object' || given === null)
    throw invalid('`setup` must return options, such as { processes: [Order] }.');
  const { world: _, ...harnessOptions } = given;
  if (given.store && stores.has(given.store))
    throw invalid('`setup` gave the same store twice. Make a new, empty one in it.');
  const points = new CrashPoints(target);
  const sabotaged = { logger: ERRORS_ONLY, ...harnessOptions, [SABOTEUR]: points };
  const h = await createHarness(sabotaged);
  if (given.store) stores.add(given.store);
  try {
    points.isArmed = true;
    await scenario(h, given);
    points.isArmed = false;
    await h.close();
    return points;
  } catch (cause) {
    points.isArmed = false;
    await h.close().catch(() => undefined);
    throw failure(points, target, cause);
  }
}

function failure({ struck }: CrashPoints, target: string | undefined, cause: unknown): BackstepError {
  const reason = cause instanceof Error ? cause.message : inspect(cause);
  if (struck === undefined) {
    const hint = target === undefined ? '' : ' Check that `setup` makes all anew for each run.';
    return new BackstepError('SCENARIO_FAILED', `The scenario fails without any crash.${hint}\n${reason}`, { cause });
  }
  const { name, description } = struck;
  const rerun = `To run just this point, pass { only: '${name}' } or set ${ONLY_VARIABLE}='${name}'.`;
  return new BackstepError('CRASH_POINT_FAILED', `The scenario fails with ${description}.\n${rerun}\n${reason}`, {
    cause,
  });
}

function check<Given extends CrashSetup>(options: ExploreOptions<Given>): void {
  const { setup, scenario, only, maxPoints = DEFAULT_MAX_POINTS, ...unknown } = { ...options };
  if (typeof setup !== 'function' || typeof scenario !== 'function')
    throw invalid('exploreCrashes() takes two functions: { setup, scenario }.');
  const [stray] = Object.keys(unknown);
  if (stray !== undefined)
    throw invalid(`exploreCrashes() has no option '${stray}'. It takes setup, scenario, only and maxPoints.`);
  if (only !== undefined && typeof only !== 'string')
    throw invalid("`only` takes a point's name, such as 'charge:1:before-commit'.");
  if (maxPoints !== Infinity && !(Number.isInteger(maxPoints) && maxPoints > 0))
    throw invalid('`maxPoints` takes a whole number above 0, or Infinity.');
}
