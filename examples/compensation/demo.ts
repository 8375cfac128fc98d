// Saves one report twice in each form. The second insert breaks the primary key, so its file has to go.
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine, UnhandledProcessError } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { createReportsTable, ExplicitSave, ImplicitSave } from './save-report.js';

for (const [form, process] of Object.entries({ Implicit: ImplicitSave, Explicit: ExplicitSave })) {
  console.log(`${form} transaction`);
  const folder = await mkdtemp(join(tmpdir(), 'backstep-reports-'));
  const files = join(folder, 'files');
  await mkdir(files);
  const store = KnexStore.connect(`sqlite:${join(folder, 'reports.db')}`);
  await createReportsTable(store.knex);
  const engine = await Engine.open({ store, processes: [process] });

  for (const name of ['first.txt', 'second.txt']) {
    const saving = await engine.start(process, { title: 'March', text: 'Sales rose.', file: join(files, name) });
    await saving.result().catch((error: unknown) => {
      if (!(error instanceof UnhandledProcessError)) throw error;
    });
    const { status, variables } = await saving.inspect();
    console.log(`   Saving "March" as ${name}: ${status}`);
    console.log(`      files: ${(await readdir(files)).join(', ')}`);
    console.log(`      rows: ${(await store.knex('reports')).length}`);
    console.log(`      writtenFile: ${variables.writtenFile}`);
  }

  await engine.close();
  await rm(folder, { recursive: true });
}
