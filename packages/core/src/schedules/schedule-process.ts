import { startInstance } from '../client/starting.js';
import type { Context } from '../definition/context.js';
import { Group, Node, Process } from '../definition/decorators.js';
import type { ProcessClass } from '../definition/graph.js';
import type { Runtime } from '../runtime/runtime.js';
import { hasEnded } from '../store/records.js';
import type { Declaration } from './declaration.js';
import { runId, type Ticks, ticksOf } from './ticks.js';

export const SCHEDULE = { process: 'backstep.schedule', version: 1 } as const;

/** A tick that is acted on later than this was missed. */
const ON_TIME_MS = 60_000;
const MOST_QUEUED = 1000;
const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

/** A declaration, and when it was made. */
export interface Declared {
  readonly declaration: Declaration;
  readonly at: number;
}

/** A schedule is an instance of this process. The class is made for one engine, on which it starts the instances. */
export function scheduleProcess(runtime: Runtime): ProcessClass {
  const isLive = async (id: string | undefined): Promise<boolean> => {
    const [row] = id === undefined ? [] : await runtime.durable.store.load([id]);
    return row !== undefined && !hasEnded(row.status);
  };

  @Process(SCHEDULE.process, { version: SCHEDULE.version, history: { keep: 20 } })
  class Schedule {
    input!: Declared;
    declaration!: Declaration;
    nextTick = new Date(0);
    /** Ticks that are to start, oldest first. They are committed first, so that a crash cannot change the choice. */
    queue: number[] = [];
    retryAt = 0;
    /** When several ticks were last found missed. The wait begins anew there, so that earlier declarations come first. */
    behindAt = 0;
    lastRun?: string;

    @Node()
    async begin(): Promise<void> {
      this.declaration = this.input.declaration;
      this.nextTick = new Date((await ticksOf(this.declaration)).after(this.input.at));
    }

    @Group('ticks', { while: () => true, final: true })
    @Group('ticks/wait', { choose: 'event' })
    @Node({ receive: true })
    async declare({ declaration, at }: Declared, ctx: Context): Promise<void> {
      const old = this.declaration;
      this.declaration = declaration;
      if (declaration.cron === old.cron && declaration.timezone === old.timezone) return;
      const now = +ctx.now();
      const next = (await ticksOf(declaration)).after(at);
      if (+this.nextTick <= at) {
        if (declaration.missed === 'all' || now < next) this.enqueue(await ticksOf(old), at, now);
        else this.warnOfGaps();
      }
      this.nextTick = new Date(next);
    }

    @Group('ticks/wait')
    @Node({
      delay: (p) => new Date(Math.max(p.behindAt, Math.min(+p.nextTick, p.queue.length > 0 ? p.retryAt : Infinity))),
    })
    async tick(ctx: Context): Promise<void> {
      const now = +ctx.now();
      const first = +this.nextTick;
      if (now < first) return;
      const ticks = await ticksOf(this.declaration);
      if (this.behindAt < first && ticks.after(first) <= now) {
        this.behindAt = now;
        return;
      }
      this.enqueue(ticks, now, now);
      this.nextTick = new Date(ticks.after(now));
    }

    @Group('ticks')
    @Node({ when: (p) => p.queue.length > 0 })
    async start(ctx: Context): Promise<void> {
      const { name, process, input, overlap } = this.declaration;
      const tick = this.queue[0] as number;
      const id = runId(name, tick);
      try {
        if (overlap === 'allow' || !(await runtime.outage.insist(() => isLive(this.lastRun)))) {
          await startInstance(runtime, process, runtime.catalog.codec.decode(input), { id });
          this.lastRun = id;
          this.queue.shift();
          this.retryAt = 0;
          return;
        }
        if (overlap === 'skip') this.queue = [];
      } catch (error) {
        if (runtime.isClosed) throw error;
        runtime.logger.error(`The schedule '${name}' could not start '${id}', and will try again.`, error);
      }
      const now = +ctx.now();
      this.retryAt = now + Math.round(Math.min(Math.max((now - tick) / 10, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS));
    }

    /** Queues those ticks from `nextTick` to `until` that `missed` lets start. */
    private enqueue(ticks: Ticks, until: number, now: number): void {
      const { missed } = this.declaration;
      const first = +this.nextTick;
      const from = missed === 'skip' ? Math.max(first, now - ON_TIME_MS) : first;
      const due = ticks.between(from - 1, until, missed === 'all' ? MOST_QUEUED : 1);
      if (due[0] !== first || this.queue.length + due.length > MOST_QUEUED) this.warnOfGaps();
      this.queue = [...this.queue, ...due].slice(-MOST_QUEUED);
    }

    private warnOfGaps(): void {
      const { name, missed } = this.declaration;
      runtime.logger.warn(`The schedule '${name}' is behind, and leaves ticks out (missed: '${missed}').`);
    }
  }
  return Schedule;
}
