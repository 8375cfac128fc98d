import { deepStrictEqual as equal } from 'node:assert';
import { ALL_KEYS, LEASE_MS, leased, ORDER, parked, release, rule, START, update } from './scene.js';

export const writeRules = [
  rule('a created instance is loaded as it was given', async (scene) => {
    await scene.commit(leased('a', { at: ['x', 'y'], parentId: 'p', dueAt: 5 }));
    const given = { id: 'a', ...ORDER, status: 'running', at: ['x', 'y'], parentId: 'p', state: 'new', leased: true };
    const times = { createdAt: START, updatedAt: START, dueAt: START + LEASE_MS };
    const counts = { epoch: 0, serial: 0, received: 0, crashes: 0 };
    equal(await scene.store.load(['a', 'missing']), [{ ...given, ...times, ...counts }]);
  }),

  rule('only the first create of an id takes effect', async (scene) => {
    const again = parked('a', { state: 'second', put: [['k', 'v']] });
    equal(await scene.commit(parked('b'), parked('a'), again), ['written', 'written', 'refused']);
    equal(await scene.commit(again), ['refused']);
    equal([(await scene.row('a')).state, await scene.store.read('a', ALL_KEYS)], ['new', []]);
  }),

  rule('a plain update changes only the state and the serial', async (scene) => {
    await scene.commit(leased('a'));
    const before = await scene.row('a');
    scene.now += 10;
    equal(await scene.store.commit([update('a')]), [{ kind: 'written', received: 0 }]);
    equal(await scene.row('a'), { ...before, state: 'next', serial: 1 });
  }),

  rule('a fenced update has no effect and spares its neighbours', async (scene) => {
    await scene.commit(leased('a'), leased('b'), parked('c'), leased('d'));
    const effects = { put: [['k', 'v'] as const], spawn: [parked('child')], send: [{ to: 'd', body: 'm' }] };
    const fenced = [update('a', { epoch: 1, ...effects }), update('b', { serial: 1 }), update('c'), update('none')];
    equal(await scene.commit(...fenced, update('d')), ['refused', 'refused', 'refused', 'refused', 'written']);
    equal(
      [await scene.store.read('a', ALL_KEYS), await scene.store.load(['child']), await scene.bodies('d')],
      [[], [], []],
    );
  }),

  rule('a release parks the instance', async (scene) => {
    await scene.commit(leased('a'));
    scene.now += 10;
    await scene.commit(update('a', { version: 2, release: release({ at: ['wait'], dueAt: START + 50 }) }));
    const { status, at, dueAt, updatedAt, version, leased: held } = await scene.row('a');
    equal([status, at, dueAt, updatedAt, version, held], ['waiting', ['wait'], START + 50, START + 10, 2, false]);
  }),

  rule('an update with `ifSeen` is refused once a further message has come', async (scene) => {
    await scene.commit(leased('a'));
    await scene.send('a', 'm');
    equal(await scene.commit(update('a', { ifSeen: 0 })), ['refused']);
    equal(await scene.commit(update('a', { ifSeen: 1 })), ['written']);
  }),

  rule('a release with `keepLease` shows where the instance stands and keeps it leased', async (scene) => {
    await scene.commit(leased('a'));
    const before = await scene.row('a');
    scene.now += 10;
    await scene.commit(update('a', { release: release({ at: ['wait'], dueAt: 0, keepLease: true }) }));
    const shown = { status: 'waiting', at: ['wait'], updatedAt: START + 10 };
    equal(await scene.row('a'), { ...before, ...shown, state: 'next', serial: 1 });
  }),

  rule('a spawn creates a child, or tells the parent that its id is taken', async (scene) => {
    await scene.commit(leased('a'), parked('taken'));
    const put = [['k', 'v'] as const];
    const spawn = [parked('taken', { put }), parked('child', { put, parentId: 'a' })].map((child) => ({
      ...child,
      ifTaken: `no ${child.id}`,
    }));
    const write = update('a', { spawn, send: [{ to: 'child', body: 'hello' }], release: release() });
    equal(await scene.store.commit([write]), [{ kind: 'written', received: 1 }]);
    equal([await scene.bodies('a'), await scene.bodies('child')], [['no taken'], ['hello']]);
    equal([await scene.store.read('child', ALL_KEYS), await scene.store.read('taken', ALL_KEYS)], [put, []]);
    equal((await scene.claimIds()).sort(), ['a', 'child']);
  }),

  rule('text comes back unchanged', async (scene) => {
    const texts = ['', '007', 'null', '{"a":\t"\\n"}\n', "'; -- $1 ? é 😀 \u2028", 'x'.repeat(300_000)];
    for (const [index, text] of texts.entries()) {
      const id = `0${index}'"\\😀`;
      await scene.commit(leased(id), leased(`${id}+`));
      const write = update(id, { state: text, put: [['1', text]], send: [{ to: id, body: text }] });
      await scene.commit(write, update(`${id}+`));
      equal([(await scene.row(id)).state, (await scene.row(`${id}+`)).state], [text, 'next']);
      equal([await scene.store.read(id, ALL_KEYS), await scene.bodies(id)], [[['1', text]], [text]]);
    }
  }),
];
