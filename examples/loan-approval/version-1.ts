import { type Context, Group, inject, Node, Process } from '@backstep/core';
import { type Application, applicationSchema, type Approval, approvalSchema, DESKS } from './application.js';
import { Bank, Mailer } from './services.js';

/** The release before, with no checks and no deadlines. Only the test of the migration needs it. */
@Process('loan-approval', { input: applicationSchema, snapshots: true })
export class LoanApprovalV1 {
  input!: Application;
  signatures: { desk: string; by: string }[] = [];

  mailer = inject(Mailer);
  bank = inject(Bank);

  @Node()
  askDesks(ctx: Context) {
    return this.mailer.send([...DESKS], 'Please review', ctx.idempotencyKey);
  }

  @Group('decision/desks', { parallel: 2 })
  @Node({ receive: approvalSchema })
  risk({ by }: Approval) {
    this.signatures.push({ desk: 'risk', by });
  }

  @Group('decision/desks')
  @Node({ receive: approvalSchema })
  finance({ by }: Approval) {
    this.signatures.push({ desk: 'finance', by });
  }

  @Group('decision/desks')
  @Node({ receive: approvalSchema })
  compliance({ by }: Approval) {
    this.signatures.push({ desk: 'compliance', by });
  }

  @Node({ irreversible: true })
  payOut(ctx: Context) {
    return this.bank.pay(this.input, ctx.idempotencyKey);
  }
}
