import { deepStrictEqual as equal } from 'node:assert';
import { LEASE_MS, leased, parked, release, rule, START, update } from './scene.js';

export const leaseRules = [
  rule('a claim takes the longest due of its own processes and tells the next time', async (scene) => {
    const due = (id: string, offset: number) => parked(id, { dueAt: START + offset });
    const foreign = [parked('other', { process: 'other', dueAt: 1 }), parked('v2', { version: 2, dueAt: 1 })];
    await scene.commit(due('a', -1), due('b', -3), due('c', -2), due('later', 5000), parked('idle'), ...foreign);
    equal(await scene.claim(0), { instances: [], now: START, nextDueAt: START - 3 });
    const { instances, nextDueAt } = await scene.claim(2);
    equal([instances.map(({ id }) => id), nextDueAt], [['b', 'c'], START - 1]);
    equal(instances[0], { ...(await scene.row('b')), status: 'running', epoch: 1, leased: true, inbox: [] });
    equal(await scene.claimIds(), ['a']);
    equal((await scene.claim()).nextDueAt, START + LEASE_MS);
  }),

  rule('a frozen instance keeps its status when it is claimed', async (scene) => {
    await scene.commit(parked('a', { status: 'frozen', dueAt: 0 }));
    equal((await scene.claim()).instances[0]?.status, 'frozen');
  }),

  rule('a lease that ran out is taken over, counted and fenced', async (scene) => {
    await scene.commit(leased('a'));
    equal(await scene.claimIds(), []);
    scene.now += LEASE_MS;
    equal((await scene.claim()).instances[0]?.crashes, 1);
    equal(await scene.commit(update('a')), ['refused']);
    await scene.commit(update('a', { epoch: 1, progressed: false }));
    equal((await scene.row('a')).crashes, 1);
    await scene.commit(update('a', { epoch: 1, serial: 1 }));
    equal((await scene.row('a')).crashes, 0);
  }),

  rule('a renewal extends only the leases that are held', async (scene) => {
    await scene.commit(leased('a'), leased('b'), leased('c'));
    await scene.commit(update('c', { release: release() }));
    await scene.send('b', 'm');
    const leases = ['b', 'c', 'none'].map((id) => ({ id, epoch: 0 }));
    equal(await scene.store.renew([...leases, { id: 'a', epoch: 1 }], 5000), [1, undefined, undefined, undefined]);
    equal([(await scene.row('b')).dueAt, (await scene.row('a')).dueAt], [START + 5000, START + LEASE_MS]);
  }),

  rule('claims at the same time share no instance', async (scene) => {
    const ids = Array.from({ length: 60 }, (_, index) => `i${index}`);
    await scene.commit(...ids.map((id) => parked(id, { dueAt: 0 })));
    const raced = await Promise.all([1, 2, 3, 4].map(() => scene.claimIds(15)));
    equal([...raced.flat(), ...(await scene.claimIds(60))].sort(), ids.sort());
  }),
];
