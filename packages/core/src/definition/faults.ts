import { inspect } from 'node:util';
import { closest, distance } from 'fastest-levenshtein';

/** Notes a fault of one class, at one of its members or at the class itself. */
export type Report = (member: string | undefined, problem: string) => void;

/** Notes a fault at a place that is already known. */
export type Complain = (problem: string) => void;

/** A user's value on one short line, with control characters escaped. */
export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxStringLength: 80, maxArrayLength: 5, breakLength: Infinity });
}

/** What a misspelt name probably meant, or else what there is to choose from. */
export function suggest(name: string, candidates: readonly string[]): string {
  if (candidates.length === 0) return 'Remove it.';
  const lowered = candidates.map((candidate) => candidate.toLowerCase());
  const nearest = closest(name.toLowerCase(), lowered);
  const isNear = distance(name.toLowerCase(), nearest) <= Math.max(2, nearest.length / 2);
  const meant = isNear ? candidates[lowered.indexOf(nearest)] : candidates.find((each) => each.endsWith(`/${name}`));
  if (meant !== undefined) return `Did you mean ${show(meant)}?`;
  return `Use one of ${candidates.slice(0, 12).map(show).join(', ')}${candidates.length > 12 ? ', ...' : '.'}`;
}

/** Whether a name can be stored and printed as it is. */
export function isCleanName(name: unknown): name is string {
  return typeof name === 'string' && name !== '' && name === name.trim() && !/[\p{Cc}\p{Cs}]/u.test(name);
}

/** Ends a fault about a name that is not clean. */
export const CLEAN_NAME = 'Give text that is not empty, with no control characters and no spaces around it.';
