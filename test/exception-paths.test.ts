import { Group, Node, OnException, Process, UnhandledProcessError } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { freshDatabase, storeKinds } from './support/stores.js';

class Declined extends Error {
  code = 51;
}
class Expired extends Declined {}
class Offline extends Error {}

function raise(thrown) {
  throw thrown;
}

async function start(t, Class, { input, kind = 'memory' } = {} as any) {
  const events = [];
  const store = (await freshDatabase(t, kind)).store();
  const h = await createHarness({ processes: [Class], store, onEvent: (event) => events.push(event) });
  t.teardown(() => h.close());
  return { h, events, run: await h.start<any>(Class, input) };
}

const exceptions = (steps) =>
  steps.filter(({ kind }) => kind === 'exception').map(({ name, error }) => [name, error.message]);

/** Fails two groups deep. Each scope that `actions` names has a handler with that `afterExecute`. */
function nested(actions) {
  const on = (scope, afterExecute): any => (afterExecute ? OnException({ on: scope, afterExecute }) : () => {});
  @Process('nested')
  class Nested {
    @on('*', actions.global) onGlobal() {}
    @on('outer', actions.outer) onOuter() {}
    @on('outer/inner', actions.inner) onInner() {}
    @on('fail', actions.node) onNode() {}
    @Group('outer/inner') @Node() fail() {
      raise(new Declined('no'));
    }
    @Group('outer/inner') @Node() inner() {}
    @Group('outer') @Node() middle() {}
    @Node() last() {}
  }
  return Nested;
}

for (const [title, actions, trace] of [
  [
    "a node's handler comes before all others",
    { node: 'skip', inner: 'skip', global: 'skip' },
    'onNode inner middle last',
  ],
  ['skip on an inner group goes on in the outer one', { inner: 'skip', outer: 'skip' }, 'onInner middle last'],
  ['skip on an outer group leaves both groups', { outer: 'skip', global: 'skip' }, 'onOuter last'],
  ['skip on the global handler completes the instance', { global: 'skip' }, 'onGlobal'],
  ['resume goes on inside nested groups', { outer: 'resume' }, 'onOuter inner middle last'],
  [
    'resume goes on after the node though inner handlers rethrew',
    { node: 'rethrow', inner: 'rethrow', outer: 'rethrow', global: 'resume' },
    'onNode onInner onOuter onGlobal inner middle last',
  ],
  ['rethrow passes over scopes with no handler', { node: 'rethrow', outer: 'skip' }, 'onNode onOuter last'],
] as const) {
  test(title, async (t) => {
    const { run } = await start(t, nested(actions));
    t.deepEqual(await run.trace(), trace.split(' '));
    t.like(await run.inspect(), { status: 'completed' });
  });
}

test('an unhandled exception fails the instance with the original as its cause', async (t) => {
  const { run, events } = await start(t, nested({ node: 'rethrow', global: 'rethrow' }));
  const error = await t.throwsAsync(run.result(), { instanceOf: UnhandledProcessError });
  t.like(error, { instanceId: run.id, node: 'fail', cause: { message: 'no', code: 51 } });
  t.deepEqual(await run.trace(), ['onNode', 'onGlobal']);
  t.like(events.at(-1), { kind: 'failed', cause: { message: 'no' } });
});

@Process('matching')
class Matching {
  input;
  output;
  @Node() fail() {
    raise(
      {
        expired: new Expired(),
        offline: new Offline(),
        range: new RangeError(),
        busy: new Error('busy'),
        other: new Error('other'),
      }[this.input],
    );
  }
  @OnException({ on: 'fail', error: Declined, afterExecute: 'skip' }) byClass() {}
  @OnException({ on: 'fail', error: Expired, afterExecute: 'skip' }) shadowed() {}
  @OnException({ on: 'fail', error: [Offline, RangeError], afterExecute: 'skip' }) byList() {}
  @OnException({ on: 'fail', error: (error: any) => error.message === 'busy', afterExecute: 'skip' }) byPredicate() {}
  @OnException({ on: '*', afterExecute: 'skip' }) anything() {}
}

