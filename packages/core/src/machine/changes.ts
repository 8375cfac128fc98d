import type { Graph } from '../definition/graph.js';
import type { KeyRange } from '../store/records.js';
import type { NumberedEntry } from './history.js';
import type { Letter } from './mail.js';
import { isIn } from './record-keys.js';

/** A letter that goes out with a commit. */
export interface Outgoing {
  readonly to: string;
  readonly letter: Letter;
  readonly inMemory: boolean;
}

/** A callee that starts with a commit. */
export interface Launch {
  readonly id: string;
  readonly graph: Graph;
  readonly input: string;
  readonly awaited: boolean;
}

/** The machine's commands: all that the next commit must do besides storing the state. */
export class Changes {
  readonly history: NumberedEntry[] = [];
  put: Map<string, string> | undefined = undefined;
  remove: KeyRange[] | undefined = undefined;
  consume: number[] | undefined = undefined;
  send: Outgoing[] | undefined = undefined;
  launch: Launch[] | undefined = undefined;
  /** The version that it has been migrated to. */
  version: number | undefined = undefined;
  /** No further method may start before these changes are durable. */
  urgent = false;
  /** A method has ended, so the instance is not what keeps crashing workers. */
  progressed = false;

  putRecord(key: string, value: string): void {
    (this.put ??= new Map()).set(key, value);
  }

  removeRecords(range: KeyRange): void {
    (this.remove ??= []).push(range);
    if (this.put === undefined) return;
    if (range[1] === `${range[0]} `) this.put.delete(range[0]);
    else for (const key of this.put.keys()) if (isIn(key, range)) this.put.delete(key);
  }

  post(outgoing: Outgoing): void {
    (this.send ??= []).push(outgoing);
    this.urgent = true;
  }

  start(callee: Launch): void {
    (this.launch ??= []).push(callee);
    this.urgent = true;
  }
}
