import { z } from 'zod';

const code = z
  .string()
  .trim()
  .normalize()
  .regex(/^\P{C}{1,60}$/u, 'Give 1 to 60 characters, none of them invisible');

const addressSchema = z.strictObject({ city: code, abroad: z.boolean().optional() });
export type Address = z.infer<typeof addressSchema>;

/** An order as the shop hands it over. Money is in whole cents. */
export const orderSchema = z.strictObject({
  id: code,
  /** A test card, which tells the pretend gateway how to behave. */
  card: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['good', 'flaky', 'declined'])),
  /** Where the parcel goes. Left out, delivery is at home and free. */
  address: addressSchema.optional(),
  /** Has the demo's customer change the address before the order ships. */
  movesTo: addressSchema.optional(),
  /** Has the demo's customer cancel the order before it ships. */
  cancel: z.boolean().optional(),
  lines: z
    .array(z.strictObject({ sku: code, quantity: z.int().min(1).max(1000), unitCents: z.int().min(0).max(1e9) }))
    .min(1)
    .max(1000),
});
export type Order = z.infer<typeof orderSchema>;
export type Line = Order['lines'][number];

/** What the carrier's webhook reports. */
export const parcelSchema = z.object({ tracking: code });
export type Parcel = z.infer<typeof parcelSchema>;
