import { deepStrictEqual as equal } from 'node:assert';
import { join, leave, LEASE_MS, parked, rule, START } from './scene.js';

export const limitRules = [
  rule('a gate lets in by priority, then in order of joining, and wakes those who waited', async (scene) => {
    const ids = ['a', 'b', 'c', 'low', 'high'];
    await scene.commit(...ids.map((id) => parked(id)));
    const joins = [join('a'), join('low', { priority: -1 }), join('b'), join('c'), join('high', { priority: 1 })];
    equal(await scene.gate(...joins, join('b'), join('a')), [true, false, false, false, false, false, true]);
    for (const [out, next] of [
      ['a', 'high'],
      ['high', 'b'],
      ['b', 'c'],
      ['c', 'low'],
    ] as const) {
      equal(await scene.gate(leave(out), leave(out), leave('stranger')), [false, false, false]);
      equal(
        [await scene.claimIds(), await scene.bodies(next), await scene.gate(join(next))],
        [[next], ['wake'], [true]],
      );
    }
    equal(await scene.bodies('a'), []);
  }),

  rule('a gate follows the latest limit, and leaving its queue frees no place', async (scene) => {
    await scene.commit(...['a', 'b', 'c', 'd'].map((id) => parked(id)));
    equal(await scene.gate(join('a'), join('b'), join('c'), join('b', { name: 'other' })), [true, false, false, true]);
    equal(await scene.gate(leave('b'), join('c'), join('d', { limit: 3 })), [false, false, true]);
    equal(await scene.claimIds(), ['c']);
    equal(await scene.gate(leave('a'), join('b'), leave('c'), join('b'), leave('d'), join('b')), [
      false,
      false,
      false,
      false,
      false,
      true,
    ]);
  }),

  rule('requests at the same time never overfill a gate', async (scene) => {
    const names = ['x', 'y', 'z'];
    const ask = (id: number) =>
      scene.gate(...(id % 2 ? names : names.toReversed()).map((name) => join(`i${id}`, { name, limit: 2 })));
    const answers = await Promise.all(Array.from({ length: 12 }, (_, id) => ask(id)));
    equal(answers.flat().filter(Boolean).length, 6);
  }),

  rule('turns lie an interval apart, and none is saved up', async (scene) => {
    const turns = async (...requests: [string, number][]) =>
      (await scene.store.reserve(requests.map(([name, intervalMs]) => ({ name, intervalMs })))).map((at) => at - START);
    equal(await turns(['b', 10], ['a', 0.125], ['b', 20], ['a', 0.125]), [0, 0, 20, 0.125]);
    equal(await turns(['a', 0.25], ['b', 10]), [0.375, 30]);
    const raced = await Promise.all([1, 2, 3].map(() => turns(['b', 10])));
    equal(
      raced.flat().sort((a, b) => a - b),
      [40, 50, 60],
    );
    scene.now += 1000;
    equal(await turns(['b', 10], ['b', 10]), [1000, 1010]);
  }),

  rule('a claim goes by priority, then through the processes in turn', async (scene) => {
    const due = (id: string, age: number, fields = {}) =>
      parked(id, { process: id[0]!, dueAt: START - age, ...fields });
    await scene.commit(due('a1', 9), due('a2', 8, { version: 2 }), due('a3', 7), due('b1', 2), due('b2', 1));
    await scene.commit(due('a-low', 99, { priority: -1 }), due('a-high', 0, { priority: 1 }));
    const processes = [
      { process: 'b', version: 1 },
      { process: 'a', version: 1 },
      { process: 'a', version: 2 },
    ];
    const claim = async (limit: number) => {
      const { instances, nextDueAt } = await scene.store.claim({ processes, limit, leaseMs: LEASE_MS });
      return [instances.map(({ id }) => id), nextDueAt];
    };
    equal(await claim(5), [['a-high', 'b1', 'a1', 'b2', 'a2'], START - 99]);
    equal(await claim(5), [['a3', 'a-low'], START + LEASE_MS]);
  }),
];
