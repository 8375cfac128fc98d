import { hash } from 'node:crypto';
import type { Environment, Policy } from '../machine/environment.js';
import type { Strand } from '../machine/strand.js';
import { type Fields, Variables } from '../variables/variables.js';
import type { Program } from './catalog.js';
import { checkId } from './limits.js';
import type { Services } from './services.js';

const LIVE_ERRORS_KEPT = 32;
const HASH_LENGTH = 22;

/** One instance's variables, with the clock and the codec, as its machine sees them. */
export class InstanceEnvironment implements Environment {
  readonly variables: Variables;
  readonly policy: Policy;
  /** Handlers get the very object that was thrown for as long as it is at hand, whatever its class. */
  private liveErrors: Map<string, unknown> | undefined;

  constructor(
    readonly services: Services,
    readonly program: Program,
    readonly instanceId: string,
    fields: Fields,
  ) {
    this.variables = new Variables(program.shape, fields);
    this.policy = services.policy;
  }

  get fields(): Fields {
    return this.variables.fields;
  }

  set fields(fields: Fields) {
    this.variables.fields = fields;
  }

  now(): number {
    return this.services.clock.now();
  }

  late(ms: number): void {
    this.services.telemetry?.late(this.program.graph.name, ms);
  }

  random(): number {
    return (this.services.random ?? Math.random)();
  }

  view(strand: Strand): object {
    return this.program.shape.view((strand.tx && strand.workspace?.fields) ?? this.fields);
  }

  encode(value: unknown, path: string): string {
    return this.services.catalog.codec.encode(value, path);
  }

  encodeThrown(thrown: unknown): string {
    const text = this.services.catalog.codec.encodeLeniently(thrown);
    if (!(thrown instanceof Error)) return text;
    const live = (this.liveErrors ??= new Map());
    live.delete(text);
    live.set(text, thrown);
    if (live.size > LIVE_ERRORS_KEPT) live.delete(live.keys().next().value as string);
    return text;
  }

  decode(text: string): unknown {
    return this.liveErrors?.get(text) ?? this.services.catalog.codec.decode(text);
  }

  idFrom(key: string): string {
    const { idLength } = this.services.limits;
    if (key.length <= idLength) return key;
    const start = key.slice(0, Math.max(0, idLength / 2 - HASH_LENGTH)).replace(/\p{Cs}$/u, '');
    return `${start}~${hash('sha256', key, 'base64url').slice(0, HASH_LENGTH)}`;
  }

  checkId(id: unknown): string {
    return checkId(id, "A callee's id", this.services.limits);
  }
}
