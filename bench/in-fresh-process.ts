import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/** Runs a compiled module of src/ with no loader, as an application would run, and gives the message that it sends. */
export async function inFreshProcess<Reply>(module: string, args: string[]): Promise<Reply> {
  const child = fork(join(import.meta.dirname, 'dist', module), args, {
    execArgv: ['--no-deprecation', '--expose-gc'],
  });
  let reply: Reply | undefined;
  child.once('message', (message: Reply) => (reply = message));
  await once(child, 'close');
  if (child.exitCode !== 0 || reply === undefined)
    throw new Error(`${module} failed at ${args.slice(0, 2).join(', ')}.`);
  return reply;
}
