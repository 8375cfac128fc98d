import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { timeout } from 'hono/timeout';
import { idOf } from '../as-typed.js';
import { perform } from './actions.js';
import { assetNamed, STYLE_HASH } from './assets.js';
import { goBackPage } from './go-back-page.js';
import { instancePage } from './instance-page.js';
import { problemPage } from './layout.js';
import { listPage } from './list-page.js';
import { link, type Markup } from './markup.js';
import { Refusal, statusOf } from './problems.js';
import type { Fields, Site, Visit } from './visit.js';

export interface App {
  Bindings: Partial<HttpBindings>;
}

const MAX_FORM_MIB = 4;
const PAGE_TIMEOUT_MS = 15_000;

/** Every path is the same to it: the query picks the page. `gate` decides who gets in. */
export function createApp(site: Site, gate: MiddlewareHandler<App>): Hono<App> {
  const app = new Hono<App>();
  app.use(
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: ["'none'"],
        scriptSrc: ["'self'"],
        styleSrc: [STYLE_HASH],
        imgSrc: ["'self'"],
        connectSrc: ["'self'"],
        formAction: ["'self'"],
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
      },
      // With no referrer at all, a browser sends a form with the origin "null".
      referrerPolicy: 'same-origin',
      strictTransportSecurity: false,
      xFrameOptions: 'DENY',
    }),
    (c, next) => {
      c.header('Cache-Control', 'no-store');
      return next();
    },
    gate,
    timeout(PAGE_TIMEOUT_MS, new Refusal(504, 'The database does not answer. See that it is up, then reload.')),
  );
  app.get('*', async (c) => {
    const asset = assetNamed(c.req.query('asset'));
    if (asset !== undefined) return c.body(asset.text, 200, { 'Content-Type': asset.type });
    return c.html(await pageOf({ ...site, query: c.req.query(), form: {} }));
  });
  app.post('*', bodyLimit({ maxSize: MAX_FORM_MIB * 2 ** 20, onError: refuseLargeForm }), (c) => submit(c, site));
  app.onError((error, c) => c.html(problemPage(site, error), statusOf(error)));
  return app;
}

function refuseLargeForm(): never {
  throw new Refusal(413, `A form holds at most ${MAX_FORM_MIB} MiB. Use the backstep command for more.`);
}

async function pageOf(visit: Visit): Promise<Markup> {
  const { back } = visit.query;
  const id = await idOf(visit.engine, visit.query.id ?? '');
  if (!id) return listPage(visit);
  return back ? goBackPage(visit, id) : instancePage(visit, id);
}

async function submit(c: Context<App>, site: Site): Promise<Response> {
  if (!isFromOwnPage(c)) throw new Refusal(403, 'This request came from another origin, so nothing was changed.');
  if (site.readOnly) throw new Refusal(403, 'This inspector is read-only, so nothing was changed.');
  const form: Fields = Object.fromEntries(new URLSearchParams(await c.req.text()));
  const visit: Visit = { ...site, query: c.req.query(), form };
  if (form.do === 'preview') return c.html(await pageOf(visit));
  const { id = '' } = visit.query;
  try {
    return c.redirect(link({ id, done: await perform(site.engine.handle(id), form) }), 303);
  } catch (problem) {
    return c.html(await pageOf({ ...visit, problem }), statusOf(problem));
  }
}

/** The browser's own verdict comes first, as a proxy may have rewritten the host. */
function isFromOwnPage({ req }: Context<App>): boolean {
  const verdict = req.header('Sec-Fetch-Site');
  if (verdict !== undefined) return verdict === 'same-origin';
  return URL.parse(req.header('Origin') ?? '')?.host === new URL(req.url).host;
}
