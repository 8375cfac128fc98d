import { Engine, Group, MemoryStore, Node, Process } from '@backstep/core';
import test from 'ava';
import { setImmediate } from 'node:timers/promises';

async function run(t, type) {
  const engine = await Engine.open({ store: new MemoryStore(), processes: [type] });
  t.teardown(() => engine.close());
  return (await engine.run(type, undefined)) as any;
}

/** Runs two nodes that both begin before either commits, and returns the variables that they leave. */
function overlap(t, changeLeft, changeRight) {
  let release;
  const rightHasBegun = new Promise((resolve) => (release = resolve));

  @Process('pair')
  class Pair {
    count = 0;
    list = [0];
    cart = { lines: [{ tags: [] }], notes: { old: 1 } };
    prices = new Map();
    seen = new Set(['old']);
    output;

    @Group('both', { parallel: 'all' })
    @Node()
    async left(ctx) {
      await rightHasBegun;
      changeLeft(this, ctx);
    }

    @Group('both')
    @Node()
    async right(ctx) {
      release();
      await setImmediate();
      changeRight(this, ctx);
    }

    @Node()
    report() {
      this.output = Object.fromEntries(Object.entries(this));
    }
  }
  return run(t, Pair);
}

test('branches merge by field, key and member, and keep every push', async (t) => {
  const change = (name) => (p) => {
    p.list.push(name);
    p.cart.lines[0].tags.push(name);
    p.cart.notes[name] = 1n;
    p.prices.set(name, new Date(0));
    p.seen.add(name);
  };
  const merged = await overlap(t, change('a'), (p) => {
    change('b')(p);
    p.count = 5;
    delete p.cart.notes.old;
    p.seen.delete('old');
  });
  t.is(merged.count, 5);
  t.deepEqual(merged.list, [0, 'a', 'b']);
  t.deepEqual(merged.cart, { lines: [{ tags: ['a', 'b'] }], notes: { a: 1n, b: 1n } });
  t.deepEqual([...merged.prices.keys()], ['a', 'b']);
  t.deepEqual([...merged.seen], ['a', 'b']);
});

test('ctx.update lets branches share a counter', async (t) => {
  const add = (_, ctx) => ctx.update((p) => p.count++);
  t.is((await overlap(t, add, add)).count, 2);
});

test('the arrays of a branch compare and clone as plain ones', async (t) => {
  const look = (p) => t.deepEqual([p.list, structuredClone(p.list)], [[0], [0]]);
  await overlap(t, look, look);
});

const push = (p) => p.list.push(1);
const assignPastEnd = (p) => (p.list[p.list.length] = 1);
for (const [what, left, right, path] of [
  ['equal changes to one field', (p) => p.count++, (p) => p.count++, 'this.count'],
  ['changes to one key', (p) => p.prices.set('a', 1), (p) => p.prices.set('a', 2), 'this.prices.get("a")'],
  ['a push and a later assignment past the end', push, assignPastEnd, 'this.list'],
  ['an assignment past the end and a later push', assignPastEnd, push, 'this.list'],
  ['a push and a reassignment', push, (p) => (p.list = [...p.list, 2]), 'this.list'],
  ['a deletion and a change within it', (p) => delete p.cart.notes, (p) => (p.cart.notes.b = 1), 'this.cart.notes'],
] as const) {
  test(`${what} conflict`, async (t) => {
    const { cause } = (await t.throwsAsync(overlap(t, left, right))) as any;
    t.like(cause, { code: 'VARIABLE_CONFLICT', path, node: 'right', otherNode: 'left' });
  });
}

test('a wide fan-out keeps the push and the key of every round', async (t) => {
  const items = Array.from({ length: 1000 }, (_, index) => index);

  @Process('wide')
  class Wide {
    output = { list: [] as number[], squares: new Map() };

    @Group('each', { forEach: () => items, parallel: 'all', concurrency: items.length })
    @Node()
    async square(ctx) {
      await setImmediate();
      this.output.list.push(ctx.item);
      this.output.squares.set(ctx.item, ctx.item ** 2);
    }
  }
  const { list, squares } = await run(t, Wide);
  t.deepEqual(
    list.toSorted((a, b) => a - b),
    items,
  );
  t.true(items.every((item) => squares.get(item) === item ** 2));
});
