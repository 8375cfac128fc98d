import { Handle } from '../client/handle.js';
import { InstanceLink } from '../client/instance-link.js';
import { startInstance, storedOutline } from '../client/starting.js';
import type { Graph } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import type { Letter } from '../machine/mail.js';
import { checkId } from '../runtime/limits.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Declaration } from './declaration.js';
import { type Declared, SCHEDULE } from './schedule-process.js';

/** Stores and removes the schedules of one engine's store. */
export class Schedules {
  private isDescribed = false;

  constructor(private readonly runtime: Runtime) {}

  /** Starts the schedule's instance, or hands the declaration to the one that exists. */
  async declare(declaration: Declaration): Promise<void> {
    const { runtime } = this;
    const { catalog, outage, durable } = runtime;
    if (catalog.newest(declaration.process) === undefined) await storedOutline(runtime, declaration.process);
    if (!this.isDescribed) {
      await outage.insist(() => runtime.outlines.deploy([catalog.newest(SCHEDULE.process) as Graph]));
      this.isDescribed = true;
    }
    const id = this.idOf(declaration.name);
    const declared: Declared = { declaration, at: runtime.clock.now() };
    if ((await outage.insist(() => durable.store.load([id]))).length > 0) {
      const { inbox } = await outage.insist(() => durable.store.inbox(id, 0));
      const isLeaving = inbox.some(({ body }) => (JSON.parse(body) as Letter).kind === 'cancel');
      const tell = () => outage.insist(() => this.handle(id).send('declare', declared));
      if (!isLeaving && (await isThere(tell()))) return;
      await this.remove(declaration.name);
    }
    await startInstance(runtime, SCHEDULE.process, declared, { id });
  }

  /** Whether there was one. Its instance is erased, so that the name is free again. */
  async remove(name: string): Promise<boolean> {
    const handle = this.handle(this.idOf(name));
    const wasThere = await isThere(handle.cancel('unscheduled'));
    await isThere(handle.erase());
    return wasThere;
  }

  private idOf(name: string): string {
    return `schedule:${checkId(name, "The schedule's name", this.runtime.limits)}`;
  }

  private handle(id: string): Handle {
    return new Handle(new InstanceLink(this.runtime, id, SCHEDULE.process));
  }
}

async function isThere(call: Promise<void>): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (error instanceof BackstepError && ['UNKNOWN_INSTANCE', 'INSTANCE_ENDED'].includes(error.code)) return false;
    throw error;
  }
}