for (const [title, input, handler] of [
  ['the first declared match wins, even over a closer subclass', 'expired', 'byClass'],
  ['a list matches its first class', 'offline', 'byList'],
  ['a list matches a built-in class', 'range', 'byList'],
  ['a predicate matches by content', 'busy', 'byPredicate'],
  ['an error that no handler of a scope matches goes outward', 'other', 'anything'],
]) {
  test(title, async (t) => {
    const { run } = await start(t, Matching, { input });
    t.deepEqual(await run.trace(), [handler]);
  });
}

test("the default rethrows the same error, past the scope's other handlers", async (t) => {
  @Process('default')
  class Default {
    output;
    @Node() fail() {
      raise(new Declined('no'));
    }
    @OnException({ on: 'fail' }) first() {}
    @OnException({ on: 'fail', afterExecute: 'skip' }) sibling() {}
    @OnException({ on: '*', error: Declined, afterExecute: 'skip' }) global(error) {
      this.output = error;
    }
  }
  const { run } = await start(t, Default);
  t.deepEqual(await run.trace(), ['first', 'global']);
  t.deepEqual(await run.result(), new Declined('no'));
});

test('a thrown value that is no error reaches the handler and the caller', async (t) => {
  for (const thrown of ['text', 0, null, undefined, { status: 503 }]) {
    const seen = [];
    @Process('non-error')
    class NonError {
      @Node() fail() {
        return Promise.reject(thrown);
      }
      @OnException({ on: 'fail', error: Error }) errorsOnly() {
        seen.push('wrong handler');
      }
      @OnException({ on: 'fail' }) anything(error) {
        seen.push(error);
      }
    }
    const { run } = await start(t, NonError);
    t.deepEqual((await t.throwsAsync(run.result(), { code: 'UNHANDLED' })).cause, thrown);
    t.deepEqual(seen, [thrown]);
  }
});

test('a handler that throws loses its changes, and resume goes on after its scope', async (t) => {
  @Process('handler-throws')
  class HandlerThrows {
    output = [];
    @Group('pay') @Node() fail() {
      this.output.push('node');
      raise(new Declined('first'));
    }
    @Group('pay') @Node() never() {}
    @Node() last() {}
    @OnException({ on: 'pay', retry: 3 }) broken() {
      this.output.push('handler');
      raise(new Offline('second'));
    }
    @OnException({ on: 'pay', afterExecute: 'skip' }) sibling() {}
    @OnException({ on: '*', afterExecute: 'resume' }) global(error) {
      this.output.push(error.message);
    }
  }
  const { run, events } = await start(t, HandlerThrows);
  t.deepEqual(await run.trace(), ['global', 'last']);
  t.deepEqual(await run.result(), ['second']);
  const both = [
    ['fail', 'first'],
    ['broken', 'second'],
  ];
  t.deepEqual(exceptions(await run.history()), both);
  t.deepEqual(exceptions(events), both);
});

test('a path runs after the method, and only then', async (t) => {
  @Process('node-path')
  class NodePath {
    input;
    @Node() pay() {
      if (this.input) raise(new Declined());
    }
    @Node() apologise() {}
    @Node() last() {}
    @OnException({ on: 'pay', path: 'apologise', afterExecute: 'skip' }) note() {}
  }
  const { h, run } = await start(t, NodePath, { input: true });
  t.deepEqual(await run.trace(), ['note', 'apologise', 'last']);
  t.deepEqual(await (await h.start(NodePath, false)).trace(), ['pay', 'last']);
});

test('an error in a path goes to the next scope out, and the history keeps both', async (t) => {
  @Process('path-throws')
  class PathThrows {
    @OnException({ path: 'mend', afterExecute: 'skip' }) @Node() pay() {
      raise(new Declined('first'));
    }
    @Node() mend() {
      raise(new Offline('second'));
    }
  }
  const { run } = await start(t, PathThrows);
  t.like(await t.throwsAsync(run.result()), { node: 'mend', cause: { message: 'second' } });
  t.deepEqual(exceptions(await run.history()), [
    ['pay', 'first'],
    ['mend', 'second'],
  ]);
});

const broken = () => raise(new Offline('condition')) as never;

for (const [what, options] of Object.entries({
  "a group's when": { when: broken },
  while: { while: broken },
  until: { until: broken },
  forEach: { forEach: broken },
})) {
  test(`resume goes on after the group when ${what} throws`, async (t) => {
    @Process('group-condition')
    class Guarded {
      @Group('guarded', options) @Node() body() {}
      @Node() last() {}
      @OnException({ on: '*', error: Offline, afterExecute: 'resume' }) global() {}
    }
    const { run } = await start(t, Guarded);
    t.deepEqual(await run.trace(), [...(what === 'until' ? ['body'] : []), 'global', 'last']);
  });
}

