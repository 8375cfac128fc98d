#!/usr/bin/env node
import { main } from './commands/main.js';

const { stdout, stderr, env } = process;

// A reader such as `head` may leave early, which is no fault.
stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/** Only the first signal is caught, so that a second one ends the program at once. */
function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}

const code = await main(process.argv.slice(2), { stdin: process.stdin, stdout, stderr, env, untilStopped });
// The user's module may hold connections open, which would keep the program alive.
await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))));
process.exit(code);
