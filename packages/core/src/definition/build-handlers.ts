import type { Draft, DraftElement } from './draft.js';
import { type Complain, show, suggest } from './faults.js';
import type { ExceptionHandler, Handler } from './graph.js';
import type { Declaration, Member } from './metadata.js';
import { readExceptionOptions, readMessageOptions, readTimeoutOptions, SCOPES } from './option-rules.js';

/** A handler with the elements that its `on` and `path` name. */
export interface Placement {
  readonly handler: Handler;
  readonly scope: DraftElement;
  readonly path: DraftElement | undefined;
}

interface Site {
  readonly draft: Draft;
  readonly member: string;
  readonly key: string;
  /** The node that the decorator is stacked on. */
  readonly node: DraftElement | undefined;
  readonly complain: Complain;
}

const HANDLER_READERS = { OnException: readException, OnTimeout: readTimeout, OnMessage: readMessage };

/** Adds a member's undos and handlers, once all nodes are in the tree. Paths are left for `detachPaths`. */
export function addHandlers(draft: Draft, { name, declarations }: Member): Placement[] {
  const complain: Complain = (problem) => draft.report(name, problem);
  const node = draft.elements.get(name);
  const placements: Placement[] = [];
  for (const declaration of declarations) {
    const { decorator } = declaration;
    if (decorator === 'Node' || decorator === 'Process') continue;
    if (decorator === 'Group') {
      if (!node) complain('@Group is only for nodes. Add @Node(), or remove @Group.');
    } else if (node && decorator !== 'OnException') {
      complain(`@${decorator} cannot be stacked on a node. Give it a method of its own.`);
    } else if (decorator === 'Compensate') {
      addUndo(draft, name, declaration.subject, complain);
    } else {
      const key = placements.length === 0 ? name : `${name}#${placements.length + 1}`;
      const placement = HANDLER_READERS[decorator]({ draft, member: name, key, node, complain }, declaration);
      if (placement) placements.push(placement);
    }
  }
  return placements;
}

function addUndo(draft: Draft, method: string, target: unknown, complain: Complain): void {
  const node = draft.elements.get(target as string);
  if (node?.kind !== 'node') {
    const nodes = [...draft.elements.values()].filter(({ kind }) => kind === 'node').map(({ name }) => name);
    complain(`@Compensate names ${show(target)}, which is not a node. ${mend(draft, String(target), nodes)}`);
  } else if (node.undo !== undefined) {
    complain(`${show(target)} is already undone by ${show(node.undo)}. Keep one @Compensate for it.`);
  } else {
    node.undo = method;
  }
}

function mend(draft: Draft, name: string, known: readonly string[]): string {
  return name in draft.prototype ? 'If that method is a step, add @Node() to it.' : suggest(name, known);
}

function find({ draft, complain }: Site, option: 'on' | 'path', name: string | undefined): DraftElement | undefined {
  if (name === undefined) return undefined;
  const candidates = [...draft.elements.values()].filter((element) => option === 'on' || element !== draft.root);
  const [found, other] = candidates.filter((element) => element.name === name);
  if (other) {
    complain(`\`${option}\` is ${show(name)}, which is both a node and a group. Rename the group.`);
  } else if (!found) {
    const names = candidates.map((element) => element.name);
    complain(`\`${option}\` is ${show(name)}, which is no node or group. ${mend(draft, name, names)}`);
  }
  return other ? undefined : found;
}

function readException(site: Site, declaration: Declaration): Placement | undefined {
  const { draft, node, complain } = site;
  const options = readExceptionOptions(declaration.options, '@OnException', complain);
  const { error, afterExecute = 'rethrow', retry, executeOnRollback = false, compensate = true } = options;
  if (node && 'on' in options) {
    complain('@OnException on a node handles that node. Remove `on`, or move the handler to a method of its own.');
  } else if (!node && !('on' in options)) {
    complain(`@OnException needs \`on\`: ${SCOPES}. If this method is a node, add @Node().`);
  }
  if (!('error' in options) && Object.hasOwn(declaration.options ?? {}, 'error')) {
    complain("@OnException's `error` is undefined, perhaps through a circular import. To match any, leave it out.");
  }
  if (Array.isArray(error)) for (const errorClass of error) draft.errorClasses.add(errorClass);
  const matches: ExceptionHandler['matches'] = Array.isArray(error)
    ? (thrown) => error.some((errorClass) => thrown instanceof errorClass)
    : (thrown) => !error || Boolean(error(thrown));
  const scope = node ?? find(site, 'on', options.on);
  const path = find(site, 'path', options.path);
  const policy = { matches, afterExecute, retry, executeOnRollback, compensate };
  const method = node ? undefined : site.member;
  return scope && { scope, path, handler: { kind: 'exception', key: site.key, method, path, ...policy } };
}

function readTimeout(site: Site, declaration: Declaration): Placement | undefined {
  const options = readTimeoutOptions(declaration.options, '@OnTimeout', site.complain);
  const { after = 0, afterExecute = 'skip' } = options;
  if (options.after === 0 && afterExecute === 'resume') {
    site.complain("@OnTimeout would fire without end, with `after: 0` and 'resume'. Give a longer time.");
  }
  const scope = find(site, 'on', options.on);
  const path = find(site, 'path', options.path);
  const { key, member: method } = site;
  return scope && { scope, path, handler: { kind: 'timeout', key, method, path, after, afterExecute } };
}

function readMessage(site: Site, declaration: Declaration): Placement | undefined {
  const { draft, key, member: method, complain } = site;
  const options = readMessageOptions(declaration.options, '@OnMessage', complain);
  const { schema, match, afterExecute = 'skip' } = options;
  const earlier = draft.messages.get(method);
  if (!earlier) draft.messages.set(method, { schema, match });
  else if (earlier.schema !== schema) complain('Its @OnMessage decorators differ in `schema`. Give each the same one.');
  const scope = find(site, 'on', options.on);
  const path = find(site, 'path', options.path);
  return scope && { scope, path, handler: { kind: 'message', key, method, path, schema, match, afterExecute } };
}
