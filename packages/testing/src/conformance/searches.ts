import { deepStrictEqual as equal } from 'node:assert';
import type { InstanceFilter } from '@backstep/core';
import { ALL_KEYS, join, leased, parked, release, rule, type Scene, START, update } from './scene.js';

const RED = ['colour', 'red'] as const;
const BLUE = ['colour', 'blue'] as const;
const BIG = ['size', 'big'] as const;

/** Checks both the listing and the count. Each id is one character. */
async function finds({ store }: Scene, filter: InstanceFilter, ids: string): Promise<void> {
  const found = (await store.list({ ...filter, limit: 99 })).map(({ id }) => id).join('');
  equal([filter, found, await store.count(filter, 99)], [filter, ids, ids.length]);
}

export const searchRules = [
  rule('attributes are set by a create or a spawn, and replaced by an update', async (scene) => {
    await scene.commit(leased('a', { attributes: [RED, BIG] }), parked('a', { attributes: [BLUE] }));
    scene.now++;
    await scene.commit(update('a', { spawn: [parked('b', { attributes: [RED], parentId: 'a' })] }));
    await finds(scene, { attributes: [RED] }, 'ba');
    await finds(scene, { attributes: [RED, BIG] }, 'a');
    await finds(scene, { attributes: [RED], statuses: ['waiting'], parentId: 'a', process: 'order' }, 'b');
    await scene.commit(update('a', { serial: 1, attributes: [BLUE] }));
    await finds(scene, { attributes: [BLUE], createdBefore: START + 1 }, 'a');
    await finds(scene, { attributes: [BIG] }, '');
    await scene.commit(update('a', { serial: 2, attributes: [] }));
    await finds(scene, { attributes: [BLUE] }, '');
  }),

  rule('instances at rest are found by any of their nodes', async (scene) => {
    const many = Array.from({ length: 900 }, (_, index) => `node${index * 7919}`);
    await scene.commit(
      parked('a', { at: ['pay'], attributes: [RED] }),
      parked('b', { at: ['ship', 'pay'], status: 'frozen', process: 'other' }),
      parked('c', { at: [...many, 'pay'], status: 'suspended' }),
      parked('d', { at: [...many, 'x"pay'] }),
      leased('e', { at: ['pay'], attributes: [RED] }),
      parked('f', { at: ['pay'], status: 'failed' }),
    );
    await finds(scene, { at: 'pay' }, 'cba');
    await finds(scene, { at: 'pay', process: 'order', statuses: ['waiting', 'running'] }, 'a');
    await finds(scene, { at: 'pay', attributes: [RED] }, 'a');
  }),

  rule('instances are found by time and by being due, and a count stops at its bound', async (scene) => {
    for (const write of [
      parked('a', { dueAt: 0, priority: 1 }),
      leased('b'),
      parked('c', { dueAt: START + 9e6 }),
      parked('d', { dueAt: 0, process: 'other' }),
    ]) {
      await scene.commit(write);
      scene.now += 1000;
    }
    await finds(scene, { createdFrom: START + 1000, createdBefore: START + 3000 }, 'cb');
    await finds(scene, { isDue: true }, 'da');
    await finds(scene, { isDue: true, process: 'order', version: 1 }, 'a');
    equal(await scene.store.count({}, 3), 3);
  }),

  rule('pruning takes only ended instances of the given process and age', async (scene) => {
    const ended = (id: string, process = 'order') => parked(id, { status: 'completed', process });
    await scene.commit(ended('a'), ended('b'), ended('c', 'other'), leased('d'), parked('e'));
    scene.now += 10;
    await scene.commit(update('d', { release: release({ status: 'failed' }) }));
    const prune = (query: object) => scene.store.prune({ limit: 9, ...query });
    const old = { process: 'order', endedBefore: scene.now };
    equal([await prune({ id: 'e' }), await prune({ ...old, id: 'd' }), await prune({ ...old, id: 'c' })], [0, 0, 0]);
    equal([await prune({ ...old, limit: 1 }), await prune(old)], [1, 1]);
    await finds(scene, {}, 'edc');
    equal(await prune({}), 2);
    await finds(scene, {}, 'e');
  }),

  rule('a pruned instance leaves nothing to the next one with its id', async (scene) => {
    await scene.commit(leased('a', { put: [['k', 'v']], attributes: [RED] }), parked('b'));
    await scene.send('a', 'm', 'key');
    await scene.gate(join('a'), join('b'));
    await scene.commit(update('a', { release: release({ status: 'cancelled' }) }));
    equal(await scene.store.prune({ id: 'a', limit: 1 }), 1);
    await scene.commit(parked('a'));
    await finds(scene, { attributes: [RED] }, '');
    equal([await scene.store.read('a', ALL_KEYS), await scene.send('a', 'm', 'key')], [[], { kind: 'stored', seq: 1 }]);
    equal([await scene.bodies('b'), await scene.gate(join('a'), join('b'))], [['wake'], [false, true]]);
  }),
];
