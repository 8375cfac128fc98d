import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { type Order, orderSchema } from './order.js';

const ordersSchema = z
  .array(orderSchema)
  .min(1, 'List at least one order')
  .max(100, 'The demo takes at most 100 orders')
  .superRefine((orders, ctx) => {
    const seen = new Set<string>();
    for (const [index, { id }] of orders.entries()) {
      if (seen.has(id)) ctx.addIssue({ code: 'custom', path: [index, 'id'], message: 'An earlier order has this id' });
      seen.add(id);
    }
  });

/** Reads a JSON list of orders, or throws an error that says what to correct. */
export async function readOrders(file: string): Promise<Order[]> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
    return ordersSchema.parse(JSON.parse(text));
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    const fix = 'Give a UTF-8 JSON file shaped like examples/order-fulfilment/orders.json.';
    // The reason may quote the file, whose control characters a terminal would obey.
    throw new Error(`Cannot read orders from ${file}:\n${reason.replaceAll(/[^\P{Cc}\n]/gu, '?')}\n${fix}`, { cause });
  }
}
