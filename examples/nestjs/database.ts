import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import createKnex, { type Knex } from 'knex';

/** The application's own pool, which the engine shares. */
@Injectable()
export class Database implements OnApplicationShutdown {
  readonly knex: Knex;

  constructor(filename: string) {
    this.knex = createKnex({ client: 'sqlite3', connection: { filename }, useNullAsDefault: true });
  }

  /** The last of Nest's shutdown hooks, so the engine has drained by now. */
  async onApplicationShutdown(): Promise<void> {
    await this.knex.destroy();
  }
}
