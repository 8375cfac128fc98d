import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { BackstepError } from '@backstep/core';
import { asLine, asLines } from './text.js';

/** All that the command knows of the program around it. */
export interface Io {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Resolves when a command that runs for ever should end. */
  untilStopped(this: void): Promise<void>;
}

const BAR_WIDTH = 30;

/** The one way out for text: results to standard output, all else to standard error, and none of it obeyed. */
export class Terminal {
  constructor(
    readonly io: Io,
    private readonly wantsJson: boolean,
  ) {}

  result(json: unknown, forPeople: () => string): void {
    this.io.stdout.write(`${asLines(this.wantsJson ? JSON.stringify(json, null, 2) : forPeople())}\n`);
  }

  note(text: string): void {
    this.io.stderr.write(`${asLines(text)}\n`);
  }

  /** Shows what is about to happen, and throws unless the operator agrees. */
  async confirm(plan: string, question: string): Promise<void> {
    const { stdin, stderr } = this.io;
    this.note(plan);
    if (!stdin.isTTY)
      throw new BackstepError('INVALID_USAGE', 'There is no terminal to ask on, so nothing was changed. Add --yes.');
    if (stdin.readableEnded)
      throw new BackstepError(
        'INVALID_USAGE',
        'The JSON used up standard input, so nothing was changed. Add --yes, or give it as @FILE.',
      );
    stderr.write(`${asLine(question)} [y/N] `);
    const lines = createInterface({ input: stdin });
    const { value } = await lines[Symbol.asyncIterator]().next();
    lines.close();
    if (!/^\s*y(es)?\s*$/i.test(String(value))) throw new BackstepError('DECLINED', 'Nothing was changed.');
  }

  /** Redraws the progress bar, on a terminal only. */
  progress(done: number, total: number): void {
    if (!this.io.stderr.isTTY || total === 0) return;
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
    this.io.stderr.write(`\r[${bar}] ${done}/${total}${done === total ? '\n' : ''}`);
  }
}
