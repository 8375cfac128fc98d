import { inspect } from 'node:util';
import type { Status, VariableChanges } from '@backstep/core';
import { html } from 'hono/html';
import { asLines } from '../terminal/text.js';

export type Markup = ReturnType<typeof html>;

/** What a template takes; `false` and `undefined` leave nothing. */
export type Content = Markup | string | false | undefined | readonly Content[];

const MAX_TEXT = 20_000;
const MAX_CAUSES = 10;

/** An address within the inspector. Empty fields are left out. */
export function link(fields: Readonly<Record<string, string | number | undefined>>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  return `?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString()}`;
}

/** Spells out the characters that a browser would hide or obey, and bounds the length. `html` escapes the markup. */
export function legible(text: string): string {
  const kept = text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}… (cut short)` : text;
  return asLines(kept.replaceAll('\r\n', '\n'));
}

export function badge(status: Status): Markup {
  return html`<span class="badge ${status}">${status}</span>`;
}

export function instanceLink(id: string): Markup {
  return html`<a class="id" href="${link({ id })}">${legible(id)}</a>`;
}

export function time(date: Date): Markup {
  const iso = date.toISOString();
  return html`<time datetime="${iso}" title="${iso}">${iso.replace('T', ' ').slice(0, -5)} UTC</time>`;
}

export function names(list: readonly string[]): Content {
  return [...new Set(list)].map((name) => html`<code class="name">${legible(name)}</code> `);
}

export function empty(text: Content): Markup {
  return html`<p class="empty">${text}</p>`;
}

export function card(title: Content, body: Content, aside?: Content): Markup {
  return html`<section class="card">
    <header>
      <h2>${title}</h2>
      ${aside}
    </header>
    ${body}
  </section>`;
}

export function value(shown: unknown): Markup {
  if (shown === undefined) return html`<span class="muted">not set</span>`;
  return html`<pre>${legible(inspect(shown, { depth: 10, breakLength: 56, maxArrayLength: 200 }))}</pre>`;
}

export function variableList(variables: object): Markup {
  const rows = Object.entries(variables).map(
    ([name, one]) =>
      html`<dt>${legible(name)}</dt>
        <dd>${value(one)}</dd>`,
  );
  return rows.length === 0 ? empty('No variable is set.') : html`<dl class="values">${rows}</dl>`;
}

export function changeList(changes: VariableChanges): Markup {
  const rows = Object.entries(changes).map(
    ([name, { from, to }]) =>
      html`<dt>${legible(name)}</dt>
        <dd><del>${value(from)}</del><ins>${value(to)}</ins></dd>`,
  );
  return rows.length === 0 ? empty('No variable changes.') : html`<dl class="values">${rows}</dl>`;
}

export function headline(error: unknown): string {
  return legible(error instanceof Error ? `${error.name}: ${error.message}` : inspect(error));
}

/** An error with its causes, and its stack and fields folded away. `id` keeps the fold open across updates. */
export function errorReport(error: unknown, id: string): Markup {
  const chain = [error];
  for (let last = error; last instanceof Error && last.cause !== undefined && chain.length < MAX_CAUSES;)
    chain.push((last = last.cause));
  return html`<div class="error">
    ${chain.map((one, depth) => html`<p>${depth > 0 && html`<span class="muted">Caused by</span> `}${headline(one)}</p>`)}
    ${
      error instanceof Error &&
      html`<details id="${id}">
        <summary>Stack and fields</summary>
        ${value(error)}
      </details>`
    }
  </div>`;
}
