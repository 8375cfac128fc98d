import type { Delay, Element, Graph, GroupElement, Handler, NodeElement, RetryPolicy } from './graph.js';
import type { CallStyle } from './options.js';
import { handlersOn } from './traversal.js';

/** A process as plain JSON: enough to draw it, or to check a deploy, without its code. */
export interface Outline {
  readonly name: string;
  readonly version: number;
  readonly inMemory: boolean;
  readonly commit: 'node' | 'wait';
  readonly freezeOnFailure: boolean;
  readonly keepSnapshots?: number;
  /** Left out if normal. */
  readonly priority?: -1 | 1;
  /** The names of the messages that it takes. */
  readonly messages: readonly string[];
  readonly root: GroupOutline;
}

/** A node or a group in an outline. */
export type ElementOutline = NodeOutline | GroupOutline;

/** Milliseconds, or `'computed'` where a function gives the time. */
export type DelayOutline = number | 'computed';

interface ScopeOutline {
  /** What stored positions use: a node's name, a group's path followed by `/`, or `*`. */
  readonly key: string;
  readonly name: string;
  /** Whether it has a `when`. */
  readonly conditional: boolean;
  readonly handlers: readonly HandlerOutline[];
}

/** A node in an outline. */
export interface NodeOutline extends ScopeOutline {
  readonly kind: 'node';
  readonly irreversible: boolean;
  readonly receive: boolean;
  readonly delay?: DelayOutline;
  readonly call?: { readonly process: string; readonly version: number; readonly style: CallStyle };
  readonly timeoutMs?: number;
  /** The name of its `@Compensate` method. */
  readonly undo?: string;
}

/** A group in an outline. */
export interface GroupOutline extends ScopeOutline {
  readonly kind: 'group';
  readonly flow: 'sequence' | 'condition' | 'event' | 'parallel';
  readonly loop?: 'while' | 'until' | 'forEach';
  /** How many rounds of `forEach` may overlap. */
  readonly concurrency?: number | 'unlimited';
  /** How many branches must finish, if not all. */
  readonly needed?: number;
  readonly transaction: boolean;
  readonly final: boolean;
  readonly children: readonly ElementOutline[];
}

/** A handler in an outline. */
export interface HandlerOutline {
  readonly kind: 'exception' | 'timeout' | 'message';
  readonly key: string;
  /** None for a handler that is stacked on a node. */
  readonly method?: string;
  readonly afterExecute: 'skip' | 'resume' | 'rethrow';
  readonly path?: ElementOutline;
  /** Only for a timeout. */
  readonly after?: DelayOutline;
  /** This and the rest are only for an exception. */
  readonly retry?: RetryOutline;
  readonly executeOnRollback?: boolean;
  readonly compensate?: boolean;
}

/** A retry policy in an outline. */
export interface RetryOutline {
  readonly count: number | 'unlimited';
  readonly delay: DelayOutline;
  readonly backoff: number;
  readonly maxDelayMs?: number;
  readonly jitter: number;
}

/** Describes a graph. The same definition gives the same JSON in every build. */
export function outlineOf(graph: Graph): Outline {
  const { name, version, inMemory, commit, freezeOnFailure, keepSnapshots } = graph;
  const messages = [...graph.messages.keys()];
  const root = groupOutline(graph.root);
  return defined({
    name,
    version,
    inMemory,
    commit,
    freezeOnFailure,
    keepSnapshots,
    priority: graph.priority || undefined,
    messages,
    root,
  });
}

function elementOutline(element: Element): ElementOutline {
  return element.kind === 'node' ? nodeOutline(element) : groupOutline(element);
}

function scopeOutline(element: Element): ScopeOutline {
  const { key, name, when } = element;
  return { key, name, conditional: when !== undefined, handlers: handlersOn(element).map(handlerOutline) };
}

function nodeOutline(node: NodeElement): NodeOutline {
  const { kind, irreversible, receive, delay, call, timeoutMs, undo } = node;
  return defined({
    kind,
    ...scopeOutline(node),
    irreversible,
    receive: receive !== undefined,
    delay: delay === undefined ? undefined : delayOutline(delay),
    call: call && { process: call.callee.name, version: call.callee.version, style: call.style },
    timeoutMs,
    undo,
  });
}

function groupOutline(group: GroupElement): GroupOutline {
  const { kind, flow, loop, needed, transaction, final, children } = group;
  return defined({
    kind,
    ...scopeOutline(group),
    flow,
    loop: loop?.kind,
    concurrency: loop?.kind === 'forEach' ? (finite(loop.concurrency) ?? 'unlimited') : undefined,
    needed: finite(needed),
    transaction,
    final,
    children: children.map(elementOutline),
  });
}

function handlerOutline(handler: Handler): HandlerOutline {
  const { kind, key, method, afterExecute, path } = handler;
  const common = defined({ kind, key, method, afterExecute, path: path && elementOutline(path) });
  if (handler.kind === 'message') return common;
  if (handler.kind === 'timeout') return { ...common, after: delayOutline(handler.after) };
  const { retry, executeOnRollback, compensate } = handler;
  return defined({ ...common, retry: retry && retryOutline(retry), executeOnRollback, compensate });
}

function retryOutline({ count, delay, backoff, maxDelayMs, jitter }: RetryPolicy): RetryOutline {
  const limits = { count: finite(count) ?? ('unlimited' as const), maxDelayMs: finite(maxDelayMs) };
  return defined({ ...limits, delay: delayOutline(delay), backoff, jitter });
}

function delayOutline(delay: Delay | RetryPolicy['delay']): DelayOutline {
  return typeof delay === 'number' ? delay : 'computed';
}

function finite(count: number): number | undefined {
  return count === Infinity ? undefined : count;
}

/** Drops what JSON would, so that an outline equals its stored copy. */
function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
