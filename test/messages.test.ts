import { Group, Node, OnException, Process } from '@backstep/core';
import test from 'ava';
import { z } from 'zod';
import { engines } from './support/engines.js';
import { storeKinds } from './support/stores.js';

@Process('poll')
class Poll {
  output = [];
  @Node({ receive: true }) begin() {}
  @Group('votes', { until: (p) => p.output.length === p.input })
  @Node({ receive: z.object({ by: z.string().trim() }) })
  vote({ by }) {
    this.output.push(by);
  }
}

for (const kind of storeKinds) {
  const startPoll = async (t, votes, options?) => {
    const open = await engines(t, kind, { processes: [Poll], ...options });
    const engine = await open();
    return { open, engine, poll: await engine.start(Poll, votes) };
  };

  test(`${kind}: early messages wait for their node, keep their order and are consumed once`, async (t) => {
    const { poll } = await startPoll(t, 4);
    for (const by of ['a', 'b', 'c']) await poll.send('vote', { by });
    t.like(await poll.settled(), { status: 'waiting', at: ['begin'] });
    await poll.send('begin');
    const { at, variables } = await poll.settled();
    t.deepEqual([at, variables.output], [['vote'], ['a', 'b', 'c']]);
  });

  test(`${kind}: a message is stored when send resolves, with no worker up`, async (t) => {
    const { open, poll, engine } = await startPoll(t, 1, { worker: false });
    await poll.send('vote', { by: ' a ' });
    await poll.send('begin');
    await engine.close();
    t.deepEqual(await (await open({ worker: true })).handle(poll.id).result(), ['a']);
  });

  test(`${kind}: a repeated key is dropped before the wait, after it and after the end`, async (t) => {
    const { poll } = await startPoll(t, 2);
    const repeat = () => poll.send('vote', { by: 'a' }, { key: 'k' });
    await Promise.all([repeat(), repeat()]);
    await poll.send('begin');
    await poll.settled();
    await repeat();
    await poll.send('vote', { by: 'b' }, { key: 'other' });
    t.deepEqual(await poll.result(), ['a', 'b']);
    await t.notThrowsAsync(repeat);
  });

  test(`${kind}: messages sent at once from two engines all arrive once`, async (t) => {
    const { open, poll } = await startPoll(t, 30);
    const handles = [poll, (await open()).handle(poll.id)];
    const voters = Array.from({ length: 30 }, (_, n) => `v${n + 10}`);
    await poll.send('begin');
    await Promise.all(voters.map((by, n) => handles[n % 2].send('vote', { by })));
    t.deepEqual((await poll.result()).toSorted(), voters);
  });

  test(`${kind}: a bad name, a bad payload and an unknown or ended instance are errors to the sender`, async (t) => {
    const { engine, poll } = await startPoll(t, 1);
    await t.throwsAsync(poll.send('vot', {}), { code: 'UNKNOWN_MESSAGE', message: /vote/ });
    await t.throwsAsync(poll.send('vote', { by: 1 }), { code: 'INVALID_MESSAGE', message: /by:/ });
    await t.throwsAsync(engine.handle('nobody').send('begin'), { code: 'UNKNOWN_INSTANCE' });
    await poll.send('begin');
    await poll.send('vote', { by: 'a' });
    t.deepEqual(await poll.result(), ['a']);
    await t.throwsAsync(poll.send('begin'), { code: 'INSTANCE_ENDED' });
    await t.throwsAsync(poll.send('begin', undefined, { key: 'new' }), { code: 'INSTANCE_ENDED' });
  });

  test(`${kind}: the worker records and drops a bad payload from a sender without the class`, async (t) => {
    const { open, poll } = await startPoll(t, 1);
    const remote = (await open({ processes: [], worker: false })).handle(poll.id);
    await t.throwsAsync(remote.send('vot'), { code: 'UNKNOWN_MESSAGE' });
    await remote.send('begin');
    await remote.send('vote', { by: 1 });
    await remote.send('vote', { by: ' a ' });
    t.deepEqual(await remote.result(), ['a']);
    const dropped = (await remote.history()).filter((step) => step.kind === 'dropped');
    t.deepEqual(
      dropped.map(({ name, error }) => [name, error.code]),
      [['vote', 'INVALID_MESSAGE']],
    );
  });

  test(`${kind}: messages past the limits are refused`, async (t) => {
    const { poll } = await startPoll(t, 5, { limits: { messageSize: 100, storedMessages: 2 } });
    await t.throwsAsync(poll.send('vote', { by: 'x'.repeat(200) }), { code: 'LIMIT_EXCEEDED', message: /messageSize/ });
    for (const by of ['a', 'b']) await poll.send('vote', { by });
    await poll.settled();
    await t.throwsAsync(poll.send('vote', { by: 'c' }), { code: 'LIMIT_EXCEEDED', message: /storedMessages/ });
  });

  test(`${kind}: a retried receive node gets the same message, unchanged`, async (t) => {
    @Process('retried')
    class Retried {
      @OnException({ retry: { count: 1, delay: 5 } })
      @Node({ receive: true })
      take(list, ctx) {
        list.push(ctx.attempt);
        if (ctx.attempt === 1) throw new Error('once');
        this.output = list;
      }
    }
    const open = await engines(t, kind, { processes: [Retried] });
    const retried = await (await open({ worker: false })).start(Retried);
    await retried.send('take', ['first']);
    await retried.send('take', ['second']);
    await open();
    t.deepEqual(await retried.result(), ['first', 2]);
  });

  test(`${kind}: a message that does not match stays stored for a later wait`, async (t) => {
    @Process('ordered')
    class Ordered {
      output = [];
      @Group('parts', { until: (p) => p.output.length === 3 })
      @Node({ receive: true, match: (part, p) => part === p.output.length })
      part(part) {
        this.output.push(part);
      }
    }
    const ordered = await (await (await engines(t, kind, { processes: [Ordered] }))()).start(Ordered);
    for (const part of [2, 1]) await ordered.send('part', part);
    t.like(await ordered.settled(), { status: 'waiting', revision: 0 });
    await ordered.send('part', 0);
    t.deepEqual(await ordered.result(), [0, 1, 2]);
  });
}
