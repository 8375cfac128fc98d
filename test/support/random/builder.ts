import {
  Compensate,
  type Context,
  Group,
  type GroupOptions,
  Node,
  OnException,
  Process,
  type ProcessOptions,
} from '@backstep/core';
import type { Journal } from './journal.js';
import {
  type Branching,
  hasRoundsLeft,
  holds,
  itemsOf,
  type Leaf,
  leaveMark,
  nextVisit,
  reaction,
  type Tree,
  type Variables,
  within,
} from './tree.js';

type Decorator = (...args: never[]) => void;
type Condition = NonNullable<GroupOptions<Variables>['when']>;

/** Makes a decorated class of a tree. Its methods note each of their runs in the journal. */
export function build(root: Branching, journal: Journal, options?: ProcessOptions): new () => Variables {
  class Generated implements Variables {
    trails = {};
    roundsLeft = {};
  }

  function define(name: string, decorators: Decorator[], value: (this: Variables, ...args: never[]) => unknown) {
    const descriptor = { value, writable: true, configurable: true };
    Object.defineProperty(Generated.prototype, name, descriptor);
    for (const each of [...decorators].reverse())
      Reflect.apply(each, undefined, [Generated.prototype, name, descriptor]);
  }

  function addNode(node: Leaf, groups: Decorator[]) {
    const { name, wait, site } = node;
    const waits = wait === 'message' ? { receive: true } : wait ? { delay: wait } : {};
    define(name, [...groups, Node({ ...guardOf(node), ...waits })], function (...args: unknown[]) {
      const { items } = args.at(-1) as Context;
      const run = () => {
        const { entry, fault } = nextVisit(node, items, journal.entries);
        const cut = journal.note(entry, { ...site, opensTransaction: node.opensTransaction });
        leaveMark(this, entry, node.rounds);
        if (!cut && fault) throw new Error(fault);
        return cut ?? entry.text;
      };
      return node.async ? Promise.resolve().then(run) : run();
    });
    if (!node.undo) return;
    define(`undo_${name}`, [Compensate(name)], function (result: string, { items }: Context) {
      const entry = reaction('undo', node, items, result);
      leaveMark(this, entry);
      return journal.note(entry, { timed: site.timed, inTransaction: false });
    });
  }

  function addHandler(scope: Tree, on: string) {
    if (!scope.handler) return;
    const { only, pause, retry, afterExecute, compensate } = scope.handler;
    const decorator = OnException({
      on,
      afterExecute,
      compensate,
      ...(only && { error: (error: unknown) => (error as Error).message === only }),
      ...(retry > 0 && { retry: pause ? { count: retry, delay: 1 } : retry }),
    });
    const timed = within(scope).some(({ site }) => site.timed);
    define(`handle_${scope.name}`, [decorator], function (error: Error, { items }: Context) {
      const entry = reaction('handle', scope, items, error.message);
      leaveMark(this, entry);
      return journal.note(entry, { ...scope.site, timed });
    });
  }

  /** `opening` holds the groups that begin with this tree's first node. */
  function add(tree: Tree, parent: string, opening: Decorator[]) {
    if (tree.kind === 'node') {
      addNode(tree, opening.length === 0 && parent ? [Group(parent)] : opening);
      addHandler(tree, tree.name);
      return;
    }
    const path = parent ? `${parent}/${tree.name}` : tree.name;
    const group = Group(path, { ...guardOf(tree), ...flowOf(tree), ...(tree.final && { final: true }) });
    tree.children.forEach((child, index) => add(child, path, index === 0 ? [...opening, group] : []));
    addHandler(tree, path);
  }

  for (const child of root.children) add(child, '', []);
  addHandler(root, '*');
  Process('generated', options)(Generated);
  return Generated;
}

function guardOf(tree: Tree): { when?: Condition } {
  return tree.when === undefined ? {} : { when: (p, ctx) => holds(tree, p, ctx.items) };
}

function flowOf(group: Branching): GroupOptions<Variables> {
  const flows: Record<Branching['kind'], GroupOptions<Variables>> = {
    sequence: {},
    choose: { choose: 'condition' },
    while: { while: (p, ctx) => hasRoundsLeft(group, p, ctx.items) },
    until: { until: (p, ctx) => !hasRoundsLeft(group, p, ctx.items) },
    forEach: { forEach: () => itemsOf(group) },
    concurrent: { forEach: () => itemsOf(group), concurrency: 2 },
    parallel: { parallel: 'all' },
    staggered: { parallel: group.count },
    transaction: { transaction: true },
  };
  return flows[group.kind];
}
