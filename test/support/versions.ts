import { type Context, Group, Node, Process, type ProcessOptions } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import type { ExecutionContext } from 'ava';

type Decorator = (...args: any[]) => unknown;
type Member = Decorator[] | { decorators: Decorator[]; body: (this: any, first: any, ctx: Context) => unknown };

export const step = (...groups: Decorator[]) => [...groups, Node() as Decorator];
export const wait = (...groups: Decorator[]) => [...groups, Node({ receive: true }) as Decorator];
export const group = (path: string, options?) => Group(path, options) as Decorator;

/** A build of the process 'job'. Deploys need many that differ in one member, so each is a line, not a class. */
export function job(members: Record<string, Member>, options: ProcessOptions<any> = {}, fields = {}): new () => any {
  class Job {
    constructor() {
      Object.assign(this, structuredClone(fields));
    }
  }
  for (const [name, member] of Object.entries(members)) {
    const { decorators, body } = Array.isArray(member) ? { decorators: member, body() {} } : member;
    const descriptor = { value: body, writable: true, configurable: true };
    Object.defineProperty(Job.prototype, name, descriptor);
    for (const decorator of decorators.toReversed()) decorator(Job.prototype, name, descriptor);
  }
  (Process('job', options) as Decorator)(Job);
  return Job;
}

/** One instance of a build, and a way to deploy others over it. */
export async function live(t: ExecutionContext, process, options = {}, others: any[] = []) {
  const h = await createHarness({ processes: [process, ...others], logger: { ...console, error() {} } });
  t.teardown(() => h.close());
  const run: any = await h.start('job', 'input', { id: 'job-1', ...options });
  return { h, run, deploy: (...processes) => h.restart({ processes: [...processes, ...others] }) };
}
