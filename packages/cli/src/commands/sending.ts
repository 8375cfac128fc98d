import { idOf } from '../as-typed.js';
import { asLine } from '../terminal/text.js';
import { withEngine } from './connection.js';
import type { Action } from './invocation.js';
import { readPayload } from './payload.js';

export const start: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const { args, flags, terminal } = invocation;
    const [name = '', given] = args;
    const input = await readPayload(invocation, given);
    const { id } = await engine.start(name, input, { id: flags.id, delay: flags.delay });
    terminal.result({ id }, () => asLine(id));
  });

export const send: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const { args, flags, terminal } = invocation;
    const [typed = '', message = '', given] = args;
    const id = await idOf(engine, typed);
    await engine.handle(id).send(message, await readPayload(invocation, given), { key: flags.key });
    terminal.result({ id, message }, () => asLine(`Stored '${message}' for ${id}. A worker will deliver it.`));
  });
