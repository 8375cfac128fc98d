import { hasEnded, type InstanceView } from '@backstep/core';
import { html } from 'hono/html';
import { type Content, legible, link, type Markup } from './markup.js';
import type { Fields, Visit } from './visit.js';

const UNFREEZE_CHOICES = [
  ['retry', 'Try the failing node again'],
  ['skip', 'Skip it and go on'],
  ['fail', 'Fail the instance'],
] as const;

/** What an operator can do to the instance as it stands. Each form is folded, so that no single click acts. */
export function actionForms(
  { readOnly, form }: Visit,
  { id, status }: InstanceView,
  messages: readonly string[],
): Content {
  if (readOnly || hasEnded(status)) return undefined;
  const action = (name: string, title: string, submit: string, fields: Content): Markup =>
    html`<details id="do-${name}" class="action" name="action" ${form.do === name && 'open'}>
      <summary class="button ${name === 'unfreeze' && 'primary'}">${title}</summary>
      <form class="card fields" method="post" action="${link({ id })}">
        ${fields}
        <button name="do" value="${name}" class="${name === 'cancel' ? 'danger' : 'primary'}">${submit}</button>
      </form>
    </details>`;
  const messageChoices = messages.map((name) => [name, legible(name)] as const);
  return [
    status === 'frozen' &&
      action('unfreeze', 'Unfreeze', 'Unfreeze now', [
        select('What to do', 'action', UNFREEZE_CHOICES, form),
        variablesField(form),
      ]),
    messages.length > 0 &&
      action('send', 'Send a message', 'Send', [
        select('Message', 'message', messageChoices, form),
        jsonField('Payload', 'payload', form),
      ]),
    status === 'suspended'
      ? action('resume', 'Resume', 'Resume now', html`<p>It goes on from where it stands.</p>`)
      : status !== 'frozen' &&
        action(
          'suspend',
          'Suspend',
          'Suspend now',
          html`<p>It is held after its running steps. Messages are still stored.</p>`,
        ),
    action('cancel', 'Cancel', 'Cancel the instance', [
      html`<p>It stops for good, and what it did is undone.</p>`,
      reasonField(form),
    ]),
  ];
}

export function variablesField(form: Fields): Markup {
  return jsonField('Variables to set', 'variables', form);
}

export function reasonField(form: Fields): Markup {
  return html`<label
    >Reason (optional) <input name="reason" value="${form.reason}" placeholder="Kept in the history"
  /></label>`;
}

function jsonField(label: string, name: string, form: Fields): Markup {
  return html`<label
    >${label} (JSON, optional)
    <textarea name="${name}" rows="4" spellcheck="false" placeholder='{"name": "value"}'>${form[name]}</textarea>
  </label>`;
}

function select(label: string, name: string, choices: readonly (readonly [string, string])[], form: Fields): Markup {
  const options = choices.map(
    ([key, text]) => html`<option value="${key}" ${form[name] === key && 'selected'}>${text}</option>`,
  );
  return html`<label
    >${label}
    <select name="${name}">
      ${options}
    </select></label
  >`;
}
