import { summaryOf } from '../terminal/text.js';

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** The code and the words for whatever stopped a command. */
export function failureOf(thrown: unknown): Failure {
  const { code } = Object(thrown) as { code?: unknown };
  return { code: typeof code === 'string' ? code : 'FAILED', message: summaryOf(thrown, ({ message }) => message) };
}
