import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Context } from './context.js';
import type { IsContext, OutputOf } from './process-types.js';

/**
 * A decorator for method `M` of process `P`, under `experimentalDecorators` or standard decorators. It is one signature,
 * since overloads would hide `P` from the options. `Rule` is `unknown`, or a sentence that the compiler then prints.
 */
export type MemberDecorator<P, M, Rule = unknown> = (
  ...args:
    | [prototype: P, name: string, descriptor: { value?: M } & NoInfer<Rule>]
    | [method: M, context: ClassMethodDecoratorContext<P> & NoInfer<Rule>]
) => void;

/** The type of a method's first parameter. */
export type FirstParameter<M> = M extends (value: infer Value, ...rest: never[]) => unknown ? Value : unknown;

/** The rule for a method that is handed a value, of type `Given` if that is known. */
export type TakesValue<M, Given = never> =
  IsContext<FirstParameter<M>> extends true
    ? 'This method is handed a value first: declare it as (value, ctx)'
    : [Given] extends [FirstParameter<M> | (void extends FirstParameter<M> ? unknown : never)]
      ? unknown
      : { 'The first parameter of this method must accept': Given };

/** The rule for a method that is handed only the context. */
export type TakesContext<M> = M extends (context: never) => unknown
  ? unknown extends FirstParameter<M>
    ? unknown
    : FirstParameter<M> extends infer First
      ? IsContext<First> extends true
        ? unknown
        : IsPartOfContext<NonNullable<First>> extends true
          ? unknown
          : HandedNoValue
      : never
  : HandedNoValue;

type IsPartOfContext<T> = Context extends T ? true : false;
type HandedNoValue = 'This method is handed no value: declare it as (ctx), or give its @Node `receive` or `call`';

/** The rule for a node's method, which follows from its options. */
export type NodeRule<M, Receive, Callee, Style> = unknown extends Callee
  ? [Receive] extends [false]
    ? TakesContext<M>
    : TakesValue<M, Receive extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Receive> : never>
  : TakesValue<M, Style extends 'oneWay' ? string : OutputOf<Callee>>;
