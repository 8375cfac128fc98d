import { deepStrictEqual as equal } from 'node:assert';
import type { ListQuery } from '@backstep/core';
import { ALL_KEYS, leased, ORDER, parked, rule, START, update } from './scene.js';

export const readRules = [
  rule('records are removed before they are put, and read in the order of their bytes', async (scene) => {
    const put = ['b', 'a/1', 'B', 'a', 'c'].map((key) => [key, 'old'] as const);
    await scene.commit(leased('a', { put }), leased('b', { put }));
    await scene.commit(
      update('a', {
        remove: [['a', 'c']],
        put: [
          ['b', 'new'],
          ['c', 'new'],
        ],
      }),
    );
    equal(await scene.store.read('a', ALL_KEYS), [
      ['B', 'old'],
      ['b', 'new'],
      ['c', 'new'],
    ]);
    const keys = (
      await scene.store.read('b', [
        ['b', 'c'],
        ['B', 'a/2'],
      ])
    ).map(([key]) => key);
    equal(keys, ['B', 'a', 'a/1', 'b']);
  }),

  rule('thousands of ids and ranges fit in one call', async (scene) => {
    const keys = Array.from({ length: 3000 }, (_, index) => String(10_000 + ((index * 7) % 3000)));
    await scene.commit(leased('a', { put: keys.map((key) => [key, key]) }), ...keys.map((key) => parked(key)));
    equal((await scene.store.load(keys)).length, keys.length);
    await scene.commit(update('a', { remove: [['10100', '12000']] }));
    const records = await scene.store.read(
      'a',
      keys.map((key) => [key, `${key}!`]),
    );
    equal(
      records.map(([key]) => key),
      keys.filter((key) => key < '10100' || key >= '12000').sort(),
    );
  }),

  rule('a listing is newest first, filtered and paged', async (scene) => {
    await scene.commit(parked('a'), leased('b', { parentId: 'a' }));
    scene.now++;
    await scene.commit(parked('0', { version: 2 }), parked('1', { process: 'other' }));
    const ids = async (query: Partial<ListQuery>) =>
      (await scene.store.list({ limit: 9, ...query })).map(({ id }) => id).join('');
    equal(
      [await ids({}), await ids({ limit: 1 }), await ids({ after: { createdAt: START, id: 'b' } })],
      ['10ba', '1', 'a'],
    );
    equal([await ids(ORDER), await ids({ parentId: 'a' })], ['ba', 'b']);
    equal([await ids({ statuses: ['running', 'failed'] }), await ids({ statuses: [] })], ['b', '']);
  }),

  rule('a definition replaces the earlier one of its version', async ({ store }) => {
    const second = { ...ORDER, version: 2, outline: 'two' };
    await store.define([{ ...ORDER, outline: 'old' }, second]);
    const all = await store.define([{ ...ORDER, outline: 'new' }]);
    equal(
      all.sort((a, b) => a.version - b.version),
      [{ ...ORDER, outline: 'new' }, second],
    );
  }),

  rule('a store stays open for its last user, and can be opened again', async (scene) => {
    await scene.store.open({});
    await scene.store.close();
    await scene.commit(parked('a'));
    await scene.store.close();
    await scene.store.open({});
    equal((await scene.row('a')).state, 'new');
  }),
];
