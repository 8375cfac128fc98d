import type { Loop } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import { ConditionFailure } from './environment.js';
import { pauseHeading, resumeHeading } from './heading.js';
import { labelItems } from './item-labels.js';
import type { Machine } from './machine.js';
import { ask, holds, placeOf } from './place.js';
import { only, RecordKind, sortable } from './record-keys.js';
import { BODY, FINISH, type Frame, JOIN, type LoopProgress, ROUND } from './state.js';
import type { Strand } from './strand.js';
import { endsImplicit } from './transactions.js';

const ITEMS_PER_PAGE = 100;
const MAX_INLINE_LENGTH = 400;
/** Leads an item whose label is not its index. No encoded value starts so. */
const LABEL = /^#(\d+) /;

export function startLoop(m: Machine, strand: Strand, loop: Loop): void {
  const frame = strand.top;
  m.endLoop(strand, frame);
  if (loop.kind !== 'forEach') {
    const former = m.formerFrames?.get(frame.at)?.loop;
    const offset = former
      ? former.index + (former.offset ?? 0)
      : m.generations && m.generation(loopSlot(m, strand, strand.depth));
    frame.loop = offset ? { index: 0, offset } : { index: 0 };
    strand.todo = ROUND;
    return;
  }
  const forks = loop.concurrency > 1 || m.group(frame).needed < Infinity;
  if (forks && endsImplicit(strand)) return;
  resumeHeading(m, frame);
  const list = labelItems(m, strand, () => ask(m, strand, loop.items, (answer) => encodeItems(m, frame, answer)));
  if (list === undefined) return pauseHeading(m, frame);
  const { labels = [] } = list;
  const items = list.items.map((item, index) =>
    (labels[index] ?? index) === index ? item : `#${labels[index]} ${item}`,
  );
  frame.loop = { index: 0, count: items.length, items: storeItems(m, strand, items) };
  if (forks) frame.join = { mark: m.header.tick, open: 0, done: 0, failed: 0 };
  strand.todo = forks ? JOIN : ROUND;
}

/** Begins the next round of a loop whose rounds are not branches, or leaves it. */
export function nextRound(m: Machine, strand: Strand): void {
  const frame = strand.top;
  const { loop } = m.group(frame);
  const progress = frame.loop;
  if (loop === undefined || progress === undefined || !wantsRound(m, strand, loop, progress)) {
    strand.todo = FINISH;
    return;
  }
  if (strand.todo.kind === 'idleRound') {
    const fix = 'Make its condition fail, or give each round a node that runs, such as one with a delay.';
    const message = `The loop '${m.group(frame).name}' ran a round with no node in it, so it would never end. ${fix}`;
    throw new ConditionFailure(message, { cause: new BackstepError('ENDLESS_LOOP', message) });
  }
  const round = roundFrame(m, frame, progress);
  if (round === undefined) return;
  strand.stack.push(round);
  strand.todo = BODY;
}

/** The frame of the round `progress.index`, or `undefined` until its item has been read. */
export function roundFrame(m: Machine, { at }: Frame, { index, offset = 0, items }: LoopProgress): Frame | undefined {
  const mark = m.header.tick;
  if (items === undefined) return { at, mark, round: { index, label: index + offset, runs: m.header.runs } };
  const item = typeof items === 'string' ? pageOf(m, items, index)?.[index % ITEMS_PER_PAGE] : items[index];
  if (item === undefined) return undefined;
  const [lead = '', label = index] = LABEL.exec(item) ?? [];
  return { at, mark, round: { index, label: Number(label), item: item.slice(lead.length) } };
}

/**
 * A retry keeps the variables, so a `while` or `until` loop goes on with new work. Its rounds are numbered on from the
 * one that failed, lest that work be done under the keys of rounds that have finished. Rounds that are undone are
 * done again, with their messages, and their undos change their keys.
 */
export function carryRounds(m: Machine, strand: Strand, fromDepth: number, undoes: boolean): void {
  for (let depth = fromDepth; depth <= strand.depth; depth++) {
    const { loop } = strand.frame(depth);
    if (loop === undefined || loop.items !== undefined || loop.index === 0) continue;
    if (undoes && m.group(strand.frame(depth)).hasUndo) continue;
    m.setGeneration(loopSlot(m, strand, depth), loop.index + (loop.offset ?? 0));
  }
}

function loopSlot(m: Machine, strand: Strand, depth: number): string {
  return strand.frame(depth).at + placeOf(m, strand, depth).rounds;
}

function wantsRound(m: Machine, strand: Strand, loop: Loop, { index, count = 0 }: LoopProgress): boolean {
  if (loop.kind === 'forEach') return index < count;
  const isHeadedIn = m.heading !== undefined && m.group(strand.top).children.some((child) => m.heading?.has(child));
  if (isHeadedIn || (loop.kind === 'until' && index === 0)) return true;
  const place = placeOf(m, strand);
  if (place.items.length === 0) place.index = loop.kind === 'while' ? index : index - 1;
  return holds(m, strand, loop.test, place) === (loop.kind === 'while');
}

function encodeItems(m: Machine, frame: Frame, answer: unknown): string[] {
  if (typeof answer !== 'object' || answer === null || !(Symbol.iterator in answer)) {
    const found = answer === null ? 'null' : typeof answer;
    const message = `The forEach of '${m.group(frame).name}' gave ${found}. Return an array or another iterable.`;
    throw new BackstepError('INVALID_ITEMS', message);
  }
  return Array.from(answer as Iterable<unknown>, (item, index) => m.env.encode(item, `items[${index}]`));
}

/** Long lists are written once, apart from the checkpoint. */
function storeItems(m: Machine, strand: Strand, items: string[]): string[] | string {
  if (items.reduce((length, item) => length + item.length + 3, 0) <= MAX_INLINE_LENGTH) return items;
  const prefix = RecordKind.items + sortable(m.tick());
  for (let first = 0; first < items.length; first += ITEMS_PER_PAGE) {
    const key = pageKey(prefix, first);
    const page = items.slice(first, first + ITEMS_PER_PAGE);
    (m.pages ??= new Map()).set(key, page);
    m.atCommit(strand, () => m.keep(key, page.join('\t')));
  }
  return prefix;
}

function pageOf(m: Machine, prefix: string, index: number): readonly string[] | undefined {
  const key = pageKey(prefix, index);
  const known = m.pages?.get(key);
  if (known !== undefined) return known;
  const records = m.fetch(key, [only(key)]);
  if (records === undefined) return undefined;
  if (records[0] === undefined) throw new RangeError(`The stored items of a forEach lack the record '${key}'.`);
  const page = records[0][1].split('\t');
  (m.pages ??= new Map()).set(key, page);
  return page;
}

function pageKey(prefix: string, index: number): string {
  return prefix + sortable(Math.floor(index / ITEMS_PER_PAGE));
}
