import type { Element, Graph, GroupElement, Handler, NodeElement } from '../definition/graph.js';
import { BackstepError } from '../errors.js';
import type { InstanceRecord, KeyRange } from '../store/records.js';
import { Changes } from './changes.js';
import type { Environment } from './environment.js';
import type { Entry } from './history.js';
import { Inbox, type Mail } from './mail.js';
import { keyPart, RecordKind, withPrefix } from './record-keys.js';
import type { Frame, Header } from './state.js';
import { Strand } from './strand.js';
import type { Timeline } from './timeline.js';

/**
 * One instance's working state. The rules in this folder move it on, and gather in `changes` what must be stored.
 * They read no clock and do no I/O: what they need to read they list in `wanted`, and go on once it is `fetched`.
 */
export class Machine {
  readonly strands = new Map<string, Strand>();
  /** Each strand's text as last captured. */
  readonly texts = new Map<string, string>();
  readonly inbox = new Inbox();
  changes = new Changes();
  timeline: Timeline | undefined = undefined;
  /** Strands that have a move to make. */
  readonly agenda: Strand[] = [];
  /** Strands whose running method nobody awaits any more. */
  readonly abandoned: Strand[] = [];
  /** How far behind its time the last wait ended. Timeouts allow for it, as if a worker had been up. */
  lagMs = 0;
  /** While it is being sent to some nodes, the elements that it has yet to enter. */
  heading: Set<Element> | undefined = undefined;
  /** While a migration sends it elsewhere, the scopes that it was in. One that it enters again goes on as it was. */
  formerFrames: ReadonlyMap<string, Frame> | undefined = undefined;
  formerTimers: ReadonlyMap<string, number> | undefined = undefined;
  /** The store has been asked to let it in, and will nudge it when that is due. */
  hasQueued = false;
  /** Its stored position awaits a turn under a rate. */
  wasThrottled = false;
  /** Set for a transacted callee, all of which is one transaction. */
  enclosed = false;
  wanted: Map<string, readonly KeyRange[]> | undefined = undefined;
  fetched: Map<string, readonly InstanceRecord[]> | undefined = undefined;
  /** Pages of `forEach` items, by record key. */
  pages: Map<string, readonly string[]> | undefined = undefined;
  /** What sets a slot's present idempotency key apart from its earlier ones. */
  generations: Map<string, number> | undefined = undefined;
  /** Whether a wait has ended, or the instance has begun, since the last checkpoint. */
  hasMoved = false;
  private branches: Map<string, Set<Strand>> | undefined = undefined;
  private touched: string[] = [];
  /** The strands whose text has changed since the last checkpoint, if there has ever been a branch. */
  unsaved: Set<string> | undefined = undefined;

  constructor(
    readonly graph: Graph,
    readonly env: Environment,
    readonly header: Header,
  ) {}

  get root(): Strand {
    return this.strand('');
  }

  strand(id: string): Strand {
    const strand = this.strands.get(id);
    if (strand === undefined) throw new RangeError(`The stored position has no strand '${id}'.`);
    return strand;
  }

  element(key: string): Element {
    return this.graph.elements.get(key) ?? (key === '*' ? this.graph.root : this.lacks(key));
  }

  node(frame: Frame): NodeElement {
    return this.element(frame.at) as NodeElement;
  }

  group(frame: Frame): GroupElement {
    return this.element(frame.at) as GroupElement;
  }

  handler(key: string): Handler {
    return this.graph.handlers.get(key) ?? this.lacks(key);
  }

  /** The element whose handlers a frame bears, unless it is a round or a handler's run. */
  scope(frame: Frame): Element | undefined {
    return frame.round === undefined && frame.handling === undefined ? this.element(frame.at) : undefined;
  }

  tick(): number {
    return ++this.header.tick;
  }

  add(strand: Strand): void {
    this.strands.set(strand.id, strand);
    if (strand.parent === undefined) return;
    this.branches ??= new Map();
    this.unsaved ??= new Set();
    this.branches.set(strand.parent, (this.branches.get(strand.parent) ?? new Set()).add(strand));
  }

  remove(strand: Strand): void {
    this.cut(strand, -1);
    this.forget(strand);
  }

  /** Takes a strand away and leaves its records alone. */
  forget(strand: Strand): void {
    this.strands.delete(strand.id);
    this.branches?.delete(strand.id);
    if (strand.parent !== undefined) this.branches?.get(strand.parent)?.delete(strand);
    this.touch(strand);
  }

