export type { Context, Database, StoreTypes } from './context.js';
export { Compensate, Group, Node, OnException, OnMessage, OnTimeout, Process } from './decorators.js';
export type { Duration } from './duration.js';
export type { ConditionContext, ProcessClass } from './graph.js';
export { inject, type ServiceContainer, type ServiceId } from './inject.js';
export type * from './options.js';
export type {
  DelayOutline,
  ElementOutline,
  GroupOutline,
  HandlerOutline,
  NodeOutline,
  Outline,
  RetryOutline,
} from './outline.js';
export type { InputOf, MessageName, NodeName, OutputOf, PayloadArgs, PayloadOf, VariablesOf } from './process-types.js';
export { type ProcessSignature, signatureOf } from './signature.js';
