import { z } from 'zod';

const text = z.string().trim().min(1).max(200);

/** What the applicant asks for. Money is in whole cents. */
export const applicationSchema = z.strictObject({ applicant: text, cents: z.int().positive() });
export type Application = z.infer<typeof applicationSchema>;

/** Who approves. */
export const approvalSchema = z.strictObject({ by: text });
export type Approval = z.infer<typeof approvalSchema>;

/** Who refuses, and why. */
export const rejectionSchema = z.strictObject({ by: text, reason: text });
export type Rejection = z.infer<typeof rejectionSchema>;

/** The desks that are asked, any two of which can grant a loan. */
export const DESKS = ['risk', 'finance', 'legal'] as const;
export type Desk = (typeof DESKS)[number];
