import { type DynamicModule, Module } from '@nestjs/common';
import { Database } from './database.js';
import { Mailer } from './mailer.js';
import { Processes } from './processes.js';

@Module({})
class MailModule {}

@Module({ providers: [Processes] })
class AppModule {}

/** The mailer lies in a module that does not export it: `inject` sees the providers of all modules. */
export function appModule(file: string, mailServer: string): DynamicModule {
  return {
    module: AppModule,
    imports: [{ module: MailModule, providers: [{ provide: Mailer, useFactory: () => new Mailer(mailServer) }] }],
    providers: [{ provide: Database, useFactory: () => new Database(file) }],
  };
}
