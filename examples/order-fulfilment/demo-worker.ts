// A worker in an operating-system process of its own, so that the demo can kill it.
import { Engine, type EngineEvent } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import { ContainerInstance } from 'typedi';
import { DATABASE_FILE, RECORDS_FOLDER } from './demo-files.js';
import { OrderFulfilment } from './order-fulfilment.js';
import type { Order } from './order.js';
import { Pricing } from './pricing.js';
import { Records } from './records.js';
import { Payments } from './services.js';

const [name, orderToHangOn] = process.argv.slice(2);

/** Hangs at the worst moment for a crash: the money is taken, and the engine does not know yet. */
class HangingPayments extends Payments {
  override async charge(order: Order, cents: number, key: string): Promise<string> {
    const chargeId = await super.charge(order, cents, key);
    say(order.id, `the gateway confirms ${chargeId}`);
    if (order.id !== orderToHangOn) return chargeId;
    process.send?.('hanging');
    return new Promise(() => {});
  }
}

function say(orderId: string, text: string): void {
  console.log(`   ${name} | ${orderId} | ${text}`);
}

function narrate(event: EngineEvent): void {
  if (event.process !== 'order-fulfilment') return;
  const { instanceId } = event;
  if (event.kind === 'exception') say(instanceId, `${event.name} failed: ${(event.error as Error).message}`);
  if (event.kind === 'handler' && event.name !== 'charge') say(instanceId, `handled by ${event.name}`);
  if (event.kind === 'node') say(instanceId, `${event.name} done`);
  if (event.kind === 'transaction')
    say(instanceId, `${event.name} done: the file and the ledger row, in one transaction`);
  if (event.kind === 'undo') say(instanceId, `undo: ${event.name}`);
}

const container = new ContainerInstance('demo');
container.set(Records, new Records(RECORDS_FOLDER));
container.set({ id: Payments, factory: () => new HangingPayments() });

const engine = await Engine.open({
  store: KnexStore.connect(`sqlite:${DATABASE_FILE}`),
  processes: [OrderFulfilment, Pricing],
  container,
  // Far shorter than the defaults, so that the takeover is quick to watch.
  lease: '1500ms',
  poll: '25ms',
  onEvent: narrate,
});
if (process.connected) process.once('disconnect', () => void engine.close({ grace: '1s' }).then(() => process.exit()));
else await engine.close();
