import { Group, Node, Process } from '@backstep/core';

@Process('child')
export class Child {
  input!: number;
  output?: number;

  @Node()
  async double() {
    this.output = this.input * 2;
  }
}

/** Calls as many children as its input says, all at once, and adds up their replies. */
@Process('parent')
export class Parent {
  input!: number;
  output = 0;

  @Group('children', { forEach: (p) => Array.from({ length: p.input }, (_, index) => index), parallel: 'all' })
  @Node({ call: () => Child, input: (_, ctx) => ctx.index })
  add(doubled: number) {
    this.output += doubled;
  }
}
