import type { Engine } from '@backstep/core';

/** The fields of a query or a form. */
export type Fields = Readonly<Record<string, string | undefined>>;

/** What is the same for every request. */
export interface Site {
  readonly engine: Engine;
  readonly readOnly: boolean;
}

/** One request for a page. */
export interface Visit extends Site {
  readonly query: Fields;
  /** What was submitted, so that a refused form comes back as it was typed. */
  readonly form: Fields;
  /** Why the form was refused. */
  readonly problem?: unknown;
}
