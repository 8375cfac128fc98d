import type { Application, Desk } from './application.js';

/** A pretend credit bureau, which thinks well of everyone. */
export class Bureau {
  async knows(_applicant: string): Promise<boolean> {
    return true;
  }

  async score(_applicant: string): Promise<number> {
    return 720;
  }
}

/** A pretend mail service. Like a real one, it sends once for each key. */
export class Mailer {
  readonly sent = new Map<string, { to: (Desk | 'director')[]; subject: string }>();

  async send(to: (Desk | 'director')[], subject: string, key: string): Promise<void> {
    this.sent.set(key, { to, subject });
  }
}

/** A pretend bank, which pays once for each key. */
export class Bank {
  readonly payouts = new Map<string, Application>();

  async pay(application: Application, key: string): Promise<void> {
    this.payouts.set(key, application);
  }
}
