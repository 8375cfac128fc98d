// Installs Backstep as users do, in empty projects outside the checkout, and compiles and runs a process in each.
// Arguments pick the ways to check: `tarballs`, `git`. The second installs the last commit.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { packageDirectory, packageNames, readManifest, root } from './workspace.js';

const rootManifest = readManifest(root);
const manifests = packageNames.map((name) => readManifest(packageDirectory(name)));
const scratch = mkdtempSync(join(tmpdir(), 'backstep-packaging-'));

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, maxBuffer: Infinity });
  return stdout;
}

function checkManifests(): void {
  for (const manifest of manifests) {
    for (const field of ['dependencies', 'optionalDependencies', 'peerDependencies'] as const) {
      for (const [name, range] of Object.entries(manifest[field] ?? {})) {
        if (name.startsWith('@backstep/')) continue;
        const fix = `${manifest.name} needs ${name}@${range}: add it to ${field} in the root package.json.`;
        assert.equal(rootManifest[field]?.[name], range, fix);
      }
    }
  }
  for (const lockfile of ['pnpm-lock.yaml', 'bench/pnpm-lock.yaml']) {
    assert.ok(
      !readFileSync(join(root, lockfile), 'utf8').includes('tarball:'),
      `${lockfile} holds a download address.`,
    );
  }
}

/** Installs `specs` in an empty project, where the packages then go by the names `<scope>/core` and so on. */
async function checkInstall(way: string, scope: string, specs: string[]): Promise<string> {
  const project = join(scratch, way);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '@types/node@20', ...specs);

  const program = readFileSync(join(root, 'test/fixtures/installed-app.ts'), 'utf8');
  writeFileSync(join(project, 'app.ts'), program.replaceAll('@backstep/', `${scope}/`));
  const tsc = join(root, 'node_modules/.bin/tsc');
  await run(project, tsc, '--strict', '--target', 'es2022', '--module', 'nodenext', '--types', 'node', 'app.ts');
  assert.equal(await run(project, 'node', 'app.js'), 'Hello, Ada!\nHello, Ada!\n');

  for (const name of packageNames) await run(project, 'node', '-e', `require('${scope}/${name}')`);
  for (const command of manifests.flatMap(({ bin }) => Object.keys(bin ?? {}))) {
    await run(project, join(project, 'node_modules/.bin', command), '--help');
  }
  return join(project, 'node_modules', scope);
}

const ways: Record<string, () => Promise<void>> = {
  async tarballs() {
    const packed = join(scratch, 'packed');
    await run(root, 'npx', '-y', rootManifest.packageManager!, '-r', 'pack', '--pack-destination', packed);
    // The root is packed too. It stays out, or its dependencies would hide one that a package forgot.
    const tarballs = readdirSync(packed)
      .filter((file) => !/^backstep-\d/.test(file))
      .map((file) => join(packed, file));
    const installed = await checkInstall('tarballs', '@backstep', tarballs);
    for (const name of packageNames) {
      assert.ok(existsSync(join(installed, name, 'LICENSE')), `The tarball of ${name} has no LICENSE.`);
      const manifest = readFileSync(join(installed, name, 'package.json'), 'utf8');
      assert.doesNotMatch(manifest, /backstep-source|workspace:/);
    }
  },
  async git() {
    const installed = await checkInstall('git', 'backstep', [`git+${pathToFileURL(root).href}`]);
    assert.ok(existsSync(join(installed, 'LICENSE')), 'The root package has no LICENSE.');
  },
};

checkManifests();
// Side by side, because each spends its time compiling sqlite3 on one core.
await Promise.all(
  (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ways)).map(async (way) => {
    try {
      assert.ok(ways[way], `The ways to check are ${Object.keys(ways).join(' and ')}.`);
      await ways[way]();
      console.log(`${way}: installed, compiled against, and ran a process in memory and on SQLite`);
    } catch (error) {
      console.error(`${way}: failed`, error);
      process.exitCode = 1;
    }
  }),
);
rmSync(scratch, { recursive: true, force: true });
