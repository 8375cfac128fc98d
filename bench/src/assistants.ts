import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

/** Starts this trial's assistants one by one, each once the last is ready. Gives a function that SIGKILLs them. */
export async function startAssistants(count: number): Promise<() => Promise<unknown>> {
  const children: ChildProcess[] = [];
  while (children.length < count) {
    const child = fork(process.argv[1]!, [...process.argv.slice(2), 'assist']);
    children.push(child);
    await Promise.race([once(child, 'message'), once(child, 'exit')]);
    if (child.exitCode !== null) throw new Error('An assistant of the trial failed.');
  }
  return () => Promise.all(children.splice(0).map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
}
