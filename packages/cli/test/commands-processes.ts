import { Node, Process } from '@backstep/core';

@Process('order', { freezeOnFailure: true, snapshots: true, attributes: (p: Order) => ({ card: p.card }) })
export class Order {
  input?: unknown;
  card = 'good';
  output?: unknown;

  @Node()
  price() {
    if (typeof this.input === 'string') this.card = this.input;
  }

  @Node()
  charge() {
    if (this.card !== 'good') throw new Error(`Declined ${this.card}`, { cause: new Error('No funds') });
  }

  @Node({ receive: true })
  shipped(parcel: unknown) {
    this.output = parcel;
  }
}
