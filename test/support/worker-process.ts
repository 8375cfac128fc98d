import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { ExecutionContext } from 'ava';
import { bundled } from './bundle.js';

export interface WorkerProcess {
  /** Reads on to the next printed line that matches. Rejects, with the child's stderr, if it exits first. */
  line(expected: string | RegExp): Promise<string>;
  /** SIGKILL. Resolves once the child is gone. */
  kill(): Promise<void>;
  /** SIGSTOP. */
  pause(): void;
  /** SIGCONT. */
  resume(): void;
  /** Resolves with the exit code, or with the signal that ended it. */
  readonly exited: Promise<number | NodeJS.Signals>;
}

/** Runs a TypeScript module in a child process, which is killed when the test ends. */
export function startWorker(t: Pick<ExecutionContext, 'teardown'>, module: URL, ...args: string[]): WorkerProcess {
  const child = spawn(process.execPath, [bundled(module), ...args]);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const exited = once(child, 'close').then(([code, signal]) => (code ?? signal) as number | NodeJS.Signals);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  t.teardown(kill);
  return {
    async line(expected) {
      for (let next = await lines.next(); !next.done; next = await lines.next()) {
        if (typeof expected === 'string' ? next.value === expected : expected.test(next.value)) return next.value;
      }
      throw new Error(`The worker ended (${await exited}) before it printed ${String(expected)}.\n${stderr}`);
    },
    kill,
    pause: () => void child.kill('SIGSTOP'),
    resume: () => void child.kill('SIGCONT'),
    exited,
  };
}
