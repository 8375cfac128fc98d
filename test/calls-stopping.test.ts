import test from 'ava';
import { Compensate, Group, Node, OnException, OnMessage, OnTimeout, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import { booking, calleeOf, pairs, statusOf } from './support/calls.js';
import { engines, latch } from './support/engines.js';
import { storeKinds } from './support/stores.js';

/** A caller that can be made to give up its call in every way. */
function tripOf(Callee, log, inMemory = false) {
  @Process('trip', { inMemory, snapshots: true })
  class Trip {
    input;
    output;
    @Node({ receive: true }) begin() {}
    @Group('race', { parallel: 'any' }) @Node({ call: () => Callee }) ask(reply) {
      log.push(`ask ${reply}`);
      return (this.output = reply);
    }
    @Compensate('ask') unask(reply) {
      log.push(`unask ${reply}`);
    }
    @Group('race') @Node({ receive: true }) rival(fails) {
      if (fails) throw new Error('rival');
    }
    @OnMessage({ on: 'race', afterExecute: 'skip' }) leave() {}
    @Node() after() {
      log.push('after');
    }
  }
  return Trip;
}

async function calling(t, kind, Trip, ...callees) {
  t.timeout(15_000);
  const open = await engines(t, kind, { processes: [Trip, ...callees] });
  const engine = await open();
  const trip = await engine.start(Trip);
  await trip.send('begin');
  return { open, engine, trip, callee: await calleeOf(engine, trip) };
}

const ended = (trip) => trip.result().catch(() => undefined);
const stops = {
  'a cancel': ['cancelled', (trip) => trip.cancel()],
  'a failure': ['failed', (trip) => trip.send('rival', true).then(() => ended(trip))],
  'a lost race': ['completed', (trip) => trip.send('rival', false).then(() => ended(trip))],
  'a skipping message': ['completed', (trip) => trip.send('leave').then(() => ended(trip))],
  'going back': ['waiting', (trip) => trip.goBack({ to: 'begin' })],
};

for (const [stop, [status, act]] of Object.entries(stops)) {
  const after = status === 'completed' ? ['after'] : [];

  for (const { title, caller, callee: inMemory } of pairs) {
    test(`${title}: ${stop} ends the callee and its callee before the caller goes on`, async (t) => {
      const log = [];
      const Booking = booking(log);
      @Process('agent', { inMemory })
      class Agent {
        @Node({ call: () => Booking }) book() {}
      }
      const { engine, trip, callee } = await calling(t, 'memory', tripOf(Agent, log, caller), Agent, Booking);
      const grandchild = await calleeOf(engine, callee);
      await act(trip);
      t.deepEqual(log, ['book', 'unbook', ...after]);
      t.is(await statusOf(grandchild), 'cancelled');
      t.like(await trip.settled(), { status, callees: [] });
    });
  }

  test(`${stop} spares a one-way callee`, async (t) => {
    const log = [];
    const Booking = booking(log);
    @Process('agent')
    class Agent {
      @Node({ call: () => Booking, style: 'oneWay', id: () => 'seat' }) book() {}
      @Node({ receive: true }) go() {}
    }
    const { engine, trip } = await calling(t, 'memory', tripOf(Agent, log), Agent, Booking);
    await act(trip);
    await engine.handle('seat').send('go', 7);
    t.is(await engine.handle('seat').result(), 7);
  });
}

for (const kind of storeKinds) {
  for (const stop of ['a cancel', 'going back']) {
    test(`${kind}: ${stop} undoes the calling node of a callee that had completed unseen`, async (t) => {
      const log = [];
      const Booking = booking(log);
      const { trip, callee } = await calling(t, kind, tripOf(Booking, log), Booking);
      await trip.suspend();
      await callee.send('go', 7);
      await callee.result();
      await stops[stop][1](trip);
      t.deepEqual(log, ['book', 'ask 7', 'unask 7']);
    });
  }

  test(`${kind}: going back past a call undoes the callee that still runs, and ignores its answer`, async (t) => {
    const log = [];
    const [entered, release] = [latch(), latch()];
    @Process('slow')
    class Slow {
      output;
      @Node({ receive: true }) async go(value) {
        entered.open();
        await release.opened;
        this.output = value;
      }
      @Compensate('go') ungo() {
        log.push('ungo');
      }
      @Node({ receive: true }) done() {}
    }
    const { engine, trip, callee } = await calling(t, kind, tripOf(Slow, log), Slow);
    await callee.send('go', 'old');
    await entered.opened;
    const back = trip.goBack({ to: 'begin' });
    release.open();
    await back;
    t.deepEqual([await statusOf(callee), log], ['cancelled', ['ungo']]);
    await trip.send('begin');
    const next = await calleeOf(engine, trip);
    t.not(next.id, callee.id);
    await next.send('go', 'new');
    await next.send('done');
    t.is(await trip.result(), 'new');
    t.deepEqual(log, ['ungo', 'ask new', 'after']);
  });
}

for (const { title, caller, callee: inMemory } of pairs) {
  async function run(t, Caller, Booking) {
    t.timeout(15_000);
    const engine = await (await engines(t, 'memory'))({ processes: [Caller, Booking] });
    return { engine, handle: await engine.start(Caller) };
  }

  test(`${title}: a skipping timeout cancels the callee`, async (t) => {
    const log = [];
    const Booking = booking(log);
    @Process('agent', { inMemory })
    class Agent {
      @Node({ call: () => Booking, id: () => 'seat' }) book() {}
    }
    @Process('impatient', { inMemory: caller })
    class Impatient {
      @Node({ call: () => Agent }) ask() {}
      @OnTimeout({ on: 'ask', after: '1h', afterExecute: 'skip' }) late() {}
    }
    const h = await createHarness({ processes: [Impatient, Agent, Booking] });
    t.teardown(() => h.close());
    const handle = await h.start(Impatient);
    await h.advance('1h');
    t.deepEqual([await statusOf(handle), log], ['completed', ['book', 'unbook']]);
  });

  test(`${title}: going back to a finished call undoes it and calls afresh, under a given id too`, async (t) => {
    const log = [];
    const Booking = booking(log, inMemory);
    @Process('caller', { inMemory: caller, snapshots: true })
    class Caller {
      output;
      @Node({ call: () => Booking, id: () => 'seat' }) ask(reply) {
        return (this.output = reply);
      }
      @Compensate('ask') unask(reply) {
        log.push(`unask ${reply}`);
      }
      @Node({ receive: true }) done() {}
    }
    const { engine, handle } = await run(t, Caller, Booking);
    await (await calleeOf(engine, handle)).send('go', 'old');
    await engine.idle();
    await handle.goBack({ to: 'ask' });
    await (await calleeOf(engine, handle)).send('go', 'new');
    await handle.send('done');
    t.is(await handle.result(), 'new');
    t.deepEqual(log, ['book', 'unask old', 'book']);
  });

  test(`${title}: a callee that an operator cancels is started afresh by a retry`, async (t) => {
    const Booking = booking([], inMemory);
    const causes = [];
    @Process('caller', { inMemory: caller })
    class Caller {
      output;
      @Node({ call: () => Booking }) ask(reply) {
        this.output = reply;
      }
      @OnException({ on: 'ask', retry: 1 }) again(error) {
        causes.push([error.name, error.cause.name]);
      }
    }
    const { engine, handle } = await run(t, Caller, Booking);
    await (await calleeOf(engine, handle)).cancel();
    await engine.idle();
    await (await calleeOf(engine, handle)).send('go', 7);
    t.is(await handle.result(), 7);
    t.deepEqual(causes, [['ProcessCallError', 'CancelledError']]);
  });
}

test('a cancel after a restart reaches the durable callee of a lost in-memory callee', async (t) => {
  const log = [];
  const Booking = booking(log);
  @Process('agent', { inMemory: true })
  class Agent {
    @Node({ call: () => Booking }) book() {}
  }
  const { open, engine, trip, callee } = await calling(t, 'memory', tripOf(Agent, log), Agent, Booking);
  await calleeOf(engine, callee);
  await engine.close();
  const second = await open();
  await second.idle();
  await second.handle(trip.id).cancel();
  t.deepEqual(log, ['book', 'unbook']);
});
