import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createHarness } from '@backstep/testing';
import test from 'ava';
import { freshDatabase, sqlKinds } from '../../test/support/stores.js';
import { createReportsTable, ExplicitSave, ImplicitSave } from './save-report.js';

for (const kind of sqlKinds) {
  for (const [form, process] of Object.entries({ implicit: ImplicitSave, explicit: ExplicitSave })) {
    test(`${kind}, ${form}: a failed insert leaves the files, the table and the variables as before`, async (t) => {
      const folder = await mkdtemp(join(tmpdir(), 'backstep-reports-'));
      t.teardown(() => rm(folder, { recursive: true }));
      const database = await freshDatabase(t, kind);
      const knex = database.knex();
      await createReportsTable(knex);
      const h = await createHarness({ processes: [process], store: database.store(), patience: '20s' });
      t.teardown(() => h.close());

      const file = join(folder, 'first.txt');
      const saved = await h.start(process, { title: 'March', text: 'Sales rose.', file });
      t.like(await saved.inspect(), { status: 'completed', variables: { writtenFile: file } });

      const refused = await h.start(process, { title: 'March', text: 'Again.', file: join(folder, 'second.txt') });
      const error = await t.throwsAsync(refused.result());
      t.regex(String(error.cause), /unique constraint/i);
      t.deepEqual(await refused.trace(), ['write', 'deleteFile']);
      t.like(await refused.inspect(), { status: 'failed', variables: { writtenFile: null } });
      t.deepEqual(await readdir(folder), ['first.txt']);
      t.is(await readFile(file, 'utf8'), 'Sales rose.');
      t.deepEqual(await knex('reports'), [{ title: 'March', file }]);
    });
  }
}

test('the demo shows the second save leaving nothing behind, in both forms', async (t) => {
  const demo = fileURLToPath(new URL('demo.ts', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--import=tsx',
    '--conditions=backstep-source',
    demo,
  ]);
  t.is(stdout.match(/second.txt: failed\s+files: first.txt\s+rows: 1\s+writtenFile: null/g)?.length, 2);
});
