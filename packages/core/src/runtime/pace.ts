import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long steps that never wait for I/O may keep the event loop. */
const SLICE_MS = 4;

let sliceEndsAt = 0;
let breath: Promise<void> | undefined;

/** Gives something to await if the event loop is due a turn. It is the one loop of the program, so all engines share this. */
export function breathe(): Promise<void> | undefined {
  if (breath !== undefined || performance.now() < sliceEndsAt) return breath;
  breath = nextTurn().then(() => {
    breath = undefined;
    sliceEndsAt = performance.now() + SLICE_MS;
  });
  return breath;
}
