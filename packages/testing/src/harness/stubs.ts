import {
  type EngineOptions,
  type InputOf,
  Node,
  type OutputOf,
  Process,
  type ProcessClass,
  signatureOf,
} from '@backstep/core';
import { invalid } from './options.js';

type Reply<P> = undefined extends OutputOf<P> ? OutputOf<P> | void : OutputOf<P>;

/** A called process, and the function that answers in its place. */
export type Stub<P = unknown> = readonly [
  callee: new () => P,
  // As a method, it may declare its input's type even where `P` is unknown.
  answer: NoInfer<{ answer(input: InputOf<P>): Reply<P> | PromiseLike<Reply<P>> }['answer']>,
];

/** The options that say which processes an engine runs. */
export type Cast = Pick<EngineOptions, 'processes' | 'substitutes'>;

/** Gives a function that puts the stubs in the place of their processes. What a call leaves out stays as it was. */
export function stubbing(stubs: readonly Stub[] = []): (cast: Cast) => Cast {
  const standIns = new Map<ProcessClass, ProcessClass>();
  for (const pair of Array.isArray(stubs) ? stubs : [undefined]) {
    if (!Array.isArray(pair) || pair.length !== 2 || typeof pair[1] !== 'function') {
      throw invalid('`stubs` takes a list of pairs, such as [[CreditCheck, (input) => 720]].');
    }
    standIns.set(pair[0] as ProcessClass, standInFor(pair as unknown as Stub));
  }
  let given: Cast = {};
  return (changes) => {
    given = { ...given, ...changes };
    const { processes = [], substitutes = [] } = given;
    // The engine explains what is wrong with anything but lists.
    if (!Array.isArray(processes) || !Array.isArray(substitutes)) return { processes, substitutes };
    return {
      processes: [...processes.filter((process) => !standIns.has(process)), ...standIns.values()],
      substitutes: [...substitutes, ...standIns],
    };
  };
}

/** A process of one node, which callers cannot tell from the real one by its name, its home or the input it takes. */
function standInFor([callee, answer]: Stub): ProcessClass {
  const signature = signatureOf(callee);
  if (signature === undefined) throw invalid('Each pair in `stubs` must begin with a class that has @Process.');
  const { name, ...options } = signature;
  class StandIn {
    input: unknown;
    output: unknown;

    async stub(): Promise<void> {
      this.output = await answer(this.input);
    }
  }
  // Applied by hand, so that the package needs neither decorator mode.
  const { prototype } = StandIn;
  Reflect.apply(Node(), undefined, [prototype, 'stub', Object.getOwnPropertyDescriptor(prototype, 'stub')]);
  Process(name, options)(StandIn);
  return StandIn;
}
