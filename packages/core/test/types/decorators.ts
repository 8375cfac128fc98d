import { z } from 'zod';
import {
  Compensate,
  type ConditionContext,
  type Context,
  Group,
  Node,
  OnException,
  OnMessage,
  OnTimeout,
  Process,
} from '../../src/definition/index.js';

@Process('price')
class Price {
  input!: { sku: string };
  output?: number;
}

@Process('accepted')
export class Accepted {
  input!: { sku: string; lines: string[] };
  count = 0;

  @Group('lines', { forEach: (p) => p.input.lines })
  @OnException({ error: [RangeError], retry: { count: 2, delay: (_, attempt) => attempt * 10 } })
  @Node({ when: (p, ctx: ConditionContext<string>) => p.count > ctx.item.length })
  each(ctx: Context<Accepted, string>) {
    return ctx.item;
  }

  @Node({ when: (p) => p.count > 0, delay: (p, ctx) => new Date(ctx.now().getTime() + p.count) })
  later() {}

  @Node({ receive: true, match: (payload, p) => payload.sku === p.input.sku })
  shipped(_parcel: { sku: string }, _ctx: Context) {}

  @Node({ receive: z.object({ by: z.string() }) })
  approved(_approval: { by: string }) {}

  @Node({ receive: true })
  pinged() {}

  @Node({ call: () => Price, input: (p) => ({ sku: p.input.sku }) })
  priced(_price: number) {}

  @Node({ call: () => Price, input: (p) => p.input, style: 'oneWay' })
  started(_id: string) {}

  @Node({ call: () => Accepted, input: (p) => p.input, when: (p) => p.count > 0 })
  recursed() {}

  @Compensate('later')
  undo(_: void, _ctx: Context) {}

  @OnException({ on: '*', error: (error) => error instanceof RangeError })
  failed(_error: Error, _ctx: Context) {}

  @OnTimeout({ on: 'shipped', after: (p) => p.count, afterExecute: 'resume' })
  remind(_ctx: Context) {}

  @OnMessage({ on: '*', afterExecute: 'skip', match: (payload, p) => payload === p.input.sku })
  withdrawn(_sku: string) {}

  @Node()
  protected hidden() {}
}

@Process('refused')
export class Refused {
  count = 0;

  // @ts-expect-error: no such field
  @Node({ when: (p) => p.missing })
  unknownField() {}

  // @ts-expect-error: no such field
  @Group('loop', { while: (p) => p.missing })
  @Node()
  unknownFieldInGroup() {}

  // @ts-expect-error: the payload comes first
  @Node({ receive: true })
  contextForPayload(_ctx: Context) {}

  // @ts-expect-error: the result comes first
  @Compensate('unknownField')
  contextForResult(_ctx: Context) {}

  // @ts-expect-error: the error comes first
  @OnException({ on: '*' })
  contextForError(_ctx: Context) {}

  // @ts-expect-error: the payload comes first
  @OnMessage({ on: '*', afterExecute: 'skip' })
  contextForMessage(_ctx: Context) {}

  // @ts-expect-error: a plain node is handed no value
  @Node()
  valueWithoutReceive(_parcel: { sku: string }) {}

  // @ts-expect-error: the schema gives a string
  @Node({ receive: z.string() })
  wrongPayload(_amount: number) {}

  // @ts-expect-error: the callee takes a sku
  @Node({ call: () => Price, input: (p) => p.count })
  wrongInput() {}

  // @ts-expect-error: the callee gives a number
  @Node({ call: () => Price, input: () => ({ sku: 'a' }) })
  wrongOutput(_price: string) {}

  // @ts-expect-error: a one-way call gives the callee's id
  @Node({ call: () => Price, input: () => ({ sku: 'a' }), style: 'oneWay' })
  outputOfOneWay(_price: number) {}

  // @ts-expect-error: no such option
  @Node({ recieve: true })
  misspelt() {}
}
