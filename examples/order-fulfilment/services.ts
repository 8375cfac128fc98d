import { inject } from '@backstep/core';
import type { Order } from './order.js';
import { Records } from './records.js';

/** A passing fault, worth another try. */
export class GatewayDown extends Error {}

/** The bank's last word. */
export class CardDeclined extends Error {}

/** A pretend warehouse, which never runs out. */
export class Warehouse {
  private readonly records = inject(Records);

  reserve(lines: Order['lines'], key: string): Promise<string> {
    return this.records.put('reservation', key, lines);
  }

  release(reservationId: string): Promise<void> {
    return this.records.remove(reservationId);
  }
}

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
}

/** A pretend accounting system. */
export class Invoices {
  private readonly records = inject(Records);

  write({ id, lines }: Order, chargeId: string, key: string): Promise<string> {
    return this.records.put('invoice', key, { order: id, lines, chargeId });
  }
}
