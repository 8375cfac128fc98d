import { Group, Node, Process } from '@backstep/core';

/** Counts up to its input, one step at a time, and then adds a message's number. */
@Process('waiter')
export class Waiter {
  input!: number;
  output = 0;

  @Group('rounds', { while: (p) => p.output < p.input })
  @Node()
  async round() {
    this.output++;
  }

  @Node({ receive: true })
  add(value: number) {
    this.output += value;
  }
}

/** The same, with snapshots, beside a field that no step touches. */
@Process('ballast', { snapshots: true })
export class Ballast extends Waiter {
  ballast = '';
}
