import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, chownSync, existsSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, type Socket, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

/** A throwaway PostgreSQL on a loopback port. It never outlives the process that started it. */
export interface PostgresServer {
  url: string;
  /** Stops the server for good and deletes its data. */
  stop(): Promise<void>;
  /** Stops and starts it. `immediate` skips the clean shutdown, as a crash would. */
  restart(options?: { immediate?: boolean }): Promise<void>;
  /** Takes it down, keeping its data, until `resume()`. */
  halt(options?: { immediate?: boolean }): Promise<void>;
  /** Starts it again at the same URL. */
  resume(): Promise<void>;
}

export const POSTGRES_MISSING =
  'The server programs initdb and pg_ctl were not found: run `apt-get install postgresql` or `brew install postgresql`.';

/** The folder of PostgreSQL's server programs: on PATH, or else the newest from Debian or Homebrew. */
export function findPostgres(): string | undefined {
  const installed = ['/usr/lib/postgresql', '/opt/homebrew/opt', '/usr/local/opt']
    .filter((parent) => existsSync(parent))
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name, 'bin')))
    .filter((directory) => directory.includes('postgresql'))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return [...(process.env.PATH ?? '').split(delimiter), ...installed].find((directory) =>
    ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(directory, program))),
  );
}

/** Starts a server with PostgreSQL's default settings, but for those given. */
export async function startPostgres({ settings = {} }: { settings?: Record<string, number | string> } = {}) {
  const programs = findPostgres();
  if (!programs) throw new Error(POSTGRES_MISSING);

  const home = mkdtempSync(join(tmpdir(), 'backstep-postgres-'));
  const owner = unprivilegedUser();
  if (owner) chownSync(home, owner.uid, owner.gid);
  // Without a valid locale in its environment the server refuses to start on macOS.
  const options = { ...owner, cwd: home, env: { PATH: process.env.PATH, PGDATA: join(home, 'data'), LC_ALL: 'C' } };
  const run = (program: string, ...args: string[]) => promisify(execFile)(join(programs, program), args, options);

  // The janitor acts when its input closes, which happens even if this process is killed.
  const cleanUp = 'read -r _; "$1" stop -m immediate; cd /; rm -rf "$2"';
  const janitor = spawn('/bin/sh', ['-c', cleanUp, 'janitor', join(programs, 'pg_ctl'), home], {
    ...options,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const cleanedUp = once(janitor, 'exit');
  janitor.unref();
  (janitor.stdin as Socket).unref();

  const password = randomUUID();
  writeFileSync(join(home, 'password'), password);
  await run('initdb', '--username=postgres', '--auth=scram-sha-256', '--pwfile=password', '-E', 'UTF8', '--no-sync');
  const port = await freePort();
  const lines = Object.entries({ listen_addresses: '127.0.0.1', port, unix_socket_directories: '', ...settings });
  appendFileSync(join(home, 'data/postgresql.conf'), lines.map(([name, value]) => `${name} = '${value}'\n`).join(''));

  const server: PostgresServer = {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    async stop() {
      janitor.ref();
      janitor.stdin.end();
      await cleanedUp;
    },
    async restart(how) {
      await server.halt(how);
      await server.resume();
    },
    async halt({ immediate = false } = {}) {
      await run('pg_ctl', 'stop', '-m', immediate ? 'immediate' : 'fast');
    },
    async resume() {
      await run('pg_ctl', 'start', '--wait', '--log=log').catch((cause: unknown) => {
        throw new Error(`PostgreSQL did not start:\n${readFileSync(join(home, 'log'), 'utf8')}`, { cause });
      });
    },
  };
  await server.resume();
  return server;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
