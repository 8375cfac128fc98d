import type { Status } from '@backstep/core';
import type { Terminal } from '../terminal/terminal.js';

export const Exit = { done: 0, failed: 1, usage: 2, pending: 3 } as const;

/** The options of all commands, parsed. Each command declares which it takes. */
export interface Flags {
  readonly db?: string;
  readonly module?: string;
  readonly tsconfig?: string;
  readonly json?: boolean;
  readonly process?: string;
  readonly processVersion?: number;
  readonly status?: Status[];
  readonly at?: string;
  readonly parent?: string;
  readonly attribute?: Record<string, string>;
  readonly since?: string;
  readonly before?: string;
  readonly limit?: number;
  readonly after?: string;
  readonly count?: boolean;
  readonly id?: string;
  readonly delay?: string;
  readonly key?: string;
  readonly steps?: number;
  readonly to?: string;
  readonly variables?: string;
  readonly reason?: string;
  readonly suspend?: boolean;
  readonly action?: 'retry' | 'skip' | 'fail';
  readonly timeout?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly olderThan?: string;
  readonly concurrency?: number;
  readonly grace?: string;
  readonly create?: boolean;
  readonly format?: 'mermaid' | 'svg';
  readonly port?: number;
  readonly host?: string;
  readonly readOnly?: boolean;
}

/** One use of a command. */
export interface Invocation {
  readonly args: readonly string[];
  readonly flags: Flags;
  readonly terminal: Terminal;
}

/** Resolves with the exit code, if that is not 0. */
export type Action = (invocation: Invocation) => Promise<number | void>;
