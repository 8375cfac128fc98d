import { inject, Node, Process } from '@backstep/core';
import { Bureau } from './services.js';

/** Whether the bureau knows the applicant. */
@Process('identity-check')
export class IdentityCheck {
  input!: string;
  output = false;
  bureau = inject(Bureau);

  @Node({ timeout: '30s' })
  async lookUp() {
    this.output = await this.bureau.knows(this.input);
  }
}

/** The applicant's credit score. */
@Process('credit-check')
export class CreditCheck {
  input!: string;
  output = 0;
  bureau = inject(Bureau);

  @Node({ timeout: '30s' })
  async fetchScore() {
    this.output = await this.bureau.score(this.input);
  }
}
