// One sign-up that spans two lives of a NestJS application. From the repository's root:
// npx tsx --tsconfig examples/nestjs/tsconfig.json --conditions=backstep-source examples/nestjs/demo.ts [FILE]
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { appModule } from './app-module.js';
import { Mailer } from './mailer.js';
import { Processes } from './processes.js';
import { SignUp } from './sign-up.js';

const file = process.argv[2] ?? join(await mkdtemp(join(tmpdir(), 'backstep-')), 'sign-ups.db');

async function boot(mailServer: string) {
  const app = await NestFactory.createApplicationContext(appModule(file, mailServer), { logger: ['error'] });
  return { app, engine: app.get(Processes).engine };
}

const first = await boot('first-mail-server');
const sending = once(first.app.get(Mailer), 'sending');
const { id } = await first.engine.start(SignUp, { email: 'ada@example.com' });
await sending;
await first.app.close(); // waits for the node that is running
await first.engine.close(); // a second close does no harm
console.log('first application closed');

const second = await boot('second-mail-server');
const signUp = second.engine.handle(SignUp, id);
await signUp.send('confirmed');
await signUp.result();
const { status, variables } = await signUp.inspect();
console.log(status, JSON.stringify(variables));
await second.app.close();
console.log('second application closed');
