import { serveInspector } from '../inspector/index.js';
import { withEngine } from './connection.js';
import type { Action } from './invocation.js';

export const ui: Action = (invocation) =>
  withEngine(invocation, async (engine) => {
    const { flags, terminal } = invocation;
    const { port = 0, host, readOnly } = flags;
    // From the environment, as other users of the machine can read a command line.
    const token = terminal.io.env.BACKSTEP_TOKEN || undefined;
    const stopped = terminal.io.untilStopped();
    const server = await serveInspector({ engine, port, host, token, readOnly });
    terminal.result({ url: server.url }, () => `The inspector is at ${server.url}\nStop it with Ctrl+C.`);
    await stopped;
    await server.close();
  });
