import { type BackstepError, type Engine, Group, type ListOptions, Node, Process } from '@backstep/core';
import test from 'ava';
import { engines } from './support/engines.js';
import { EPOCH, harnessOn } from './support/harness-on.js';
import { storeKinds } from './support/stores.js';

@Process('loan', {
  snapshots: true,
  freezeOnFailure: true,
  attributes: (p) => ({ customer: p.input.customer, amount: p.input.amount, officer: p.officer }),
})
class Loan {
  input!: { customer: string; amount?: number | bigint };
  officer: string | undefined;
  @Node({ receive: true }) assign(officer: string) {
    this.officer = officer;
  }
  @Group('votes', { parallel: 'all' })
  @Node({ receive: true })
  approve(isSound: boolean) {
    if (!isSound) throw new Error('Unsound');
  }
  @Group('votes')
  @Node({ receive: true })
  approveRisk() {}
}

@Process('broker', { version: 2 })
class Broker {
  @Node({ call: () => Loan, id: () => 'called', input: () => ({ customer: 'broker' }) })
  apply() {}
}

/** The ids that `list` gives, with a check that `count` agrees. */
async function found(engine: Engine, query: ListOptions) {
  const ids = (await engine.list(query)).items.map(({ id }) => id);
  const count = await engine.count(query);
  return count === ids.length ? ids.join(' ') : `${ids.length} listed, but ${count} counted`;
}

for (const kind of storeKinds) {
  test(`${kind}: each filter finds its instances, newest first`, async (t) => {
    const { h } = await harnessOn(t, kind, { processes: [Loan, Broker] });
    for (const id of 'abcd') {
      await h.start(Loan, { customer: id < 'c' ? 'ann' : 'bob' }, { id });
      await h.advance('1h');
    }
    await h.start(Broker, undefined, { id: 'broker' });
    for (const id of 'bc') await h.handle(Loan, id).send('assign', 'kim');
    await h.handle(Loan, 'c').send('approve', true);
    await h.handle('d').cancel();
    await h.handle('a').suspend();
    const hour = (n: number) => new Date(EPOCH + n * 3_600_000);
    const cases: [ListOptions, string][] = [
      [{}, 'called broker d c b a'],
      [{ process: Loan }, 'called d c b a'],
      [{ process: 'broker', version: 2 }, 'broker'],
      [{ version: 2 }, 'broker'],
      [{ process: 'broker', version: 1 }, ''],
      [{ status: ['cancelled', 'suspended', 'cancelled'] }, 'd a'],
      [{ status: [] }, ''],
      [{ parentId: 'broker' }, 'called'],
      [{ at: 'assign' }, 'called a'],
      [{ at: 'approve' }, 'b'],
      [{ at: 'approveRisk' }, 'c b'],
      [{ at: 'approve%' }, ''],
      [{ createdFrom: hour(1), createdBefore: hour(3) }, 'c b'],
      [{ attributes: { customer: 'bob' } }, 'd c'],
      [{ attributes: { customer: 'bob', officer: 'kim' } }, 'c'],
      [{ attributes: { customer: 'ann' }, at: 'assign', status: 'suspended', process: Loan }, 'a'],
      [{ attributes: {}, process: Broker }, 'broker'],
      [{ due: true }, ''],
    ];
    for (const [query, ids] of cases) t.is(await found(h.engine, query), ids, JSON.stringify(query));
    t.is(await h.engine.count({ upTo: 4 }), 4);
  });

  test(`${kind}: pages neither skip nor repeat while instances come and go`, async (t) => {
    const { h } = await harnessOn(t, kind, { processes: [Loan] });
    const ids = ['a', 'B', 'c c', 'é', "f'", 'g', 'h'];
    for (const id of ids) await h.start(Loan, { customer: 'ann' }, { id });
    await h.advance('1s');
    const seen: string[] = [];
    let after: string | undefined;
    do {
      const page = await h.engine.list({ attributes: { customer: 'ann' }, limit: 2, after });
      seen.push(...page.items.map(({ id }) => id));
      after = page.next;
      await h.start(Loan, { customer: 'ann' });
      await h.handle(seen.at(-1)!).cancel();
      await h.engine.handle(seen.at(-1)!).erase();
    } while (after !== undefined);
    t.deepEqual(seen, ids.toSorted().toReversed());
  });

  test(`${kind}: attributes follow the variables, back too, and match as whole text`, async (t) => {
    const { h } = await harnessOn(t, kind, { processes: [Loan] });
    const customer = `O'Neil "100%" \\ \0 😀`;
    const loan = await h.start(Loan, { customer, amount: 500n }, { id: 'a' });
    t.is(await found(h.engine, { attributes: { customer, amount: '500' } }), 'a');
    t.is(await found(h.engine, { attributes: { customer: "O'Neil%" } }), '');
    await loan.send('assign', 'kim');
    await h.restart();
    await loan.goBack({ to: 'assign' });
    t.is(await found(h.engine, { attributes: { officer: 'kim' } }), '');
    await loan.send('assign', 'lee');
    await loan.send('approve', false);
    t.is(await found(h.engine, { attributes: { officer: 'lee' }, status: 'frozen', at: 'approve' }), 'a');
  });

  test(`${kind}: an instance that no worker has met is due, and has its attributes`, async (t) => {
    const client = await (await engines(t, kind))({ processes: [Loan], worker: false });
    await client.start(Loan, { customer: 'ann' }, { id: 'a' });
    t.is(await found(client, { due: true }), 'a');
    t.is(await found(client, { attributes: { customer: 'ann' } }), 'a');
  });
}

test('an attributes function that throws is logged, and the instance goes on with the last good ones', async (t) => {
  @Process('fragile', { attributes: (p) => ({ city: p.address!.city }) })
  class Fragile {
    address?: { city: string } = { city: 'Oslo' };
    @Node({ receive: true }) forget() {
      delete this.address;
    }
  }
  const logged: unknown[] = [];
  const logger = { ...console, error: (message: unknown) => void logged.push(message) };
  const { h } = await harnessOn(t, 'memory', { processes: [Fragile], logger });
  await (await h.start(Fragile, undefined, { id: 'a' })).send('forget');
  t.is(await found(h.engine, { attributes: { city: 'Oslo' }, status: 'completed' }), 'a');
  t.regex(logged.join(), /attributes of instance 'a'/);
});

test('a query that cannot be meant is refused', async (t) => {
  const { h } = await harnessOn(t, 'memory', { processes: [Loan] });
  const queries = [
    { state: 'waiting' },
    { status: 'done' },
    { limit: 1001 },
    { after: 'nonsense' },
    { createdFrom: '2030-01-01' },
    { attributes: { customer: undefined } },
    { attributes: { customer: ['ann'] } },
    { attributes: null },
    { process: Date },
    { version: 1.5 },
    { at: 'review\r' },
    { parentId: 'a\0' },
    { after: Buffer.from('1 a\0').toString('base64url') },
  ];
  for (const query of queries) {
    const error = await t.throwsAsync<BackstepError>(h.engine.list(query as never));
    t.regex(String(error.code), /^INVALID_/, JSON.stringify(query));
  }
});
