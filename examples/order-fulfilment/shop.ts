import type { Engine, Handle } from '@backstep/core';
import type { Knex } from 'knex';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Order } from './order.js';

/** The shop's own tables. They share a database with the engine's, so one commit can cover both. */
export async function createShopTables(knex: Knex): Promise<void> {
  await knex.schema
    .createTable('orders', (table) => {
      table.string('id').primary();
    })
    .createTable('stock', (table) => {
      table.string('sku').primary();
      table.bigInteger('available').notNullable();
    })
    .createTable('reservations', (table) => {
      table.string('order_id').notNullable();
      table.integer('line').notNullable();
      table.primary(['order_id', 'line']);
      table.string('sku').notNullable();
      table.integer('quantity').notNullable();
    })
    .createTable('ledger', (table) => {
      table.string('order_id').primary();
      table.bigInteger('cents').notNullable();
    });
}

/** The order's row and its process commit together: neither can exist without the other. */
export function placeOrder(knex: Knex, engine: Engine, order: Order): Promise<Handle<OrderFulfilment>> {
  return knex.transaction(async (transaction) => {
    await transaction('orders').insert({ id: order.id });
    return engine.start(OrderFulfilment, order, { id: order.id, transaction });
  });
}
