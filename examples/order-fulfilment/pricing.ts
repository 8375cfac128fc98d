import { Node, Process } from '@backstep/core';
import type { Address, Line } from './order.js';

const POSTAGE_ABROAD_CENTS = 900;

/** Works out a total in cents. It has no effects, so it need not be stored: after a crash it is just called again. */
@Process('pricing', { inMemory: true })
export class Pricing {
  input!: { lines: Line[]; address?: Address | undefined };
  output = 0;

  @Node()
  addLines() {
    for (const { quantity, unitCents } of this.input.lines) this.output += quantity * unitCents;
  }

  @Node({ when: (p) => p.input.address?.abroad === true })
  addPostage() {
    this.output += POSTAGE_ABROAD_CENTS;
  }
}
