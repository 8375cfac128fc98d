// Control-flow patterns 1 to 10, numbered as in docs/patterns.md.
import { type Context, Group, Node, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { start } from './support/patterns.js';

test('1. sequence: nodes run in the order of their declaration', async (t) => {
  @Process('pattern')
  class Pattern {
    @Node()
    pick() {}

    @Node()
    pack() {}

    @Node()
    ship() {}
  }
  const { run } = await start(t, Pattern);
  t.deepEqual(await run.trace(), ['pick', 'pack', 'ship']);
});

test('2. parallel split: every branch is open at once', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('both', { parallel: 'all' })
    @Node({ receive: true })
    paid() {}

    @Group('both')
    @Node({ receive: true })
    packed() {}
  }
  const { run } = await start(t, Pattern);
  t.deepEqual((await run.inspect()).at.toSorted(), ['packed', 'paid']);
});

test('3. synchronisation: the next node runs once, after all branches', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('both', { parallel: 'all' })
    @Node({ receive: true })
    paid() {}

    @Group('both')
    @Node({ receive: true })
    packed() {}

    @Node()
    ship() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('packed');
  t.deepEqual((await run.inspect()).at.toSorted(), ['paid']);
  await run.send('paid');
  t.deepEqual(await run.trace(), ['packed', 'paid', 'ship']);
});

test('4. exclusive choice: only the first arm that holds runs', async (t) => {
  @Process('pattern')
  class Pattern {
    kilos = 12;

    @Group('carrier', { choose: 'condition' })
    @Node({ when: (p) => p.kilos > 30 })
    freight() {}

    @Group('carrier')
    @Node({ when: (p) => p.kilos > 2 })
    parcel() {}

    @Group('carrier')
    @Node()
    letter() {}
  }
  const { run } = await start(t, Pattern);
  t.deepEqual(await run.trace(), ['parcel']);
});

test('5. simple merge: whichever arm ran, the next node follows once', async (t) => {
  @Process('pattern')
  class Pattern {
    input!: { cash: boolean };

    @Group('pay', { choose: 'condition' })
    @Node({ when: (p) => p.input.cash })
    takeCash() {}

    @Group('pay')
    @Node()
    takeCard() {}

    @Node()
    receipt() {}
  }
  const h = await createHarness({ processes: [Pattern] });
  t.teardown(() => h.close());
  t.deepEqual(await (await h.start(Pattern, { cash: true })).trace(), ['takeCash', 'receipt']);
  t.deepEqual(await (await h.start(Pattern, { cash: false })).trace(), ['takeCard', 'receipt']);
});

test('6. multi-choice: every branch that holds runs', async (t) => {
  @Process('pattern')
  class Pattern {
    needs = ['fire', 'ambulance'];

    @Group('dispatch', { parallel: 'all' })
    @Node({ when: (p) => p.needs.includes('fire') })
    fire() {}

    @Group('dispatch')
    @Node({ when: (p) => p.needs.includes('police') })
    police() {}

    @Group('dispatch')
    @Node({ when: (p) => p.needs.includes('ambulance') })
    ambulance() {}
  }
  const { run } = await start(t, Pattern);
  t.deepEqual((await run.trace()).toSorted(), ['ambulance', 'fire']);
});

test('7. synchronising merge: only the chosen branches are awaited', async (t) => {
  @Process('pattern')
  class Pattern {
    needs = ['fire', 'ambulance'];

    @Group('dispatch', { parallel: 'all' })
    @Node({ receive: true, when: (p) => p.needs.includes('fire') })
    fire() {}

    @Group('dispatch')
    @Node({ receive: true, when: (p) => p.needs.includes('police') })
    police() {}

    @Group('dispatch')
    @Node({ receive: true, when: (p) => p.needs.includes('ambulance') })
    ambulance() {}

    @Node()
    report() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('ambulance');
  t.deepEqual((await run.inspect()).at.toSorted(), ['fire']);
  await run.send('fire');
  t.deepEqual(await run.trace(), ['ambulance', 'fire', 'report']);
});

test('8. multi-merge: a shared tail runs as each branch arrives', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('each', { forEach: () => ['audit', 'review'], parallel: 'all' })
    @Group('each/work', { choose: 'condition' })
    @Node({ receive: true, when: (_, ctx) => ctx.item === 'audit' })
    audited() {}

    @Group('each/work')
    @Node({ receive: true })
    reviewed() {}

    @Group('each')
    @Node()
    file() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('reviewed');
  t.deepEqual(await run.trace(), ['reviewed', 'file']);
  await run.send('audited');
  t.deepEqual(await run.trace(), ['reviewed', 'file', 'audited', 'file']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('9. discriminator: the first branch starts what follows, and the other still finishes', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('all', { parallel: 'all' })
    @Node({ receive: true })
    north(_: void, ctx: Context) {
      return ctx.send(ctx.instanceId, 'proceed', undefined);
    }

    @Group('all')
    @Node({ receive: true })
    south(_: void, ctx: Context) {
      return ctx.send(ctx.instanceId, 'proceed', undefined);
    }

    @Group('all')
    @Node({ receive: true })
    proceed() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('south');
  t.deepEqual(await run.trace(), ['south', 'proceed']);
  await run.send('north');
  t.deepEqual(await run.trace(), ['south', 'proceed', 'north']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('9. cancelling discriminator: the first branch ends the others', async (t) => {
  @Process('pattern')
  class Pattern {
    @Group('race', { parallel: 'any' })
    @Node({ receive: true })
    north() {}

    @Group('race')
    @Node({ receive: true })
    south() {}

    @Node()
    proceed() {}
  }
  const { run } = await start(t, Pattern);
  await run.send('south');
  t.deepEqual(await run.trace(), ['south', 'proceed']);
  t.like(await run.inspect(), { status: 'completed' });
});

test('10. arbitrary cycles: a variable names the next node, so a cycle can be entered midway', async (t) => {
  @Process('pattern')
  class Pattern {
    next = 'review';
    edits = 0;

    @Group('cycle', { while: (p) => p.next !== 'end' })
    @Group('cycle/state', { choose: 'condition' })
    @Node({ when: (p) => p.next === 'edit' })
    edit() {
      this.edits += 1;
      this.next = 'review';
    }

    @Group('cycle/state')
    @Node()
    review() {
      this.next = this.edits < 2 ? 'edit' : 'end';
    }
  }
  const { run } = await start(t, Pattern);
  t.deepEqual(await run.trace(), ['review', 'edit', 'review', 'edit', 'review']);
  t.like(await run.inspect(), { status: 'completed' });
});
