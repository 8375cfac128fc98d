import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { Group, Node, Process } from '@backstep/core';
import test from 'ava';
import { engines } from '../../../test/support/engines.js';
import { createInspector, serveInspector } from '../src/index.js';
import { clockThatWaits, frozenOrder } from './inspector-scene.js';

async function signIn(url: string) {
  const { origin } = new URL(url);
  const setCookie = (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie')!;
  const cookie = setCookie.split(';')[0]!;
  const read = async (query: string) => (await fetch(`${origin}/${query}`, { headers: { cookie } })).text();
  const post = (query: string, form: Record<string, string>, headers: Record<string, string> = { cookie, origin }) =>
    fetch(`${origin}/${query}`, { method: 'POST', body: new URLSearchParams(form), headers });
  return { origin, setCookie, cookie, read, post };
}

const wordsOf = (page: string) => page.replace(/<style>.*?<\/style>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');

test('it listens on loopback, and swaps the token for a strict cookie', async (t) => {
  const { url } = await frozenOrder(t);
  t.regex(url, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
  const { origin, setCookie } = await signIn(url);
  t.regex(setCookie, /HttpOnly; SameSite=Strict/);
  for (const query of ['', '?token=wrong', '?id=A-1']) {
    const response = await fetch(`${origin}/${query}`);
    t.is(response.status, 401);
    t.regex(response.headers.get('content-security-policy')!, /default-src 'none'/);
    t.notRegex(await response.text(), /A-1/);
  }
});

test('a request with no token, from another origin or for another host changes nothing', async (t) => {
  const { url, order } = await frozenOrder(t);
  const { origin, cookie, post } = await signIn(url);
  const before = await order.inspect();
  const cancel = async (headers) => (await post('?id=A-1', { do: 'cancel' }, headers)).status;
  t.is(await cancel({ origin }), 401);
  t.is(await cancel({ cookie }), 403);
  t.is(await cancel({ cookie, origin: 'http://127.0.0.1:1' }), 403);
  t.is(await cancel({ cookie, origin, 'sec-fetch-site': 'same-site' }), 403);
  const [response] = await once(get(url, { headers: { host: 'elsewhere.test' } }), 'response');
  t.is(response.resume().statusCode, 403);
  t.deepEqual(await order.inspect(), before);
  t.is(await cancel({ cookie, origin }), 200);
  t.like(await order.inspect(), { status: 'cancelled' });
});

test('read-only mode shows dry runs, offers no form and refuses changes', async (t) => {
  const { url, order } = await frozenOrder(t, { readOnly: true });
  const { read, post } = await signIn(url);
  const dryRun = await read('?id=A-1&back=2');
  t.regex(wordsOf(dryRun), /Undone, in order charge/);
  t.notRegex(dryRun + (await read('?id=A-1')), /method="post"/);
  t.is((await post('?id=A-1', { do: 'cancel' })).status, 403);
  t.like(await order.inspect(), { status: 'frozen' });
});

test('an empty token and a port in use are refused with their cause', async (t) => {
  const { engine, url } = await frozenOrder(t);
  await t.throwsAsync(serveInspector({ engine, token: '' }), { code: 'INVALID_OPTION' });
  await t.throwsAsync(serveInspector({ engine, port: Number(new URL(url).port) }), { code: 'CANNOT_LISTEN' });
});

test('mounted under a path and behind a body parser, it obeys authorize', async (t) => {
  const { client: engine, order } = await frozenOrder(t);
  t.throws(() => createInspector({ engine } as never), { code: 'INVALID_OPTION' });
  const inspector = createInspector({ engine, authorize: (request) => request.headers.get('cookie') === 'admin' });
  const server = createServer(async (request, response) => {
    const body = Object.fromEntries(new URLSearchParams(await text(request)));
    await inspector.node(Object.assign(request, { body }), response);
  });
  t.teardown(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as any).port}`;
  const address = `${origin}/admin/processes?id=A-1`;
  t.is((await inspector.fetch(new Request(address))).status, 403);
  const body = new URLSearchParams({ do: 'unfreeze', variables: '{"country":"Norway"}' });
  const response = await fetch(address, { method: 'POST', body, headers: { origin, cookie: 'admin' } });
  t.is(response.url, `${address}&done=unfreeze`);
  t.is(await order.result(), 'shipped to Norway');
});

test('filters narrow the list and its counts, and an unknown id is named', async (t) => {
  const { url, engine, Order } = await frozenOrder(t);
  await engine.run(Order, { country: 'Norway' }, { id: 'A-2' });
  const { read } = await signIn(url);
  t.regex(wordsOf(await read('')), /frozen 1 .*completed 1 .*Needs attention.* A-1 .*No carrier.* A-2 /);
  t.notRegex(await read('?status=completed'), /A-1/);
  t.regex(wordsOf(await read('?process=&at=ship&attribute=')), /frozen 1 .*completed 0/);
  t.regex(await read('?process=other'), /No instance matches/);
  t.regex(await read('?id=A-3'), /There is no instance &#39;A-3&#39;/);
});

test('an id that is pasted with white space around it opens its instance', async (t) => {
  const { read } = await signIn((await frozenOrder(t)).url);
  for (const id of ['+A-1+', 'A-1%09']) t.regex(await read(`?id=${id}`), /<h1>A-1 <span class="badge frozen"/);
});

test('a step shows its variables and what it changed', async (t) => {
  const { read } = await signIn((await frozenOrder(t)).url);
  t.regex(wordsOf(await read('?id=A-1&step=1')), /Changed by this step country &#39;&#39; &#39;Atlantis&#39;/);
});

test('each step that is picked is the oldest that is taken back, also after retries and an earlier way back', async (t) => {
  const { url, order } = await frozenOrder(t);
  const { read } = await signIn(url);
  await order.goBack({ to: 'charge' });
  while ((await order.settled()).status !== 'frozen') await new Promise(setImmediate);
  const picks = [...(await read('?id=A-1')).matchAll(/back=(\d+)/g)].map(([, revision]) => revision);
  t.is(picks.length, (await order.inspect()).stepsKept);
  t.is(picks.at(-1), '1');
  for (const pick of picks) t.regex(wordsOf(await read(`?id=A-1&back=${pick}`)), new RegExp(`#${pick} \\w+ Undone`));
});

test('going back is refused once the instance has moved on', async (t) => {
  const { url, effects } = await frozenOrder(t);
  const response = await (await signIn(url)).post('?id=A-1&back=2', { do: 'goBack', steps: '2', revision: '2' });
  t.regex(await response.text(), /has moved on from revision 2/);
  t.deepEqual(effects, ['charge Atlantis']);
});

test('a payload that is not JSON comes back as typed, and a mended one is sent', async (t) => {
  const { url, engine, Order } = await frozenOrder(t);
  const held = await engine.start(Order, { country: 'Norway', hold: true }, { id: 'A-2' });
  const { post } = await signIn(url);
  const refused = await post('?id=A-2', { do: 'send', message: 'signed', payload: '{by: Ada}' });
  t.is(refused.status, 400);
  t.regex(await refused.text(), /\{by: Ada\}<\/textarea.*The payload is not JSON/s);
  await post('?id=A-2', { do: 'send', message: 'signed', payload: '{"by": "Ada"}' });
  t.is(await held.result(), 'signed by Ada');
});

test('a number that would lose digits is refused, and arrives whole as a $bigint', async (t) => {
  const { url, engine, Order } = await frozenOrder(t);
  const held = await engine.start(Order, { country: 'Norway', hold: true }, { id: 'A-2' });
  const { post } = await signIn(url);
  const send = (payload: string) => post('?id=A-2', { do: 'send', message: 'signed', payload });
  const refused = await send('{"by": 9007199254740993}');
  t.is(refused.status, 400);
  t.regex(await refused.text(), /too large to keep its digits/);
  await send('{"by": {"$bigint": "9007199254740993"}}');
  t.is(await held.result(), 'signed by 9007199254740993');
});

test('with no worker, a request is said to be stored', async (t) => {
  const { engine, open } = await frozenOrder(t);
  await engine.close();
  const server = await serveInspector({ engine: await open({ clock: clockThatWaits(0) }) });
  t.teardown(() => server.close());
  const response = await (await signIn(server.url)).post('?id=A-1', { do: 'cancel' });
  t.regex(await response.text(), /The request is stored.*no worker/);
});

test('a long timeline is paged, and caller and callee link to each other', async (t) => {
  @Process('counter')
  class Counter {
    n = 0;
    @Group('loop', { while: (p) => p.n < 120 })
    @Node()
    add() {
      this.n++;
    }
  }
  @Process('caller')
  class Caller {
    @Node({ call: () => Counter })
    count() {}
  }
  const engine = await (await engines(t, 'sqlite3'))({ processes: [Caller, Counter] });
  await engine.run(Caller, undefined, { id: 'top' });
  const server = await serveInspector({ engine });
  t.teardown(() => server.close());
  const { read } = await signIn(server.url);
  const [, callee] = /id="callees".*?href="(\?id=[^"]+)"/s.exec(await read('?id=top'))!;
  t.regex(wordsOf(await read(callee!)), /Called by top .*71 to 120 of 120/);
  t.regex(wordsOf(await read(`${callee}&upTo=20&step=3`)), /come from snapshots.*1 to 20 of 120/);
});
