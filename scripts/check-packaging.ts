// Checks what is released. Arguments pick among the checks, and `--keep` leaves their folders behind.
//   contents   lints each tarball and its types
//   tarballs   installs the tarballs in an empty project, and uses them there
//   git        does the same with the last commit, by its git URL
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { packageDirectory, packageNames, readManifest, root } from './workspace.js';

const { values: flags, positionals } = parseArgs({ options: { keep: { type: 'boolean' } }, allowPositionals: true });
const rootManifest = readManifest(root);
const fixtures = join(root, 'test/fixtures');
const DEPENDENCY_FIELDS = ['dependencies', 'optionalDependencies', 'peerDependencies'] as const;
const IMPORTED_PACKAGE = /(?:^import |^(?:import|export|\}).* from |\bimport\()'(?!node:)((?:@[\w-]+\/)?\w[\w.-]*)/gm;

/** Each install may compile sqlite3, and optimising it would take most of this script's time. */
const env = { ...process.env, CFLAGS: '-O0', CXXFLAGS: '-O0' };

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity });
  return stdout;
}

function binOf(project: string, command: string): string {
  return join(project, 'node_modules/.bin', command);
}

/** Hoisting would hide an import that a package does not declare, until an install lays the packages out otherwise. */
function checkDependencies(directory: string): void {
  const manifest = readManifest(directory);
  const declared = new Set<string>();
  for (const field of DEPENDENCY_FIELDS) {
    for (const [name, range] of Object.entries(manifest[field] ?? {})) {
      declared.add(name);
      const fix = `${manifest.name} needs ${name}@${range}: add it to ${field} in the root package.json.`;
      if (!name.startsWith('@backstep/')) assert.equal(rootManifest[field]?.[name], range, fix);
    }
  }
  const sources = readdirSync(join(directory, 'src'), { recursive: true, encoding: 'utf8' });
  for (const file of sources.filter((name) => name.endsWith('.ts'))) {
    for (const [, name = ''] of readFileSync(join(directory, 'src', file), 'utf8').matchAll(IMPORTED_PACKAGE)) {
      assert.ok(declared.has(name), `${manifest.name} imports ${name} in ${file}: add it to its package.json.`);
    }
  }
}

/** Gives the tarball of each package, and that of the root. */
async function pack(): Promise<{ ofPackages: string[]; ofRoot: string }> {
  const folder = join(scratch, 'packed');
  await run(root, 'npx', '-y', rootManifest.packageManager!, '-r', 'pack', '--pack-destination', folder);
  const find = (prefix: string): string => {
    const file = readdirSync(folder).find((name) => new RegExp(`^${prefix}-\\d`).test(name));
    assert.ok(file, `Packing made no tarball for ${prefix}.`);
    return join(folder, file);
  };
  return { ofPackages: packageNames.map((name) => find(`backstep-${name}`)), ofRoot: find('backstep') };
}

async function lint(tarball: string, entryPoints: string[]): Promise<void> {
  await run(root, binOf(root, 'publint'), 'run', tarball, '--strict');
  await run(root, binOf(root, 'attw'), tarball, '--profile', 'esm-only', '--entrypoints', ...entryPoints);
}

/** Installs `specs` in a new project, and gives its folder. */
async function install(name: string, specs: string[]): Promise<string> {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '@types/node@20', ...specs);
  return project;
}

/** Uses every package in a project where they go by the names `<scope>/core` and so on. */
async function use(project: string, scope: string): Promise<void> {
  const programs = readdirSync(fixtures).filter((file) => file.startsWith('installed-'));
  for (const file of programs) {
    writeFileSync(
      join(project, file),
      readFileSync(join(fixtures, file), 'utf8').replaceAll('@backstep/', `${scope}/`),
    );
  }
  const options = ['--strict', '--target', 'es2022', '--module', 'nodenext', '--types', 'node', '--outDir', 'out'];
  await run(project, binOf(root, 'tsc'), ...options, ...programs);

  assert.equal(await run(project, 'node', 'out/installed-app.js'), 'Hello, Ada!\nHello, Ada!\n');
  assert.equal(await run(project, 'node', 'out/installed-harness.js'), 'Welcome, Grace!\n');
  assert.equal(await run(project, 'node', 'out/installed-commonjs.cjs'), 'Twice 21 is 42.\n');
  for (const name of packageNames) await run(project, 'node', '-e', `require('${scope}/${name}')`);

  const backstep = binOf(project, 'backstep');
  assert.match(await run(project, backstep, 'list', '--db', 'sqlite:greetings.db'), /for-ada .*greeting.* completed/);
  assert.match(await run(project, backstep, 'diagram', 'installed-greeting.ts'), /flowchart[^]*introduced/);
}

let packing: ReturnType<typeof pack> | undefined;

const checks: Record<string, () => Promise<void>> = {
  async contents() {
    const { ofPackages, ofRoot } = await (packing ??= pack());
    for (const tarball of ofPackages) await lint(tarball, ['.']);
    await lint(ofRoot, packageNames);
  },
  async tarballs() {
    // The root stays out, or its dependencies would hide one that a package forgot.
    const project = await install('tarballs', (await (packing ??= pack())).ofPackages);
    await use(project, '@backstep');
    for (const name of packageNames) {
      const installed = join(project, 'node_modules/@backstep', name);
      assert.ok(existsSync(join(installed, 'LICENSE')), `The tarball of ${name} has no LICENSE.`);
      assert.doesNotMatch(readFileSync(join(installed, 'package.json'), 'utf8'), /backstep-source|workspace:/);
    }
  },
  async git() {
    const project = await install('git', [`git+${pathToFileURL(root).href}`]);
    await use(project, 'backstep');
    assert.ok(existsSync(join(project, 'node_modules/backstep/LICENSE')), 'The root package has no LICENSE.');
  },
};

for (const name of packageNames) checkDependencies(packageDirectory(name));
for (const lockfile of ['pnpm-lock.yaml', 'bench/pnpm-lock.yaml']) {
  assert.ok(!readFileSync(join(root, lockfile), 'utf8').includes('tarball:'), `${lockfile} holds a download address.`);
}

const scratch = mkdtempSync(join(tmpdir(), 'backstep-packaging-'));
await Promise.all(
  (positionals.length > 0 ? positionals : Object.keys(checks)).map(async (name) => {
    try {
      assert.ok(checks[name], `The checks are ${Object.keys(checks).join(', ')}.`);
      await checks[name]();
      console.log(`${name}: passed`);
    } catch (error) {
      console.error(`${name}: failed`, error);
      process.exitCode = 1;
    }
  }),
);
if (flags.keep) console.log(`The tarballs and the projects are in ${scratch}`);
else rmSync(scratch, { recursive: true, force: true });
