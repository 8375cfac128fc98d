import type { Step } from '@backstep/core';
import { idOf } from '../as-typed.js';
import { toJson } from '../json.js';
import { type Cell, table } from '../terminal/table.js';
import { readable, summaryOf } from '../terminal/text.js';
import { withEngine } from './connection.js';
import type { Action } from './invocation.js';
import { queryOf } from './selection.js';

export const list: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const { flags, terminal } = invocation;
    const query = await queryOf(engine, flags);
    if (flags.count) {
      const count = await engine.count(query);
      return terminal.result({ count }, () => String(count));
    }
    const page = await engine.list({ ...query, limit: flags.limit, after: flags.after });
    terminal.result(page, () => {
      const rows = page.items.map(({ id, process, version, status, at, createdAt, updatedAt }) => {
        return [id, `${process} v${version}`, status, at.join(', '), createdAt, updatedAt];
      });
      if (rows.length === 0) return 'No instance matches.';
      return table([['ID', 'PROCESS', 'STATUS', 'AT', 'STARTED', 'UPDATED'], ...rows]);
    });
    if (page.next !== undefined && !flags.json) terminal.note(`There are more. Add --after ${page.next}`);
  });

export const show: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const [id = ''] = invocation.args;
    const view = await engine.handle(await idOf(engine, id)).inspect();
    const { variables, error } = view;
    const facts: [string, Cell][] = [
      ['Id', view.id],
      ['Process', `${view.process} v${view.version}`],
      ['Status', view.status],
      ['At', view.at.join(', ')],
      ['Started', view.createdAt],
      ['Wakes', view.wakesAt],
      ['Revision', view.revision],
      ['Steps kept', view.stepsKept],
      ['Caller', view.parentId],
      ['Callees', view.callees.join(', ')],
    ];
    const section = (title: string, value: unknown) => `\n\n${title}\n${readable(value).replace(/^/gm, '  ')}`;
    invocation.terminal.result(
      { ...view, variables: toJson(variables), error: toJson(error) },
      () =>
        table(facts.filter(([, value]) => value !== undefined && value !== '')) +
        (error === undefined ? '' : section('Error', error)) +
        section('Variables', variables),
    );
  });

function notesOn({ abandoned, attempt, methods, to, reason, error }: Step): string {
  const notes = [
    abandoned && 'taken back',
    attempt !== undefined && `attempt ${attempt}`,
    methods?.join(', '),
    to !== undefined && `to revision ${to}`,
    reason,
    error !== undefined && summaryOf(error),
  ];
  return notes.filter(Boolean).join('; ');
}

export const history: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const [id = ''] = invocation.args;
    const steps = await engine.handle(await idOf(engine, id)).history();
    invocation.terminal.result(
      steps.map((step) => ({ ...step, error: toJson(step.error) })),
      () =>
        table([
          ['REV', 'TIME', 'KIND', 'NAME', 'NOTES'],
          ...steps.map((step) => [step.revision, step.at, step.kind, step.name, notesOn(step)]),
        ]),
    );
  });
