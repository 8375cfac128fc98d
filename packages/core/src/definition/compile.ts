import { DefinitionError, describe } from '../errors.js';
import { buildGraph } from './build-graph.js';
import { checkFields } from './check-fields.js';
import { checkStructure } from './check-structure.js';
import { type Draft, newDraft } from './draft.js';
import { type Complain, isCleanName, type Report, show } from './faults.js';
import type { Graph, ProcessClass } from './graph.js';
import { processNameOf } from './metadata.js';
import { chainMigrations } from './migrations.js';
import { within } from './traversal.js';

/** Pairs of a callee and the class that is called in its place. */
export type Substitutes = readonly (readonly [callee: ProcessClass, standIn: ProcessClass])[];

/** Gives the graph of each distinct class, or throws one `DefinitionError` with every fault of them all. */
export function compile(classes: readonly ProcessClass[], substitutes: Substitutes = []): Graph[] {
  if (!Array.isArray(classes)) {
    throw new DefinitionError([`\`processes\` is ${show(classes)}. Give a list of classes, such as [Order].`]);
  }
  const faults = new Set<string>();
  const graphs = new Map<unknown, Graph>();
  const drafts = new Map<Graph, Draft>();
  for (const processClass of new Set<ProcessClass>(classes)) {
    if (typeof processClass !== 'function' || !processClass.prototype) {
      faults.add(`\`processes\` holds ${show(processClass)}. Give the class itself, and check for a circular import.`);
      continue;
    }
    const draft = newDraft(processClass.prototype as object, reporter(processClass, faults));
    const graph = buildGraph(processClass, draft);
    checkFields(processClass, draft.report);
    checkIdentity(graph, drafts.keys(), draft.report);
    graphs.set(processClass, graph);
    drafts.set(graph, draft);
  }
  const callees = new Map(graphs);
  for (const [callee, standIn] of substitutes) {
    const graph = graphs.get(standIn);
    if (graph === undefined)
      faults.add(`${labelOf(standIn)} is a substitute, but is not registered. Add it to \`processes\`.`);
    else callees.set(callee, graph);
  }
  for (const draft of drafts.values()) linkCalls(draft, callees);
  for (const [graph, draft] of drafts) checkStructure(graph, draft);
  if (faults.size > 0) throw new DefinitionError([...faults]);
  chainMigrations([...graphs.values()]);
  return [...graphs.values()];
}

function labelOf(processClass: { name: string }): string {
  return isCleanName(processClass.name) ? processClass.name : show(processNameOf(processClass)?.name ?? processClass);
}

function reporter(processClass: ProcessClass, faults: Set<string>): Report {
  return (member, problem) => {
    const place = member === undefined ? '' : isCleanName(member) ? `.${member}` : `[${show(member)}]`;
    faults.add(`${labelOf(processClass)}${place}: ${problem.charAt(0).toUpperCase()}${problem.slice(1)}`);
  };
}

function checkIdentity({ name, version }: Graph, earlier: Iterable<Graph>, report: Report): void {
  const twin = [...earlier].find((other) => other.name === name && other.version === version);
  if (!twin || name === '') return;
  const problem = `Version ${version} of ${show(name)} is already defined by ${labelOf(twin.processClass)}.`;
  report(undefined, `${problem} Give one of them another name or version.`);
}

function linkCalls(draft: Draft, graphs: ReadonlyMap<unknown, Graph>): void {
  for (const [node, { target, ...call }] of draft.calls) {
    const callee = findCallee(target, graphs, (problem) => draft.report(node.name, problem));
    if (callee) node.call = { callee, ...call };
  }
  for (const element of draft.elements.values()) {
    element.hasUndo = within(element).some(
      (inner) => inner.kind === 'node' && (inner.undo !== undefined || inner.call?.style === 'transacted'),
    );
  }
}

function findCallee(target: () => unknown, graphs: ReadonlyMap<unknown, Graph>, complain: Complain): Graph | undefined {
  const form = 'Write `call: () => TheClass`, for a class that has @Process.';
  try {
    const callee = target();
    if (graphs.has(callee)) return graphs.get(callee);
    if (!processNameOf(callee)) complain(`\`call\` gives ${show(callee)}. ${form}`);
    else complain(`It calls ${labelOf(callee as ProcessClass)}, which is not registered. Add it to \`processes\`.`);
  } catch (error) {
    complain(`\`call\` threw ${show(describe(error))}. ${form}`);
  }
  return undefined;
}
