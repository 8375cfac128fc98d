import { inject } from '@backstep/core';
import type { Order } from './order.js';
import { Records } from './records.js';

/** A passing fault, worth another try. */
export class GatewayDown extends Error {}

/** The bank's last word. */
export class CardDeclined extends Error {}

/** A pretend payment gateway. Like a real one, it answers a repeated key with the first charge. */
export class Payments {
  private readonly records = inject(Records);
  private readonly triedKeys = new Set<string>();

  async charge({ id, card }: Order, cents: number, key: string): Promise<string> {
    if (card === 'declined') throw new CardDeclined('the card was declined');
    if (card === 'flaky' && !this.triedKeys.has(key)) {
      this.triedKeys.add(key);
      throw new GatewayDown('the payment gateway is down');
    }
    return this.records.put('charge', key, { order: id, cents });
  }

  async refund(chargeId: string, key: string): Promise<void> {
    await this.records.put('refund', key, { chargeId });
  }
}

/** Keeps each invoice as a file. */
export class Invoices {
  private readonly records = inject(Records);

  write({ id, lines }: Order, chargeId: string, key: string): Promise<string> {
    return this.records.put('invoice', key, { order: id, lines, chargeId });
  }

  remove(invoiceId: string): Promise<void> {
    return this.records.remove(invoiceId);
  }
}

/** A pretend mail service. */
export class Mailer {
  private readonly records = inject(Records);

  async sendShippingNotice({ id }: Order, key: string): Promise<void> {
    await this.records.put('email', key, { order: id });
  }
}
