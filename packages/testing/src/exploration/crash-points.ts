import type { MethodCall, Write } from '@backstep/core';
import type { Aftermath, Saboteur } from '../harness/saboteur.js';

/** A moment at which a fault can strike. */
export interface CrashPoint {
  /** What `only` takes, such as `charge:1:before-commit`. */
  readonly name: string;
  readonly description: string;
}

/** A run of a method, or a commit that follows none. */
interface Place {
  readonly key: string;
  readonly words: string;
}

/** Notes the crash points that one run of a scenario passes, and strikes at one of them. */
export class CrashPoints implements Saboteur {
  readonly passed: CrashPoint[] = [];
  struck: CrashPoint | undefined;
  /** Set while the scenario runs, so that opening and closing the harness hold no points. */
  isArmed = false;
  private readonly runCounts = new Map<string, number>();
  private bareCommits = 0;
  /** Each instance's runs since its last commit began. */
  private readonly uncommitted = new Map<string, Place[]>();

  constructor(private readonly target: string | undefined) {}

  crashesAfter({ instanceId, process, method }: MethodCall): boolean {
    if (!this.isArmed) return false;
    const run = (this.runCounts.get(method) ?? 0) + 1;
    this.runCounts.set(method, run);
    const place = { key: `${method}:${run}`, words: `run ${run} of ${method}() in '${process}'` };
    if (!this.uncommitted.get(instanceId)?.push(place)) this.uncommitted.set(instanceId, [place]);
    return this.pass([place], 'before-commit', (words) => `a crash after the effects of ${words}, before its commit`);
  }

  committing(writes: readonly Write[]): () => Aftermath {
    const runs = writes.flatMap(({ id }) => this.uncommitted.get(id) ?? []);
    for (const { id } of writes) this.uncommitted.delete(id);
    return () => {
      if (!this.isArmed) return undefined;
      const places = runs.length > 0 ? runs : [this.bareCommit(writes)];
      if (this.pass(places, 'after-commit', (words) => `a crash after the commit of ${words}`)) return 'crash';
      const isLost = this.pass(places, 'lost-ack', (words) => `a lost acknowledgement of the commit of ${words}`);
      return isLost ? 'lose-ack' : undefined;
    };
  }

  private bareCommit(writes: readonly Write[]): Place {
    const count = ++this.bareCommits;
    const what = writes[0]?.kind === 'create' ? 'a start' : 'a wait, an error or a request';
    return { key: `engine-step:${count}`, words: `the engine's own step ${count} (${what})` };
  }

  /** A commit is listed under its last run, but answers to any, as branches may share commits differently next time. */
  private pass(places: readonly Place[], kind: string, describe: (words: string) => string): boolean {
    const points = places.map(({ key, words }) => ({ name: `${key}:${kind}`, description: describe(words) }));
    this.passed.push(...points.slice(-1));
    if (this.struck !== undefined) return false;
    this.struck = points.find(({ name }) => name === this.target);
    return this.struck !== undefined;
  }
}
