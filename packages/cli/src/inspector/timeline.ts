import type { InstanceView, Step, StepKind } from '@backstep/core';
import { html } from 'hono/html';
import { wholeNumber } from './actions.js';
import { card, empty, errorReport, legible, link, type Markup, names, time } from './markup.js';
import { stepsInReach } from './progress.js';
import type { Fields } from './visit.js';

const PAGE_SIZE = 50;

const WORDS: Record<StepKind, string> = {
  node: 'finished',
  handler: 'handled',
  undo: 'undo',
  transaction: 'committed',
  exception: 'failed',
  dropped: 'message dropped',
  goBack: 'went back',
  unfreeze: 'unfrozen',
  cancel: 'cancelled',
  suspend: 'suspended',
  resume: 'resumed',
  migration: 'migrated',
};

/** One page of the history, newest first. */
export function timeline(view: InstanceView, history: readonly Step[], query: Fields): Markup {
  const { id } = view;
  const upTo = query.upTo ? wholeNumber(query.upTo, 'The step') : view.revision;
  const shown = history.filter(({ revision }) => revision <= upTo).slice(-PAGE_SIZE);
  const inReach = new Set(stepsInReach(view, history));
  const entries = shown.toReversed().map((step) => {
    const { revision, kind, name, attempt, methods, reason, to, abandoned } = step;
    return html`<li
      class="${kind} ${abandoned && 'abandoned'}"
      aria-current="${String(query.step === String(revision))}"
    >
      <div class="line">
        <a
          class="step"
          href="${link({ id, upTo: query.upTo, step: revision })}#variables"
          title="Show the variables at this step"
        >
          <span class="muted">#${revision}</span> ${name === '*' ? 'Process' : legible(name)}
        </a>
        <span class="kind"
          >${WORDS[kind]}${to !== undefined && (to === 0 ? ' to the start' : ` to #${to}`)}${attempt !== undefined && `, attempt ${attempt}`}</span
        >
        ${abandoned && kind !== 'undo' && html`<span class="badge">taken back</span>`} ${time(step.at)}
        <span class="rewind">
          ${inReach.has(step) && html`<a href="${link({ id, back: revision })}" aria-label="Go back to before ${legible(name)}, step ${revision}">Go back…</a>`}
        </span>
      </div>
      ${methods && html`<p>${names(methods)}</p>`} ${reason && !abandoned && html`<p><q>${legible(reason)}</q></p>`}
      ${'error' in step && errorReport(step.error, `error-${revision}`)}
    </li>`;
  });
  const first = shown[0];
  const pager = html`<nav class="pager" aria-label="Pages of the timeline">
    ${first && html`<span class="muted">${first.revision} to ${shown.at(-1)?.revision} of ${view.revision}</span>`}
    ${upTo < view.revision && html`<a href="${link({ id, upTo: upTo + PAGE_SIZE < view.revision ? upTo + PAGE_SIZE : undefined })}">Newer</a>`}
    ${first && first !== history[0] && html`<a href="${link({ id, upTo: first.revision - 1 })}">Older</a> <a href="${link({ id, upTo: history.slice(0, PAGE_SIZE).at(-1)?.revision })}">Oldest</a>`}
  </nav>`;
  return card(
    'Timeline',
    first
      ? html`<ol class="timeline">
          ${entries}
        </ol>`
      : empty('No step to show yet.'),
    pager,
  );
}
