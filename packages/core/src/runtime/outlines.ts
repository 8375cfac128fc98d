import type { Graph } from '../definition/graph.js';
import { type Outline, outlineOf } from '../definition/outline.js';
import type { Store } from '../store/contract.js';
import type { ProcessVersion } from '../store/records.js';

/** The stored descriptions of processes, for an engine that lacks their classes. */
export class Outlines {
  private known: Outline[] = [];
  private readAt = -Infinity;

  constructor(private readonly store: Store) {}

  /** Stores the outlines of these graphs, and gives all that are stored. */
  async define(graphs: readonly Graph[]): Promise<Outline[]> {
    const stored = await this.store.define(
      graphs.map((graph) => ({
        process: graph.name,
        version: graph.version,
        outline: JSON.stringify(outlineOf(graph)),
      })),
    );
    this.known = stored.map(({ outline }) => JSON.parse(outline) as Outline);
    this.readAt = performance.now();
    return this.known;
  }

  /** A deploy may have added a message, so what was read is trusted only for a second. */
  async find({ process, version }: ProcessVersion): Promise<Outline | undefined> {
    const pick = (): Outline | undefined => this.known.find((one) => one.name === process && one.version === version);
    if (pick() === undefined || performance.now() - this.readAt > 1000) await this.define([]);
    return pick();
  }
}