  load(id: string, text: string): void {
    this.add(Strand.parse(id, text));
    this.texts.set(id, text);
    this.wasThrottled ||= text.includes('"throttle"');
  }

  branchesOf(strand: Strand): Iterable<Strand> {
    return this.branches?.get(strand.id) ?? [];
  }

  touch(strand: Strand): void {
    if (this.touched.at(-1) !== strand.id) this.touched.push(strand.id);
  }

  /** Brings `texts` up to date. A strand in a transaction shows as it was before. */
  capture(): void {
    const { touched } = this;
    if (touched.length === 0) return;
    this.touched = [];
    for (const id of touched.length > 1 ? new Set(touched) : touched) {
      const strand = this.strands.get(id);
      const text = strand && (strand.tx?.saved ?? strand.text());
      const before = this.texts.get(id);
      if (text === before) continue;
      this.timeline?.moved(id, before);
      this.unsaved?.add(id);
      if (text === undefined) this.texts.delete(id);
      else this.texts.set(id, text);
    }
  }

  /** Closes the frames above `depth`. */
  cut(strand: Strand, depth: number): void {
    while (strand.depth > depth) {
      const frame = strand.top;
      if (frame.memo !== undefined) this.retire(strand, withPrefix(frame.memo));
      this.endLoop(strand, frame);
      strand.stack.pop();
    }
  }

  endLoop(strand: Strand, frame: Frame): void {
    const items = frame.loop?.items;
    if (typeof items === 'string') {
      this.retire(strand, withPrefix(items));
      this.atCommit(strand, () => {
        for (const key of this.pages?.keys() ?? []) if (key.startsWith(items)) this.pages?.delete(key);
      });
    }
    if (frame.loop !== undefined) delete frame.loop;
  }

  /** Does something now, or with the commit of the strand's open transaction. */
  atCommit(strand: Strand, effect: () => void): void {
    if (strand.tx === undefined) effect();
    else strand.tx.effects.push(effect);
  }

  /** Writes a record that a way back across this step deletes. */
  keep(key: string, value: string): void {
    this.header.hasRecords = true;
    this.changes.putRecord(key, value);
    this.timeline?.created(key);
  }

  /** Deletes records, as soon as no way back can need them. */
  retire(strand: Strand, range: KeyRange): void {
    this.atCommit(strand, () => {
      if (this.timeline === undefined) this.changes.removeRecords(range);
      else this.timeline.retire(range);
    });
  }

  /** Gives the records in the ranges, or `undefined` until they have been read. Each reading is given once. */
  fetch(purpose: string, ranges: readonly KeyRange[]): readonly InstanceRecord[] | undefined {
    const records = this.fetched?.get(purpose);
    if (records === undefined) (this.wanted ??= new Map()).set(purpose, ranges);
    else this.fetched?.delete(purpose);
    return records;
  }

  /** A slot under the name that its node had at first. */
  original(slot: string): string {
    const { renamed } = this.header;
    if (renamed === undefined) return slot;
    return slot.replace(/^[^./]+/, (node) =>
      renamed.reduceRight((name, [from, to]) => (name === to ? from : name), node),
    );
  }

  /** The present name of a node that a message was sent to. */
  current(node: string): string {
    return this.header.renamed?.reduce((name, [from, to]) => (name === from ? to : name), node) ?? node;
  }

  generation(slot: string): number {
    return this.generations?.get(this.original(slot)) ?? 0;
  }

  setGeneration(named: string, generation: number): void {
    const slot = this.original(named);
    (this.generations ??= new Map()).set(slot, generation);
    this.header.rekeyed = this.header.hasRecords = true;
    this.changes.putRecord(RecordKind.generation + keyPart(slot), String(generation));
    this.changes.urgent = true;
  }

  record([kind, name, at, details]: Entry): void {
    const revision = ++this.header.revision;
    this.changes.history.push(details === undefined ? [revision, kind, name, at] : [revision, kind, name, at, details]);
    this.changes.urgent = true;
  }

  consume(mail: Mail): void {
    if (mail.kind === 'message') this.inbox.messages.get(mail.name)?.delete(mail);
    if (mail.seq > 0) (this.changes.consume ??= []).push(mail.seq);
  }

  lacks(key: string): never {
    const { name, version } = this.graph;
    throw new BackstepError(
      'UNSAFE_DEPLOY',
      `The instance stands at '${key}', which version ${version} of '${name}' no longer has. Put it back, then unfreeze.`,
    );
  }
}