test('resume goes on after the node or the choice whose condition threw', async (t) => {
  @Process('conditions')
  class Conditions {
    @Node({ when: broken }) guarded() {}
    @Node() between() {}
    @Group('choice', { choose: 'condition' }) @Node({ when: broken }) firstArm() {}
    @Group('choice') @Node() secondArm() {}
    @Node() last() {}
    @OnException({ on: '*', afterExecute: 'resume' }) global() {}
  }
  const { run } = await start(t, Conditions);
  t.deepEqual(await run.trace(), ['global', 'between', 'global', 'last']);
});

test('an arm of a choice may have a handler', async (t) => {
  @Process('arm')
  class Arm {
    @Group('choice', { choose: 'condition' }) @Group('choice/card', { when: () => true }) @Node() card() {
      raise(new Declined());
    }
    @Group('choice') @Node() cash() {}
    @Node() last() {}
    @OnException({ on: 'choice/card', afterExecute: 'skip' }) onCard() {}
  }
  t.deepEqual(await (await start(t, Arm)).run.trace(), ['onCard', 'last']);
});

test('onEvent reports every exception, whether retried, absorbed or rethrown', async (t) => {
  @Process('reported')
  class Reported {
    @OnException({ retry: 1, afterExecute: 'skip' }) @Node() absorbed(ctx) {
      raise(new Offline(`try ${ctx.attempt}`));
    }
    @OnException() @Node() rethrown() {
      raise(new Declined('no'));
    }
  }
  const { run, events } = await start(t, Reported);
  t.deepEqual(exceptions(events), [
    ['absorbed', 'try 1'],
    ['absorbed', 'try 2'],
    ['rethrown', 'no'],
  ]);
  t.like(events[0], { instanceId: run.id, process: 'reported' });
});

for (const kind of storeKinds) {
  test(`${kind}: skip on a group leaves out its remaining nodes`, async (t) => {
    @Process('skipping')
    class Skipping {
      @Group('all') @Node() first() {}
      @Group('all') @Node() second() {
        raise(new Declined());
      }
      @Group('all') @Node() third() {}
      @OnException({ on: 'all', afterExecute: 'skip' }) handler() {}
    }
    const { run } = await start(t, Skipping, { kind });
    t.deepEqual(await run.trace(), ['first', 'handler']);
    t.like(await run.inspect(), { status: 'completed' });
  });

  test(`${kind}: a group in a path catches a second error itself`, async (t) => {
    @Process('second-error')
    class SecondError {
      @OnException({ path: 'mend', afterExecute: 'skip' }) @Node() pay() {
        raise(new Declined());
      }
      @Group('mend') @Node() notify() {
        raise(new Offline());
      }
      @Node() last() {}
      @OnException({ on: 'mend', afterExecute: 'skip' }) inner() {}
      @OnException({ on: '*', afterExecute: 'skip' }) global() {}
    }
    t.deepEqual(await (await start(t, SecondError, { kind })).run.trace(), ['inner', 'last']);
  });

  test(`${kind}: a path waits across restarts, then rethrows the error with its class and data`, async (t) => {
    @Process('waiting-path')
    class WaitingPath {
      output;
      @OnException({ path: 'review' }) @Node() pay() {
        raise(new Declined('no', { cause: new RangeError('limit') }));
      }
      @Group('review') @Node({ receive: true }) reviewed() {}
      @Group('review') @Node({ delay: '1h' }) cooled() {}
      @OnException({ on: '*', error: Declined, afterExecute: 'skip' }) global(error) {
        this.output = [error instanceof Declined, error.code, error.cause instanceof RangeError];
      }
    }
    const { h, run } = await start(t, WaitingPath, { kind });
    t.like(await run.inspect(), { status: 'waiting', at: ['reviewed'] });
    await h.restart();
    await run.send('reviewed', undefined);
    await h.restart();
    await h.advance('1h');
    t.deepEqual(await run.trace(), ['reviewed', 'cooled', 'global']);
    t.deepEqual(await run.result(), [true, 51, true]);
  });
}
