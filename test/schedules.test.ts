import { type Context, Engine, MemoryStore, Node, Process, tickOf } from '@backstep/core';
import { createHarness, exploreCrashes } from '@backstep/testing';
import test from 'ava';
import { engines } from './support/engines.js';
import { storeKinds } from './support/stores.js';

const NOW = '2030-01-01T00:10Z';
const logger = { warn() {}, error() {} };
const hourly = { cron: '0 * * * *' };

function recorder(lasts = '0s') {
  const runs = [];
  @Process('report')
  class Report {
    input?: unknown;
    @Node()
    note(ctx: Context) {
      runs.push({ id: ctx.instanceId, tick: tickOf(ctx.instanceId), at: ctx.now(), input: this.input });
    }
    @Node({ delay: lasts })
    end() {}
  }
  return { Report, runs, times: (field = 'tick') => runs.map((run) => run[field].toISOString().slice(11, 16)) };
}

async function harness(t, options) {
  const h = await createHarness({ now: NOW, logger, ...options });
  t.teardown(() => h.close());
  return h;
}

for (const kind of storeKinds) {
  for (const [change, from, days] of [
    ['spring', '2027-03-12T12:00Z', ['2027-03-13', '2027-03-14', '2027-03-15']],
    ['autumn', '2027-11-05T12:00Z', ['2027-11-06', '2027-11-07', '2027-11-08']],
  ] as const) {
    test(`${kind}: three workers start 01:30 and 02:30 New York once per local day in ${change}`, async (t) => {
      const { Report, runs } = recorder();
      let time = Date.parse(from);
      const end = time + 3 * 86_400_000;
      const timezone = 'America/New_York';
      const schedules = [1, 2].map((h) => ({ name: `at${h}`, process: Report, cron: `30 ${h} * * *`, timezone }));
      const clock = { now: () => time, after: () => () => {} };
      const open = await engines(t, kind, { processes: [Report], schedules, clock, lease: '30d' });
      const workers = [await open(), await open(), await open()];
      while (time < end) {
        const next = await Promise.all(workers.map((worker) => worker.idle()));
        time = Math.min(end, Math.max(time, Math.min(...next.map((date) => +date || end))), time + 86_400_000);
      }
      for (const name of ['at1', 'at2']) {
        const own = runs.filter(({ id }) => id.startsWith(name));
        t.deepEqual(
          own.map(({ tick }) => tick.toLocaleDateString('sv', { timeZone: timezone })),
          days,
        );
      }
    });
  }
}

test('a worker that was told of no schedule runs one that a client stores later by name', async (t) => {
  const { Report, runs } = recorder();
  const open = await engines(t, 'better-sqlite3');
  const worker = await open({ processes: [Report] });
  t.deepEqual(
    (await worker.definitions()).map(({ name }) => name),
    ['report'],
  );
  const client = await open({ worker: false });
  await client.schedule('often', 'report', { cron: '* * * * * *', input: 5n });
  while (runs.length === 0) await new Promise((resolve) => setTimeout(resolve, 20));
  t.is(runs[0].input, 5n);
  t.true(await client.unschedule('often'));
});

test('declaring again changes nothing, a change takes effect, and a removed name can be used again', async (t) => {
  const { Report, runs, times } = recorder();
  const h = await harness(t, { processes: [Report], schedules: [{ name: 'a', process: Report, ...hourly }] });
  await h.advance('1h');
  await h.restart();
  await h.advance('1h');
  await h.engine.schedule('a', Report, { cron: ' 30  * * * * ', input: 'new' });
  await h.advance('1h');
  t.deepEqual([await h.engine.unschedule('a'), await h.engine.unschedule('a')], [true, false]);
  await h.advance('5h');
  await h.engine.schedule('a', Report, hourly);
  await h.advance('1h');
  t.deepEqual(times(), ['01:00', '02:00', '02:30', '09:00']);
  t.deepEqual(
    runs.map(({ input }) => input),
    [undefined, undefined, 'new', undefined],
  );
});

for (const [missed, expected] of [
  ['skip', ['04:00']],
  [undefined, ['03:00', '04:00']],
  ['all', ['01:00', '02:00', '03:00', '04:00']],
] as const) {
  test(`after three hours without a worker, missed: ${missed} starts ${expected.join()}`, async (t) => {
    const { Report, times } = recorder();
    const schedules = [{ name: 'a', process: Report, ...hourly, missed }];
    const h = await harness(t, { processes: [Report], schedules });
    await h.restart({ worker: false });
    await h.advance('3h');
    await h.restart({ worker: true });
    await h.advance('1h');
    t.deepEqual(times(), expected);
  });
}

for (const [change, now, expected] of [
  ['spring', '2027-03-27T22:30Z', ['01:00', '12:30']],
  ['autumn', '2027-10-30T22:30Z', ['00:30', '13:30']],
] as const) {
  test(`each of two daily times in Berlin ticks once in ${change}`, async (t) => {
    const { Report, times } = recorder();
    const schedules = [{ name: 'a', process: Report, cron: '30 2,14 * * *', timezone: 'Europe/Berlin' }];
    await (await harness(t, { processes: [Report], schedules, now })).advance('1d');
    t.deepEqual(times(), expected);
  });
}

