import { setTimeout as pause } from 'node:timers/promises';
import { Compensate, Node, Process } from '@backstep/core';

/** Each mix of caller and callee: its title, and whether each side is in memory. */
export const pairs = [false, true].flatMap((caller) =>
  [false, true].map((callee) => ({
    title: `${caller ? 'in-memory' : 'durable'} calls ${callee ? 'in-memory' : 'durable'}`,
    caller,
    callee,
  })),
);

/** A callee that books, then awaits its output as the message `go`. A durable one can undo its booking. */
export function booking(log: string[], inMemory = false) {
  @Process('booking', { inMemory })
  class Booking {
    input;
    output;
    @Node() book() {
      log.push('book');
    }
    @Node({ receive: true }) go(value) {
      this.output = value;
    }
  }
  @Process('booking')
  class UndoableBooking {
    input;
    output;
    @Node() book() {
      log.push('book');
    }
    @Compensate('book') unbook() {
      log.push('unbook');
    }
    @Node({ receive: true }) go(value) {
      this.output = value;
    }
  }
  return inMemory ? Booking : UndoableBooking;
}

/** The handle of the callee that `caller` awaits, once that callee has come to rest. */
export async function calleeOf(engine, caller) {
  for (const deadline = Date.now() + 10_000; Date.now() < deadline; await pause(5)) {
    const [id] = (await caller.inspect()).callees;
    if (id === undefined) continue;
    try {
      const callee = engine.handle(id);
      await callee.settled();
      return callee;
    } catch (error) {
      // Where either side is in memory, the callee starts just after the commit that names it.
      if (error.code !== 'UNKNOWN_INSTANCE') throw error;
    }
  }
  throw new Error(`'${caller.id}' awaits no callee.`);
}

/** The innermost `cause`. */
export const rootOf = (error) => (error.cause === undefined ? error : rootOf(error.cause));

export const statusOf = async (handle) => (await handle.inspect()).status;
