import { deepStrictEqual as equal } from 'node:assert';
import { LEASE_MS, leased, ORDER, parked, release, rule, START, update } from './scene.js';

export const messageRules = [
  rule('messages wake an instance and stay until they are consumed', async (scene) => {
    await scene.commit(parked('a'));
    equal(await scene.send('a', 'one'), { kind: 'stored', seq: 1 });
    await scene.send('a', 'two');
    const inbox = ['one', 'two'].map((body, index) => ({ seq: index + 1, body, sentAt: START }));
    equal((await scene.claim()).instances[0]?.inbox, inbox);
    equal(await scene.store.inbox('a', 1), { inbox: inbox.slice(1), received: 2 });
    await scene.commit(update('a', { epoch: 1, consume: [2], release: release({ seen: 2 }) }));
    equal([await scene.bodies('a'), await scene.claimIds()], [['one'], []]);
  }),

  rule('a send says why it stored nothing', async (scene) => {
    await scene.commit(leased('a'));
    await scene.send('a', 'm', 'key');
    equal(await scene.send('none', 'm'), { kind: 'unknown' });
    equal(await scene.store.send({ to: 'a', body: 'm' }, { maxStored: 1 }), { kind: 'full' });
    await scene.commit(update('a', { release: release({ status: 'completed', dueAt: 0 }) }));
    equal([await scene.send('a', 'm', 'key'), await scene.send('a', 'm')], [{ kind: 'duplicate' }, { kind: 'ended' }]);
    equal([await scene.bodies('a'), (await scene.row('a')).dueAt], [[], undefined]);
  }),

  rule('a send claims an idle instance of a known process', async (scene) => {
    await scene.commit(parked('a'), parked('b', { version: 2 }));
    const options = { maxStored: 9, claim: { processes: [ORDER], leaseMs: LEASE_MS } };
    const first = await scene.store.send({ to: 'a', body: 'm' }, options);
    const lease = { epoch: 1, leased: true, status: 'running', dueAt: START + LEASE_MS };
    const claimed = { ...(await scene.row('a')), ...lease, inbox: [{ seq: 1, body: 'm', sentAt: START }] };
    equal(first, { kind: 'stored', seq: 1, claimed });
    equal(await scene.store.send({ to: 'a', body: 'm' }, options), { kind: 'stored', seq: 2 });
    equal(await scene.store.send({ to: 'b', body: 'm' }, options), { kind: 'stored', seq: 1 });
    equal(await scene.claimIds(), []);
  }),

  rule('a message that races a release is never slept through', async (scene) => {
    const ids = Array.from({ length: 40 }, (_, index) => `i${index}`);
    await scene.commit(...ids.map((id) => leased(id)));
    for (const [index, id] of ids.entries()) {
      const racers = [() => scene.send(id, 'm'), () => scene.commit(update(id, { release: release() }))];
      await Promise.all((index % 2 ? racers : racers.reverse()).map((racer) => racer()));
    }
    equal((await scene.claimIds(40)).sort(), ids.sort());
  }),

  rule("an update's messages arrive in order, once for each key", async (scene) => {
    await scene.commit(leased('a'), leased('b'));
    const send = [
      { to: 'a', body: 'one', key: 'k' },
      { to: 'none', body: 'lost' },
      { to: 'a', body: 'again', key: 'k' },
      { to: 'a', body: 'two' },
    ];
    const [outcome] = await scene.store.commit([update('a'), update('b', { send })]);
    equal([outcome, await scene.bodies('a')], [{ kind: 'written', received: 2 }, ['one', 'two']]);
  }),

  rule('a store that gives hints gives one for a message', async (scene) => {
    await scene.commit(parked('a'));
    let stop: (() => void) | undefined;
    const hinted = new Promise<void>((resolve) => (stop = scene.store.watch?.(resolve)));
    await scene.send('a', 'm');
    if (stop) await hinted.then(stop);
    equal(await scene.claimIds(), ['a']);
  }),
];
