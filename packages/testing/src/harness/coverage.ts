import type { Outline } from '@backstep/core';
import { methodsOf, type ProcessMethod } from './outlines.js';

/** Which nodes, handlers and undos have run. */
export interface CoverageReport {
  readonly total: number;
  readonly ran: number;
  /** Those that never began to run. */
  readonly missed: ProcessMethod[];
  /** The same, ready to print. */
  readonly text: string;
}

/** Gathers what ran in each harness that is given it as `coverage`. */
export class Coverage {
  readonly #expected = new Map<string, ProcessMethod>();
  readonly #ran = new Set<string>();

  /** What has run so far, of the processes of all those harnesses. */
  report(): CoverageReport {
    const missed = [...this.#expected].filter(([key]) => !this.#ran.has(key)).map(([, method]) => ({ ...method }));
    const total = this.#expected.size;
    const ran = total - missed.length;
    const summary = `${ran} of ${total} nodes, handlers and undos ran.${missed.length > 0 ? ' These never did:' : ''}`;
    const lines = missed.map(({ process, kind, method }) => `  ${process}: ${kind} ${method}`);
    return { total, ran, missed, text: [summary, ...lines].join('\n') };
  }

  /** @internal */
  expect(outlines: readonly Outline[]): void {
    for (const method of outlines.flatMap(methodsOf)) this.#expected.set(keyOf(method), method);
  }

  /** @internal */
  note(method: ProcessMethod): void {
    this.#ran.add(keyOf(method));
  }
}

function keyOf({ process, kind, method }: ProcessMethod): string {
  return JSON.stringify([process, kind, method]);
}
