import { Engine } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { Dependencies, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Database } from './database.js';
import { SignUp } from './sign-up.js';

/** Ties an engine to the life of the application. */
@Injectable()
@Dependencies(ModuleRef, Database) // needless with `emitDecoratorMetadata`, which tsx lacks
export class Processes implements OnApplicationBootstrap, OnModuleDestroy {
  engine!: Engine;

  constructor(
    private readonly container: ModuleRef,
    private readonly database: Database,
  ) {}

  /** Stored instances go on as soon as the engine opens, so every provider must be ready first. */
  async onApplicationBootstrap(): Promise<void> {
    const store = new KnexStore(this.database.knex);
    this.engine = await Engine.open({ store, processes: [SignUp], container: this.container });
  }

  /** The first of Nest's shutdown hooks: running nodes finish while the pool is still open. */
  async onModuleDestroy(): Promise<void> {
    await this.engine?.close();
  }
}
