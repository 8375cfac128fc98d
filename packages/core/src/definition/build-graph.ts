import { addNode } from './build-flow.js';
import { addHandlers } from './build-handlers.js';
import { detachPaths } from './build-paths.js';
import type { Draft } from './draft.js';
import { CLEAN_NAME, type Complain, isCleanName, type Report, show } from './faults.js';
import type { Graph, ProcessClass } from './graph.js';
import { type Member, membersOf, processDeclarationsOf } from './metadata.js';
import { PRIORITIES, readProcessOptions } from './option-rules.js';

/** Builds a class's graph in `draft`, all but its calls. It is only sound if nothing was reported. */
export function buildGraph(processClass: ProcessClass, draft: Draft): Graph {
  const header = readHeader(processClass, (problem) => draft.report(undefined, problem));
  const members = membersOf(processClass).filter((member) => isUsable(member, draft.report));
  for (const member of members) {
    if (member.declarations.some(({ decorator }) => decorator === 'Node')) addNode(draft, member);
  }
  if (draft.root.children.length === 0)
    draft.report(undefined, 'It has no nodes. Put @Node() on the methods that are its steps.');
  const placements = members.flatMap((member) => {
    const own = addHandlers(draft, member);
    for (const { handler } of own) draft.declaredAt.set(handler, member.name);
    return own;
  });
  detachPaths(draft, placements);
  for (const element of draft.elements.values()) {
    if (element.kind === 'group') element.children.forEach((child, at) => (child.next = element.children[at + 1]));
  }
  const { root, elements, handlers, messages } = draft;
  return { ...header, processClass, root, elements, handlers, messages, errorClasses: [...draft.errorClasses] };
}

function readHeader(processClass: ProcessClass, complain: Complain) {
  const [declaration, ...repeats] = processDeclarationsOf(processClass);
  const name = declaration?.subject;
  if (!declaration) complain("It has no @Process of its own, which a subclass needs too. Add @Process('its-name').");
  else if (!isCleanName(name)) complain(`@Process's name is ${show(name)}. ${CLEAN_NAME}`);
  if (repeats.length > 0) complain('It has more than one @Process. Keep one.');
  const options = readProcessOptions(declaration?.options, '@Process', complain);
  const later = [...(options.migrate?.keys() ?? [])].find((from) => from >= (options.version ?? 1));
  if (later !== undefined)
    complain(`\`migrate\` starts from version ${later}, which is not an older one. Raise \`version\`.`);
  return {
    name: typeof name === 'string' ? name : '',
    version: options.version ?? 1,
    inputSchema: options.input,
    inMemory: options.inMemory ?? false,
    commit: options.commit ?? 'node',
    freezeOnFailure: options.freezeOnFailure ?? false,
    keepSnapshots: options.snapshots,
    migrations: options.migrate ?? new Map(),
    concurrency: options.concurrency ?? [],
    rate: options.rate,
    priority: PRIORITIES[options.priority ?? 'normal'],
    attributes: options.attributes,
    keepHistory: options.history?.keep,
    retentionMs: options.retention,
  };
}

function isUsable({ name, isPublicMethod, declarations }: Member, report: Report): boolean {
  if (!isPublicMethod) {
    const decorator = `@${declarations[0]?.decorator}`;
    report(name, `${decorator} needs a plain method: not a field, an accessor, or a static, #private or symbol one.`);
  } else if (!isCleanName(name) || /^\*$|[/#]/.test(name)) {
    report(name, "Its name cannot be '*' or hold '/', '#', control characters or spaces around it. Rename the method.");
  } else {
    return true;
  }
  return false;
}
