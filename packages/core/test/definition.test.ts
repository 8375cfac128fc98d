import test from 'ava';
import { Engine, MemoryStore } from '../src/index.js';
import { Compensate, Group, Node, OnException, OnMessage, OnTimeout, Process } from '../src/definition/index.js';
import { DefinitionError } from '../src/errors.js';

const open = async (processes) => (await Engine.open({ store: new MemoryStore(), processes })).close();

/** Expects exactly these faults, in any order. */
async function refuses(t, processes, ...patterns) {
  const { faults } = await t.throwsAsync(open(processes), { instanceOf: DefinitionError });
  for (const pattern of patterns) t.regex(faults.join('\n'), pattern);
  t.is(faults.length, patterns.length, faults.join('\n'));
}

test('misspelt names in all classes are listed together, each with the nearest name', async (t) => {
  @Process('a', { inMemmory: true })
  class A {
    @Node() charge() {}
    @Node() recover() {}
    @OnException({ on: 'chrage', path: 'recovr' }) failed() {}
  }
  @Process('b')
  class B {
    @Node() book() {}
    @Compensate('Book') unbook() {}
  }
  await refuses(
    t,
    [A, B],
    /A: .*mean 'inMemory'/,
    /A.failed: .*mean 'charge'/,
    /mean 'recover'/,
    /B.unbook: .*mean 'book'/,
  );
});

test('bad option values and clashing options are refused', async (t) => {
  @Process('a\n', { version: 0 })
  class A {
    @Node({ delay: '1M' }) a() {}
    @Node({ delay: 0, receive: true }) b() {}
    @Node({ when: async () => true }) c() {}
    @OnException({ error: undefined }) @Node() d() {}
    @OnException() forgotten() {}
    @Group('x/'.repeat(32) + 'x') @Node() deep() {}
  }
  await refuses(
    t,
    [A],
    /control char/,
    /`version` is 0/,
    /A.a: .*months/,
    /A.b: .*only one/,
    /A.c: .*async/,
    /A.d: .*circular/,
    /A.forgotten: .*@Node\(\)/,
    /A.deep: .*32/,
  );
});

test('a class may be repeated, but not a name and version, and a subclass needs its own @Process', async (t) => {
  @Process('a')
  class A {
    @Node() a() {}
  }
  @Process('a')
  class Twin extends A {}
  class Sub extends A {}
  await refuses(t, [A, A, Twin, Sub], /Twin: .*already defined by A/, /Sub: .*no @Process/);
});

test("a group's members stand together, with its options on the first and a name of its own", async (t) => {
  @Process('a')
  class A {
    @Group('g') @Node() a() {}
    @Group('g', { final: true }) @Node() b() {}
    @Node() g() {}
    @Group('g') @Node() c() {}
    @OnException({ on: 'g' }) failed() {}
  }
  await refuses(t, [A], /A.b: .*first node/, /A.c: .*stand together/, /A.failed: .*both a node and a group/);
});

test('a path is not shared, cyclic or around its own scope', async (t) => {
  @Process('a')
  class A {
    @OnException({ path: 'shared' }) @Node() a() {}
    @OnException({ path: 'shared' }) @Node() b() {}
    @Node() shared() {}
    @Group('g') @OnException({ path: 'g' }) @Node() c() {}
    @OnException({ path: 'e' }) @Node() d() {}
    @OnException({ path: 'd' }) @Node() e() {}
  }
  await refuses(t, [A], /A.b: .*already the path/, /A.c: .*own scope/, /A.d: .*cycle/, /A.e: .*cycle/);
});

test('each arm of an event choice opens with a wait', async (t) => {
  @Process('a')
  class A {
    @Group('race', { choose: 'event' }) @Node({ delay: 0 }) a() {}
    @Group('race/nested', { when: () => true }) @Node({ receive: true }) b() {}
    @Group('race/loop', { until: () => true }) @Node({ receive: true }) c() {}
    @Group('race') @Node() d() {}
  }
  await refuses(t, [A], /A.c: .*open with a wait/, /A.d: .*open with a wait/);
});

test('nothing inside a transaction waits, forks or undoes, though its own handlers may', async (t) => {
  @Process('a')
  class A {
    @Group('tx', { transaction: true }) @Node({ receive: true }) a() {}
    @Group('tx') @OnException({ retry: { count: 1, delay: '1s' }, path: 'later' }) @Node() b() {}
    @Group('tx/each', { forEach: () => [], concurrency: 2 }) @Node() c() {}
    @Group('tx/inner', { transaction: true }) @OnException({ retry: 1 }) @Node() d() {}
    @Node({ delay: '1s' }) later() {}
    @Compensate('d') undo() {}
    @OnException({ on: 'tx/inner', afterExecute: 'skip' }) skip() {}
    @OnException({ on: 'tx', retry: { count: 1, delay: '1s' } }) outside() {}
    @OnTimeout({ on: 'tx', after: '1s', afterExecute: 'skip' }) late() {}
  }
  await refuses(
    t,
    [A],
    /A.a: .*message/,
    /A.b: .*between retries/,
    /A.c: .*parallel/,
    /A.d: .*is a transaction/,
    /A.later: .*time/,
    /A.skip: .*undo 'd'/,
    /A.late: .*timeout/,
  );
});

test('an executeOnRollback path and a transacted callee may not wait', async (t) => {
  @Process('callee')
  class Callee {
    @OnMessage({ on: '*', afterExecute: 'skip' }) stop() {}
    @Node() work() {}
  }
  @Process('a')
  class A {
    @OnException({ executeOnRollback: true, path: 'b' }) @Node({ call: () => Callee, style: 'transacted' }) a() {}
    @Node({ call: () => Callee }) b() {}
  }
  await refuses(t, [A, Callee], /A.a: .*'stop' waits/, /A.b: .*reply.*executeOnRollback/);
});

test("a callee is registered, and a durable caller's in-memory one has undos only if transacted", async (t) => {
  @Process('callee', { inMemory: true })
  class Callee {
    @Node() a() {}
    @Compensate('a') undo() {}
  }
  @Process('callee', { version: 2 })
  class Newer extends Callee {}
  @Process('a')
  class A {
    @Node({ call: () => Callee }) a() {}
    @Node({ call: () => Callee, style: 'transacted' }) b() {}
    @Node({ call: () => Newer }) c() {}
  }
  await refuses(t, [A, Callee], /A.a: .*@Compensate/, /A.c: .*Newer, which is not registered/);
});

test('#private fields are refused, native or lowered, but not private methods or a # in text', async (t) => {
  const native = new Function('return class Native { #count; #ok() {} text = "#no"; /* #no */ }')();
  Process('native')(native);
  @Process('lowered')
  class Lowered {
    #count = 0;
    @Node() a() {
      this.#count++;
    }
  }
  @Process('fine')
  class Fine {
    colour = '#fff';
    #help() {
      return /#x = /;
    }
    @Node() a() {
      this.#help();
    }
  }
  await refuses(t, [native, Lowered, Fine], /Native.#count: /, /Native: .*no nodes/, /Lowered.*#private/);
});

test('a decorator without parentheses is refused at once', (t) => {
  const define = () => {
    class A {
      @Node a() {}
    }
    return A;
  };
  t.throws(define, { instanceOf: DefinitionError, message: /parentheses/ });
});
