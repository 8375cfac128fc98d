/** The documented rules for transactions and exception paths, as a function that knows nothing of the engine. */

export type Form = 'explicit' | 'implicit' | 'implicit after a wait';
export type Place = 'risky' | 'inner' | 'transaction' | 'outer' | 'global';

/** How a process with one handler is declared. */
export interface Design {
  form: Form;
  place: Place;
  afterExecute: 'skip' | 'resume' | 'rethrow';
  retry: number;
  executeOnRollback: boolean;
  freezeOnFailure: boolean;
}

/** How the node `risky` fails, and on how many of its runs. */
export interface Trouble {
  fault: 'throw' | 'setRollbackOnly' | 'failed statement';
  failures: number;
}

export interface Outcome {
  /** Every method that began, in order. */
  trace: string[];
  /** For each run of the handler, the error's name and the variable `done`. */
  saw: string[];
  status: string;
  /** Each method adds its name to this variable. */
  done: string[];
  /** Each node inserts its name. */
  rows: string[];
}

const NODES = ['prepare', 'open', 'first', 'second', 'risky', 'third', 'fourth', 'close', 'last'];
const RISKY = NODES.indexOf('risky');

/** Scopes are half-open ranges of `NODES`, each one node wider on both sides than the one inside it. */
const around = (width: number) => ({ start: RISKY - width, end: RISKY + width + 1 });
const SCOPES = { risky: around(0), inner: around(1), transaction: around(2), outer: around(3), global: around(4) };

export function expectedOutcome(design: Design, { fault, failures }: Trouble): Outcome {
  const { form, place, afterExecute, executeOnRollback, freezeOnFailure } = design;
  const explicit = form === 'explicit';
  const doomed = fault !== 'throw';
  const scope = SCOPES[place];
  const { transaction } = SCOPES;
  const inside = !explicit || place === 'risky' || place === 'inner';
  const mayPrecedeRollback = inside || place === 'transaction';
  const reachedAfterRollback = explicit ? !inside : place === 'global' || (place === 'outer' && form !== 'implicit');

  const trace: string[] = [];
  const saw: string[] = [];
  let committed = { done: [] as string[], rows: [] as string[] };
  let working = committed;
  let retries = design.retry;

  const end = (status: string) => ({ trace, saw, status, ...committed });
  const runHandler = (done: string[]) => {
    trace.push('handler');
    saw.push(`${doomed ? 'RollbackOnlyError' : 'RangeError'}: ${done.join(' ')}`);
    working = { ...working, done: [...done, 'handler'] };
  };
  /** Where the handler sends the process, or `undefined` if it rethrows. */
  const decide = (resumeAt: number) =>
    retries-- > 0 ? scope.start : { skip: scope.end, resume: resumeAt, rethrow: undefined }[afterExecute];

  /** The next position, or the status in which the instance stops. */
  function raise(): number | string {
    const runsAsUsual = inside && !doomed;
    if (runsAsUsual) {
      runHandler(working.done);
      const next = decide(RISKY + 1);
      if (next !== undefined) return next;
    }
    const runsEarly = !runsAsUsual && executeOnRollback && mayPrecedeRollback;
    if (runsEarly) runHandler([...working.done, 'risky']);
    working = committed;
    if (freezeOnFailure) return 'frozen';
    if (!reachedAfterRollback) return 'failed';
    if (!runsAsUsual && !runsEarly) runHandler(working.done);
    // A handler that runs after a rollback is a step of its own, so what it repairs outlives the next rollback.
    committed = working;
    return decide(explicit ? transaction.end : scope.end) ?? 'failed';
  }

  for (let at = 0; at < NODES.length;) {
    const name = NODES[at]!;
    const midTransaction = at > transaction.start && at < transaction.end;
    if (explicit ? !midTransaction : form !== 'implicit' && name === 'first') committed = working;
    trace.push(name);
    if (at === RISKY && failures-- > 0) {
      const next = raise();
      if (typeof next === 'string') return end(next);
      at = next;
    } else {
      working = { done: [...working.done, name], rows: [...working.rows, name] };
      at += 1;
    }
  }
  committed = working;
  return end('completed');
}
