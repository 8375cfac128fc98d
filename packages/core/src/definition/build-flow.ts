import { type Draft, type DraftElement, type DraftGroup, type DraftNode, newGroup, newScope } from './draft.js';
import { CLEAN_NAME, type Complain, isCleanName, show } from './faults.js';
import type { Declaration, Member } from './metadata.js';
import { isSchema } from './option-readers.js';
import { readGroupOptions, readNodeOptions } from './option-rules.js';

const DEEPEST_NESTING = 32;

/** Adds a member that has `@Node` to the tree, opening its groups as needed. */
export function addNode(draft: Draft, { name, declarations }: Member): void {
  const complain: Complain = (problem) => draft.report(name, problem);
  const [first, ...repeats] = declarations.filter(({ decorator }) => decorator === 'Node');
  if (repeats.length > 0) complain('It has more than one @Node. Merge their options into one.');
  const groups = declarations.filter(({ decorator }) => decorator === 'Group');
  const parent = openGroups(draft, name, groups, complain);
  attach(draft, buildNode(draft, name, first?.options, complain), parent, name);
}

function attach(draft: Draft, element: DraftElement, parent: DraftGroup, member: string): void {
  element.parent = parent;
  parent.children.push(element);
  draft.elements.set(element.key, element);
  draft.declaredAt.set(element, member);
}

function buildNode(draft: Draft, name: string, given: unknown, complain: Complain): DraftNode {
  const options = readNodeOptions(given, '@Node', complain);
  const { receive, match, call, input, id, style = 'reply' } = options;
  if (receive === false) delete options.receive;
  const openings = ['receive', 'delay', 'call'].filter((option) => option in options);
  if (openings.length > 1)
    complain(`@Node has ${openings.join(' and ')}, but can take only one. Give each its own node.`);
  for (const [option, needed] of Object.entries({ match: 'receive', input: 'call', id: 'call', style: 'call' })) {
    if (option in options && !(needed in options)) {
      complain(`@Node has \`${option}\` without \`${needed}\`. Add \`${needed}\`, or remove \`${option}\`.`);
    }
  }
  const node: DraftNode = {
    kind: 'node',
    ...newScope(name, name),
    when: options.when,
    timeoutMs: options.timeout,
    rate: options.rate,
    irreversible: options.irreversible ?? false,
    receive: receive ? { schema: isSchema(receive) ? receive : undefined, match } : undefined,
    delay: options.delay,
    call: undefined,
    undo: undefined,
  };
  if (node.receive) draft.messages.set(name, node.receive);
  if (call) draft.calls.set(node, { target: call, style, input, id });
  return node;
}

/** Gives the innermost group of a node. */
function openGroups(draft: Draft, member: string, declarations: Declaration[], complain: Complain): DraftGroup {
  const stacked = declarations.flatMap(({ subject, options }) =>
    isGroupPath(subject, complain) ? [{ path: subject, options: readGroupOptions(options, '@Group', complain) }] : [],
  );
  const deepest = stacked.reduce((longest, { path }) => (path.length > longest.length ? path : longest), '');
  const unconfigured = new Set<DraftElement>();
  let group = draft.root;
  let key = '';
  for (const segment of deepest ? deepest.split('/') : []) {
    key += `${segment}/`;
    const known = draft.elements.get(key) as DraftGroup | undefined;
    const inner = known ?? newGroup(key, key.slice(0, -1));
    if (!known) {
      attach(draft, inner, group, member);
      unconfigured.add(inner);
    } else if (group.children.at(-1) !== known) {
      const between = show(group.children.at(-1)?.name);
      complain(`The members of group ${show(known.name)} must stand together, but ${between} lies between. Move one.`);
    }
    group = inner;
  }
  for (const { path, options } of stacked) {
    const named = draft.elements.get(`${path}/`) as DraftGroup;
    if (!`${deepest}/`.startsWith(`${path}/`)) {
      complain(
        `It is in both ${show(path)} and ${show(deepest)}. Keep one, or nest them by path, as in 'outer/inner'.`,
      );
    } else if (Object.keys(options).length === 0) {
      continue;
    } else if (unconfigured.delete(named)) {
      configure(named, options, complain);
    } else {
      const first = show(draft.declaredAt.get(named));
      complain(`The options of group ${show(path)} are given once, on its first node. Move them to ${first}.`);
    }
  }
  return group;
}

function isGroupPath(path: unknown, complain: Complain): path is string {
  const segments = typeof path === 'string' ? path.split('/') : [path];
  if (segments.length > DEEPEST_NESTING) {
    complain(
      `Its groups nest ${segments.length} deep, past the limit of ${DEEPEST_NESTING}. Move some to a called process.`,
    );
  } else if (!segments.every(isCleanName) || segments.includes('*')) {
    complain(`@Group's path is ${show(path)}. Join names other than '*' with '/'. For each: ${CLEAN_NAME}`);
  } else {
    return true;
  }
  return false;
}

function configure(group: DraftGroup, options: ReturnType<typeof readGroupOptions>, complain: Complain): void {
  const { choose, parallel, forEach, concurrency = parallel ? Infinity : 1 } = options;
  const clashing = [['while', 'until', 'forEach'], forEach ? [] : ['choose', 'parallel']];
  for (const clash of clashing.map((names) => names.filter((name) => name in options))) {
    if (clash.length > 1)
      complain(`Group ${show(group.name)} has ${clash.join(' and ')}. Keep one, or nest two groups.`);
  }
  if ('concurrency' in options && !('forEach' in options)) {
    complain(
      `Group ${show(group.name)} has \`concurrency\` without \`forEach\`. Add \`forEach\`, or use \`parallel\`.`,
    );
  }
  group.when = options.when;
  group.transaction = options.transaction ?? false;
  group.final = options.final ?? false;
  group.flow = choose ?? (parallel && !forEach ? 'parallel' : 'sequence');
  group.needed = typeof parallel === 'number' ? parallel : parallel === 'any' ? 1 : Infinity;
  if (forEach) group.loop = { kind: 'forEach', items: forEach, concurrency };
  else if (options.while) group.loop = { kind: 'while', test: options.while };
  else if (options.until) group.loop = { kind: 'until', test: options.until };
}
