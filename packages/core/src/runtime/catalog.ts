import { compile, type Substitutes } from '../definition/compile.js';
import type { Graph, ProcessClass } from '../definition/graph.js';
import { instantiator, type ServiceContainer } from '../definition/inject.js';
import { processNameOf } from '../definition/metadata.js';
import { BackstepError } from '../errors.js';
import type { ProcessVersion } from '../store/records.js';
import { Codec, type KnownError, type StoredTypes } from '../variables/codec.js';
import { Shape } from '../variables/variables.js';
import type { Limits } from './limits.js';

/** A process version that an engine can run. */
export interface Program {
  readonly graph: Graph;
  readonly shape: Shape;
  readonly hasCalls: boolean;
  /** It, or a node of it, has a concurrency limit or a rate. */
  readonly hasLimits: boolean;
}

interface CatalogOptions {
  readonly processes?: readonly ProcessClass[] | undefined;
  readonly substitutes?: Substitutes | undefined;
  readonly container?: ServiceContainer | undefined;
  readonly types?: StoredTypes | undefined;
  readonly tolerant?: boolean | undefined;
}

/** The processes that an engine was handed, and the codec of their values. */
export class Catalog {
  readonly codec: Codec;
  readonly graphs: readonly Graph[];
  private readonly programs = new Map<Graph, Program>();
  private readonly byClass = new Map<unknown, Graph>();
  private readonly byName = new Map<string, Graph[]>();

  constructor(
    private readonly options: CatalogOptions,
    private readonly limits: Limits,
  ) {
    this.graphs = compile(options.processes ?? [], options.substitutes);
    const codecOptions = { maxDepth: limits.valueDepth, tolerant: options.tolerant ?? false };
    this.codec = new Codec(options.types, this.graphs.flatMap(labelledErrors), codecOptions);
    for (const graph of this.graphs.toSorted((a, b) => b.version - a.version)) {
      this.byClass.set(graph.processClass, graph);
      this.byName.set(graph.name, [...(this.byName.get(graph.name) ?? []), graph]);
    }
    for (const [callee, standIn] of options.substitutes ?? [])
      if (!this.byClass.has(callee)) this.byClass.set(callee, this.byClass.get(standIn) as Graph);
  }

  /** Made on first use, so that a client which runs nothing needs no services. */
  program(graph: Graph): Program {
    let program = this.programs.get(graph);
    if (program === undefined) {
      const objects = instantiator(graph.processClass, this.options.container);
      const shape = new Shape(this.codec, () => objects.create(), objects.injected, this.limits.variablesSize);
      const nodes = [...graph.elements.values()].filter((element) => element.kind === 'node');
      const hasCalls = nodes.some(({ call }) => call !== undefined);
      const hasLimits = graph.concurrency.length > 0 || [graph, ...nodes].some(({ rate }) => rate !== undefined);
      this.programs.set(graph, (program = { graph, shape, hasCalls, hasLimits }));
    }
    return program;
  }

  find({ process, version }: ProcessVersion): Graph | undefined {
    return this.byName.get(process)?.find((graph) => graph.version === version);
  }

  /** The graph that a stored instance goes on in: the newest that migrates its version, or else its own. */
  successor(stored: ProcessVersion): Graph | undefined {
    return (
      this.byName.get(stored.process)?.find(({ migrations }) => migrations.has(stored.version)) ?? this.find(stored)
    );
  }

  newest(process: string): Graph | undefined {
    return this.byName.get(process)?.[0];
  }

  ofClass(processClass: ProcessClass): Graph {
    const graph = this.byClass.get(processClass);
    if (graph !== undefined) return graph;
    const label = typeof processClass === 'function' ? processClass.name : String(processClass);
    const fix = processNameOf(processClass) === undefined ? "Give it @Process('name'), and add" : 'Add';
    throw new BackstepError(
      'UNKNOWN_PROCESS',
      `${label} is not registered. ${fix} it to \`processes\` in Engine.open.`,
    );
  }

  /** The versions that run on a store of this kind. */
  versions(inMemory: boolean): ProcessVersion[] {
    const graphs = this.graphs.filter((graph) => graph.inMemory === inMemory);
    const own = graphs.map(({ name, version }) => ({ process: name, version }));
    return inMemory ? own : [...own, ...this.migrated().filter((old) => this.find(old) === undefined)];
  }

  /** The older versions that a durable graph migrates. */
  migrated(): ProcessVersion[] {
    const versions = (graph: Graph): ProcessVersion[] =>
      [...graph.migrations.keys()].map((version) => ({ process: graph.name, version }));
    return this.graphs.flatMap((graph) =>
      graph.inMemory ? [] : versions(graph).filter((old) => this.successor(old) === graph),
    );
  }
}

/** A minifier renames classes, so those that handlers name are also known by their place in the process. */
function labelledErrors({ name, errorClasses }: Graph): KnownError[] {
  return errorClasses.map((errorClass, index) => [`${name}/${index}`, errorClass]);
}
