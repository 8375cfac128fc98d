import { inspect } from 'node:util';
import { BackstepError } from '../errors.js';

/** Milliseconds, or text such as `'250ms'`, `'30s'`, `'5 minutes'`, `'1h30m'` or `'2 weeks'`. */
export type Duration = number | string;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|msecs?|millis|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(m|mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, 86_400_000],
  [/^(w|wks?|weeks?)$/i, 604_800_000],
];
const CALENDAR_UNIT = /^(mos?|months?|y|yrs?|years?)$/i;
const PART = /(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)(?:,?\s+and\s+|,\s*|\s*)/giy;
const FORMS = "Give milliseconds as a number, or text with a unit, such as '250ms', '30s', '5m', '1h30m' or '3d'.";

/** Keeps the end of any wait within the range of a `Date`. */
const LONGEST_MS = 8e15;

/** Reads a duration as whole milliseconds. `what` names the value in the error. */
export function toMilliseconds(value: unknown, what: string): number {
  const refuse = (fix: string): never => {
    const shown = inspect(value, { depth: 0, maxStringLength: 60, breakLength: Infinity });
    throw new BackstepError('INVALID_DURATION', `${what} is ${shown}, which is not a duration. ${fix}`);
  };
  const ms = typeof value === 'string' ? parse(value.trim(), refuse) : value;
  if (typeof ms !== 'number' || Number.isNaN(ms)) return refuse(FORMS);
  if (ms < 0) return refuse('Give one that is not negative.');
  if (ms > LONGEST_MS) return refuse('Give one of less than 250,000 years.');
  return Math.round(ms);
}

function parse(text: string, refuse: (fix: string) => never): number {
  if (text.startsWith('-')) refuse('Give one that is not negative.');
  const seen = new Set<number>();
  let total = 0;
  let read = 0;
  for (const [part, amount, unit = ''] of text.matchAll(PART)) {
    if (unit === 'M') refuse("'M' could mean minutes or months: write 'm' for minutes, or count in days.");
    if (CALENDAR_UNIT.test(unit)) refuse("Months and years vary in length: count in days, such as '30d'.");
    const unitMs = UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? refuse(FORMS);
    if (seen.has(unitMs)) refuse('Give each unit once.');
    seen.add(unitMs);
    total += Number(amount) * unitMs;
    read += part.length;
  }
  return read > 0 && read === text.length ? total : refuse(FORMS);
}
