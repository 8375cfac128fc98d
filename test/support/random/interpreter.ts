import {
  type Branching,
  type Entry,
  type Fault,
  hasRoundsLeft,
  holds,
  itemsOf,
  type Leaf,
  leaveMark,
  nextVisit,
  reaction,
  type Tree,
  type Variables,
} from './tree.js';

/** An open scope. */
interface Frame {
  tree: Tree;
  items: string[];
  outer?: Frame;
  retries: number;
  /** How many undos were owed when it was entered. */
  owedBefore: number;
  /** A transaction's variables at its start. */
  committed?: Variables;
}

/** Where control goes after a failure: to the start or the end of an open scope, or out of the process. */
type Jump = { to: Frame; again?: boolean } | 'fail';

/** What the rules say that a tree does. It knows nothing of commits or restarts, and runs branches one by one. */
export class Interpreter {
  readonly status: 'completed' | 'failed';
  readonly entries: Entry[] = [];
  /** The visits that were given up together, each with its undo. */
  readonly undoneTogether: { visit: string; undo: string }[][] = [];
  variables: Variables = { trails: {}, roundsLeft: {} };
  unhandled?: Fault;
  readonly #owed: { visit: string; undo: Entry }[] = [];

  constructor(root: Branching) {
    this.status = this.#enter(root, []) ? 'failed' : 'completed';
    if (this.status === 'failed') this.#undo(0);
  }

  #enter(tree: Tree, items: string[], outer?: Frame): Jump | undefined {
    if (!holds(tree, this.variables, items)) return undefined;
    const frame: Frame = { tree, items, outer, retries: 0, owedBefore: this.#owed.length };
    for (;;) {
      if (tree.kind === 'transaction') frame.committed = structuredClone(this.variables);
      const jump = tree.kind === 'node' ? this.#visit(tree, frame) : this.#flow(tree, frame);
      if (!jump || jump === 'fail' || jump.to !== frame) return jump;
      if (!jump.again) return undefined;
    }
  }

  #visit(node: Leaf, frame: Frame): Jump | undefined {
    const { entry, fault } = nextVisit(node, frame.items, this.entries);
    if (fault) {
      this.entries.push(entry);
      return this.#raise(fault, frame);
    }
    this.#run(entry, node.rounds);
    if (node.undo) this.#owed.push({ visit: entry.text, undo: reaction('undo', node, frame.items, entry.text) });
    return undefined;
  }

  #flow(group: Branching, frame: Frame): Jump | undefined {
    const { items } = frame;
    const round = (children: Tree[], inner = items, settleFrom = this.#owed.length) => {
      const jump = firstJump(children, (child) => this.#enter(child, inner, frame));
      if (!jump && group.final) this.#owed.length = settleFrom;
      return jump;
    };
    const finish = (jump?: Jump) => jump ?? round([], items, frame.owedBefore);
    switch (group.kind) {
      case 'choose':
        return finish(round(group.children.filter((arm) => holds(arm, this.variables, items)).slice(0, 1)));
      case 'staggered':
        return finish(round(group.children.slice(0, group.count)));
      case 'forEach':
      case 'concurrent':
        return finish(firstJump(itemsOf(group), (item) => round(group.children, [...items, item])));
      case 'while':
      case 'until': {
        let jump = group.kind === 'until' ? round(group.children) : undefined;
        while (!jump && hasRoundsLeft(group, this.variables, items)) jump = round(group.children);
        return finish(jump);
      }
      default:
        return finish(round(group.children));
    }
  }

  #raise(fault: Fault, origin: Frame): Jump {
    let resumeAfter = origin;
    for (let frame: Frame | undefined = origin; frame; frame = frame.outer) {
      if (frame.committed) {
        this.#undo(frame.owedBefore);
        this.variables = frame.committed;
        resumeAfter = frame;
      }
      const { handler } = frame.tree;
      if (!handler || (handler.only ?? fault) !== fault) continue;
      this.#run(reaction('handle', frame.tree, frame.items, fault));
      const again = frame.retries++ < handler.retry;
      if (again || handler.afterExecute === 'skip') {
        if (handler.compensate) this.#undo(frame.owedBefore);
        return { to: frame, again };
      }
      if (handler.afterExecute === 'resume') return { to: resumeAfter };
    }
    this.unhandled = fault;
    return 'fail';
  }

  #undo(from: number) {
    const owed = this.#owed.splice(from).reverse();
    for (const { undo } of owed) this.#run(undo);
    this.undoneTogether.push(owed.map(({ visit, undo }) => ({ visit, undo: undo.text })));
  }

  #run(entry: Entry, rounds?: Leaf['rounds']) {
    this.entries.push(entry);
    leaveMark(this.variables, entry, rounds);
  }
}

function firstJump<T>(list: T[], run: (each: T) => Jump | undefined): Jump | undefined {
  for (const each of list) {
    const jump = run(each);
    if (jump) return jump;
  }
  return undefined;
}
