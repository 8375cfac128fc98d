/** The payment provider. It charges once for each idempotency key. */
export abstract class Gateway {
  /** Gives the charge's id, or nothing if the card is declined. Throws if the provider cannot be reached. */
  abstract charge(accountId: string, cents: bigint, idempotencyKey: string): Promise<string | undefined>;
  abstract refund(chargeId: string, idempotencyKey: string): Promise<void>;
}

/** Tells a customer how an invoice ended. */
export abstract class Mailer {
  abstract send(accountId: string, text: string, idempotencyKey: string): Promise<void>;
}
