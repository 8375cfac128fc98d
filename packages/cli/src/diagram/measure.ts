import type { Figure } from './model.js';
import { visible } from './wording.js';

const LONGEST = 56;

/** The distance between two lines of text. */
export const LINE = 16;
/** The height of a box's heading. */
export const HEADING = 34;
/** Where a card's text starts, after its icon. */
export const INDENT = 38;

/** Text as it is drawn. The tooltip has the whole of a long one. */
export function shown(text: string): string {
  const characters = Array.from(visible(text));
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : characters.join('');
}

/** The room that a title needs. */
function titleWidth(text: string): number {
  return Math.ceil(ems(text) * 14.5);
}

/** The room that small print needs. */
export function noteWidth(text: string): number {
  return Math.ceil(ems(text) * 11);
}

/** Whether a figure is a mere point on the way, drawn as a pill. */
export function isPill({ kind }: Figure): boolean {
  return kind === 'start' || kind === 'end' || kind === 'gate';
}

/** The size of a pill, a card, or a box's heading. */
export function sizeOf(figure: Figure): { width: number; height: number } {
  const { title, notes, body } = figure;
  if (isPill(figure)) return { width: Math.max(68, noteWidth(title) + 28), height: 26 };
  const small = Math.max(0, ...notes.map(noteWidth));
  if (body) return { width: titleWidth(title) + small + 42, height: HEADING };
  return { width: Math.max(196, INDENT + Math.max(titleWidth(title), small) + 14), height: 40 + notes.length * LINE };
}

/** The reader's font is unknown, so this errs on the wide side. */
function ems(text: string): number {
  let total = 0;
  for (const character of shown(text)) {
    if (/[ijlftr .,:·'-]/.test(character)) total += 0.38;
    else if (/[a-ln-vx-z\d]/.test(character)) total += 0.64;
    else total += /[^ -~×]|[mwMW@%]/.test(character) ? 1.05 : 0.78;
  }
  return total;
}
