import type { StandardSchemaV1 } from '@standard-schema/spec';
import { DefinitionError } from '../errors.js';
import type { FirstParameter, MemberDecorator, NodeRule, TakesContext, TakesValue } from './decorator-types.js';
import type { ProcessClass } from './graph.js';
import { type Declaration, recordMember, recordProcess } from './metadata.js';
import type {
  CallStyle,
  ExceptionOptions,
  GroupOptions,
  MessageOptions,
  NodeOptions,
  ProcessOptions,
  TimeoutOptions,
} from './options.js';

/** Makes a class a process. Instances are stored under `name`, never under the class's own name. */
export function Process<P extends object>(
  name: string,
  options?: ProcessOptions<P>,
): (target: ProcessClass<P>, context?: unknown) => void {
  if (typeof name === 'function') throw missingParentheses('Process');
  return (target) => recordProcess({ decorator: 'Process', subject: name, options }, target);
}

/** Makes a method a node. Nodes run in the order in which they are declared. */
export function Node<
  P,
  M,
  Receive extends boolean | StandardSchemaV1 = false,
  Callee = unknown,
  Style extends CallStyle = 'reply',
>(
  options?: NodeOptions<P, FirstParameter<M>, Receive, Callee, Style>,
): MemberDecorator<P, M, NodeRule<M, Receive, Callee, Style>> {
  return memberDecorator({ decorator: 'Node', options }, arguments);
}

/** Puts a node in a group. Groups nest by path: `'checks/identity'` lies in `'checks'`. */
export function Group<P, M>(path: string, options?: GroupOptions<P>): MemberDecorator<P, M> {
  return memberDecorator({ decorator: 'Group', subject: path, options }, arguments);
}

/** Makes a method `(error, ctx)` an exception handler. Stacked on a node, it is that node's handler, with no body. */
export function OnException<P, M, On extends string = never>(
  options?: ExceptionOptions & { on?: On },
): MemberDecorator<P, M, [On] extends [never] ? unknown : TakesValue<M>> {
  return memberDecorator({ decorator: 'OnException', options }, arguments);
}

/** Runs a method `(ctx)` when a scope has been open for some time. */
export function OnTimeout<P, M>(options: TimeoutOptions<P>): MemberDecorator<P, M, TakesContext<M>> {
  return memberDecorator({ decorator: 'OnTimeout', options }, arguments);
}

/** Runs a method `(payload, ctx)` when the message of its name arrives while a scope is open. */
export function OnMessage<P, M>(options: MessageOptions<P, FirstParameter<M>>): MemberDecorator<P, M, TakesValue<M>> {
  return memberDecorator({ decorator: 'OnMessage', options }, arguments);
}

/** Makes a method `(result, ctx)` the undo of a node; `result` is what that node returned. */
export function Compensate<P, M>(nodeName: string): MemberDecorator<P, M, TakesValue<M>> {
  return memberDecorator({ decorator: 'Compensate', subject: nodeName }, arguments);
}

function memberDecorator(declaration: Declaration, given: IArguments): (...args: unknown[]) => void {
  // A bare `@Node` is handed the method itself. Without a type check, that node would silently never run.
  if (given.length > 2 || (given.length === 2 && typeof given[0] === 'function')) {
    throw missingParentheses(declaration.decorator);
  }
  return (...args) => recordMember(declaration, args);
}

function missingParentheses(decorator: string): DefinitionError {
  return new DefinitionError([`@${decorator} is used without parentheses. Write @${decorator}(...).`]);
}
