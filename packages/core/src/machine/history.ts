/** What a step of the history did. */
export type StepKind =
  | 'node'
  | 'handler'
  | 'undo'
  | 'transaction'
  | 'exception'
  | 'dropped'
  | 'goBack'
  | 'unfreeze'
  | 'cancel'
  | 'suspend'
  | 'resume'
  | 'migration';

/** What only some entries have. */
export interface EntryDetails {
  /** Encoded. */
  readonly error?: string;
  readonly attempt?: number;
  /** The methods that finished in a transaction. */
  readonly methods?: readonly string[];
  readonly reason?: string | undefined;
  /** The revision that a `goBack` returned to. */
  readonly to?: number;
}

/** A line of history before it has its revision. */
export type Entry = readonly [kind: StepKind, name: string, at: number, details?: EntryDetails];

/** A line of history as it is stored. */
export type NumberedEntry = readonly [revision: number, ...Entry];
