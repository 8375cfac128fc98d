// Control-flow patterns 11 to 20, numbered as in docs/patterns.md.
import { Compensate, Group, Node, OnMessage, Process } from '@backstep/core';
import test from 'ava';
import { start } from './support/patterns.js';

test('11. implicit termination: an instance completes when no branch has work left', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('ends', { parallel: 'all' })
    @Node()
    archive() {}

    @Group('ends')
    @Node({ delay: '1d' })
    survey() {}
  }
  const { h, run } = await start(t, Pattern);
  t.like(await run.inspect(), { status: 'waiting' });
  await h.advance('1d');
  t.like(await run.inspect(), { status: 'completed' });
});

test('12. multiple instances without synchronisation: they outlive the instance that started them', async (t) => {
  const surveyed: string[] = [];
  @Process('survey')
  class Survey {
    input!: string;

    @Node({ delay: '1d' })
    ask() {
      surveyed.push(this.input);
    }
  }
  @Process('pattern')
  class Pattern {
    @Group('parties', { forEach: () => ['buyer', 'seller'] })
    @Node({ call: () => Survey, input: (_, ctx) => String(ctx.item), style: 'oneWay' })
    launch() {}
  }
  const { h, run } = await start(t, Pattern, Survey);
  t.like(await run.inspect(), { status: 'completed' });
  t.is(surveyed.length, 0);
  await h.advance('1d');
  t.deepEqual(surveyed.toSorted(), ['buyer', 'seller']);
});

test('13. multiple instances, their number known at design time', async (t) => {
  @Process('pattern')
  class Pattern {
    output: string[] = [];

    @Group('signers', { forEach: () => ['buyer', 'seller'], parallel: 'all' })
    @Node({ receive: true, match: (name, _, ctx) => name === ctx.item })
    signed(name: string) {
      this.output.push(name);
    }
  }
  const { run } = await start(t, Pattern);
  await run.send('signed', 'seller');
  t.deepEqual((await run.inspect()).at.toSorted(), ['signed']);
  await run.send('signed', 'buyer');
  t.deepEqual(await run.result(), ['seller', 'buyer']);
});

test('14. multiple instances, their number known at run time', async (t) => {
  @Process('pattern')
  class Pattern {
    output: string[] = [];
    owners: string[] = [];

    @Node({ receive: true })
    listed(owners: string[]) {
      this.owners = owners;
    }

    @Group('signers', { forEach: (p) => p.owners, parallel: 'all' })
    @Node({ receive: true, match: (name, _, ctx) => name === ctx.item })
    signed(name: string) {
      this.output.push(name);
    }
  }
  const { run } = await start(t, Pattern);
  await run.send('listed', ['a', 'b', 'c']);
  for (const name of ['c', 'a', 'b']) await run.send('signed', name);
  t.deepEqual(await run.result(), ['c', 'a', 'b']);
});

test('15. multiple instances, more added while they run: the additions form the next batch', async (t) => {
  @Process('pattern')
  class Pattern {
    output: string[] = [];
    pending = ['a'];
    batch: string[] = [];

    @Group('batches', { while: (p) => p.pending.length > 0 })
    @Node()
    takeBatch() {
      this.batch = this.pending;
      this.pending = [];
    }

    @Group('batches/signers', { forEach: (p) => p.batch, parallel: 'all' })
    @Node({ receive: true, match: (name, _, ctx) => name === ctx.item })
    signed(name: string) {
      this.output.push(name);
    }

    @OnMessage({ on: 'batches', afterExecute: 'resume' })
    add(name: string) {
      this.pending.push(name);
    }
  }
  const { run } = await start(t, Pattern);
  await run.send('add', 'b');
  await run.send('add', 'c');
  for (const name of ['a', 'c', 'b']) await run.send('signed', name);
  t.deepEqual(await run.result(), ['a', 'c', 'b']);
});

test('16. deferred choice: the first event picks the arm', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('offer', { choose: 'event' })
    @Node({ receive: true })
    accepted() {}

    @Group('offer')
    @Node({ delay: '3d' })
    lapsed() {}
  }
  const { h, run } = await start(t, Pattern);
  await run.send('accepted');
  const ignored = await h.start(Pattern, undefined);
  await h.advance('3d');
  t.deepEqual(await run.trace(), ['accepted']);
  t.deepEqual(await ignored.trace(), ['lapsed']);
});

test('17. interleaved parallel routing: each task runs once, in any order, one at a time', async (t) => {
  @Process('pattern')
  class Pattern {
    left = new Set(['sight', 'hearing']);

    @Group('exams', { while: (p) => p.left.size > 0 })
    @Group('exams/next', { choose: 'event' })
    @Group('exams/next/sight')
    @Node({ receive: true, match: (_, p) => p.left.has('sight') })
    sightBegun() {}

    @Group('exams/next/sight')
    @Node({ receive: true })
    sightEnded() {
      this.left.delete('sight');
    }

    @Group('exams/next/hearing')
    @Node({ receive: true, match: (_, p) => p.left.has('hearing') })
    hearingBegun() {}

    @Group('exams/next/hearing')
    @Node({ receive: true })
    hearingEnded() {
      this.left.delete('hearing');
    }
  }
  const { run } = await start(t, Pattern);
  await run.send('hearingBegun');
  await run.send('sightBegun');
  t.deepEqual((await run.inspect()).at.toSorted(), ['hearingEnded']);
  await run.send('hearingEnded');
  await run.send('sightEnded');
  t.deepEqual(await run.trace(), ['hearingBegun', 'hearingEnded', 'sightBegun', 'sightEnded']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('18. milestone: a task is possible only while the instance stands at a node', async (t) => {
  @Process('pattern')
  class Pattern {
    output = 'home';

    @Node({ receive: true })
    shipped() {}

    @Node({ receive: true })
    delivered() {}

    @OnMessage({ on: 'shipped', afterExecute: 'resume' })
    redirect(address: string) {
      this.output = address;
    }
  }
  const { run } = await start(t, Pattern);
  await run.send('redirect', 'office');
  await run.send('shipped');
  await run.send('redirect', 'too late');
  await run.send('delivered');
  t.is(await run.result(), 'office');
});

test('19. cancel activity: a message withdraws one waiting node, and the rest goes on', async (t) => {
  @Process('pattern')
  class Pattern {
    @Node({ receive: true })
    inspected() {}

    @Node()
    ship() {}

    @OnMessage({ on: 'inspected', afterExecute: 'skip' })
    waive() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('waive');
  t.deepEqual(await run.trace(), ['waive', 'ship']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('20. cancel case: every branch stops, and finished nodes are undone', async (t) => {
  @Process('pattern')
  class Pattern {
    @Node()
    reserve() {}

    @Compensate('reserve')
    release() {}

    @Group('both', { parallel: 'all' })
    @Node({ receive: true })
    paid() {}

    @Group('both')
    @Node({ receive: true })
    packed() {}
  }
  const { run } = await start(t, Pattern);
  await run.cancel();
  t.deepEqual(await run.trace(), ['reserve', 'release']);
  t.like(await run.inspect(), { status: 'cancelled' });
});
