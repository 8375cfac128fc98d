import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Engine } from '@backstep/core';
import test, { type ExecutionContext } from 'ava';
import { freshDatabase } from '../../../test/support/stores.js';
import { main } from '../src/commands/main.js';
import { Order } from './commands-processes.js';

const MODULE = fileURLToPath(new URL('commands-processes.ts', import.meta.url));
const BIN = fileURLToPath(new URL('../src/bin.ts', import.meta.url));

async function setUp(t: ExecutionContext) {
  const database = await freshDatabase(t, 'sqlite3');
  const engine = await Engine.open({ store: database.store(), processes: [Order], poll: '20ms' });
  t.teardown(() => engine.close());
  async function run(argv: string[], { input = '', isTTY = false } = {}) {
    const stdin = Object.assign(Readable.from([Buffer.from(input)]), { isTTY });
    const [stdout, stderr] = [new PassThrough(), Object.assign(new PassThrough(), { isTTY })];
    const env = { ...process.env, BACKSTEP_DB: database.url };
    // The default of 10 seconds would race a worker on a busy machine.
    const waits = /^(go-back|unfreeze|cancel|suspend|resume)$/.test(argv[0]!) && !argv.includes('--timeout');
    const code = await main(waits ? argv.toSpliced(1, 0, '--timeout', '1h') : argv, {
      stdin,
      stdout,
      stderr,
      env,
      untilStopped: async () => {},
    });
    return { code, out: await text(stdout.end()), err: await text(stderr.end()) };
  }
  const place = async (id: string, input?: unknown) => (await engine.start(Order, input, { id })).settled();
  return { engine, run, place, url: database.url };
}

