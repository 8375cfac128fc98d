import type { Engine, InstanceQuery, ListedInstance, Status } from '@backstep/core';
import { html } from 'hono/html';
import { attributeOf } from '../as-typed.js';
import { page } from './layout.js';
import {
  badge,
  card,
  type Content,
  empty,
  headline,
  instanceLink,
  legible,
  link,
  type Markup,
  names,
  time,
} from './markup.js';
import { asRefusal, Refusal } from './problems.js';
import type { Fields, Visit } from './visit.js';

const STATUSES: readonly Status[] = ['frozen', 'running', 'waiting', 'suspended', 'completed', 'failed', 'cancelled'];
const PAGE_SIZE = 50;
const FROZEN_SHOWN = 5;
const MOST_COUNTED = 1000;

/** The instances that match the filters, with the frozen ones first. */
export async function listPage(visit: Visit): Promise<Markup> {
  const { engine, query } = visit;
  const { process, at, attribute, parent, status, after } = query;
  const filters = { process, at, attribute, parent };
  const conditions = conditionsOf(filters);
  const [outlines, { items, next }, counts, frozen] = await Promise.all([
    engine.definitions(),
    engine.list({ ...conditions, status: (status || undefined) as Status | undefined, after, limit: PAGE_SIZE }),
    Promise.all(STATUSES.map((one) => engine.count({ ...conditions, status: one, upTo: MOST_COUNTED + 1 }))),
    !status && !after && frozenCard(engine, conditions, link({ ...filters, status: 'frozen' })),
  ]);
  const tiles = STATUSES.map((one, index) => {
    const count = counts[index] ?? 0;
    const href = link({ ...filters, status: one === status ? undefined : one });
    return html`<a class="tile ${count > 0 && one}" href="${href}" aria-current="${String(one === status)}">
      <span>${one}</span><b>${Math.min(count, MOST_COUNTED).toLocaleString('en')}${count > MOST_COUNTED && '+'}</b>
    </a>`;
  });
  const isFiltered = [...Object.values(filters), status, after].some(Boolean);
  const nothing = isFiltered
    ? html`No instance matches. <a href="?">Clear the filters</a>`
    : html`No instances yet. Start one with <code>engine.start()</code> or <code>backstep start</code>, and it appears
        here.`;
  const pager = html`<nav class="pager" aria-label="Pages">
    ${after && html`<a href="${link({ ...filters, status })}">Newest</a>`}
    ${next && html`<a href="${link({ ...filters, status, after: next })}">Older</a>`}
  </nav>`;
  const processes = outlines.map(({ name }) => name);
  return page(
    visit,
    'Instances',
    html`<div class="heading">
        <h1>${parent ? html`Called by ${instanceLink(parent)}` : 'Instances'}</h1>
        ${filterForm(query, processes, isFiltered)}
      </div>
      <nav id="counts" class="tiles" aria-label="Statuses" data-live>${tiles}</nav>
      <div id="frozen" data-live>${frozen}</div>
      <div id="instances" data-live>
        ${card(`${status ? `All ${status}` : 'All'}, newest first`, items.length > 0 ? table(items) : empty(nothing), pager)}
      </div>`,
  );
}

function conditionsOf({ process, at, attribute, parent }: Fields): InstanceQuery {
  const pair = attributeOf(attribute ?? '');
  if (attribute?.trim() && pair === undefined)
    throw new Refusal(400, 'Write an attribute as name=value, such as customer=42.');
  return {
    process: process || undefined,
    at: at?.trim() || undefined,
    parentId: parent || undefined,
    attributes: pair && Object.fromEntries([pair]),
  };
}

function filterForm({ process, at, attribute, parent, status }: Fields, known: string[], isFiltered: boolean): Markup {
  const options = [...new Set(process ? [...known, process] : known)]
    .toSorted()
    .map((name) => html`<option value="${name}" ${name === process && 'selected'}>${legible(name)}</option>`);
  return html`<form class="filters">
    ${status && html`<input type="hidden" name="status" value="${status}" />`}
    ${parent && html`<input type="hidden" name="parent" value="${parent}" />`}
    <label
      >Process
      <select name="process">
        <option value="">All processes</option>
        ${options}
      </select></label
    >
    <label>At node <input name="at" value="${at}" placeholder="Any node" /></label>
    <label>Attribute <input name="attribute" value="${attribute}" placeholder="name=value" /></label>
    <button>Filter</button>${isFiltered && html`<a class="button" href="?">Clear</a>`}
  </form>`;
}

async function frozenCard(engine: Engine, conditions: InstanceQuery, all: string): Promise<Content> {
  const { items, next } = await engine.list({ ...conditions, status: 'frozen', limit: FROZEN_SHOWN });
  if (items.length === 0) return undefined;
  const causes = await Promise.all(
    items.map(({ id }) =>
      engine
        .handle(id)
        .inspect()
        .then(({ error }) => error, asRefusal),
    ),
  );
  return card('Needs attention', table(items, causes), next && html`<a href="${all}">All frozen instances</a>`);
}

function table(items: readonly ListedInstance[], causes?: readonly unknown[]): Markup {
  const rows = items.map(
    (item, index) =>
      html`<tr>
        <td>${instanceLink(item.id)}</td>
        <td>${badge(item.status)}</td>
        <td>${legible(item.process)} <span class="muted">v${item.version}</span></td>
        <td>${names(item.at)}</td>
        <td>
          ${causes ? causes[index] !== undefined && html`<span class="cause">${headline(causes[index])}</span>` : time(item.createdAt)}
        </td>
        <td>${time(item.updatedAt)}</td>
      </tr>`,
  );
  const headings = ['Instance', 'Status', 'Process', 'At', causes ? 'Cause' : 'Started', 'Updated'];
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}
