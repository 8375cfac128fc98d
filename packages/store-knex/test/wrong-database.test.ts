import { once } from 'node:events';
import { createServer } from 'node:net';
import { KnexStore } from '@backstep/store-knex';
import test from 'ava';
import createKnex from 'knex';
import { freshDatabase } from '../../../test/support/stores.js';

for (const driver of ['sqlite3', 'better-sqlite3'] as const) {
  test(`${driver}: a file is put in WAL mode only once it is the store's`, async (t) => {
    const database = await freshDatabase(t, driver);
    const knex = database.knex();
    await knex.raw('CREATE TABLE notes (id integer)');
    const modeAfterReading = async () => {
      await knex('notes');
      return (await knex.raw('PRAGMA journal_mode'))[0].journal_mode;
    };
    const refusing = KnexStore.connect(database.url, { driver, mustExist: true });
    await t.throwsAsync(refusing.open({}), { code: 'STORE_NOT_FOUND' });
    t.is(await modeAfterReading(), 'delete');

    const store = new KnexStore(knex);
    await store.open({});
    t.is(await modeAfterReading(), 'wal');
    t.deepEqual(await knex.raw('PRAGMA synchronous'), [{ synchronous: 2 }]);
  });
}

test('a server that never answers is named as a cause', async (t) => {
  const sockets = [];
  const server = createServer((socket) => sockets.push(socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const connection = { host: '127.0.0.1', port: server.address().port, user: 'app' };
  const knex = createKnex({ client: 'pg', connection, acquireConnectionTimeout: 100, log: { warn() {} } });
  t.teardown(async () => {
    server.close();
    for (const socket of sockets) socket.destroy();
    await knex.destroy();
  });
  await t.throwsAsync(new KnexStore(knex).open({}), {
    code: 'STORE_UNAVAILABLE',
    message: /the database does not answer.*Check the URL/,
  });
});
