import { type Handle, hasEnded, type InstanceView, type Outline, type Page, type Step } from '@backstep/core';
import { html, raw } from 'hono/html';
import { toSvg } from '../diagram/index.js';
import { actionForms } from './action-forms.js';
import { OUTCOMES, wholeNumber } from './actions.js';
import { page, warning } from './layout.js';
import {
  badge,
  card,
  changeList,
  type Content,
  empty,
  errorReport,
  instanceLink,
  legible,
  link,
  type Markup,
  names,
  time,
  variableList,
} from './markup.js';
import { asRefusal } from './problems.js';
import { progressOf } from './progress.js';
import { timeline } from './timeline.js';
import type { Visit } from './visit.js';

const CALLEES_SHOWN = 10;

/** One instance: where it stands, how it got there, and what can be done. */
export async function instancePage(visit: Visit, id: string): Promise<Markup> {
  const { engine, query } = visit;
  const handle = engine.handle(id);
  const view = await handle.inspect();
  const [entries, outlines, callees, variables] = await Promise.all([
    handle.history(),
    engine.definitions(),
    engine.list({ parentId: id, limit: CALLEES_SHOWN }),
    query.step
      ? pastVariables(handle, view, wholeNumber(query.step, 'The step'))
      : card('Variables', variableList(view.variables)),
  ]);
  const history = entries.filter(({ revision }) => revision <= view.revision);
  const outline = outlines.find(({ name, version }) => name === view.process && version === view.version);
  const outcome = OUTCOMES.get(query.done ?? '');
  return page(
    visit,
    id,
    html`<nav class="crumbs" aria-label="Breadcrumbs">
        <a href="?">Instances</a> / <a href="${link({ process: view.process })}">${legible(view.process)}</a>
      </nav>
      <div class="heading">
        <div id="summary" data-live>${summary(view)}</div>
        <div id="actions" data-live>${actionForms(visit, view, outline?.messages ?? [])}</div>
      </div>
      ${outcome && html`<p class="notice ${query.done === 'pending' ? 'suspended' : 'completed'}" role="status">${outcome}</p>`}
      ${warning(visit.problem)}
      <div id="cause" data-live>${cause(view, outline)}</div>
      <div class="columns">
        <div>
          <div id="diagram" data-live>${diagram(outline, view, history)}</div>
          <div id="callees" data-live>${calleeCard(id, callees)}</div>
        </div>
        <div>
          <div id="variables" data-live>${variables}</div>
          <div id="timeline" data-live>${timeline(view, history, query)}</div>
        </div>
      </div>`,
  );
}

function summary({ id, status, version, at, createdAt, wakesAt, parentId }: InstanceView): Markup {
  return html`<h1>${legible(id)} ${badge(status)}</h1>
    <p class="facts">
      ${at.length > 0 && html`<span>At ${names(at)}</span>`}
      <span>Version ${version}</span><span>Started ${time(createdAt)}</span>
      ${wakesAt && html`<span>Wakes ${time(wakesAt)}</span>`}
      ${parentId && html`<span>Called by ${instanceLink(parentId)}</span>`}
    </p>`;
}

function cause(view: InstanceView, outline: Outline | undefined): Content {
  if (!('error' in view)) return undefined;
  const advice =
    view.stepsKept > 0
      ? 'Unfreeze it, or pick a step in the timeline and go back.'
      : `Unfreeze or cancel it.${outline?.keepSnapshots ? '' : ' Going back needs a process with snapshots.'}`;
  return html`<section class="notice ${view.status === 'cancelled' ? 'cancelled' : 'frozen'}">
    <h2>Why it stopped</h2>
    ${errorReport(view.error, 'error')} ${view.status === 'frozen' && html`<p class="muted">${advice}</p>`}
  </section>`;
}

function diagram(outline: Outline | undefined, view: InstanceView, history: readonly Step[]): Markup {
  if (outline === undefined) return card('Process', empty('No worker has stored this version of the process yet.'));
  const svg = toSvg(outline, progressOf(outline, view, history), { embedStyle: false });
  return card(
    'Process',
    html`<div id="canvas" class="scroll" tabindex="0" role="group" aria-label="Diagram">${raw(svg)}</div>`,
    html`<p class="legend">
      <span class="completed">done</span><span class="waiting">here</span><span class="failed">failed</span
      ><span class="suspended">undone</span>
    </p>`,
  );
}

function calleeCard(id: string, { items, next }: Page): Content {
  const rows = items.map(
    (callee) =>
      html`<li>
        ${instanceLink(callee.id)}<span class="muted">${legible(callee.process)}</span>${badge(callee.status)}
      </li>`,
  );
  const more = next && html`<a href="${link({ parent: id })}">All callees</a>`;
  return (
    rows.length > 0 &&
    card(
      'Callees',
      html`<ul class="rows">
        ${rows}
      </ul>`,
      more,
    )
  );
}

async function pastVariables(handle: Handle, { id, status }: InstanceView, revision: number): Promise<Markup> {
  const frame = (body: Content): Markup =>
    card(`Variables after #${revision}`, body, html`<a href="${link({ id })}">Show the present</a>`);
  if (hasEnded(status))
    return frame(empty('Past variables come from snapshots, which are deleted when an instance ends.'));
  const [variables, changes] = await Promise.all([
    handle.variablesAt(revision).catch(asRefusal),
    handle.diff(revision - 1, revision).catch(asRefusal),
  ]);
  if (variables instanceof Error)
    return frame(empty(`Past variables come from snapshots. ${legible(variables.message)}`));
  return frame([
    variableList(variables),
    html`<h3>Changed by this step</h3>`,
    changes instanceof Error ? empty('The state before this step is not kept.') : changeList(changes),
  ]);
}
