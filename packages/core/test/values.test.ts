import { Engine, MemoryStore, Node, Process } from '@backstep/core';
import test from 'ava';
import fc from 'fast-check';

class Money {
  owner;
  constructor(readonly cents) {}
  double() {
    return this.cents * 2n;
  }
}

class Vault {
  #pin = 1;
  pin() {
    return this.#pin;
  }
}

class Declined extends Error {
  code = 'DECLINED';
}

/** Returns a function that puts a value in a variable in one node and gives back what the next node finds there. */
async function openCarrier(t) {
  let given;
  let found;

  @Process('carrier')
  class Carrier {
    value;

    @Node()
    put() {
      this.value = given;
    }

    @Node()
    take() {
      found = this.value;
    }
  }

  const engine = await Engine.open({
    store: new MemoryStore(),
    processes: [Carrier],
    types: { Money, Vault, Declined },
  });
  t.teardown(() => engine.close());
  return async (value) => {
    given = value;
    await engine.run(Carrier, undefined);
    return found;
  };
}

test('values keep their types from node to node', async (t) => {
  const carry = await openCarrier(t);
  const values = fc.anything({
    withBigInt: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withTypedArray: true,
    stringUnit: 'binary',
    maxDepth: 2,
  });
  const awkward = [-0, NaN, '\0\ud800`', new Date(5), Buffer.from('hi'), [undefined], { a: undefined }];
  for (const value of [...awkward, ...fc.sample(values, { seed: 1, numRuns: 100 })])
    t.deepEqual(await carry(value), value);
});

test('a key named __proto__ stays a key', async (t) => {
  const carry = await openCarrier(t);
  const found = await carry(Object.assign(JSON.parse('{"__proto__":{"admin":true}}'), { at: new Date(0) }));
  t.deepEqual(Object.keys(found), ['__proto__', 'at']);
  t.is(found.admin, undefined);
});

test('a registered class keeps its methods, cycles and shared references', async (t) => {
  const carry = await openCarrier(t);
  const money = new Money(2n);
  money.owner = { money };
  const [first, second] = await carry([money, money]);
  t.is(first.double(), 4n);
  t.is(first.owner.money, first);
  t.is(second, first);
});

test('an error keeps its nearest known class, its fields and its cause', async (t) => {
  class Expired extends Declined {
    override name = 'Expired';
  }
  const carry = await openCarrier(t);
  const error = new Expired('too old', { cause: new AggregateError([new RangeError('year')]) });
  const found = await carry(error);
  t.true(found instanceof Declined);
  t.like(found, { name: 'Expired', message: 'too old', code: 'DECLINED', stack: error.stack });
  t.true(found.cause.errors[0] instanceof RangeError);
});

test("an HTTP client's error loses its credentials and keeps its response", async (t) => {
  const carry = await openCarrier(t);
  const config = { url: '/pay', data: 'pin=hunter2', headers: { Authorization: 'hunter2' } };
  const response = { status: 502, data: { reason: 'down' }, headers: { 'set-cookie': 'hunter2' }, config };
  const error = Object.assign(new Error('https://me:hunter2@shop.test/?api_key=hunter2 failed'), { config, response });
  const found = await carry(error);
  t.deepEqual(found.response, { status: 502, data: { reason: 'down' } });
  t.notRegex(JSON.stringify([found, found.message, found.stack]), /hunter2/);
});

const deep = Array.from({ length: 50_000 }).reduce((inner) => [inner], []);
for (const [what, value, message] of [
  ['a function', { lines: [{ total() {} }] }, /this\.value\.lines\[0\]\.total .*function/],
  ['an unregistered class', new Map([['a', new (class Cart {})()]]), /this\.value\.get\("a"\) .*Cart.*types/],
  ['a subclass of Map', new (class Index extends Map {})(), /Index/],
  ['a class with #private fields', new Vault(), /#private/],
  ['an array with an extra property', Object.assign([1], { total: 1 }), /"total"/],
  ['a promise', Promise.all([]).then(() => 1), /Await/],
  ['very deep nesting', deep, /200 levels/],
] as const) {
  test(`${what} is refused with its path`, async (t) => {
    const carry = await openCarrier(t);
    const { cause } = (await t.throwsAsync(carry(value))) as any;
    t.is(cause.code, 'UNSTORABLE_VALUE');
    t.regex(cause.message, message);
  });
}

test('variables past the size limit are refused, naming the largest', async (t) => {
  const carry = await openCarrier(t);
  const { cause } = (await t.throwsAsync(carry('x'.repeat(17 * 1024 * 1024)))) as any;
  t.is(cause.code, 'LIMIT_EXCEEDED');
  t.regex(cause.message, /this\.value/);
});

test('a large field is listed, and can be changed, like any other', async (t) => {
  @Process('large')
  class Large {
    rows = Array.from({ length: 1000 }, (_, index) => index);
    output;

    @Node()
    add() {
      this.rows.push(1000);
    }

    @Node()
    count() {
      this.output = Object.fromEntries(Object.entries(this)).rows.length;
    }
  }
  const engine = await Engine.open({ store: new MemoryStore(), processes: [Large] });
  t.teardown(() => engine.close());
  t.is(await engine.run(Large, undefined), 1001);
});
