import { compile, type Substitutes } from '../definition/compile.js';
import type { ProcessClass } from '../definition/graph.js';
import { type Outline, outlineOf as outlineOfGraph } from '../definition/outline.js';

/** Checks process classes as `Engine.open` does, and describes each as plain JSON. */
export function outlineOf(processes: readonly ProcessClass[], substitutes?: Substitutes): Outline[] {
  return compile(processes, substitutes).map(outlineOfGraph);
}
