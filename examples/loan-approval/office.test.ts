import { randomBytes } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KnexStore } from '@backstep/store-knex';
import { createHarness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { LoanApproval } from './loan-approval.js';
import { officeOptions, waitingFor } from './office.js';
import { Bank, Mailer } from './services.js';
import { LoanApprovalV1 } from './version-1.js';

const options = officeOptions(randomBytes(32));
const application = { applicant: 'applicant-1', cents: 500_000 };

async function openOffice(t: ExecutionContext, changes = {}) {
  const directory = await mkdtemp(join(tmpdir(), 'loans-'));
  t.teardown(() => rm(directory, { recursive: true }));
  const bank = new Bank();
  const h = await createHarness({
    ...options,
    ...changes,
    store: KnexStore.connect(`sqlite:${join(directory, 'loans.db')}`),
    services: [
      [Bank, bank],
      [Mailer, new Mailer()],
    ],
  });
  t.teardown(() => h.close());
  return { h, bank, directory };
}

test('each approver has a list of the loans that wait for them', async (t) => {
  const { h } = await openOffice(t);
  const small = await h.start(LoanApproval, application, { id: 'small' });
  await h.advance('20d');
  await h.start(LoanApproval, { ...application, cents: 20_000_000 }, { id: 'large' });
  await small.send('risk', { by: 'risk-1' });
  t.deepEqual(await waitingFor(h.engine, 'risk'), ['large']);
  t.deepEqual(await waitingFor(h.engine, 'legal'), ['large', 'small']);
  t.deepEqual(await waitingFor(h.engine, 'legal', { large: true }), ['large']);
  await h.advance('10d');
  t.deepEqual(await waitingFor(h.engine, 'legal'), ['large']);
  t.deepEqual(await waitingFor(h.engine, 'director'), ['small']);
});

test('the database files name neither applicant nor approver', async (t) => {
  const { h, directory } = await openOffice(t);
  const loan = await h.start(LoanApproval, application, { id: 'loan-in-the-clear' });
  await loan.send('risk', { by: 'approver-1' });
  await h.restart();
  await loan.send('legal', { by: 'approver-2' });
  t.deepEqual(await loan.result(), { outcome: 'paid', approvedBy: ['approver-1', 'approver-2'] });
  const files = await Promise.all((await readdir(directory)).map((name) => readFile(join(directory, name))));
  const isStored = (text: string) => files.some((file) => file.includes(text));
  t.deepEqual(['loan-in-the-clear', 'applicant-1', 'approver-'].filter(isStored), ['loan-in-the-clear']);
});

test('sent back for rework across a migration, a loan needs fresh approvals and pays out once', async (t) => {
  const { h, bank } = await openOffice(t, { processes: [LoanApprovalV1] });
  const old = await h.start(LoanApprovalV1, application);
  await old.send('risk', { by: 'risk-1' });

  await h.restart({ processes: options.processes });
  const loan = h.handle(LoanApproval, old.id);
  t.like(await loan.inspect(), { version: 2, at: ['finance', 'legal'], variables: { approvals: { risk: 'risk-1' } } });

  await loan.goBack({ to: 'askDesks' }, { reason: 'The payslips are out of date' });
  await loan.send('legal', { by: 'legal-1' });
  t.deepEqual([(await loan.inspect()).at.toSorted(), bank.payouts.size], [['finance', 'risk'], 0]);
  await h.restart();
  await loan.send('finance', { by: 'finance-1' });
  t.deepEqual(await loan.result(), { outcome: 'paid', approvedBy: ['legal-1', 'finance-1'] });
  t.deepEqual([...bank.payouts.values()], [application]);
  t.is((await loan.trace()).filter((name) => name === 'payOut').length, 1);
});
