// Installs the dependencies of each folder named (the root by default), unless they are up to date.
// Plain JavaScript, because it runs before anything that could compile TypeScript is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

for (const cwd of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  const stamp = `${cwd}/node_modules/.installed-from`;
  const wanted = () => ['package.json', 'pnpm-workspace.yaml', 'pnpm-lock.yaml'].map((f) => read(`${cwd}/${f}`)).join();
  if (read(stamp) === wanted()) continue;

  console.log('Installing dependencies. The first time, the SQLite drivers may take a few minutes to compile.');
  const install = `npx -y ${packageManager} install --prod=false --config.confirm-modules-purge=false`;
  if (spawnSync(install, { cwd, shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
  writeFileSync(stamp, wanted());
}
