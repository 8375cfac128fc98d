import { distance } from 'fastest-levenshtein';
import { BackstepError } from '../errors.js';

/**
 * Refuses a variable that is a slip for another, since nothing would read it. Any other new name passes: some compilers
 * leave out a field that has no initial value, so it cannot be told from one that is not declared.
 */
export function checkOverlay(process: string, overlay: object, known: readonly string[]): void {
  for (const name of Object.keys(overlay).filter((one) => !known.includes(one))) {
    const meant = known.find((other) => isSlip(name.toLowerCase(), other.toLowerCase()));
    if (meant !== undefined)
      throw new BackstepError('REFUSED', `'${process}' has no variable '${name}'. Did you mean '${meant}'?`);
  }
}

function isSlip(typed: string, name: string): boolean {
  const isSwap = typed.split('').sort().join() === name.split('').sort().join();
  return distance(typed, name) <= (isSwap ? 2 : Math.min(2, (typed.length - 1) / 2));
}
