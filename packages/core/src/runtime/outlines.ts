import { hash } from 'node:crypto';
import { unsafeChanges } from '../definition/deploy-changes.js';
import type { Graph } from '../definition/graph.js';
import { type Outline, outlineOf } from '../definition/outline.js';
import { DefinitionError } from '../errors.js';
import type { Store, Within } from '../store/contract.js';
import { LIVE_STATUSES, type ProcessVersion } from '../store/records.js';

const EARLIER_KEPT = 20;
const IDS_SHOWN = 5;

/** `earlier` holds the hashes of the outlines that it replaced, by which a worker of an earlier deploy is known. */
type Stored = Outline & { readonly earlier?: readonly string[] };

/** The stored descriptions of processes, by which deploys are checked and tools do without the classes. */
export class Outlines {
  private known: Stored[] = [];
  private readAt = -Infinity;

  constructor(private readonly store: Store) {}

  async all(within?: Within): Promise<Outline[]> {
    await this.define([], within);
    return this.known.map(({ earlier: _earlier, ...outline }) => outline);
  }

  /** A deploy may have added a message, so what was read is trusted only for a second. */
  async find(version: ProcessVersion, within?: Within): Promise<Outline | undefined> {
    if (this.pick(version) === undefined || performance.now() - this.readAt > 1000) await this.define([], within);
    return this.pick(version);
  }

  /** Whether a later deploy of the same version has stored its outline since. */
  async isSuperseded(graph: Graph): Promise<boolean> {
    await this.define([]);
    return (
      this.pick({ process: graph.name, version: graph.version })?.earlier?.includes(digest(outlineOf(graph))) ?? false
    );
  }

  /** Refuses graphs that live instances could not go on in. Gives the outlines that a deploy of them would store. */
  async check(graphs: readonly Graph[]): Promise<Stored[]> {
    await this.define([]);
    const faults: string[] = [];
    const changed: Stored[] = [];
    for (const outline of graphs.map(outlineOf)) {
      const { earlier = [], ...stored } = this.pick({ process: outline.name, version: outline.version }) ?? {};
      if (!('root' in stored)) changed.push(outline);
      else if (digest(stored as Outline) !== digest(outline)) {
        const isOlderDeploy = earlier.includes(digest(outline));
        const found = await this.faultsOf(stored as Outline, outline, isOlderDeploy);
        faults.push(...(found ?? []));
        if (found === undefined || !isOlderDeploy)
          changed.push({ ...outline, earlier: [digest(stored as Outline), ...earlier].slice(0, EARLIER_KEPT) });
      }
    }
    if (faults.length > 0) throw new DefinitionError(faults);
    return changed;
  }

  async deploy(graphs: readonly Graph[]): Promise<void> {
    const changed = await this.check(graphs);
    if (changed.length > 0) await this.define(changed);
  }

  /**
   * Gives `undefined` if no instance is at stake. A worker of the deploy before may restart during a rolling deploy,
   * so the nodes that it lacks count against it only if an instance stands at one.
   */
  private async faultsOf(stored: Outline, next: Outline, isOlderDeploy: boolean): Promise<string[] | undefined> {
    const { name: process, version } = next;
    const changes = unsafeChanges(stored, next);
    const live = (at?: string) =>
      this.store.list({ process, version, at, statuses: LIVE_STATUSES, limit: IDS_SHOWN + 1 });
    const all = changes.length === 0 ? [] : await live();
    if (all.length === 0) return undefined;
    const faults: string[] = [];
    for (const { what, removed } of changes) {
      const instances = isOlderDeploy && removed !== undefined ? await live(removed) : all;
      if (instances.length === 0) continue;
      const ids =
        instances
          .slice(0, IDS_SHOWN)
          .map(({ id }) => `'${id}'`)
          .join(', ') + (instances.length > IDS_SHOWN ? ' and more' : '');
      const fix = `Put it back, or deploy the change as version ${version + 1}, beside this one or with \`migrate\`.`;
      faults.push(`In version ${version} of '${process}', ${what}, but it has live instances: ${ids}. ${fix}`);
    }
    return faults;
  }

  private pick({ process, version }: ProcessVersion): Stored | undefined {
    return this.known.find((one) => one.name === process && one.version === version);
  }

  private async define(outlines: readonly Stored[], within?: Within): Promise<void> {
    const stored = await this.store.define(
      outlines.map((one) => ({ process: one.name, version: one.version, outline: JSON.stringify(one) })),
      within,
    );
    this.known = stored.map(({ outline }) => JSON.parse(outline) as Stored);
    this.readAt = performance.now();
  }
}

function digest(outline: Outline): string {
  return hash('sha256', JSON.stringify(outline), 'base64url').slice(0, 16);
}