test('an order is started, sent a message and pruned, and rich values survive as JSON', async (t) => {
  const { engine, run } = await setUp(t);
  const input = {
    on: { $date: '2030-01-31T00:00:00.000Z' },
    tags: { $map: [['a', { $set: [{ $bigint: '7' }] }]] },
    raw: { $bytes: 'AQI=' },
  };
  t.is((await run(['start', 'order', JSON.stringify(input), '--id', 'a'])).out, 'a\n');
  t.is((await run(['send', 'a', 'shipped', '-'], { input: '\ufeff{"tracking":"1Z"}\r\n' })).code, 0);
  t.deepEqual(await engine.handle('a').result(), { tracking: '1Z' });
  t.deepEqual(JSON.parse((await run(['show', 'a', '--json'])).out).variables.input, input);
  t.regex((await run(['show', 'a'])).out, /Map\(1\) \{ 'a' => Set\(1\) \{ 7n/);
  t.regex((await run(['prune', '--older-than', '1h', '--yes'])).out, /Deleted 0/);
  t.regex((await run(['prune', '--older-than', '0s', '--dry-run'])).out, /Would delete 1 instance /);
  t.regex((await run(['prune', '--older-than', '0s', '--yes'])).out, /Deleted 1/);
});

test('go-back shows its plan, and acts only on a yes', async (t) => {
  const { engine, run, place } = await setUp(t);
  const { revision } = await place('a');
  const argv = ['go-back', 'a', '--to', 'charge', '--variables', '{"card":"stolen"}'];
  t.is((await run(argv)).code, 2);
  const declined = await run(argv, { input: 'n\n', isTTY: true });
  t.is(declined.code, 1);
  t.regex(declined.err, /effect stays: charge.*stolen/s);
  t.like(await engine.handle('a').inspect(), { revision });
  t.is((await run(argv, { input: 'y\n', isTTY: true })).code, 0);
  t.like(await engine.handle('a').settled(), { status: 'frozen', variables: { card: 'stolen' } });
});

test('an action by filter reaches each match once, and its dry run reaches none', async (t) => {
  const { engine, run, place } = await setUp(t);
  await Promise.all([place('fine'), ...Array.from({ length: 60 }, (_, n) => place(`bad-${n}`, 'bad'))]);
  const argv = ['unfreeze', '--process', 'order', '--variables', '{"card":"good"}'];
  t.is(JSON.parse((await run([...argv, '--dry-run', '--json'])).out).length, 60);
  t.is((await run(['list', '--status', 'Frozen', '--count'])).out, '60\n');
  const { code, err } = await run([...argv, '--yes'], { isTTY: true });
  t.is(code, 0);
  t.regex(err, /#\] 60\/60\n$/);
  t.is(await engine.count({ status: 'frozen' }), 0);
});

test('suspend, resume and cancel change the status', async (t) => {
  const { engine, run, place } = await setUp(t);
  await place('a');
  for (const [command, status] of Object.entries({ suspend: 'suspended', resume: 'waiting', cancel: 'cancelled' })) {
    t.is((await run([command, 'a'])).code, 0);
    t.like(await engine.handle('a').settled(), { status });
  }
});

test('terminal escapes and bidi controls show as text', async (t) => {
  const { run, place } = await setUp(t);
  const id = 'a\u202e';
  await place(id, '\u001b[2J\u009b\u202e');
  for (const argv of [['list'], ['show', id], ['history', id], ['show', id, '--json'], ['show', `${id}?`], [id]]) {
    const { out, err } = await run(argv);
    t.notRegex(out + err, /[^\P{Cc}\n]|\u202e/u);
    t.regex(out + err, /\\u202e/);
  }
  t.regex((await run(['history', id])).out, /Declined .*caused by Error: No funds/);
});

test('bad input is refused with its cause, and makes no database', async (t) => {
  const { run, url } = await setUp(t);
  const cases: [string[], number, RegExp][] = [
    [['list', '--db', `${url}x`], 1, /STORE_NOT_FOUND/],
    [['list', '--since', '01/02/2030'], 2, /not a time/],
    [['list', '--status', 'frozn'], 2, /frozen/],
    [['cancel'], 2, /ids or a filter/],
    [['start', 'order', '{"id":12345678901234567890}'], 2, /too large/],
    [['start', 'order', '@missing.json'], 2, /missing\.json/],
    [['check', 'missing.ts'], 1, /MODULE_NOT_FOUND/],
  ];
  for (const [argv, code, cause] of cases) {
    const result = await run(argv);
    t.is(result.code, code);
    t.regex(result.err, cause);
  }
  t.false(existsSync(`${url.slice('sqlite:'.length)}x`));
});

test('a tag whose body would be misread is refused', async (t) => {
  const { engine, run } = await setUp(t);
  const misfits = {
    $number: ['1,5', '', '9007199254740993', null],
    $bigint: ['', true, 1.5],
    $bytes: ['héllo wörld!', [1, 2], 'AQI=AQI='],
    $set: ['abc', null],
    $map: [null, [['a']]],
    $object: [[['a', 1, 2]]],
    $date: [20300131],
  };
  for (const [tag, bodies] of Object.entries(misfits)) {
    for (const body of bodies) {
      const { code, err } = await run(['start', 'order', JSON.stringify({ [tag]: body })]);
      t.is(code, 2);
      t.true(err.includes(`${tag} takes`), err);
    }
  }
  t.is(await engine.count(), 0);
  const fits = '[{"$number":"NaN"},{"$number":"1e+21"},{"$bigint":-7},{"$bytes":"+/8=\\n"},{"$object":[["$a",1]]}]';
  await run(['start', 'order', `\ufeff${fits}\r`, '--id', 'a']);
  t.deepEqual((await engine.handle('a').settled()).variables.input, [NaN, 1e21, -7n, Buffer.of(251, 255), { $a: 1 }]);
});

test('an option takes no flag for its value, and no second value', async (t) => {
  const { engine, run, place } = await setUp(t);
  await Promise.all([place('a'), place('b', 'bad')]);
  const cases: [string[], RegExp][] = [
    [['cancel', 'a', '--reason', '--dry-run'], /--reason has no value/],
    [['cancel', '--at', 'shipped', '--at', 'charge', '--yes'], /--at is given twice/],
  ];
  for (const [argv, cause] of cases) {
    const { code, err } = await run(argv);
    t.is(code, 2);
    t.regex(err, cause);
  }
  t.is((await run(['list', '--count', '--status', 'waiting', '--status', 'frozen'])).out, '2\n');
  t.is((await run(['cancel', 'a', '--reason=--dry-run'])).code, 0);
  t.like((await engine.handle('a').history()).at(-1), { reason: '--dry-run' });
});

test('white space around a filter or an id is dropped, unless an instance has that id', async (t) => {
  const { run, place } = await setUp(t);
  await Promise.all([place('a'), place('b'), place('b ')]);
  const filters = { attribute: 'card = good', at: 'shipped ', process: 'order\r', since: ' 2020-01-31 08:00:00 UTC' };
  for (const [name, value] of [...Object.entries(filters), ['since', '2h ago ']])
    t.is((await run(['list', '--count', `--${name}`, value!])).out, '3\n');
  for (const command of ['show', 'history']) t.is((await run([command, ' a '])).code, 0);
  const outcomes = JSON.parse((await run(['suspend', 'a\r', 'a', 'b ', '--json'])).out);
  t.deepEqual(
    outcomes,
    ['a', 'b '].map((id) => ({ id, outcome: 'done', status: 'suspended' })),
  );
  t.deepEqual(JSON.parse((await run(['send', 'a ', 'shipped', '--json'])).out), { id: 'a', message: 'shipped' });
});

test('a dry run ends with the code of the request itself', async (t) => {
  const { run, place } = await setUp(t);
  await Promise.all([place('a'), place('frozen', 'bad')]);
  const cases: [string[], number][] = [
    [['resume', 'a'], 0],
    [['unfreeze', 'a'], 1],
    [['suspend', 'a'], 0],
    [['suspend', 'a'], 0],
    [['suspend', 'frozen'], 0],
    [['unfreeze', 'frozen', '--variables', '[1]'], 2],
    [['cancel', 'a'], 0],
    [['cancel', 'a'], 0],
    [['resume', 'a'], 1],
  ];
  for (const [argv, code] of cases)
    t.deepEqual([(await run([...argv, '--dry-run'])).code, (await run(argv)).code], [code, code], argv.join(' '));
});

test('go-back asks no question on a terminal whose input the variables have ended', async (t) => {
  const { run, place } = await setUp(t);
  await place('a');
  const { code, err } = await run(['go-back', 'a', '--variables', '-'], { input: '{"card":"x"}', isTTY: true });
  t.is(code, 2);
  t.regex(err, /Add --yes/);
});

test('with --json, wrong usage is reported as JSON', async (t) => {
  const { run } = await setUp(t);
  for (const argv of [['list', '--limit', 'x'], ['list', '--stats'], ['show']]) {
    const { code, err } = await run([...argv, '--json']);
    t.is(code, 2);
    t.is(JSON.parse(err).error.code, 'INVALID_USAGE');
  }
});

test('a request with no worker stays stored, and the worker command carries it out', async (t) => {
  const { engine, run, place, url } = await setUp(t);
  await place('a');
  await engine.close();
  const { code, err } = await run(['suspend', 'a', '--timeout', '50ms']);
  t.is(code, 3);
  t.regex(err, /No worker .* stays stored/);
  const worker = spawn(process.execPath, [...process.execArgv, BIN, 'worker', MODULE, '--db', url]);
  t.teardown(() => void worker.kill('SIGKILL'));
  const said: string[] = [];
  for await (const line of createInterface(worker.stderr)) {
    said.push(line);
    if (line.startsWith('Running')) break;
  }
  t.regex(said.join('\n'), /Running order v1/);
  t.is((await run(['resume', 'a'])).code, 0);
  t.regex((await run(['history', 'a'])).out, /suspend.*resume/s);
  worker.kill('SIGTERM');
  t.deepEqual(await once(worker, 'exit'), [0, null]);
});

test('check and diagram read a TypeScript module', async (t) => {
  const { run } = await setUp(t);
  t.is((await run(['check', MODULE])).out, 'Valid: order v1. Safe to deploy.\n');
  t.regex((await run(['diagram', MODULE])).out, /flowchart.*charge/s);
  t.regex((await run(['diagram', MODULE, '--format', 'svg'])).out, /<svg.*charge/s);
});

test('ui prints a loopback address that carries the token', async (t) => {
  const { run } = await setUp(t);
  t.regex(JSON.parse((await run(['ui', '--json'])).out).url, /^http:\/\/127\.0\.0\.1:\d+\/.*token/);
});
