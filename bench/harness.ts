// Times a whole harness test of a 60-day process: the first in this program, then the median of those that follow.
import assert from 'node:assert/strict';
import { Group, Node, Process } from '@backstep/core';
import { createHarness } from '@backstep/testing';
import { CreditCheck, IdentityCheck } from '../examples/loan-approval/checks.js';
import { LoanApproval } from '../examples/loan-approval/loan-approval.js';
import { Bank, Bureau, Mailer } from '../examples/loan-approval/services.js';

const WARM_RUNS = 21;

@Process('reminders')
class Reminders {
  output = 0;

  @Group('daily', { while: (p) => p.output < 60 })
  @Node({ delay: '1d' })
  remind() {
    this.output++;
  }
}

async function loan(): Promise<void> {
  const h = await createHarness({
    processes: [LoanApproval, IdentityCheck, CreditCheck],
    services: [Bank, Bureau, Mailer].map((Service) => [Service, new Service()]),
  });
  const application = await h.start(LoanApproval, { applicant: 'applicant-1', cents: 500_000 });
  await h.advance('60d');
  assert.deepEqual(await application.result(), { outcome: 'lapsed' });
  await h.close();
}

async function reminders(): Promise<void> {
  const h = await createHarness({ processes: [Reminders] });
  const daily = await h.start(Reminders);
  await h.advance('60d');
  assert.equal(await daily.result(), 60);
  await h.close();
}

const job = [loan, reminders].find(({ name }) => name === process.argv[2]);
if (job === undefined) {
  console.log('Usage: node --import=tsx --conditions=backstep-source bench/harness.ts loan|reminders');
  process.exit(1);
}
const times: number[] = [];
while (times.length <= WARM_RUNS) {
  const start = performance.now();
  await job();
  times.push(performance.now() - start);
}
const cold = times.shift()!;
const warm = times.toSorted((a, b) => a - b)[WARM_RUNS >> 1]!;
console.log(`${job.name}: ${cold.toFixed(1)} ms cold, ${warm.toFixed(1)} ms warm`);
