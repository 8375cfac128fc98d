import { randomBytes } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { aesGcm, Compensate, Engine, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { freshDatabase, sqlKinds } from './support/stores.js';

const [one, two] = [randomBytes(32), randomBytes(32)];
const k1 = aesGcm({ keys: { k1: one }, current: 'k1' });
const k2 = aesGcm({ keys: { k2: two }, current: 'k2' });
const both = aesGcm({ keys: { k1: one, k2: two }, current: 'k2' });
const wrong = aesGcm({ keys: { k1: two }, current: 'k1' });
const unreadable = { code: 'UNREADABLE_PAYLOAD', message: /key 'k1'/ };

@Process('callee')
class Callee {
  @Node() answer() {
    this.output = `MARK-reply ${this.input}`;
  }
}

@Process('secretive', { snapshots: true })
class Secretive {
  @Node() fill() {
    this.small = 'MARK-variable';
    this.large = 'MARK-large '.repeat(5000);
    this.past = 'MARK-snapshot';
  }
  @Node() async book(ctx) {
    await (await ctx.db()).raw('select 1');
    this.past = 'MARK-sql';
    return 'MARK-undo';
  }
  @Compensate('book') unbook(result) {
    undone.push(result);
  }
  @OnException({ afterExecute: 'skip' })
  @Node()
  stumble() {
    throw new Error('MARK-error');
  }
  @Node({ call: () => Callee, input: () => 'MARK-callee' }) ask(reply) {
    this.reply = reply;
  }
  @Node({ receive: true }) first() {}
  @Node({ receive: true }) second(early) {
    this.output = ['MARK-result', early, this.reply, this.small];
  }
}
const undone = [];

@Process('note')
class Note {
  @Node() keep() {
    this.kept = this.input;
  }
  @Node({ receive: true }) add(text) {
    this.output = this.kept + text;
  }
}

async function open(t, database, codec, options = {}) {
  const logger = { warn: t.log, error() {} };
  const processes = [Note, Secretive, Callee];
  const engine = await Engine.open({ store: database.store(), processes, codec, logger, ...options });
  t.teardown(() => engine.close());
  return engine;
}

async function leaveWaiting(t, database, codec, id, input = 'a') {
  const engine = await open(t, database, codec);
  await (await engine.start(Note, input, { id })).settled();
  await engine.close();
}

async function storedText(database, kind) {
  if (kind !== 'postgres') {
    const directory = dirname(database.url.slice('sqlite:'.length));
    const files = await readdir(directory);
    return (await Promise.all(files.map((file) => readFile(join(directory, file), 'latin1')))).join('');
  }
  const knex = database.knex();
  const tables = await knex('pg_tables').whereRaw('schemaname = current_schema()').pluck('tablename');
  return JSON.stringify(await Promise.all(tables.map((table) => knex(table))));
}

/** The markers in the database, while the instance waits and after its end. */
async function markersStored(t, kind, codec) {
  const database = await freshDatabase(t, kind);
  const engine = await open(t, database, codec);
  const handle = await engine.start(Secretive, 'MARK-input');
  const reachWait = async () => {
    while (!(await handle.settled()).at.includes('first')) await engine.idle();
  };
  await reachWait();
  await handle.goBack({ to: 'book' }, { variables: { small: 'MARK-overlay' }, reason: 'MARK-reason' });
  await reachWait();
  await handle.send('second', 'MARK-message');
  await handle.settled();
  // Closing a file drops this process's locks on it, which is harmless while no other process has it open.
  const waiting = await storedText(database, kind);
  await handle.send('first');
  t.deepEqual(await handle.result(), ['MARK-result', 'MARK-message', 'MARK-reply MARK-callee', 'MARK-overlay']);
  t.true(undone.includes('MARK-undo'));
  return [...new Set((waiting + (await storedText(database, kind))).match(/MARK-[a-z]*/g))];
}

for (const kind of sqlKinds) {
  test(`${kind}: no kind of payload is stored readably`, async (t) => {
    const kinds = 'input variable large snapshot sql undo error callee reply overlay reason message result';
    const plain = await markersStored(t, kind, undefined);
    for (const name of kinds.split(' ')) t.true(plain.includes(`MARK-${name}`), `without a codec, ${name} is found`);
    t.deepEqual(await markersStored(t, kind, k1), []);
  });
}

for (const [name, codec] of Object.entries({ 'a missing key': k2, 'a wrong key': wrong, 'no codec': undefined })) {
  test(`with ${name}, one instance freezes unchanged and goes on once the key is supplied`, async (t) => {
    const database = await freshDatabase(t, 'memory');
    await leaveWaiting(t, database, k1, 'locked');
    await leaveWaiting(t, database, undefined, 'neighbour');
    const [before] = await database.store().load(['locked']);
    await (await open(t, database, k1, { worker: false })).handle('locked').send('add', 'b');
    await (await open(t, database, codec, { worker: false })).handle('neighbour').send('add', 'c');

    const lacking = await open(t, database, codec);
    t.is(await lacking.handle('neighbour').result(), 'ac');
    await lacking.idle();
    await t.throwsAsync(lacking.handle('locked').inspect(), unreadable);
    await t.throwsAsync(lacking.handle('locked').unfreeze(), unreadable);
    await lacking.close();
    t.like((await database.store().load(['locked']))[0], { status: 'frozen', state: before.state });

    const handle = (await open(t, database, both)).handle('locked');
    await handle.unfreeze();
    t.is(await handle.result(), 'ab');
  });
}

for (const [name, codec] of Object.entries({ 'lacks its key': k2, 'has no codec': undefined })) {
  test(`a message is kept by a worker that ${name}`, async (t) => {
    const database = await freshDatabase(t, 'memory');
    await leaveWaiting(t, database, codec, 'n');
    await (await open(t, database, k1, { worker: false })).handle('n').send('add', 'b');
    const lacking = await open(t, database, codec);
    const { status, error } = await lacking.handle('n').settled();
    t.is(status, 'frozen');
    t.is(error.code, unreadable.code);
    t.regex(error.message, unreadable.message);
    await lacking.close();
    const handle = (await open(t, database, both)).handle('n');
    await handle.unfreeze();
    t.is(await handle.result(), 'ab');
  });
}

test('a key retired while a large variable needs it freezes the instance until it is back', async (t) => {
  const database = await freshDatabase(t, 'memory');
  const large = 'x'.repeat(50_000);
  await leaveWaiting(t, database, k1, 'n', large);
  const rotated = await open(t, database, both);
  await rotated.handle('n').suspend();
  await rotated.handle('n').resume();
  await rotated.close();
  const retired = await open(t, database, k2);
  await retired.handle('n').send('add', 'b');
  await retired.idle();
  await t.throwsAsync(retired.handle('n').inspect(), unreadable);
  t.is(await retired.count({ status: 'frozen' }), 1);
  await retired.close();
  const handle = (await open(t, database, both)).handle('n');
  await handle.unfreeze();
  t.is(await handle.result(), `${large}b`);
});

for (const [name, codec] of Object.entries({ 'an old key': k1, 'no codec': undefined })) {
  test(`state written with ${name} is read, and rewritten under the current key as it moves`, async (t) => {
    const database = await freshDatabase(t, 'memory');
    await leaveWaiting(t, database, codec, 'n');
    const handle = (await open(t, database, both)).handle('n');
    await handle.send('add', 'b');
    await handle.result();
    t.is(await (await open(t, database, k2, { worker: false })).handle('n').result(), 'ab');
    await t.throwsAsync((await open(t, database, k1, { worker: false })).handle('n').result(), { message: /'k2'/ });
  });
}

test('text written under a reused id is read once its key is listed under another', (t) => {
  t.is(both.decode(wrong.encode('text')), 'text');
});

test('equal texts are stored differently, and altered ones are refused', (t) => {
  const stored = k1.encode('text');
  t.not(k1.encode('text'), stored);
  const altered = stored.slice(0, 50) + (stored[50] === 'A' ? 'B' : 'A') + stored.slice(51);
  for (const text of [altered, stored.slice(0, -8), 'aes-gcm:k1:'])
    t.throws(() => k1.decode(text), { message: /'k1'/ });
});

test('a key may be bytes, hex or base64, with the line end of a file', (t) => {
  for (const key of [new Uint8Array(one), one.toString('hex').toUpperCase(), `${one.toString('base64')}\n`])
    t.is(aesGcm({ keys: { k1: key }, current: 'k1' }).decode(k1.encode('é😀')), 'é😀');
});

test('weak keys are refused', (t) => {
  const phrase = 'the quick brown fox jumps over a';
  const counting = Uint8Array.from({ length: 32 }, (_, at) => at);
  for (const key of [undefined, '', phrase, Buffer.from(phrase), randomBytes(16), '0'.repeat(64), counting])
    t.throws(() => aesGcm({ keys: { k1: key }, current: 'k1' }), { code: 'INVALID_KEY', message: /'k1'/ });
  t.throws(() => aesGcm({ keys: { k1: one }, current: 'k2' }), { message: /`current`/ });
});

test('a codec that would lose data is refused when the engine opens', async (t) => {
  const database = await freshDatabase(t, 'memory');
  const codecs = [aesGcm, { encode: async (text) => text, decode: String }, { encode: () => 'x', decode: String }];
  for (const codec of codecs) await t.throwsAsync(open(t, database, codec), { message: /`codec/ });
});
