import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';

/** An ordinary provider, which knows nothing of Backstep. */
@Injectable()
export class Mailer extends EventEmitter {
  constructor(private readonly server: string) {
    super();
  }

  async send(to: string, subject: string): Promise<void> {
    this.emit('sending');
    await sleep(50); // stands for the mail server's reply
    console.log(`${this.server}: '${subject}' sent to ${to}`);
  }
}
