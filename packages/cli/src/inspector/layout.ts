import { STATUS_CODES } from 'node:http';
import { html, raw } from 'hono/html';
import { LOGO, STYLE } from './assets.js';
import { type Content, legible, type Markup } from './markup.js';
import { statusOf } from './problems.js';
import type { Site } from './visit.js';

export function page({ readOnly }: Site, title: string, body: Content): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${legible(title)} · Backstep</title>
        <link rel="icon" href="?asset=icon" />
        ${raw(`<style>${STYLE}</style>`)}
        <script type="module" src="?asset=live"></script>
      </head>
      <body>
        <a class="skip" href="#main">Skip to the content</a>
        <header class="top">
          <a class="brand" href="?">${raw(LOGO)}Backstep <span class="muted">Inspector</span></a>
          ${readOnly && html`<span class="badge">Read-only</span>`}
          <span id="lamp" role="status"></span>
          <form role="search">
            <input name="id" aria-label="Instance id" placeholder="Instance id" required /><button>Open</button>
          </form>
        </header>
        <main id="main">${body}</main>
      </body>
    </html>`;
}

/** Why something was refused, if it was. */
export function warning(problem: unknown): Content {
  return problem instanceof Error && html`<p class="notice frozen" role="alert">${legible(problem.message)}</p>`;
}

export function problemPage(site: Site, problem: Error): Markup {
  const status = statusOf(problem);
  const title = STATUS_CODES[status] ?? 'Error';
  // An unforeseen error may come from `authorize`, before the visitor is known, so its words go to the log alone.
  if (status === 500) console.error('The Backstep inspector could not answer a request.', problem);
  const message = status === 500 ? "The page could not be made. The server's log has the cause." : problem.message;
  return page(
    site,
    title,
    html`<section class="card problem">
      <h1>${title}</h1>
      <p role="alert">${legible(message)}</p>
      <a class="button" href="?">All instances</a>
    </section>`,
  );
}
