import { inject, Node, Process } from '@backstep/core';
import { Mailer } from './mailer.js';

@Process('sign-up')
export class SignUp {
  input!: { email: string };
  mailer = inject(Mailer);

  @Node()
  async askToConfirm() {
    await this.mailer.send(this.input.email, 'Please confirm');
  }

  @Node({ receive: true })
  async confirmed() {
    await this.mailer.send(this.input.email, 'Welcome');
  }
}
