import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIP, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { BackstepError, type Engine } from '@backstep/core';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';
import { type App, createApp } from './app.js';
import { handlersOf } from './create-inspector.js';
import { Refusal } from './problems.js';

/** Options of `serveInspector`. */
export interface ServeInspectorOptions {
  readonly engine: Engine;
  /** A free one unless given. */
  readonly port?: number | undefined;
  /** The address to listen on ('127.0.0.1'). */
  readonly host?: string | undefined;
  /** The secret that lets a browser in. Random unless given. */
  readonly token?: string | undefined;
  /** Show everything, and refuse every change. */
  readonly readOnly?: boolean | undefined;
}

/** An inspector that is listening. */
export interface InspectorServer {
  /** The address to open. It carries the token. */
  readonly url: string;
  /** Stops listening. The engine stays open. */
  close(): Promise<void>;
}

const EVERY_ADDRESS = ['0.0.0.0', '::'];

/** Serves the inspector on a port of its own. */
export async function serveInspector(options: ServeInspectorOptions): Promise<InspectorServer> {
  const { engine, port = 0, host = '127.0.0.1', token = randomBytes(24).toString('base64url') } = options;
  for (const [name, value] of Object.entries({ host, token })) {
    if (typeof value !== 'string' || value.trim() === '')
      throw new BackstepError('INVALID_OPTION', `The inspector's ${name} is empty. Give one, or leave it out.`);
  }
  const isEverywhere = EVERY_ADDRESS.includes(host);
  const names = ['localhost', host, ...(isEverywhere ? [hostname()] : [])].map((name) => name.toLowerCase());
  const app = createApp({ engine, readOnly: options.readOnly ?? false }, tokenGate(token, names));
  const server = createServer(handlersOf(app).node);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const message = `The inspector cannot listen on ${host}, port ${port}: ${(cause as Error).message}.`;
    throw new BackstepError('CANNOT_LISTEN', `${message} Choose another port or host.`, { cause });
  }
  const shown = isEverywhere ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${shown}:${(server.address() as AddressInfo).port}/?${new URLSearchParams({ token }).toString()}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve()).closeAllConnections();
      }),
  };
}

function tokenGate(token: string, hostNames: readonly string[]): MiddlewareHandler<App> {
  return async (c, next) => {
    const url = new URL(c.req.url);
    // Another site can point its own name at this machine, but it cannot own a bare address.
    if (!hostNames.includes(url.hostname) && isIP(url.hostname.replace(/^\[|\]$/g, '')) === 0)
      throw new Refusal(403, 'The inspector does not answer under this host name. Open the address that it printed.');
    // Browsers share cookies among the ports of a host.
    const cookie = `backstep-${url.port}`;
    const offered = c.req.method === 'GET' ? url.searchParams.get('token') : null;
    if (!(await timingSafeEqual(token, offered ?? getCookie(c, cookie) ?? '')))
      throw new Refusal(401, 'The token is missing or out of date. Open the whole address that the inspector printed.');
    if (offered === null) return next();
    setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Strict' });
    url.searchParams.delete('token');
    return c.redirect(`/${url.search}`, 303);
  };
}
