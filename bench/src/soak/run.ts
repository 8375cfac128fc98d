import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { auditTables, auditThroughApi, type Findings } from './audit.js';
import { driveOrder, orderId } from './drive.js';
import { planFaults } from './faults.js';
import { Fleet, kill } from './fleet.js';
import { processes } from './processes.js';

export type Settings = Record<'instances' | 'workers' | 'kills' | 'restarts' | 'seconds', number> & { seed: string };

interface Server {
  readonly url: string;
  restart(options: { immediate: boolean }): Promise<void>;
}

const MOST_IN_FLIGHT = 1000;

/** Runs the orders under faults, then audits the database. */
export async function soak(server: Server, settings: Settings) {
  const store = KnexStore.connect(server.url);
  const logger = { ...console, warn() {} };
  const engine = await Engine.open({ store, processes, worker: false, poll: '200ms', logger });
  try {
    await store.knex.raw('CREATE TABLE ledger (order_number integer, entry text, amount integer)');
    const run = await runUnderFaults(engine, server, settings);
    const { rows } = await store.knex.raw<{ rows: Record<string, string>[] }>(`SELECT
      (SELECT count(*) FROM backstep_instances WHERE parent_id IS NULL) AS orders,
      (SELECT count(*) FROM backstep_instances WHERE parent_id IS NOT NULL) AS callees,
      (SELECT count(*) FROM ledger WHERE entry = 'unbook') AS "ways back",
      (SELECT count(*) FROM ledger) AS "ledger rows"`);
    const findings: Findings = {
      ...(await auditTables(store.knex, settings.instances)),
      ...(await auditThroughApi(engine, settings.instances)),
      ...run.findings,
    };
    return { figures: { ...rows[0], ...run.figures }, findings };
  } finally {
    await engine.close();
  }
}

async function runUnderFaults(engine: Engine, server: Server, settings: Settings) {
  const { instances, workers, kills, restarts, seconds, seed } = settings;
  const over = new AbortController();
  const { signal } = over;
  setMaxListeners(0, signal);
  const timeUp = setTimeout(() => over.abort(), seconds * 1000);
  const fleet = new Fleet(server.url, workers);
  const plan = planFaults({ kill: kills, restart: restarts }, instances, seed);
  const dealt = { kill: 0, restart: 0 };
  const rejections: string[] = [];
  const began = performance.now();
  let started = 0;

  const driveOrders = async () => {
    while (started < instances && !signal.aborted) {
      const order = ++started;
      await driveOrder(engine, order, signal).catch((error: unknown) => {
        if (!signal.aborted) rejections.push(`${orderId(order)}: ${String(error)}`);
      });
    }
  };
  const dealFaults = async () => {
    for (const { kind, after } of plan) {
      while (started < after) await sleep(5, undefined, { signal });
      const worker = await fleet.busyWorker(signal);
      // Restarts take turns: as in a crash, then with a clean shutdown.
      await (kind === 'kill' ? kill(worker) : server.restart({ immediate: dealt.restart % 2 === 0 }));
      dealt[kind]++;
    }
  };

  const progress = setInterval(() => console.log(`${started} started, ${dealt.kill} kills so far`), 15_000);
  const dealing = dealFaults().catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  const lanes = Array.from({ length: Math.min(MOST_IN_FLIGHT, Math.ceil(instances / 10)) }, driveOrders);
  let isLate: boolean;
  try {
    await Promise.race([Promise.all(lanes), once(signal, 'abort'), dealing.then(() => Promise.all(lanes))]);
    isLate = signal.aborted;
  } finally {
    over.abort();
    clearTimeout(timeUp);
    clearInterval(progress);
    await fleet.stop();
  }
  await dealing;

  const shortfalls = [
    isLate && `not finished within ${seconds} s`,
    dealt.kill + dealt.restart < plan.length && 'the work ended before every fault was dealt',
    fleet.crashes > 0 && `${fleet.crashes} workers crashed by themselves`,
  ];
  return {
    figures: {
      SIGKILLs: dealt.kill,
      'PostgreSQL restarts': dealt.restart,
      seconds: Math.round((performance.now() - began) / 1000),
    },
    findings: { 'calls that rejected': rejections, 'other faults': shortfalls.filter((text) => text !== false) },
  };
}
