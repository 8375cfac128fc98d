import {
  BackstepError,
  DefinitionError,
  Group,
  inject,
  Node,
  OnException,
  Process,
  StoreUnavailableError,
  UnhandledProcessError,
  UnstorableValueError,
} from '@backstep/core';
import test from 'ava';
import { ContainerInstance, Token } from 'typedi';
import { engines } from './support/engines.js';
import { freshDatabase, storeKinds } from './support/stores.js';

class Money {
  constructor(readonly cents) {}
  doubled() {
    return new Money(this.cents * 2n);
  }
}
class Declined extends Error {
  code = 'DECLINED';
}

const richValue = () => ({
  date: new Date(86_400_000),
  big: 2n ** 70n,
  map: new Map([[1, new Set(['a'])]]),
  bytes: new Uint8Array([0, 255]),
  buffer: Buffer.from('abc'),
  absent: undefined,
  text: 'nul\0 lone\ud800 tab\t line\n',
  money: new Money(5n),
});

@Process('keeper')
class Keeper {
  @Node() keep() {
    this.kept = this.input;
  }
  @Node({ receive: true }) more(payload) {
    this.output = { kept: this.kept, payload };
  }
}

for (const kind of storeKinds) {
  test(`${kind}: a step is durable before the next starts`, async (t) => {
    const seen = [];
    const look = async ({ instanceId }) => seen.push((await reader.handle(instanceId).inspect()).variables.count);
    @Process('counter')
    class Counter {
      count = 0;
      @Node() one() {
        this.count = 1;
      }
      @Node() async two(ctx) {
        this.count = 2;
        await look(ctx);
      }
      @Node() async three(ctx) {
        await look(ctx);
      }
    }
    const open = await engines(t, kind, { processes: [Counter] });
    const reader = await open({ worker: false });
    await (await open()).run(Counter);
    t.deepEqual(seen, [1, 2]);
  });

  test(`${kind}: nothing is replayed after a restart`, async (t) => {
    const drawn = [];
    @Process('lottery')
    class Lottery {
      @Node() draw() {
        drawn.push((this.output = Math.random()));
      }
      @Node({ receive: true }) claim() {}
    }
    const open = await engines(t, kind, { processes: [Lottery] });
    const first = await open();
    await (await first.start(Lottery, undefined, { id: 'a' })).settled();
    await first.close();
    const lottery = (await open()).handle('a');
    await lottery.send('claim');
    t.deepEqual([await lottery.result()], drawn);
  });

  test(`${kind}: inputs, variables, messages and results keep their types across a restart`, async (t) => {
    const open = await engines(t, kind, { processes: [Keeper], types: { Money } });
    const first = await open();
    await (await first.start(Keeper, richValue(), { id: 'a' })).settled();
    await first.close();
    const keeper = (await open()).handle(Keeper, 'a');
    await keeper.send('more', richValue());
    const output = await keeper.result();
    t.deepEqual(output, { kept: richValue(), payload: richValue() });
    t.deepEqual(output.kept.money.doubled(), new Money(10n));
  });

  test(`${kind}: a large field survives a restart, a change and its removal`, async (t) => {
    const large = 'é\0x'.repeat(200_000);
    @Process('document')
    class Document {
      @Node() write() {
        this.body = large;
        this.draft = `${large}?`;
      }
      @Node({ receive: true }) amend(suffix) {
        this.body += suffix;
        delete this.draft;
      }
      @Node({ receive: true }) publish() {
        this.output = this.body;
      }
    }
    const open = await engines(t, kind, { processes: [Document] });
    const first = await open();
    await (await first.start(Document, undefined, { id: 'a' })).settled();
    await first.close();
    const document = (await open()).handle('a');
    await document.send('amend', '!');
    const { variables } = await document.settled();
    t.true(variables.body === `${large}!`);
    t.is(variables.draft, undefined);
    await document.send('publish');
    t.true((await document.result()) === `${large}!`);
  });

  test(`${kind}: an error keeps its class, fields and cause for another engine`, async (t) => {
    @Process('payment')
    class Payment {
      @OnException({ error: Declined })
      @Node()
      charge() {
        throw new Declined('no\0\ud800', { cause: new RangeError('limit') });
      }
    }
    const open = await engines(t, kind, { processes: [Payment] });
    await t.throwsAsync((await open()).run(Payment, undefined, { id: 'a' }));
    const { cause } = await t.throwsAsync((await open()).handle('a').result(), { instanceOf: UnhandledProcessError });
    t.true(cause instanceof Declined && cause.cause instanceof RangeError);
    t.deepEqual([cause.code, cause.message, cause.cause.message], ['DECLINED', 'no\0\ud800', 'limit']);
  });

  for (const moment of ['before', 'after']) {
    test(`${kind}: a store fault ${moment} each commit reaches no handler and repeats no step`, async (t) => {
      const caught = [];
      @Process('steady')
      class Steady {
        output = [];
        @Node() one(ctx) {
          this.output.push(ctx.attempt);
        }
        @Node() two(ctx) {
          this.output.push(ctx.attempt);
        }
        @OnException({ on: '*', retry: 1 }) handle(error) {
          caught.push(error);
        }
      }
      const store = (await freshDatabase(t, kind)).store();
      const commit = store.commit.bind(store);
      let commits = 0;
      store.commit = async (...args) => {
        if (++commits % 2 === 0) return commit(...args);
        if (moment === 'after') await commit(...args);
        throw new StoreUnavailableError(new Error('connection lost'));
      };
      const open = await engines(t, 'memory', { store, processes: [Steady], logger: { warn() {}, error() {} } });
      const steady = await (await open()).start(Steady);
      t.deepEqual(await steady.result(), [1, 1]);
      t.deepEqual(
        (await steady.history()).map(({ name }) => name),
        ['one', 'two'],
      );
      t.deepEqual(caught, []);
      t.true(commits >= 4);
    });
  }
}

