import type { Context, Engine } from '../../src/index.js';

declare class Order {
  input: { id: string };
  output?: { tracking: string };
  total: number;
  charge(ctx: Context): void;
  shipped(parcel: { tracking: string }, ctx: Context): void;
  ping(): void;
}
declare class Narrowed extends Order {
  messages: 'shipped';
}
declare class Bare {
  run(): void;
}
declare const engine: Engine;

const order = await engine.start(Order, { id: 'a' }, { id: 'order-a' });
await engine.start(Bare);
await engine.start('order', { anything: true });
// @ts-expect-error: the input is missing
await engine.start(Order);
// @ts-expect-error: the input has the wrong type
await engine.run(Order, { id: 1 });
// @ts-expect-error: no such option
await engine.start(Order, { id: 'a' }, { key: 'a' });

(await order.result()).tracking satisfies string;
(await engine.run(Order, { id: 'a' })).tracking satisfies string;
(await engine.handle(Order, 'a').inspect()).variables.total satisfies number;
// @ts-expect-error: the output is not `any`
(await order.result()) satisfies number;
// @ts-expect-error: an untyped handle's output is unknown
(await engine.handle('a').result()) satisfies object;

await order.send('shipped', { tracking: '1Z' }, { key: 'k' });
await order.send('ping');
await engine.handle('a').send('anything', 1);
await engine.handle(Narrowed, 'a').send('shipped', { tracking: '1Z' });
// @ts-expect-error: a misspelt name
await order.send('shiped', { tracking: '1Z' });
// @ts-expect-error: a field is no message
await order.send('total', 1);
// @ts-expect-error: the payload has the wrong type
await order.send('shipped', { tracking: 1 });
// @ts-expect-error: the payload is missing
await order.send('shipped');
// @ts-expect-error: `messages` narrows the names
await engine.handle(Narrowed, 'a').send('ping');

await order.goBack({ to: 'charge' }, { variables: { total: 1 } });
// @ts-expect-error: no such node
await order.goBack({ to: 'chrage' });
// @ts-expect-error: the variable has the wrong type
await order.unfreeze({ variables: { total: '1' } });
// @ts-expect-error: no such status
await engine.list({ status: 'done' });
