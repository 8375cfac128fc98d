import { type Context, Group, MemoryStore, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { createHarness } from '@backstep/testing';
import { started } from './support/started.js';
import { freshDatabase, storeKinds } from './support/stores.js';

/** Pays each item, and fails at the end of each attempt but the last. `lists` holds the list of each attempt. */
function payer(lists: unknown[][], options: Record<string, any> = {}) {
  const attempts: string[][] = [];
  @Process('payer', options.process)
  class Payer {
    attempt = 0;
    @Group('batch', options.outer) @Node() begin() {
      attempts[this.attempt] = [];
    }
    @Group('batch/inner', options.inner)
    @Group('batch/inner/items', { forEach: (p) => lists[p.attempt], ...options.loop })
    @Node()
    pay(ctx: Context) {
      attempts[this.attempt][ctx.index] = ctx.idempotencyKey.split('.').at(-1);
      if (JSON.stringify(ctx.item) !== JSON.stringify(lists[this.attempt][ctx.index])) throw new Error('wrong item');
    }
    @Group('batch') @Node() check() {
      if (this.attempt < lists.length - 1) throw new RangeError('again');
    }
    @OnException({ on: 'batch', error: RangeError, retry: { count: 5, delay: options.delay ?? 0 } })
    next() {
      this.attempt++;
    }
  }
  return { Payer, labels: () => attempts.map((keys) => keys.join(' ')) };
}

for (const [what, lists, expected] of [
  ['an unchanged list keeps its keys', ['abc', 'abc'], ['0 1 2', '0 1 2']],
  ['items keep their keys when finished ones are gone', ['abc', 'bc', 'c'], ['0 1 2', '1 2', '2']],
  ['items keep their keys in a new order', ['abc', 'cab'], ['0 1 2', '2 0 1']],
  ['an item that is edited in its place keeps its key', ['abc', 'Abc', 'ABCd'], ['0 1 2', '0 1 2', '0 1 2 3']],
  ['new items among moved ones get new keys', ['abc', 'cde', 'xcde'], ['0 1 2', '2 3 4', '5 2 3 4']],
  ['an item that comes back has its old key', ['abc', 'ac', 'acb'], ['0 1 2', '0 2', '0 2 1']],
  ['of equal items, the first are taken to be gone', ['aaa', 'aa'], ['0 1 2', '1 2']],
  ['an edit among equal items moves none', ['aaa', 'aba'], ['0 1 2', '0 1 2']],
  ['a list may be empty in between', ['ab', '', 'b'], ['0 1', '', '1']],
] as const) {
  test(`on a retry, ${what}`, async (t) => {
    const { Payer, labels } = payer(lists.map((list) => list.split('')));
    const { run } = await started(t, Payer);
    t.is((await run.inspect()).status, 'completed');
    t.deepEqual(labels(), expected);
  });
}

const long = Array.from({ length: 150 }, (_, id) => ({ id, note: '#1 is text' }));
const labelsOf = (list: typeof long) => list.map(({ id }) => id).join(' ');

for (const kind of storeKinds) {
  for (const [where, options] of Object.entries({
    'in a sequence': {},
    'in branches': { loop: { concurrency: 4 } },
    'in a transaction that rolls back': { outer: { transaction: true } },
    'in a transaction that commits': { inner: { transaction: true } },
    "under commit: 'wait'": { process: { commit: 'wait' } },
  })) {
    test(`${kind}: moved items keep their keys across a restart, ${where}`, async (t) => {
      const lists = [long, long.slice(20), long.slice(140).reverse()];
      const { Payer, labels } = payer(lists, { ...options, delay: '1m' });
      const { h, run } = await started(t, Payer, undefined, (await freshDatabase(t, kind)).store());
      for (const _ of lists) {
        await h.restart();
        await h.advance('1m');
      }
      t.is((await run.inspect()).status, 'completed');
      t.deepEqual(labels(), lists.map(labelsOf));
    });
  }
}

test('moved items keep their keys in an in-memory process and in a transacted callee', async (t) => {
  const lists = [long, long.slice(20)];
  const inMemory = payer(lists, { process: { inMemory: true } });
  await (await started(t, inMemory.Payer)).run.result();
  t.deepEqual(inMemory.labels(), lists.map(labelsOf));

  const callee = payer(lists);
  @Process('caller')
  class Caller {
    @Node({ call: () => callee.Payer, style: 'transacted' }) call() {}
  }
  const h = await createHarness({ processes: [Caller, callee.Payer], store: new MemoryStore() });
  t.teardown(() => h.close());
  await (await h.start(Caller)).result();
  t.deepEqual(callee.labels(), lists.map(labelsOf));
});

test("an item is not handed a finished item's reply after a retry", async (t) => {
  @Process('receipt')
  class Receipt {
    input;
    output;
    @Node() write() {
      this.output = `receipt for ${this.input}`;
    }
  }
  let isDown = true;
  @Process('payroll')
  class Payroll {
    todo = ['Ada', 'Bob', 'Cy'];
    output: string[] = [];
    @Group('people', { forEach: (p) => p.todo })
    @Node({ call: () => Receipt, input: (_, { item }) => item })
    pay(receipt, ctx) {
      if (ctx.item === 'Bob' && isDown) throw new Error('down');
      this.output.push(`${ctx.item}: ${receipt}`);
      this.todo.shift();
    }
    @OnException({ on: 'people', retry: 1 }) recover() {
      isDown = false;
    }
  }
  const h = await createHarness({ processes: [Payroll, Receipt] });
  t.teardown(() => h.close());
  const output = await (await h.start(Payroll)).result();
  t.deepEqual(output, ['Ada: receipt for Ada', 'Bob: receipt for Bob', 'Cy: receipt for Cy']);
  t.is(await h.engine.count({ process: Receipt }), 3);
});
