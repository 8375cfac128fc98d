import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Engine, MemoryStore, NodeTimeoutError } from '@backstep/core';
import { transformFile } from '@swc/core';
import test from 'ava';
import { Container } from 'typedi';
import { writeBundle } from './support/bundle.js';

const root = join(import.meta.dirname, '..');
const OUTPUT = ['quoted 40', 'approved by Ada', 'invoiced after Declined: true'];

/** A copy of the fixture as an application of its own, set to one decorator mode. */
function project(t, mode = 'standard') {
  const directory = mkdtempSync(join(tmpdir(), 'backstep-builds-'));
  t.teardown(() => rmSync(directory, { recursive: true }));
  cpSync(join(root, 'test/fixtures/builds'), directory, { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(directory, 'node_modules'));
  const compilerOptions = { experimentalDecorators: mode === 'experimental', rootDir: '.', outDir: 'out' };
  const tsconfig = { extends: join(root, 'tsconfig.base.json'), compilerOptions, include: ['*.ts'] };
  writeFileSync(join(directory, 'tsconfig.json'), JSON.stringify(tsconfig));
  writeFileSync(join(directory, 'package.json'), '{ "type": "module" }');
  return directory;
}

async function node(cwd, ...args) {
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(cwd, 'tsconfig.json') };
  return (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
}

async function runApp(directory, entry, ...phases) {
  return JSON.parse(await node(directory, '--import=tsx', '--conditions=backstep-source', entry, 'app.db', ...phases));
}

/** Bundles a module together with a copy of Backstep, and minifies both. */
function bundle(directory, entry) {
  const outfile = join(directory, 'bundle.js');
  writeBundle(join(directory, entry), outfile, { minify: true, external: ['knex', 'typedi'] });
  return outfile;
}

/** Each compiles the application and gives the file to run. */
const compilers = {
  tsx: async () => 'app.ts',
  async tsc(directory) {
    await node(directory, join(root, 'node_modules/typescript/bin/tsc'), '-p', '.');
    return 'out/app.js';
  },
  async swc(directory, mode) {
    for (const name of ['app', 'order']) {
      const { code } = await transformFile(join(directory, `${name}.ts`), {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform:
            mode === 'standard' ? { decoratorVersion: '2022-03' } : { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      // The source goes, or the loader that serves Backstep's own sources would prefer it.
      rmSync(join(directory, `${name}.ts`));
      writeFileSync(join(directory, `${name}.js`), code);
    }
    return 'app.js';
  },
};

for (const mode of ['standard', 'experimental']) {
  for (const [compiler, compile] of Object.entries(compilers)) {
    test.serial(`${mode} decorators under ${compiler} give the same nodes and error matching`, async (t) => {
      const directory = project(t, mode);
      const seen = await runApp(directory, await compile(directory, mode), 'start', 'finish');
      t.like(seen, { decoratorMode: mode, status: 'completed' });
      t.deepEqual(seen.output, OUTPUT);
    });
  }
}

test.serial('an instance started from source is resumed from a minified bundle', async (t) => {
  const directory = project(t);
  t.like(await runApp(directory, 'app.ts', 'start'), { className: 'Declined', status: 'waiting', at: ['approved'] });

  const resumed = JSON.parse(await node(directory, bundle(directory, 'app.ts'), 'app.db', 'finish'));
  t.not(resumed.className, 'Declined');
  t.deepEqual(resumed.output, OUTPUT);
});

test.serial('a process decorated with one copy of core is run by another, and their errors match', async (t) => {
  const other = await import(pathToFileURL(bundle(project(t), 'order.ts')).href);
  t.not(other.NodeTimeoutError, NodeTimeoutError);

  Container.set(other.Prices, new other.Prices());
  const engine = await Engine.open({ store: new MemoryStore(), processes: [other.Order] });
  t.teardown(() => engine.close());
  const { id } = await engine.start(other.Order, { quantity: 2 });
  await engine.handle(id).send('approved', 'Ada');
  t.deepEqual(await engine.handle(id).result(), OUTPUT);
});
