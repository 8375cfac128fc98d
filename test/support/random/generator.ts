import fc from 'fast-check';
import { type Branching, groupKinds, type HandlerPlan, type Leaf, type Site, type Tree } from './tree.js';

/** Free choices, which shrink well. `arrange` makes a lawful tree of any of them. */
interface Sketch {
  when?: number;
  handler?: HandlerPlan;
  node?: Pick<Leaf, 'faults' | 'undo' | 'async' | 'wait'>;
  group?: Pick<Branching, 'kind' | 'count' | 'final'> & { children: Sketch[] };
}

const HEIGHT = 3;

/** A value or nothing, at these odds. */
const maybe = <T>(value: fc.Arbitrary<T>, present: number, absent: number) =>
  fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.constant(undefined), weight: absent },
    { arbitrary: value, weight: present },
  );

const fault = fc.constantFrom('red' as const, 'blue' as const);
const handler = fc.record({
  only: maybe(fault, 1, 3),
  afterExecute: fc.constantFrom('skip' as const, 'resume' as const, 'rethrow' as const),
  retry: fc.nat(2),
  pause: fc.boolean(),
  compensate: fc.constantFrom(true, true, false),
});
const when = maybe(fc.nat(1), 1, 4);
const leaf: fc.Arbitrary<Sketch> = fc.record({
  when,
  handler: maybe(handler, 1, 3),
  node: fc.record({
    faults: fc.array(fc.constantFrom(null, null, null, 'red' as const, 'blue' as const), { maxLength: 3 }),
    undo: fc.constantFrom(false, true, true),
    async: fc.boolean(),
    wait: maybe(fc.constantFrom(1, 'message' as const), 1, 4),
  }),
});

function sketches(height: number): fc.Arbitrary<Sketch[]> {
  if (height === 0) return fc.array(leaf, { minLength: 1, maxLength: 3 });
  const group = fc.record({
    kind: fc.constantFrom(...groupKinds),
    count: fc.nat(3),
    final: fc.constantFrom(false, false, false, true),
    children: sketches(height - 1),
  });
  const nested = fc.record({ when, handler: maybe(handler, 1, 1), group });
  return fc.array(fc.oneof({ withCrossShrink: true }, leaf, nested, nested), { minLength: 1, maxLength: 4 });
}

/** Random processes. The root is a sequence that stands for the whole process, and its handler is the global one. */
export const trees: fc.Arbitrary<Branching> = fc
  .record({ handler: maybe(handler, 2, 1), children: sketches(HEIGHT) })
  .map((root) => arrange(root.children, root.handler));

function arrange(top: Sketch[], global?: HandlerPlan): Branching {
  let named = 0;
  const node = (site: Site, rest: Partial<Leaf>): Leaf => ({
    kind: 'node',
    name: `n${named++}`,
    site,
    faults: [],
    ...rest,
  });
  const sequence = (site: Site, children: Tree[], rest: Partial<Branching> = {}): Branching => ({
    kind: 'sequence',
    name: `g${named++}`,
    site,
    count: 0,
    children,
    ...rest,
  });
  const guarded = (site: Site, children: Tree[], { count, final }: NonNullable<Sketch['group']>) =>
    sequence(site, children, {
      handler: { afterExecute: count % 2 ? 'resume' : 'skip', retry: final ? 1 : 0, pause: false, compensate: true },
    });

  function place(sketch: Sketch, site: Site, height: number): Tree {
    const plain = site.inTransaction;
    const plan = sketch.handler && (plain ? { ...sketch.handler, pause: false, compensate: false } : sketch.handler);
    const scope = { when: sketch.when, handler: plan };
    const { group } = sketch;
    if (!group) {
      const wait = sketch.node?.wait;
      return node(site, { ...sketch.node, ...scope, wait: plain ? undefined : wait && site.timed ? 1 : wait });
    }
    const barred = plain && ['concurrent', 'parallel', 'staggered', 'transaction'].includes(group.kind);
    const kind = barred ? 'sequence' : group.kind;
    const self = sequence(site, [], { ...scope, kind, count: group.count, final: group.final && !plain });
    const inside = (inner: Site, which = group.children) => which.map((child) => place(child, inner, height - 1));
    switch (kind) {
      case 'while':
      case 'until': {
        const children = [node(site, { rounds: { loop: self.name } }), ...inside(site)];
        return sequence(site, [node(site, { rounds: { loop: self.name, to: group.count } }), { ...self, children }]);
      }
      case 'forEach':
        return { ...self, children: inside({ ...site, depth: site.depth + 1 }) };
      case 'concurrent': {
        const round = { ...site, depth: site.depth + 1, lane: [...site.lane, site.depth] };
        return { ...self, children: [guarded(round, inside(round), group)] };
      }
      case 'parallel': {
        const children = group.children.map((child, index) => {
          const branch = { ...site, lane: [...site.lane, `${self.name}:${index}`] };
          return guarded(branch, inside(branch, [child]), group);
        });
        return { ...self, children };
      }
      case 'staggered': {
        const timed = { ...site, timed: true };
        const children = inside(timed).map((child, index) =>
          sequence(timed, [node(timed, { wait: (index + 1) * 1000 ** height }), child]),
        );
        return { ...self, children, count: Math.min(group.count || Infinity, children.length) };
      }
      case 'transaction': {
        const inner = { ...site, inTransaction: true };
        return { ...self, children: [node(inner, { opensTransaction: true }), ...inside(inner)] };
      }
      case 'choose': {
        // Only the last arm may lack a condition, so that each can be reached.
        const last = group.children.length - 1;
        const children = inside(site).map((arm, index) =>
          index < last ? { ...arm, when: arm.when ?? index % 2 } : arm,
        );
        return { ...self, children };
      }
      default:
        return { ...self, children: inside(site) };
    }
  }

  const site = { lane: [], depth: 0, inTransaction: false, timed: false };
  return sequence(
    site,
    top.map((sketch) => place(sketch, site, HEIGHT)),
    { name: 'root', handler: global },
  );
}
