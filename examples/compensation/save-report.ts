import { rm, writeFile } from 'node:fs/promises';
import { type Context, Group, Node, OnException, Process } from '@backstep/core';
import type { Knex } from 'knex';

/** A report to save. Its title must be new to the `reports` table. */
export interface Report {
  title: string;
  text: string;
  file: string;
}

export function createReportsTable(knex: Knex): Promise<void> {
  return knex.schema.createTable('reports', (table) => {
    table.string('title').primary();
    table.text('file').notNullable();
  });
}

/** The implicit form: under `commit: 'wait'`, all that runs up to the next wait, or the end, is one transaction. */
@Process('save-report-implicit', { commit: 'wait' })
export class ImplicitSave {
  input!: Report;
  writtenFile: string | null = null;

  @Group('save')
  @Node()
  async write() {
    this.writtenFile = await writeReport(this.input);
  }

  @Group('save')
  @Node()
  insert(ctx: Context) {
    return insertReport(this.input, ctx);
  }

  // It runs before the rollback, while `writtenFile` still has its uncommitted value.
  @OnException({ on: 'save', executeOnRollback: true })
  async deleteFile() {
    if (this.writtenFile) await rm(this.writtenFile, { force: true });
  }
}

/** The explicit form: a group marks the transaction, and the handler guards a group inside it. */
@Process('save-report-explicit')
export class ExplicitSave {
  input!: Report;
  writtenFile: string | null = null;

  @Group('atomic', { transaction: true })
  @Group('atomic/save')
  @Node()
  async write() {
    this.writtenFile = await writeReport(this.input);
  }

  @Group('atomic/save')
  @Node()
  insert(ctx: Context) {
    return insertReport(this.input, ctx);
  }

  // `on: 'atomic'` would work too.
  @OnException({ on: 'atomic/save', executeOnRollback: true })
  async deleteFile() {
    if (this.writtenFile) await rm(this.writtenFile, { force: true });
  }
}

async function writeReport({ file, text }: Report): Promise<string> {
  await writeFile(file, text);
  return file;
}

async function insertReport({ title, file }: Report, ctx: Context): Promise<void> {
  const db = await ctx.db();
  await db('reports').insert({ title, file });
}
