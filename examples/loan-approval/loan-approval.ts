import { type Context, Group, inject, Node, OnMessage, OnTimeout, Process } from '@backstep/core';
import {
  type Application,
  applicationSchema,
  type Approval,
  approvalSchema,
  type Desk,
  DESKS,
  type Rejection,
  rejectionSchema,
} from './application.js';
import { CreditCheck, IdentityCheck } from './checks.js';
import { fromVersion1 } from './migration.js';
import { Bank, Mailer } from './services.js';

const LOWEST_SCORE = 600;
const LARGE_CENTS = 10_000_000;

/**
 * Two desks of three grant a loan. After 30 days it goes to the director, and after 60 it lapses.
 * `goBack({ to: 'askDesks' })` sends it back for rework: the approvals so far are void, and the days count afresh.
 */
@Process('loan-approval', {
  version: 2,
  migrate: { 1: fromVersion1 },
  input: applicationSchema,
  freezeOnFailure: true,
  snapshots: true,
  // Attributes are stored in the clear, so they say nothing of who applies.
  attributes: (p) => ({ large: p.input.cents >= LARGE_CENTS }),
})
export class LoanApproval {
  declare messages: Desk | 'director' | 'reject';
  input!: Application;
  output?: { outcome: 'paid'; approvedBy: string[] } | { outcome: 'rejected'; reason: string } | { outcome: 'lapsed' };

  identified = false;
  score = 0;
  approvals: Partial<Record<Desk | 'director', string>> = {};
  escalated = false;

  mailer = inject(Mailer);
  bank = inject(Bank);

  @Group('checks', { parallel: 'all' })
  @Node({ call: () => IdentityCheck, input: (p) => p.input.applicant })
  checkIdentity(identified: boolean) {
    this.identified = identified;
  }

  @Group('checks')
  @Node({ call: () => CreditCheck, input: (p) => p.input.applicant })
  checkCredit(score: number) {
    this.score = score;
  }

  @Node({ when: (p) => !p.identified || p.score < LOWEST_SCORE })
  failChecks(ctx: Context) {
    this.output = { outcome: 'rejected', reason: this.identified ? 'Low credit score' : 'Unknown applicant' };
    ctx.finish();
  }

  @Node()
  askDesks(ctx: Context) {
    return this.mailer.send([...DESKS], 'Please review', ctx.idempotencyKey);
  }

  // Each wait has its approver's name, so the view's `at` lists who is waited on.
  @Group('decision/desks', { parallel: 2 })
  @Node({ receive: approvalSchema })
  risk({ by }: Approval) {
    this.approvals.risk = by;
  }

  @Group('decision/desks')
  @Node({ receive: approvalSchema })
  finance({ by }: Approval) {
    this.approvals.finance = by;
  }

  @Group('decision/desks')
  @Node({ receive: approvalSchema })
  legal({ by }: Approval) {
    this.approvals.legal = by;
  }

  @OnTimeout({ on: 'decision/desks', after: '7d', afterExecute: 'resume' })
  remind(ctx: Context) {
    const silent = DESKS.filter((desk) => !this.approvals[desk]);
    return this.mailer.send(silent, 'Reminder', ctx.idempotencyKey);
  }

  @OnTimeout({ on: 'decision/desks', after: '30d', afterExecute: 'skip' })
  escalate(ctx: Context) {
    this.escalated = true;
    return this.mailer.send(['director'], 'Escalated', ctx.idempotencyKey);
  }

  @Group('decision')
  @Node({ when: (p) => p.escalated, receive: approvalSchema })
  director({ by }: Approval) {
    this.approvals.director = by;
  }

  // One refusal is a veto, whoever is being waited on.
  @OnMessage({ on: 'decision', schema: rejectionSchema, afterExecute: 'skip' })
  reject({ by, reason }: Rejection) {
    this.output = { outcome: 'rejected', reason: `${by}: ${reason}` };
  }

  @OnTimeout({ on: 'decision', after: '60d', afterExecute: 'skip' })
  lapse() {
    this.output = { outcome: 'lapsed' };
  }

  @Node({ when: (p) => p.output === undefined, irreversible: true })
  async payOut(ctx: Context) {
    await this.bank.pay(this.input, ctx.idempotencyKey);
    this.output = { outcome: 'paid', approvedBy: Object.values(this.approvals) };
  }
}
