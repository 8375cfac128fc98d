import type { IncomingMessage, ServerResponse } from 'node:http';
import { BackstepError, type Engine } from '@backstep/core';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import { type App, createApp } from './app.js';
import { Refusal } from './problems.js';

/** Options of `createInspector`. */
export interface InspectorOptions {
  readonly engine: Engine;
  /** Asked before every request, which goes on only on `true`. Under `node`, it also gets Node's own request. */
  readonly authorize: (request: Request, incoming?: IncomingMessage) => boolean | Promise<boolean>;
  /** Show everything, and refuse every change. */
  readonly readOnly?: boolean | undefined;
}

/** The inspector as request handlers. Its links hold only a query, so it works under any path. */
export interface Inspector {
  /** For servers that speak `Request` and `Response`. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** For `node:http`, Express and the like. */
  readonly node: (request: IncomingMessage, response: ServerResponse) => Promise<void>;
}

/** Makes the inspector, to be mounted in a server of your own. */
export function createInspector({ engine, authorize, readOnly = false }: InspectorOptions): Inspector {
  if (typeof authorize !== 'function') {
    const message = 'createInspector() needs `authorize`: a function that gives true for a request that may use it.';
    throw new BackstepError('INVALID_OPTION', message);
  }
  return handlersOf(
    createApp({ engine, readOnly }, async (c, next) => {
      const verdict: unknown = await authorize(c.req.raw, c.env.incoming);
      if (verdict !== true) throw new Refusal(403, 'You may not use this inspector. Sign in, then reload the page.');
      await next();
    }),
  );
}

export function handlersOf(app: Hono<App>): Inspector {
  const listener = getRequestListener((request, env) => app.fetch(request, env as HttpBindings), {
    overrideGlobalObjects: false,
  });
  return {
    fetch: async (request) => app.fetch(request, {}),
    node: (request, response) => listener(withUnreadForm(request), response),
  };
}

/** A body parser in front of the inspector has drained the stream, and left the form's fields in `body`. */
function withUnreadForm(request: IncomingMessage & { body?: Record<string, string> }): IncomingMessage {
  if (!request.readableEnded || request.body === undefined) return request;
  return Object.assign(request, { rawBody: Buffer.from(new URLSearchParams(request.body).toString()) });
}
