import { BackstepError } from '@backstep/core';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** The inspector's own "no", in words for the operator. */
export class Refusal extends HTTPException {
  constructor(status: ContentfulStatusCode, message: string) {
    super(status, { message });
  }
}

const STATUS_BY_CODE: Record<string, ContentfulStatusCode> = { UNKNOWN_INSTANCE: 404, STORE_UNAVAILABLE: 503 };

export function statusOf(problem: unknown): ContentfulStatusCode {
  if (problem instanceof Refusal) return problem.status;
  return problem instanceof BackstepError ? (STATUS_BY_CODE[problem.code] ?? 400) : 500;
}

/** For `catch`: gives the engine's refusal as a value, so that a page can show it in place. */
export function asRefusal(problem: unknown): BackstepError {
  if (problem instanceof BackstepError) return problem;
  throw problem;
}
