import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackstepError, Engine, GoBackError, hasEnded, MemoryStore } from '@backstep/core';
import { checkRules } from './checks.js';
import { faultyStore } from './faulty-store.js';
import { ITEMS, Outside, type Plan, processesOf, TALLY } from './processes.js';
import { World } from './world.js';

const LEASE_MS = 30_000;
const STORMY_TICKS = 60;
const CALM_TICKS = 2000;
const FATES = ['complete', 'fail', 'cancel', 'goBack', 'goBack', 'cancel'] as const;
const UNKNOWN_OUTCOME = new Set(['STORE_UNAVAILABLE', 'ENGINE_CLOSED']);

/** Three engines and their callers, on one store. */
class Simulation {
  readonly world: World;
  readonly #outside = new Outside();
  readonly #store = new MemoryStore();
  readonly #processes;
  readonly #plans: Plan[];
  readonly #revisions = new Map<string, number>();
  readonly #failures: unknown[] = [];
  readonly #logger = {
    warn() {},
    error: (message: string, cause: unknown) => this.#failures.push(new Error(message, { cause })),
  };
  readonly #workers: { cut: () => void; engine: Promise<Engine> }[];
  #isOver = false;

  constructor(seed: number) {
    this.world = new World(seed);
    this.#processes = processesOf(this.world, this.#outside);
    this.#plans = FATES.map((fate, index) => ({ id: `order-${index}`, fate, declines: this.world.below(3) }));
    this.#workers = [this.#boot(), this.#boot(), this.#boot()];
  }

  async run() {
    const auditor = await Engine.open({
      store: this.#store,
      processes: this.#processes,
      worker: false,
      clock: this.world,
    });
    try {
      await auditor.start('tally', undefined, { id: TALLY });
      const driving = new Set(this.#plans);
      for (const plan of this.#plans) {
        this.#drive(plan).then(
          () => driving.delete(plan),
          (error) => this.#failures.push(error),
        );
      }
      for (let tick = 0; ; tick++) {
        this.world.isStormy = tick < STORMY_TICKS;
        await this.#tick();
        const unfinished = await this.#watch(auditor);
        if (this.#failures.length > 0) throw this.#failures[0];
        if (unfinished.length === 0 && driving.size === 0) break;
        if (tick > STORMY_TICKS + CALM_TICKS)
          assert.fail(`stuck: ${JSON.stringify({ unfinished, callers: [...driving] })}`);
      }
      await checkRules(auditor, this.#plans, this.#outside);
    } finally {
      this.#isOver = true;
      await Promise.all([
        auditor.close(),
        ...this.#workers.map(async ({ engine }) => (await engine).close({ grace: 0 })),
      ]);
    }
  }

  #boot() {
    const { store, cut } = faultyStore(this.#store, this.world);
    const options = { processes: this.#processes, clock: this.world, logger: this.#logger, lease: LEASE_MS, poll: 10 };
    return { cut, engine: Engine.open({ store, ...options }) };
  }

  async #tick() {
    const { world } = this;
    await sleep(3);
    world.advance(world.strikes('leases run out', 4) ? LEASE_MS + 1 : world.below(1000));
    if (!world.strikes('engine cut off', 6)) return;
    const { engine, cut } = this.#workers.splice(world.below(3), 1, this.#boot())[0]!;
    const doomed = await engine;
    cut();
    await doomed.close({ grace: 0 });
  }

  /** Checks that no revision falls, and gives the instances that have further to go. */
  async #watch(auditor: Engine) {
    const unfinished = [];
    for (const { id, status, dueAt, at } of await this.#store.load(
      (await auditor.list()).items.map((item) => item.id),
    )) {
      const { revision, error } = await auditor.handle(id).inspect();
      assert.ok(revision >= (this.#revisions.get(id) ?? 0), `the revision of ${id} fell`);
      if (status === 'frozen') throw new Error(`${id} froze`, { cause: error });
      this.#revisions.set(id, revision);
      const rests = id === TALLY && status === 'waiting' && dueAt === undefined;
      if (!hasEnded(status) && !rests) unfinished.push({ id, status, at });
    }
    return unfinished;
  }

  /** Repeats a call, on any engine, until its outcome is known. */
  async #insist(call: (engine: Engine) => Promise<unknown>) {
    while (!this.#isOver) {
      await this.world.dawdle(12);
      try {
        await call(await this.world.pick(this.#workers).engine);
        return;
      } catch (error) {
        if (!(error instanceof BackstepError && UNKNOWN_OUTCOME.has(error.code))) throw error;
      }
    }
  }

  async #drive(plan: Plan) {
    const { id, fate } = plan;
    const { world } = this;
    await this.#insist((engine) => engine.start('order', plan, { id }));
    for (let left = fate === 'goBack' ? 2 : 0; left > 0; left--) {
      await world.dawdle(80);
      const target = world.pick([1, 2, 3, { to: 'reserve' }, { to: 'charge' }, { to: 'ship' }]);
      await this.#insist((engine) =>
        engine
          .handle(id)
          .goBack(target)
          .then(() => world.count('gone back'), allowRefusal),
      );
    }
    // An order that lacks its last item cannot end before its cancel.
    for (const item of fate === 'cancel' ? ITEMS.slice(0, world.below(ITEMS.length)) : ITEMS) {
      const send = () => this.#insist((engine) => engine.handle(id).send('item', item, { key: `item-${item}` }));
      await send();
      if (world.strikes('message sent twice', 30)) await send();
    }
    if (fate !== 'cancel') return;
    await world.dawdle(80);
    await this.#insist((engine) => engine.handle(id).cancel());
  }
}

function allowRefusal(error: unknown) {
  if (!(error instanceof GoBackError)) throw error;
}

/**
 * Runs each seed, several at a time. A seed fixes the plans and the stream of chances, but the engine backs off in
 * real time, so a rare failure may take a few runs of its seed to show again.
 */
export async function simulate(seeds: number[]) {
  const counts: Record<string, number> = {};
  const failures: { seed: number; error: unknown }[] = [];
  const queue = seeds.values();
  async function lane() {
    for (const seed of queue) {
      const simulation = new Simulation(seed);
      await simulation.run().catch((error: unknown) => failures.push({ seed, error }));
      for (const [name, count] of Object.entries(simulation.world.counts)) counts[name] = (counts[name] ?? 0) + count;
    }
  }
  await Promise.all(Array.from({ length: 8 }, lane));
  return { counts, failures };
}
