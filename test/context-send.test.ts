import { Compensate, Group, Node, OnException, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { latch } from './support/engines.js';
import { freshDatabase, storeKinds } from './support/stores.js';

const notNull: any = {
  '~standard': {
    version: 1,
    vendor: 'test',
    validate: (value) => (value === null ? { issues: [{ message: 'is null' }] } : { value }),
  },
};

/** Takes three messages, so that a doubled one shows. */
@Process('inbox')
class Inbox {
  got = [];
  @Group('all', { while: (p: any) => p.got.length < 3 }) @Node({ receive: notNull }) note(payload: unknown) {
    this.got.push(payload);
  }
}

function sender(body, options = {}) {
  @Process('sender')
  class Sender {
    output;
    @OnException(options) @Node() async tell(ctx) {
      this.output = await body(ctx);
    }
  }
  return Sender;
}

for (const kind of storeKinds) {
  const it = (title, body) => test.serial(`${kind}: ${title}`, body);
  const begin = async (t, process, options = {}) => {
    const store = (await freshDatabase(t, kind)).store();
    const h = await createHarness({ processes: [Inbox, process], store, ...options });
    t.teardown(() => h.close());
    const inbox = await h.start(Inbox, undefined, { id: 'inbox' });
    return { h, inbox, got: async () => (await inbox.inspect()).variables.got };
  };

  it('messages arrive in order, with their types, as they were when sent', async (t) => {
    const Sender = sender((ctx) => {
      const payload = new Map([['at', new Date(5)]]);
      ctx.send('inbox', 'note', payload);
      payload.clear();
      ctx.send('inbox', 'note', 2n);
    });
    const { h, got } = await begin(t, Sender);
    await h.run(Sender);
    t.deepEqual(await got(), [new Map([['at', new Date(5)]]), 2n]);
  });

  it('only the attempt that commits sends', async (t) => {
    const Sender = sender(
      async (ctx) => {
        await ctx.send('inbox', 'note', ctx.attempt);
        if (ctx.attempt === 1) throw new Error('down');
        if (ctx.attempt === 2) ctx.setRollbackOnly();
      },
      { retry: 2 },
    );
    const { h, got } = await begin(t, Sender);
    await h.run(Sender);
    t.deepEqual(await got(), [3]);
  });

  it('a send waits for its commit, and a crash does not double it', async (t) => {
    let runs = 0;
    const sent = latch();
    const Sender = sender(async (ctx) => {
      await ctx.send('inbox', 'note', ++runs);
      sent.open();
      if (runs === 1) await latch().opened;
    });
    const { h, got } = await begin(t, Sender, { patience: 20 });
    const run = await h.start(Sender);
    await sent.opened;
    t.deepEqual(await got(), []);
    await h.restart();
    await run.settled();
    await h.restart();
    t.deepEqual(await got(), [2]);
  });

  it('a rollback drops the sends of finished nodes', async (t) => {
    @Process('batch')
    class Batch {
      @Group('tx', { transaction: true }) @Node() tell(ctx) {
        ctx.send('inbox', 'note', ctx.attempt);
      }
      @Group('tx') @Node() check() {}
      @OnException({ on: 'tx', retry: 1 }) handle() {}
    }
    const { h, got } = await begin(t, Batch);
    h.failAt('check', new Error('down'));
    await h.run(Batch);
    t.deepEqual(await got(), [2]);
  });

  it('handlers and undos send too', async (t) => {
    @Process('failing')
    class Failing {
      @Node() book() {}
      @Node() fail() {
        throw new Error('down');
      }
      @OnException({ on: '*' }) handle(_, ctx) {
        ctx.send('inbox', 'note', 'handler');
      }
      @Compensate('book') unbook(_, ctx) {
        ctx.send('inbox', 'note', 'undo');
      }
    }
    const { h, got } = await begin(t, Failing);
    await t.throwsAsync(h.run(Failing), { code: 'UNHANDLED' });
    t.deepEqual(await got(), ['handler', 'undo']);
  });

  it('an instance sends to itself, once, across a restart', async (t) => {
    @Process('self')
    class Self {
      got = [];
      @Node() tell(ctx) {
        ctx.send(ctx.instanceId, 'note', 'hello');
      }
      @Node({ delay: '1m' }) pause() {}
      @Group('all', { while: () => true }) @Node({ receive: true }) note(text: string) {
        this.got.push(text);
      }
    }
    const { h } = await begin(t, Self);
    const run = await h.start(Self);
    await h.restart();
    await h.advance('1m');
    t.like(await run.inspect(), { status: 'waiting', at: ['note'] });
    t.deepEqual((await run.inspect()).variables.got, ['hello']);
  });

  it('a refusal can be caught, and else fails the node with all its sends', async (t) => {
    const refusals = {
      UNKNOWN_INSTANCE: ['nobody', 'note', 1],
      INSTANCE_ENDED: ['ended', 'note', 1],
      UNKNOWN_MESSAGE: ['inbox', 'ntoe', 1],
      INVALID_MESSAGE: ['inbox', 'note', null],
      UNSTORABLE_VALUE: ['inbox', 'note', () => {}],
      INVALID_ID: ['', 'note', 1],
    };
    let body;
    const Sender = sender((ctx) => body(ctx));
    const { h, got } = await begin(t, Sender);
    await (await h.start(Inbox, undefined, { id: 'ended' })).cancel();
    for (const [code, args] of Object.entries(refusals)) {
      body = (ctx) => {
        ctx.send('inbox', 'note', 'dropped');
        ctx.send(...args);
      };
      t.like((await t.throwsAsync(h.run(Sender))).cause, { code });
      body = async (ctx) => {
        try {
          return await ctx.send(...args);
        } catch (error) {
          return error.code;
        }
      };
      t.is(await h.run(Sender), code);
    }
    t.deepEqual(await got(), []);
  });

  it('a send after its node has ended is refused', async (t) => {
    let kept;
    const Sender = sender((ctx) => void (kept = ctx));
    const { h, got } = await begin(t, Sender);
    await h.run(Sender);
    t.throws(() => kept.send('inbox', 'note', 1), { code: 'STEP_ENDED' });
    t.deepEqual(await got(), []);
  });
}
