import type { FigureLayout } from './layout.js';
import type { State } from './marks.js';
import { classes, escape, moved, tag } from './markup.js';
import { HEADING, INDENT, LINE, isPill, noteWidth, shown } from './measure.js';
import type { Kind } from './model.js';

const ENVELOPE = 'M1 3h14v10H1zM1 4l7 5 7-5';
const CLOCK = 'M8 1a7 7 0 1 0 .01 0zM8 4v4l3 2';
const LOCK = 'M3 7h10v8H3zM5 7V4a3 3 0 0 1 6 0v3';
const ICONS: Partial<Record<Kind, string>> = {
  step: 'M4.5 3l8 5-8 5z',
  receive: ENVELOPE,
  message: ENVELOPE,
  delay: CLOCK,
  timeout: CLOCK,
  call: 'M7 3H2v11h11V9M10 2h4v4M14 2L7 9',
  exception: 'M9 1L3 9h5l-1 6 6-8H8z',
};
const BADGES: Record<State, string> = { visited: '✓ done', at: '● here', failed: '✕ failed', undone: '↶ undone' };

/** Draws a figure's own shape and text, without what is in it or beside it. */
export function drawShape({ figure, frame }: FigureLayout, states: readonly State[]): string {
  const { kind, title, notes, name, body, conditional, irreversible } = figure;
  const width = frame.left + frame.right;
  const outline = tag('rect', { class: 'd-frame', width, height: frame.height, rx: isPill(figure) ? 13 : 9 });
  const [state] = states;
  const isHere = states.includes('at');
  let content: string[];
  if (isPill(figure)) content = [text('label', width / 2, 17, title)];
  else if (body) {
    content = [
      tag('path', { class: 'd-heading', d: `M0 ${HEADING}V9q0-9 9-9H${width - 9}q9 0 9 9V${HEADING}z` }),
      text('title', 14, 22, title),
      ...notes.map((note) => text('traits', width - 14, 21.5, note)),
    ];
  } else {
    content = [
      tag('path', {
        class: 'd-icon',
        transform: 'translate(12 12)',
        d: irreversible && kind === 'step' ? LOCK : ICONS[kind],
      }),
      text('title', INDENT, 24.5, title),
      ...notes.map((note, index) => text('note', INDENT, 41 + index * LINE, note)),
    ];
  }
  const form = isPill(figure) ? 'pill' : body ? 'box' : 'card';
  return tag(
    'g',
    {
      class: classes(
        form,
        kind,
        conditional && 'conditional',
        irreversible && 'irreversible',
        state,
        isHere && state !== 'at' && 'at',
      ),
      transform: `translate(${-frame.left} 0)`,
      'data-node': name,
      'aria-current': isHere ? 'step' : undefined,
    },
    tag('title', {}, escape([title, ...notes].join(', '))),
    isHere ? tag('rect', { class: 'd-halo', x: -4, y: -4, width: width + 8, height: frame.height + 8, rx: 13 }) : '',
    outline,
    ...content,
    state ? badge(state === 'failed' && isHere ? `${BADGES.failed} here` : BADGES[state], width) : '',
  );
}

/** Draws one line of text. */
export function text(style: string, x: number, y: number, content: string): string {
  return tag('text', { class: classes(style), x, y }, escape(shown(content)));
}

function badge(label: string, cardWidth: number): string {
  const width = noteWidth(label) + 6;
  return moved(
    { x: cardWidth - width - 6, y: -9 },
    tag('rect', { class: 'd-badge', width, height: 17, rx: 8.5 }),
    text('state', width / 2, 12, label),
  );
}
