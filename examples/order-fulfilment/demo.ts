// Plays the shop and the carrier. The orders themselves run in demo-worker.ts.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Engine, type Handle } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { DATABASE_FILE, DEMO_FOLDER, RECORDS_FOLDER } from './demo-files.js';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Address, Order } from './order.js';
import { readOrders } from './read-orders.js';
import { Pricing } from './pricing.js';
import { Records } from './records.js';
import { createShopTables, placeOrder } from './shop.js';
import { seedStock } from './stock.js';

const [given] = process.argv.slice(2);
// npm runs scripts from the package's root, and keeps the user's directory in INIT_CWD.
const file = given
  ? resolve(process.env.INIT_CWD ?? '', given)
  : fileURLToPath(new URL('orders.json', import.meta.url));
const orders = await readOrders(file).catch((error: Error) => fail(error.message));
const interrupted = orders.findLast(
  ({ card, cancel, lines }) => !cancel && card !== 'declined' && lines.some((line) => line.unitCents > 0),
);

await rm(DEMO_FOLDER, { recursive: true, force: true });
await mkdir(RECORDS_FOLDER, { recursive: true });
const store = KnexStore.connect(`sqlite:${DATABASE_FILE}`);
await createShopTables(store.knex);
await seedStock(
  store.knex,
  orders.flatMap(({ lines }) => lines),
  100,
);
const engine = await Engine.open({
  store,
  processes: [OrderFulfilment, Pricing],
  worker: false,
  poll: '25ms',
});

console.log('Each order is priced, reserved, charged and invoiced, and then waits to be shipped.');
console.log('Every step marked "done" has been committed to a SQLite file.');
let worker = startWorker('worker 1', interrupted);
for (const order of orders) if (order !== interrupted) await untilBilled(await place(order));
if (interrupted) await crashDuring(interrupted);
else console.log('\nNo order in this file gets charged and kept, so there is no charge to interrupt.');
for (const { id, movesTo } of orders) if (movesTo) await changeAddress(id, movesTo);
for (const order of orders) if (order.cancel) await cancel(order);
await ship();
await summarise();
await engine.close();

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function startWorker(name: string, hangOn?: Order): ChildProcess {
  const child = fork(new URL('demo-worker.ts', import.meta.url), hangOn ? [name, hangOn.id] : [name]);
  return child.on('exit', (code) => {
    if (code !== 0 && !child.killed) fail(`The demo cannot go on: ${name} stopped unexpectedly.`);
  });
}

function place(order: Order): Promise<Handle<OrderFulfilment>> {
  const story = {
    good: 'has a good card',
    flaky: 'meets a gateway that fails once, so its charge is retried',
    declined: 'has a card that the bank declines, so its reservation is undone',
  };
  console.log(`\nOrder ${order.id} ${story[order.card]}.`);
  return placeOrder(store.knex, engine, order);
}

/** `settled()` alone would also return during the pause before a retry. */
async function untilBilled(order: Handle<OrderFulfilment>): Promise<void> {
  for (;;) {
    const { status, wakesAt, error } = await order.settled();
    if (status === 'frozen') fail(`Order ${order.id} is frozen: ${String(error)}`);
    if (!wakesAt) return;
    await pause(Math.max(0, wakesAt.getTime() - Date.now()));
  }
}

async function crashDuring(order: Order): Promise<void> {
  const [handle] = await Promise.all([place(order), once(worker, 'message')]);
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  console.log(`\nWorker 1 is killed with ${worker.signalCode}: the money is taken, but that step is not committed.`);
  console.log("Worker 2 starts, waits for the dead worker's lease to run out, and repeats only that step.");
  console.log('It sends the same idempotency key, so the gateway answers with the same charge.');
  worker = startWorker('worker 2');
  await untilBilled(handle);
}

async function changeAddress(id: string, newAddress: Address): Promise<void> {
  const order = engine.handle(OrderFulfilment, id);
  if ((await order.inspect()).status !== 'waiting') return;
  console.log(`\nThe customer of order ${id} moves to ${newAddress.city}, so the order goes back to 'price'.`);
  console.log('Its steps are undone, newest first, and then run again with the new address.');
  await order.goBack({ to: 'price' }, { variables: { newAddress }, reason: 'The address changed' });
  await untilBilled(order);
}

async function cancel({ id }: Order): Promise<void> {
  const order = engine.handle(OrderFulfilment, id);
  if ((await order.inspect()).status !== 'waiting') return;
  console.log(`\nThe customer cancels order ${id}, so its steps are undone, newest first.`);
  await order.cancel('The customer no longer wants it');
}

async function ship(): Promise<void> {
  console.log("\nThe carrier's webhook reports each parcel twice. The message's key drops the repeat.");
  for (const { id } of orders) {
    const order = engine.handle(OrderFulfilment, id);
    if ((await order.inspect()).status !== 'waiting') continue;
    const webhook = () => order.send('shipped', { tracking: `1Z-${id.slice(0, 50)}` }, { key: 'parcel-1' });
    await webhook();
    await webhook();
    await order.result();
  }
  worker.disconnect();
  await once(worker, 'exit');
}

async function outcomeOf(order: Handle<OrderFulfilment>): Promise<string> {
  const { status, variables } = await order.inspect();
  if (status === 'cancelled') return 'cancelled and undone';
  const result = await order.result();
  if (result.outcome === 'declined') return 'declined, stock released';
  if (result.outcome === 'out of stock') return `turned down: too little of ${result.sku} in stock`;
  const moved = variables.newAddress ? `taken back and sent to ${variables.newAddress.city}, ` : '';
  return `${moved}paid ${(variables.totalCents / 100).toFixed(2)}, shipped as ${result.tracking}`;
}

async function summarise(): Promise<void> {
  console.log('\nResults');
  for (const { id } of orders) {
    const order = engine.handle(OrderFulfilment, id);
    console.log(`   ${id}: ${await outcomeOf(order)}`);
  }
  const records = new Records(RECORDS_FOLDER);
  console.log(`   Charges at the gateway: ${await records.count('charge')}, refunds: ${await records.count('refund')}`);
  console.log(
    `   Invoice files: ${await records.count('invoice')}, ledger rows: ${(await store.knex('ledger')).length}`,
  );
  console.log(`   Orders that hold stock: ${(await store.knex('reservations').distinct('order_id')).length}`);
  console.log(`\nThe database stays in ${DATABASE_FILE} until the next run.`);
  console.log('The process is in examples/order-fulfilment/order-fulfilment.ts.');
  console.log(`\nTo see these orders in the inspector: npm run backstep -- ui --db sqlite:${DATABASE_FILE}`);
}
