import type { ConditionContext, Expression } from '../definition/graph.js';
import { toMilliseconds } from '../definition/duration.js';
import { BackstepError } from '../errors.js';
import { ConditionFailure } from './environment.js';
import type { Machine } from './machine.js';
import type { Frame } from './state.js';
import type { Strand } from './strand.js';

/** Where in its loops and retries something runs. */
export interface Place {
  /** Names the enclosing rounds and handler runs, outermost first. */
  rounds: string;
  index: number;
  /** Encoded, outermost first. */
  items: readonly string[];
  attempt: number;
}

const NO_ITEMS: readonly string[] = [];

/**
 * Calls `visit` for the frame at `depth` and each one around it, outward and through the parents of branches, until it
 * returns true. A handler's run lies in its scope, not in the frames that it was stacked on.
 */
export function climb(
  m: Machine,
  from: Strand,
  depth: number,
  visit: (frame: Frame, strand: Strand, depth: number) => boolean | void,
): void {
  for (let strand = from, at = depth; ; at = strand.under, strand = m.strand(strand.parent)) {
    while (at >= 0) {
      const frame = strand.frame(at);
      if (visit(frame, strand, at)) return;
      at = frame.handling?.scope ?? at - 1;
    }
    if (strand.parent === undefined) return;
  }
}

export function canRetry(m: Machine, frame: Frame): boolean {
  return m.scope(frame)?.onException.some(({ retry }) => retry !== undefined) ?? false;
}

function attemptOf(frame: Frame): number {
  let attempt = 1;
  for (const key in frame.retries) attempt += frame.retries[key] ?? 0;
  return attempt;
}

export function placeOf(m: Machine, strand: Strand, depth = strand.depth): Place {
  const place: Place = { rounds: '', index: -1, items: NO_ITEMS, attempt: 0 };
  climb(m, strand, depth, (frame) => {
    const { round, handling } = frame;
    if (round !== undefined) {
      place.rounds = `.${round.label}${place.rounds}`;
      // `index` belongs with `item`, so the nearest `forEach` counts before a nearer loop of another kind.
      if (round.item === undefined ? place.index < 0 : place.items.length === 0) place.index = round.index;
      if (round.item !== undefined) place.items = [round.item, ...place.items];
    } else if (handling !== undefined) place.rounds = `.h${handling.label}${place.rounds}`;
    else if (place.attempt === 0 && canRetry(m, frame)) place.attempt = attemptOf(frame);
  });
  if (place.index < 0) place.index = 0;
  place.attempt ||= 1;
  return place;
}

/** The idempotency key of a slot: a method's name followed by the rounds that it runs in. */
export function keyOf(m: Machine, slot: string): string {
  const generation = m.generation(slot);
  const key = `${m.env.instanceId}:${m.original(slot)}`;
  return generation === 0 ? key : `${key}-${generation}`;
}

/** Runs a user's function of the process. What it or `check` throws becomes an exception at the strand's top frame. */
export function ask<T>(
  m: Machine,
  strand: Strand,
  expression: Expression<unknown>,
  check: (answer: unknown) => T,
  place = placeOf(m, strand),
): T {
  const items = place.items.map((item) => m.env.decode(item));
  const context: ConditionContext = { item: items.at(-1), index: place.index, items, now: () => new Date(m.env.now()) };
  try {
    const answer = expression(m.env.view(strand), context);
    if (answer instanceof Promise) {
      answer.catch(() => undefined);
      const fix = 'Await the value in a node, keep it in a variable, and read that.';
      throw new BackstepError('ASYNC_CONDITION', `A function in the options of '${strand.top.at}' is async. ${fix}`);
    }
    return check(answer);
  } catch (cause) {
    throw new ConditionFailure('A condition threw.', { cause });
  }
}

export function holds(m: Machine, strand: Strand, test: Expression<unknown> | undefined, place?: Place): boolean {
  return test === undefined || ask(m, strand, test, Boolean, place);
}

/** When a delay that begins now ends. */
export function dueTime(m: Machine, strand: Strand, delay: number | Expression<unknown>, place?: Place): number {
  if (typeof delay === 'number') return m.env.now() + delay;
  const toTime = (answer: unknown): number =>
    answer instanceof Date && !Number.isNaN(answer.getTime())
      ? answer.getTime()
      : m.env.now() + toMilliseconds(answer, `The delay at '${strand.top.at}'`);
  return ask(m, strand, delay, toTime, place);
}
