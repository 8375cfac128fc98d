import { createHarness } from '@backstep/testing';
import test, { type ExecutionContext } from 'ava';
import { CreditCheck, IdentityCheck } from './checks.js';
import { LoanApproval } from './loan-approval.js';
import { Bank, Bureau, Mailer } from './services.js';

async function apply(t: ExecutionContext, bureau = new Bureau()) {
  const bank = new Bank();
  const mailer = new Mailer();
  const h = await createHarness({
    processes: [LoanApproval, IdentityCheck, CreditCheck],
    services: [
      [Bank, bank],
      [Bureau, bureau],
      [Mailer, mailer],
    ],
  });
  t.teardown(() => h.close());
  const loan = await h.start(LoanApproval, { applicant: 'applicant-1', cents: 500_000 });
  const waitedOn = async () => (await loan.inspect()).at.toSorted();
  const mailed = (subject: string) =>
    [...mailer.sent.values()].filter((mail) => mail.subject === subject).map(({ to }) => to);
  return { h, loan, bank, waitedOn, mailed };
}

test('two approvals of three pay out once, across a restart', async (t) => {
  const { h, loan, bank, waitedOn } = await apply(t);
  t.deepEqual(await waitedOn(), ['finance', 'legal', 'risk']);
  await loan.send('legal', { by: 'legal-1' });
  await h.restart();
  t.deepEqual(await waitedOn(), ['finance', 'risk']);
  await loan.send('risk', { by: 'risk-1' });
  t.deepEqual(await loan.result(), { outcome: 'paid', approvedBy: ['legal-1', 'risk-1'] });
  t.is(bank.payouts.size, 1);
});

test('a desk that approves twice counts once', async (t) => {
  const { loan, waitedOn } = await apply(t);
  await loan.send('risk', { by: 'risk-1' });
  await loan.send('risk', { by: 'risk-2' });
  t.deepEqual(await waitedOn(), ['finance', 'legal']);
});

test('the checks overlap', async (t) => {
  const bureau = new Bureau();
  // The first check can end only once the second has begun.
  const scoring = new Promise<void>((begun) => {
    bureau.score = async () => {
      begun();
      return 720;
    };
  });
  bureau.knows = () => scoring.then(() => true);
  const { loan } = await apply(t, bureau);
  t.like(await loan.inspect(), { status: 'waiting', variables: { identified: true, score: 720 } });
});

test('a low score is rejected before any desk is asked', async (t) => {
  const { loan, mailed } = await apply(t, Object.assign(new Bureau(), { score: async () => 599 }));
  t.deepEqual(await loan.result(), { outcome: 'rejected', reason: 'Low credit score' });
  t.deepEqual(mailed('Please review'), []);
});

test('an unsigned approval and a rejection with no reason are refused to the sender', async (t) => {
  const { loan, waitedOn } = await apply(t);
  await t.throwsAsync(loan.send('risk', { by: ' ' }), { message: /by/ });
  await t.throwsAsync(loan.send('reject', { by: 'risk-1', reason: '' }), { message: /reason/ });
  t.deepEqual(await waitedOn(), ['finance', 'legal', 'risk']);
});

test('one rejection outweighs an approval', async (t) => {
  const { loan, bank } = await apply(t);
  await loan.send('risk', { by: 'risk-1' });
  await loan.send('reject', { by: 'legal-1', reason: 'No title deed' });
  t.deepEqual(await loan.result(), { outcome: 'rejected', reason: 'legal-1: No title deed' });
  t.is(bank.payouts.size, 0);
});

test('weekly reminders go to the silent desks, and the wait goes on', async (t) => {
  const { h, loan, waitedOn, mailed } = await apply(t);
  await h.advance('7d');
  await loan.send('finance', { by: 'finance-1' });
  await h.advance('7d');
  t.deepEqual(mailed('Reminder'), [
    ['risk', 'finance', 'legal'],
    ['risk', 'legal'],
  ]);
  t.deepEqual(await waitedOn(), ['legal', 'risk']);
});

test('after 30 days the director decides, and the desks no longer can', async (t) => {
  const { h, loan, waitedOn } = await apply(t);
  await h.advance('30d');
  await loan.send('risk', { by: 'risk-1' });
  await loan.send('legal', { by: 'legal-1' });
  t.deepEqual(await waitedOn(), ['director']);
  await loan.send('director', { by: 'director-1' });
  t.deepEqual(await loan.result(), { outcome: 'paid', approvedBy: ['director-1'] });
});

test('an application that nobody answers lapses on day 60', async (t) => {
  const { h, loan, bank, mailed } = await apply(t);
  await h.advance('59d');
  await h.restart();
  t.like(await loan.inspect(), { status: 'waiting' });
  await h.advance('1d');
  t.deepEqual(await loan.result(), { outcome: 'lapsed' });
  t.deepEqual([mailed('Reminder').length, mailed('Escalated').length, bank.payouts.size], [4, 1, 0]);
});

test('a loan sent back for rework needs fresh approvals, and pays out once', async (t) => {
  const { loan, bank, waitedOn, mailed } = await apply(t);
  await loan.send('risk', { by: 'risk-1' });
  await loan.goBack({ to: 'askDesks' }, { reason: 'The payslips are out of date' });
  t.is(mailed('Please review').length, 2);
  await loan.send('legal', { by: 'legal-1' });
  t.deepEqual(await waitedOn(), ['finance', 'risk']);
  await loan.send('finance', { by: 'finance-1' });
  t.deepEqual(await loan.result(), { outcome: 'paid', approvedBy: ['legal-1', 'finance-1'] });
  t.is(bank.payouts.size, 1);
});
