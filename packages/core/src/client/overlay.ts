import type { Overlay } from '../machine/mail.js';
import type { Codec } from '../variables/codec.js';
import type { Graph } from '../definition/graph.js';
import { rehearse } from '../definition/inject.js';
import { checkOverlay } from '../variables/overlay-check.js';
import { invalidOption } from '../definition/check-options.js';

/** Encodes the `variables` option of a call. */
export function overlayOf(variables: object | undefined, codec: Codec): Overlay | undefined {
  if (variables === undefined) return undefined;
  if (typeof variables !== 'object' || variables === null || Array.isArray(variables)) {
    throw invalidOption('`variables` must be an object with a value for each variable to set.');
  }
  const entries = Object.entries(variables);
  return Object.fromEntries(entries.map(([name, value]) => [name, codec.encode(value, `variables.${name}`)]));
}

/** Refuses a misspelt variable without the process's services, which a client may lack. */
export function checkSpelling({ name, processClass }: Graph, overlay: Overlay, stored: Iterable<string>): void {
  const declared = rehearse(processClass)?.instance;
  if (declared !== undefined) checkOverlay(name, overlay, [...Object.keys(declared), ...stored]);
}
