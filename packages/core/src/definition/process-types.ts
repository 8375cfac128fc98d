import type { Context } from './context.js';

/** Any method. */
export type Method = (...args: never[]) => unknown;

type MethodKey<P> = { [K in keyof P]-?: 0 extends 1 & P[K] ? never : P[K] extends Method ? K : never }[keyof P];

type ParametersOf<P, Name> = Name extends keyof P ? (P[Name] extends (...args: infer A) => unknown ? A : never) : never;

/** Whether a parameter of this type is the context. One of type `any` or `never` is not. */
export type IsContext<T> = 0 extends 1 & T
  ? false
  : [T] extends [never]
    ? false
    : [NonNullable<T>] extends [never]
      ? false
      : NonNullable<T> extends Pick<Context, 'idempotencyKey' | 'setRollbackOnly'>
        ? true
        : false;

/** The type of a process's `input` field; `void` if it has none. */
export type InputOf<P> = unknown extends P ? unknown : 'input' extends keyof P ? P['input'] : void;

/** What a process's `result()` resolves with: the type of its `output` field, once set. */
export type OutputOf<P> = unknown extends P
  ? unknown
  : 'output' extends keyof P
    ? Required<P>['output' & keyof P]
    : undefined;

/** The names that can be nodes: those of the process's methods. */
export type NodeName<P> = unknown extends P ? string : MethodKey<P> & string;

/** The names of a process's messages: its methods', narrowed by `declare messages`. */
export type MessageName<P> = 'messages' extends keyof P
  ? [NonNullable<P['messages']>] extends [NodeName<P>]
    ? NonNullable<P['messages']> & string
    : NodeName<P>
  : NodeName<P>;

/** The payload of a message: the first parameter of its method. */
export type PayloadOf<P, Name> = unknown extends P
  ? unknown
  : ParametersOf<P, Name> extends []
    ? undefined
    : IsContext<ParametersOf<P, Name>[0]> extends true
      ? never
      : ParametersOf<P, Name>[0];

/** The arguments that follow a message's name. The payload is optional if the method can do without it. */
export type PayloadArgs<P, Name, Options> =
  undefined extends PayloadOf<P, Name>
    ? [payload?: PayloadOf<P, Name>, options?: Options]
    : [payload: PayloadOf<P, Name>, options?: Options];

/** The fields of a process. Types cannot tell a service from a variable, so injected fields appear here too. */
export type VariablesOf<P> = unknown extends P
  ? Record<string, unknown>
  : Omit<P, MethodKey<P> | (P extends { messages?: NodeName<P> } ? 'messages' : never)>;
