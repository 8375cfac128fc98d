import test from 'ava';
import { Compensate, Group, Node, OnException, OnMessage, OnTimeout, Process, outlineOf } from '@backstep/core';
import { DIAGRAM_CSS, toMermaid, toSvg } from '../src/diagram/index.js';

@Process('callee')
class Callee {
  @Node() work() {}
}

@Process('nested')
class Nested {
  @OnException({ retry: { count: 3, delay: '1s', backoff: 2 } }) @Node() charge() {}
  @Compensate('charge') refund() {}
  @Group('checks', { parallel: 2 }) @Node({ call: () => Callee }) identity() {}
  @Group('checks/lines', { forEach: () => [], concurrency: 3 })
  @Group('checks/lines/book', { transaction: true })
  @Node()
  reserve() {}
  @Group('checks/lines/book') @Node() record() {}
  @Group('checks/answer', { choose: 'event' }) @Node({ receive: true }) approve() {}
  @Group('checks/answer') @Node({ delay: '3d' }) lapse() {}
  @Group('route', { choose: 'condition' }) @Node({ when: () => true }) express() {}
  @Group('route') @Node({ when: () => false }) freight() {}
  @Node({ irreversible: true }) ship() {}
  @Node() escalate() {}
  @OnException({ on: 'checks/lines/book', executeOnRollback: true }) tidy() {}
  @OnTimeout({ on: 'checks', after: '2h', afterExecute: 'resume', path: 'escalate' }) remind() {}
  @OnMessage({ on: 'checks', afterExecute: 'skip' }) waive() {}
  @OnException({ on: '*' }) alert() {}
}

const outline = outlineOf([Nested, Callee]).find(({ name }) => name === 'nested')!;

/** The frames of an SVG, in page coordinates. */
function frames(svg: string) {
  const groups = [{ x: 0, y: 0, attributes: '' }];
  const found = [];
  for (const [, name, attributes = ''] of svg.matchAll(/<(g|\/g|rect)\b([^>]*)>/g)) {
    const parent = groups.at(-1)!;
    const [, x = 0, y = 0] = /translate\((\S+) (\S+)\)/.exec(attributes) ?? [];
    const [, width, height] = /d-frame" width="(\S+)" height="(\S+)"/.exec(attributes) ?? [];
    if (name === 'g') groups.push({ x: parent.x + Number(x), y: parent.y + Number(y), attributes });
    else if (name === '/g') groups.pop();
    else if (width) found.push({ ...parent, right: parent.x + Number(width), bottom: parent.y + Number(height) });
  }
  return found;
}

test('both formats show every kind of node, group and handler', (t) => {
  const phrases = [
    'Start',
    'End',
    'refund',
    'calls callee',
    'waits for a message',
    'waits 3d',
    'irreversible',
    'transaction',
    'for each item · 3 at once',
    'join 2 of 3',
    'first to happen',
    'none holds',
    'retry 3×',
    'after 2h',
    'on message',
    'runs before the rollback',
    'then resume',
    'escalate',
    'alert',
  ];
  for (const drawing of [toSvg(outline), toMermaid(outline)]) {
    t.deepEqual(
      phrases.filter((phrase) => !drawing.includes(phrase)),
      [],
    );
  }
});

test('shapes overlap only where a box wholly holds another', (t) => {
  const all = frames(toSvg(outline));
  t.true(all.length > 25);
  for (const [index, a] of all.entries()) {
    for (const b of all.slice(index + 1)) {
      const apart = a.right < b.x || b.right < a.x || a.bottom < b.y || b.bottom < a.y;
      const holds =
        a.attributes.includes('d-box') && a.x < b.x && a.y < b.y && a.right > b.right && a.bottom > b.bottom;
      t.true(apart || holds, `${a.attributes} and ${b.attributes}`);
    }
  }
});

test('steps run downwards and branches stand in declared order', (t) => {
  const all = frames(toSvg(outline));
  const at = (name: string) => all.find(({ attributes }) => attributes.includes(`data-node="${name}"`))!;
  t.true(at('charge').bottom < at('identity').y && at('express').bottom < at('ship').y);
  t.true(at('identity').right < at('reserve').x && at('express').right < at('freight').x);
});

test('marks are spelt out, not only coloured', (t) => {
  const svg = toSvg(outline, {
    visited: ['charge', 'reserve'],
    undone: ['reserve'],
    at: ['approve', 'record'],
    failed: ['record'],
  });
  const badges = [...svg.matchAll(/data-node="(\w+)"(?:(?!data-node).)*?d-state"[^>]*>. ([\w ]+)</g)];
  t.deepEqual(
    badges.map(([, name, state]) => `${name} ${state}`),
    ['charge done', 'reserve undone', 'record failed here', 'approve here'],
  );
  t.notRegex(toSvg(outline, {}, { embedStyle: false }), /d-state|d-taken/);
});

test('the stylesheet can be left to the page', (t) => {
  t.true(toSvg(outline).includes(DIAGRAM_CSS));
  t.notRegex(toSvg(outline, {}, { embedStyle: false }), /<style|style=|<script/);
});

test('markup, quotes and terminal escapes in names stay text', (t) => {
  const name = JSON.stringify('"]<img src=x>`$&\u001b[31m\nend\u202e');
  const odd = JSON.parse(JSON.stringify(outline).replace(/"(nested|charge|refund|checks|callee|tidy)"/g, () => name));
  const svg = toSvg(odd, { at: [JSON.parse(name)] });
  const mermaid = toMermaid(odd);
  for (const drawing of [svg, mermaid])
    for (const raw of ['<img', '"]<', '\u001b', '\u202e', '\nend']) t.false(drawing.includes(raw));
  t.true(svg.includes('&#34;]&#60;img src=x&#62;`$&#38;\\u001b[31m'));
  t.true(mermaid.includes('#34;#93;#60;img src#61;x#62;#96;#36;#38;#92;u001b'));
});
