import type { GoBackReport } from '@backstep/core';
import { html } from 'hono/html';
import { reasonField, variablesField } from './action-forms.js';
import { variablesOf, wholeNumber } from './actions.js';
import { page, warning } from './layout.js';
import { card, changeList, type Content, empty, legible, link, type Markup, names, variableList } from './markup.js';
import { asRefusal, Refusal } from './problems.js';
import { stepsInReach } from './progress.js';
import type { Visit } from './visit.js';

const STEPS_SHOWN = 50;

/** The dry run of going back to before a step, with the form that does it. It is not live: what was seen is what is done. */
export async function goBackPage(visit: Visit, id: string): Promise<Markup> {
  const { engine, query, form } = visit;
  const handle = engine.handle(id);
  const back = wholeNumber(query.back, 'The step');
  const view = await handle.inspect();
  const inReach = stepsInReach(view, await handle.history());
  const steps = inReach.findIndex(({ revision }) => revision === back) + 1;
  const target = inReach[steps - 1];
  const frame = (body: Content): Markup =>
    page(
      visit,
      `Go back: ${id}`,
      html`<nav class="crumbs" aria-label="Breadcrumbs">
          <a href="?">Instances</a> / <a href="${link({ id })}">${legible(id)}</a>
        </nav>
        <div class="heading"><h1>Go back to before #${back} ${target && legible(target.name)}</h1></div>
        ${body}`,
    );
  const deadEnd = (why: Error): Markup =>
    frame([warning(why), html`<a class="button" href="${link({ id })}">Return to the instance</a>`]);
  if (target === undefined)
    return deadEnd(new Refusal(400, `The instance is ${view.status}, and its snapshots do not reach this step.`));
  const dryRun = { dryRun: true, revision: view.revision };
  const plain = await handle.goBack(steps, dryRun).catch(asRefusal);
  if (plain instanceof Error) return deadEnd(plain);
  const preview = async (): Promise<GoBackReport> => handle.goBack(steps, { ...dryRun, variables: variablesOf(form) });
  const changed = form.variables ? await preview().catch(asRefusal) : plain;
  const restored = await handle.variablesAt(plain.revision).catch(asRefusal);
  const controls = html`<form class="fields" method="post" action="${link({ id, back })}">
    <input type="hidden" name="steps" value="${steps}" />
    <input type="hidden" name="revision" value="${view.revision}" />
    ${variablesField(form)} ${reasonField(form)}
    <label class="check"
      ><input type="checkbox" name="suspend" ${form.suspend && 'checked'} /> Stay suspended afterwards</label
    >
    <div class="buttons">
      <button name="do" value="preview">Preview the changes</button>
      <button name="do" value="goBack" class="primary">Go back ${steps} ${steps === 1 ? 'step' : 'steps'}</button>
    </div>
  </form>`;
  return frame(
    html`${warning(visit.problem ?? changed)}
      <div class="columns">
        <div>
          ${consequences(plain)}
          ${card('Variables that would change', changeList((changed instanceof Error ? plain : changed).changes ?? {}))}
        </div>
        <div>
          ${card('Go back', visit.readOnly ? empty('This inspector is read-only.') : controls)}
          ${!(restored instanceof Error) && card('Variables at that point', variableList(restored))}
        </div>
      </div>`,
  );
}

function consequences({ steps, undos, withoutUndo }: GoBackReport): Markup {
  const crossed = steps.map(({ revision, name }) => `#${revision} ${name}`);
  return card(
    'What would happen',
    html`<dl class="values prose">
      <dt>Taken back</dt>
      <dd>
        ${names(crossed.slice(0, STEPS_SHOWN))}${crossed.length > STEPS_SHOWN && `and ${crossed.length - STEPS_SHOWN} more`}
      </dd>
      <dt>Undone, in order</dt>
      <dd>${undos.length > 0 ? tally(undos) : 'Nothing'}</dd>
      ${
        withoutUndo.length > 0 &&
        html`<dt>Not undone</dt>
          <dd>
            ${tally(withoutUndo)}
            <p class="muted">These have no undo, so their effects stay.</p>
          </dd>`
      }
    </dl>`,
    html`<span class="muted">Nothing has changed yet</span>`,
  );
}

/** Each node once, with how often it occurs. */
function tally(nodes: readonly string[]): Content {
  const counts = new Map<string, number>();
  for (const node of nodes) counts.set(node, (counts.get(node) ?? 0) + 1);
  return names([...counts].map(([node, count]) => (count > 1 ? `${node} × ${count}` : node)));
}
