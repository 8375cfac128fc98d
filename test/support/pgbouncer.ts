import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, unprivilegedUser } from './postgres-server.js';

export const PGBOUNCER_MISSING =
  'The program pgbouncer was not found: run `apt-get install pgbouncer` or `brew install pgbouncer`.';

/** The path of PgBouncer. Debian puts it in a folder that only root has on PATH. */
export function findPgBouncer(): string | undefined {
  return [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((directory) => join(directory, 'pgbouncer'))
    .find((program) => existsSync(program));
}

/** Starts a PgBouncer in transaction mode on loopback, before a server. It never outlives this process. */
export async function startPgBouncer(serverUrl: string): Promise<{ url: string; stop(): Promise<void> }> {
  const program = findPgBouncer();
  if (!program) throw new Error(PGBOUNCER_MISSING);

  const home = mkdtempSync(join(tmpdir(), 'backstep-pgbouncer-'));
  const owner = unprivilegedUser();
  if (owner) chownSync(home, owner.uid, owner.gid);
  const url = new URL(serverUrl);
  const port = await freePort();
  const settings = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    'auth_file = users',
    'pool_mode = transaction',
  ];
  writeFileSync(join(home, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  writeFileSync(join(home, 'users'), `"${url.username}" "${url.password}"\n`);

  // The shell's input closes even if this process is killed. Its copy of stderr is closed so that a failed start shows.
  const script = '"$1" pgbouncer.ini & exec 2>&-; read -r _; kill -KILL $!; wait; cd /; rm -rf "$2"';
  const shell = spawn('/bin/sh', ['-c', script, 'janitor', program, home], {
    ...owner,
    cwd: home,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const exited = once(shell, 'exit');
  const stop = async () => {
    shell.stdin.end();
    await exited;
  };

  let log = '';
  const isUp = await new Promise<boolean>((resolve) => {
    shell.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (log += text).includes('process up') && resolve(true));
    shell.stderr.on('end', () => resolve(false));
  });
  if (!isUp) {
    await stop();
    throw new Error(`PgBouncer did not start:\n${log}`);
  }
  url.port = String(port);
  return { url: url.href, stop };
}