for (const pause of ['suspended', 'without a worker']) {
  for (const [change, expected] of [
    [{ cron: '30 3 * * *', missed: 'all' }, ['01:00', '03:30']],
    [{ cron: '30 3 * * *' }, ['03:30']],
    [{ cron: '0 12 * * *' }, ['01:00']],
    [{ cron: '0 12 * * *', missed: 'skip' }, []],
    [hourly, ['06:00']],
  ] as const) {
    test(`a change to ${JSON.stringify(change)} while ${pause} counts from its declaration`, async (t) => {
      const { Report, runs, times } = recorder();
      const h = await harness(t, { processes: [Report] });
      await h.engine.schedule('a', Report, { ...hourly, input: 'old' });
      await (pause === 'suspended' ? h.handle('schedule:a').suspend() : h.restart({ worker: false }));
      await h.advance('70m');
      await h.engine.schedule('a', Report, { ...change, input: 'new' });
      await h.advance('5h');
      await (pause === 'suspended' ? h.handle('schedule:a').resume() : h.restart({ worker: true }));
      t.deepEqual(times(), expected);
      t.true(runs.every(({ input }) => input === 'new'));
    });
  }
}

test('a year of missed seconds starts the newest 1,000, and the history stays short', async (t) => {
  const { Report, runs } = recorder();
  const h = await harness(t, { processes: [Report] });
  await h.engine.schedule('a', Report, { cron: '* * * * * *', missed: 'all' });
  await h.restart({ worker: false });
  await h.advance('365d');
  await h.restart({ worker: true });
  t.is(runs.length, 1000);
  t.deepEqual([+runs[0].tick, +runs.at(-1).tick], [h.now() - 999_000, +h.now()]);
  t.true((await h.handle('schedule:a').history()).length < 200);
});

for (const [overlap, ticks, starts] of [
  [undefined, ['01:00', '02:00', '03:00', '04:00'], ['01', '02', '03', '04']],
  ['skip', ['01:00', '03:00'], ['01', '03']],
  ['queue', ['01:00', '02:00', '03:00'], ['01', '02', '04']],
] as const) {
  test(`runs of 90 minutes with overlap: ${overlap} start for ${ticks.join()}`, async (t) => {
    const { Report, times } = recorder('90m');
    const schedules = [{ name: 'a', process: Report, ...hourly, overlap }];
    await (await harness(t, { processes: [Report], schedules })).advance('4h');
    t.deepEqual(times(), ticks);
    t.deepEqual(
      times('at').map((time) => time.slice(0, 2)),
      starts,
    );
  });
}

test('a crash at any point loses no tick', async (t) => {
  const { Report } = recorder();
  await exploreCrashes({
    setup: () => ({ processes: [Report], now: NOW, schedules: [{ name: 'a', process: Report, ...hourly }] }),
    async scenario(h) {
      await h.advance('2h');
      t.is(await h.engine.count({ process: Report, status: 'completed' }), 2);
    },
  });
});

test('a schedule that cannot be meant is refused at once, and nothing is stored', async (t) => {
  const { Report } = recorder();
  const { engine } = await harness(t, { processes: [Report] });
  for (const [options, code, message] of [
    [{ cron: 'every day' }, 'INVALID_CRON', /five fields/],
    [{}, 'INVALID_CRON', /five fields/],
    [{ cron: '61 * * * *' }, 'INVALID_CRON', /61.*as in/],
    [{ cron: '0 0 31 2 *' }, 'INVALID_CRON', /No date/],
    [{ cron: '0 12 * * ? *' }, 'INVALID_CRON', /year/],
    [{ ...hourly, timezone: 'New York' }, 'INVALID_TIMEZONE', /America\/New_York/],
    [{ ...hourly, timezone: 'BST' }, 'INVALID_TIMEZONE', /city/],
    [{ ...hourly, timeZone: 'UTC' }, 'INVALID_OPTION', /timezone/],
    [{ ...hourly, input: 'x'.repeat(2 ** 20) }, 'LIMIT_EXCEEDED', /messageSize/],
    [{ ...hourly, missed: 'last' }, 'INVALID_OPTION', /latest/],
  ])
    await t.throwsAsync(engine.schedule('a', Report, options), { code, message });
  await t.throwsAsync(engine.schedule('a', 'reprot', hourly), { code: 'UNKNOWN_PROCESS' });
  t.is(await engine.count(), 0);
  const twice = { name: 'a', process: Report, ...hourly };
  await t.throwsAsync(Engine.open({ store: new MemoryStore(), processes: [Report], schedules: [twice, twice] }), {
    message: /Two schedules/,
  });
});

test('a delayed start begins on time across a restart, unless it is cancelled', async (t) => {
  const { Report, times } = recorder();
  const h = await harness(t, { processes: [Report] });
  const id = (name) => `${name}@2030-01-01T00:00:00.000Z`;
  await h.start(Report, undefined, { id: id('a'), delay: '2h' });
  await h.start(Report, undefined, { id: id('b'), delay: new Date('2030-01-01T01:00Z') });
  await (await h.start(Report, undefined, { id: id('c'), delay: '1h' })).cancel();
  await h.restart();
  await h.advance('3h');
  t.deepEqual(times('at'), ['01:00', '02:10']);
});
