import type { StoredMessage } from '../store/records.js';
import type { Ending } from './state.js';

/** Encoded values by field name. */
export type Overlay = Readonly<Record<string, string>>;

export interface UserMessage {
  readonly kind: 'message';
  readonly name: string;
  readonly payload: string;
  /** The sender could not run the schema. */
  readonly unchecked?: true;
}

/** How a callee ended. */
export interface Reply {
  readonly kind: 'reply';
  readonly callee: string;
  readonly ending: Ending;
  readonly output: string | undefined;
}

/** A callee's id was in use. */
export interface Taken {
  readonly kind: 'taken';
  readonly callee: string;
}

/** Only has a worker look at the instance. */
export interface Nudge {
  readonly kind: 'nudge';
}

export interface GoBackRequest {
  readonly kind: 'goBack';
  readonly target: number | { readonly to: string };
  readonly variables?: Overlay | undefined;
  readonly reason?: string | undefined;
  readonly revision?: number | undefined;
  readonly suspend?: boolean | undefined;
}

export interface UnfreezeRequest {
  readonly kind: 'unfreeze';
  readonly action: 'retry' | 'skip' | 'fail';
  readonly variables?: Overlay | undefined;
}

/** What an operator, or a caller, asks of an instance. */
export type Request =
  | GoBackRequest
  | UnfreezeRequest
  | { readonly kind: 'cancel'; readonly reason?: string | undefined; /** Needs no answer. */ readonly silent?: true }
  | { readonly kind: 'suspend' | 'resume' };

/** The body of a stored message. */
export type Letter = UserMessage | Reply | Taken | Nudge | Request;

/** A letter in an inbox. One that never was in the store has the `seq` 0. */
export type Mail<Kind extends Letter = Letter> = Kind & { readonly seq: number; readonly sentAt: number };

/** What a request's record holds: the encoded reason for a refusal, or what was done. */
export type Answer = { readonly refusal: string } | { readonly report?: unknown };

export function isRequest(mail: Mail): mail is Mail<Request> {
  return ['goBack', 'unfreeze', 'cancel', 'suspend', 'resume'].includes(mail.kind);
}

export function readMail({ body, seq, sentAt }: StoredMessage): Mail {
  return { ...(JSON.parse(body) as Letter), seq, sentAt };
}

/** An instance's letters that it has not acted on, sorted by kind, each kind in its order of arrival. */
export class Inbox {
  readonly requests: Mail<Request>[] = [];
  readonly replies: Mail<Reply | Taken>[] = [];
  readonly nudges: Mail<Nudge>[] = [];
  readonly messages = new Map<string, Set<Mail<UserMessage>>>();

  add(mail: Mail): void {
    if (mail.kind === 'message') this.messages.set(mail.name, (this.messages.get(mail.name) ?? new Set()).add(mail));
    else if (mail.kind === 'reply' || mail.kind === 'taken') this.replies.push(mail);
    else if (mail.kind === 'nudge') this.nudges.push(mail);
    else if (isRequest(mail)) this.requests.push(mail);
    else throw new RangeError(`The stored message ${(mail as Mail).seq} is of no known kind.`);
  }
}
