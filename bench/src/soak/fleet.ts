import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';

/** Worker processes, each replaced as soon as it ends. */
export class Fleet {
  /** Workers that failed without being killed. */
  crashes = 0;
  readonly #workers = new Set<ChildProcess>();
  readonly #events = new EventEmitter();
  #isStopped = false;

  constructor(
    private readonly url: string,
    size: number,
  ) {
    for (let count = 0; count < size; count++) this.#spawn();
  }

  /** The next worker to commit a step. */
  async busyWorker(signal: AbortSignal): Promise<ChildProcess> {
    const [worker] = await once(this.#events, 'busy', { signal });
    return worker as ChildProcess;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all([...this.#workers].map(kill));
  }

  #spawn(): void {
    const worker = fork(new URL('worker.js', import.meta.url), { execArgv: [], env: { SOAK_DATABASE: this.url } });
    this.#workers.add(worker);
    worker.on('message', () => {
      if (!worker.killed) this.#events.emit('busy', worker);
    });
    worker.on('exit', (code) => {
      this.#workers.delete(worker);
      if (!worker.killed && code !== 0) this.crashes++;
      if (!this.#isStopped) this.#spawn();
    });
  }
}

export async function kill(worker: ChildProcess): Promise<void> {
  worker.kill('SIGKILL');
  await once(worker, 'exit');
}