const engineOf = async (t, process, options?) => (await engines(t, 'memory', { processes: [process], ...options }))();

test('a node that throws loses all its changes, however deep', async (t) => {
  @Process('p')
  class P {
    output = { list: [1], map: new Map() };
    @OnException({ afterExecute: 'skip' })
    @Node()
    async spoil() {
      this.output.list.push(2);
      await Promise.resolve();
      this.output.map.set('k', 1);
      this.added = true;
      throw new Error('late');
    }
    @Node() look() {
      this.output.added = this.added;
    }
  }
  t.deepEqual(await (await engineOf(t, P)).run(P), { list: [1], map: new Map(), added: undefined });
});

test('a key stays over retries, and differs between nodes, rounds and instances', async (t) => {
  const keys = { flaky: [], rounds: [] };
  @Process('p')
  class P {
    @OnException({ retry: 1 })
    @Node()
    flaky(ctx) {
      keys.flaky.push(ctx.idempotencyKey);
      if (ctx.attempt === 1) throw new Error('once');
    }
    @Group('each', { forEach: () => [1, 1] })
    @Node()
    round(ctx) {
      keys.rounds.push(ctx.idempotencyKey);
    }
  }
  const engine = await engineOf(t, P);
  await engine.run(P);
  await engine.run(P);
  const [first, , second] = keys.flaky;
  t.deepEqual(keys.flaky, [first, first, second, second]);
  t.is(new Set([first, second, ...keys.rounds]).size, 6);
});

test('a value that cannot be stored is refused with its path', async (t) => {
  @Process('p')
  class P {
    @Node() assign() {
      this.order = { lines: [{ price: new Money(1n) }] };
    }
  }
  const engine = await engineOf(t, P);
  await t.throwsAsync(engine.start(P, { notify() {} }), { instanceOf: UnstorableValueError, message: /input\.notify/ });
  t.deepEqual((await engine.list()).items, []);
  const { cause } = await t.throwsAsync(engine.run(P), { instanceOf: UnhandledProcessError });
  t.true(cause instanceof UnstorableValueError);
  t.regex(cause.message, /order\.lines\[0\]\.price/);
});

test('an injected field is never stored, even a plain string', async (t) => {
  const secret = new Token('secret');
  const container = new ContainerInstance('steps');
  container.set(secret, 'hunter2');
  @Process('p')
  class P {
    password = inject(secret);
    @Node() measure() {
      this.length = this.password.length;
    }
    @Node({ receive: true }) wait() {}
  }
  const { variables } = await (await (await engineOf(t, P, { container })).start(P)).settled();
  t.is(variables.length, 7);
  t.false('password' in variables);
});

test('a class with a #private field is refused', async (t) => {
  @Process('p')
  class P {
    #count = 0;
    @Node() add() {
      this.#count++;
    }
  }
  await t.throwsAsync(engineOf(t, P), { instanceOf: DefinitionError, message: /#private field/ });
});

for (const thrown of ['text', 0, null, undefined, { status: 503 }]) {
  test(`a thrown ${JSON.stringify(thrown)} reaches the handler as it is`, async (t) => {
    @Process('p')
    class P {
      @Node() fail() {
        throw this.input;
      }
      @OnException({ on: 'fail', afterExecute: 'skip' }) handle(error) {
        this.output = [error];
      }
    }
    t.deepEqual(await (await engineOf(t, P)).run(P, thrown), [thrown]);
  });
}

test("an error's unstorable fields are left out, not refused", async (t) => {
  @Process('p')
  class P {
    @Node() fail() {
      throw Object.assign(new Error('refused'), { status: 503, socket: new WeakMap(), abort() {} });
    }
  }
  const { cause } = await t.throwsAsync((await engineOf(t, P)).run(P), { instanceOf: BackstepError });
  t.like(cause, { message: 'refused', status: 503, socket: undefined, abort: undefined });
});
