import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import Module from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { BackstepError, Compensate, Engine, Group, MemoryStore, Node, OnException, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import test from 'ava';
import { engines, latch } from './support/engines.js';
import { started } from './support/started.js';
import { freshDatabase, sqlKinds } from './support/stores.js';

@Process('order', { snapshots: true, freezeOnFailure: true })
class Order {
  total = 0;
  @Node()
  charge() {
    this.total += 40;
  }
  @Node({ receive: true })
  shipped(tracking) {
    if (!tracking) throw new Error('No tracking number.');
  }
}

const open = (...processes) => Engine.open({ store: new MemoryStore(), processes });
const connect = (url, options?) => Engine.open({ store: KnexStore.connect(url, options) });
const engineWith = async (t, ...processes) => (await engines(t, 'memory'))({ processes });
const refused = (t, act, message) => t.throwsAsync(async () => act(), { instanceOf: BackstepError, message });

test('a class without @Process is told to add it', async (t) => {
  class Trip {
    @Node()
    book() {}
  }
  await refused(t, () => open(Trip), /Trip: .*Add @Process\('its-name'\)/);
});

test('a process in which no method has @Node is told to add it', async (t) => {
  @Process('trip')
  class Trip {
    book() {}
  }
  await refused(t, () => open(Trip), /Trip: .*@Node\(\)/);
});

test('a method that is used as a node but lacks @Node is named', async (t) => {
  @Process('trip')
  class Trip {
    @Node()
    plan() {}
    @Group('bookings')
    flight() {}
    @OnException({ retry: 2 })
    hotel() {}
    car() {}
    @Compensate('car')
    returnCar() {}
  }
  const { message } = await refused(t, () => open(Trip), /faults to mend/);
  for (const fault of [/Trip\.flight: .*@Node/, /Trip\.hotel: .*@Node/, /Trip\.returnCar: .*@Node/])
    t.regex(message, fault);
});

test('a decorator without its parentheses is shown with them', async (t) => {
  const bareNode = () =>
    class {
      @Node
      book() {}
    };
  const bareProcess = () => {
    @Process
    class Trip {}
    return Trip;
  };
  await refused(t, bareNode, /Write @Node\(/);
  await refused(t, bareProcess, /Write @Process\(/);
});

test('a class that is started or called but not registered is told where to go', async (t) => {
  @Process('purchase')
  class Purchase {
    @Node({ call: () => Order })
    order() {}
  }
  const engine = await engineWith(t);
  await refused(t, () => engine.start(Order), /Order is not registered\. Add it to `processes`/);
  await refused(t, () => open(Purchase), /calls Order, which is not registered\. Add it to `processes`/);
});

test('a misspelt `on` gets the nearest name', async (t) => {
  @Process('trip')
  class Trip {
    @Node()
    charge() {}
    @OnException({ on: 'chrage' })
    apologise() {}
  }
  await refused(t, () => open(Trip), /Trip\.apologise: .*Did you mean 'charge'\?/);
});

test('an unknown option gets the nearest one', async (t) => {
  @Process('trip', { snapshot: true })
  class Trip {
    @Node({ recieve: true })
    approve() {}
  }
  const engine = await engineWith(t, Order);
  await refused(t, () => open(Trip), /Did you mean 'snapshots'\?[^]*Did you mean 'receive'\?/);
  await refused(t, () => Engine.open({ store: new MemoryStore(), process: [Order] }), /Did you mean 'processes'\?/);
  await refused(t, () => engine.start(Order, undefined, { ID: 'a' }), /Did you mean 'id'\?/);
});

test('an unknown option of KnexStore.connect names the right one', async (t) => {
  await refused(t, () => KnexStore.connect('sqlite::memory:', { poolsize: 2 }), /poolSize/);
});

test('`retry` on @Node is sent to @OnException', async (t) => {
  @Process('trip')
  class Trip {
    @Node({ retry: 3 })
    book() {}
  }
  await refused(t, () => open(Trip), /Trip\.book: .*@OnException/);
});

test("'5 minutes' waits five minutes", async (t) => {
  @Process('tea')
  class Tea {
    @Node({ delay: '5 minutes' })
    pour() {}
  }
  const { h, run } = await started(t, Tea);
  await h.advance(299_999);
  t.is((await run.inspect()).status, 'waiting');
  await h.advance(1);
  t.is((await run.inspect()).status, 'completed');
});

test('a duration with no unit, or in months, is shown what to write', async (t) => {
  const engine = await engineWith(t, Order);
  await refused(t, () => engine.start(Order, undefined, { delay: '5' }), /text with a unit, such as/);
  await refused(t, () => engine.start(Order, undefined, { delay: '1 month' }), /count in days/);
});

test('a missing driver comes with the command that installs it', (t) => {
  const load = Module.prototype.require;
  Module.prototype.require = function (name) {
    return load.call(this, ['pg', 'sqlite3'].includes(name) ? './not-installed.js' : name);
  };
  try {
    t.throws(() => KnexStore.connect('sqlite::memory:'), { code: 'DRIVER_MISSING', message: /npm install sqlite3$/ });
    t.throws(() => KnexStore.connect('postgres:///shop'), { code: 'DRIVER_MISSING', message: /npm install pg$/ });
  } finally {
    Module.prototype.require = load;
  }
});

class Client {}

for (const [what, value, message] of [
  ['a function', () => {}, /trip\.kept cannot be stored: it is a function.*inject\(\)/],
  [
    "an unregistered class's object",
    new Client(),
    /trip\.kept cannot be stored: .*Client\. Register the class in `types`/,
  ],
  ['a promise that was not awaited', Promise.resolve(), /trip\.kept cannot be stored: it is a promise\. Await it/],
] as const) {
  test(`a variable that holds ${what} is named, with its node and the fix`, async (t) => {
    @Process('holiday')
    class Holiday {
      trip = {};
      @Node()
      book() {
        this.trip = { kept: value };
      }
    }
    const engine = await engineWith(t, Holiday);
    const error = await refused(t, () => engine.run(Holiday), message);
    t.regex(error.message, /at 'book'/);
  });
}

test('a URL of the wrong form is shown the right ones', async (t) => {
  for (const url of ['orders.db', 'mysql:///shop', '', undefined]) {
    await refused(t, () => connect(url), /sqlite:FILE, or starts with postgres:\/\//);
  }
});

test('a URL into a missing directory is told to check the path', async (t) => {
  const { url } = await freshDatabase(t, 'sqlite3');
  await refused(t, () => connect(`${url}.missing/orders.db`), /no directory.*Check the path/);
});

test('a URL of a file that is no database is told to check it, and the file is kept', async (t) => {
  const { url } = await freshDatabase(t, 'sqlite3');
  const [file, text] = [url.slice('sqlite:'.length), 'order,amount\n'.repeat(50)];
  await writeFile(file, text);
  await refused(t, () => connect(url), /Check .*URL/);
  t.is(await readFile(file, 'utf8'), text);
});

test('a URL at which no PostgreSQL answers is told to check it, without its password', async (t) => {
  const server = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
  t.teardown(() => void server.close());
  await once(server, 'listening');
  const url = `postgres://ada:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}/shop`;
  const { message } = await refused(t, () => connect(url), /Check .*URL/);
  t.notRegex(message, /hunter2/);
});

if (sqlKinds.includes('postgres')) {
  test('a URL of a PostgreSQL database that does not exist is told to check it', async (t) => {
    const url = new URL((await freshDatabase(t, 'postgres')).url);
    url.pathname = '/never_created';
    await refused(t, () => connect(url.href), /never_created.*Check .*URL/);
  });
}

test('no `store`, or a URL in its place, is shown how to make one', async (t) => {
  for (const store of [undefined, 'sqlite:orders.db', MemoryStore]) {
    await refused(t, () => Engine.open({ store, processes: [Order] }), /needs a `store`: KnexStore\.connect\(/);
  }
});

test('a misspelt message gets the nearest name', async (t) => {
  const { run } = await started(t, Order);
  await refused(t, () => run.send('shiped', '1Z'), /Did you mean 'shipped'\?/);
});

test('a misspelt variable of goBack or unfreeze gets the nearest name, and changes nothing', async (t) => {
  const { run } = await started(t, Order);
  await run.send('shipped', '');
  const before = await run.inspect();
  await refused(t, () => run.goBack(1, { variables: { totl: 1 } }), /Did you mean 'total'\?/);
  await refused(t, () => run.goBack(1, { variables: { totl: 1 }, dryRun: true }), /Did you mean 'total'\?/);
  await refused(t, () => run.unfreeze({ variables: { totl: 1 } }), /Did you mean 'total'\?/);
  t.deepEqual(await run.inspect(), before);
  t.is(before.status, 'frozen');
});

test('a misspelt variable of start gets the nearest name', async (t) => {
  const engine = await engineWith(t, Order);
  const start = async () => {
    const { error } = await (await engine.start(Order, undefined, { variables: { totl: 1 } })).settled();
    if (error) throw error;
  };
  await refused(t, start, /Did you mean 'total'\?/);
});

test("a node's bare name in goBack is shown `to`", async (t) => {
  const { run } = await started(t, Order);
  await refused(t, () => run.goBack('charge'), /\{ to: '/);
});

test('goBack without snapshots is told how to keep them', async (t) => {
  @Process('trip')
  class Trip {
    @Node()
    book() {}
    @Node({ receive: true })
    approve() {}
  }
  const { run } = await started(t, Trip);
  await refused(t, () => run.goBack(), /snapshots: true/);
});

test('work that a node forgot to await is told so when it uses ctx', async (t) => {
  const { open: proceed, opened } = latch();
  let work;
  @Process('trip')
  class Trip {
    @Node()
    book(ctx) {
      work = opened.then(() => ctx.update(() => {}));
    }
  }
  await started(t, Trip);
  proceed();
  await refused(t, () => work, /after 'book' had ended\. Await all work/);
});

test("the compiler explains `ctx` in a message's place, a forgotten await and a misspelt variable", async (t) => {
  const project = fileURLToPath(new URL('fixtures/mistakes', import.meta.url));
  const lines = (await readFile(`${project}/uncompilable.ts`, 'utf8')).split('\n');
  const expected = lines.flatMap((line, at) =>
    /^\s*\/\/ says: /.test(line) ? [[at + 2, line.split('says: ')[1]]] : [],
  );
  const { stdout } = spawnSync('npx', ['tsc', '-p', project, '--pretty', 'false'], { encoding: 'utf8' });
  const errors = stdout.split(/^\S*uncompilable\.ts\(/m).slice(1);
  t.is(errors.length, expected.length, stdout);
  for (const [at, [line, words]] of expected.entries()) {
    t.true(errors[at]?.startsWith(`${line},`) && errors[at].includes(words), errors[at]);
  }
});
