import type { Report } from './faults.js';
import type {
  Call,
  Element,
  ExceptionHandler,
  GroupElement,
  Handler,
  MessageHandler,
  NodeElement,
  Reception,
  TimeoutHandler,
} from './graph.js';
import type { ErrorClass } from './options.js';

type Writable<T> = { -readonly [K in keyof T]: T[K] };

interface DraftScope {
  parent: DraftGroup | undefined;
  onException: ExceptionHandler[];
  onTimeout: TimeoutHandler[];
  onMessage: MessageHandler[];
}

export interface DraftNode extends Writable<Omit<NodeElement, keyof DraftScope>>, DraftScope {}

export interface DraftGroup extends Writable<Omit<GroupElement, keyof DraftScope | 'children'>>, DraftScope {
  children: DraftElement[];
}

export type DraftElement = DraftNode | DraftGroup;

/** A graph while it is being built. */
export interface Draft {
  readonly report: Report;
  readonly prototype: object;
  readonly root: DraftGroup;
  readonly elements: Map<string, DraftElement>;
  readonly handlers: Map<string, Handler>;
  readonly messages: Map<string, Reception>;
  readonly errorClasses: Set<ErrorClass>;
  /** The member to name in a fault about an element or a handler. */
  readonly declaredAt: Map<Element | Handler, string>;
  /** Calls whose callee is looked up once every class has its graph. */
  readonly calls: Map<DraftNode, Omit<Call, 'callee'> & { readonly target: () => unknown }>;
}

export function newDraft(prototype: object, report: Report): Draft {
  const root = newGroup('*', '*');
  return {
    report,
    prototype,
    root,
    elements: new Map([[root.key, root]]),
    handlers: new Map(),
    messages: new Map(),
    errorClasses: new Set(),
    declaredAt: new Map(),
    calls: new Map(),
  };
}

/** What every element starts with. */
export function newScope(key: string, name: string) {
  const handlers = { onException: [], onTimeout: [], onMessage: [] };
  return { key, name, parent: undefined, next: undefined, when: undefined, hasUndo: false, ...handlers };
}

export function newGroup(key: string, name: string): DraftGroup {
  return {
    kind: 'group',
    ...newScope(key, name),
    children: [],
    flow: 'sequence',
    loop: undefined,
    needed: Infinity,
    transaction: false,
    final: false,
  };
}
