import { setTimeout as sleep } from 'node:timers/promises';
import { type Engine, GoBackError, type Handle, StoreUnavailableError } from '@backstep/core';
import { BACK_EVERY, Order } from './processes.js';

/** The rate that an order is given when it goes back. */
export const NEW_RATE = 2;
/** The payload of an approval. */
export const FEE = 7;

export const orderId = (order: number) => `order-${order}`;

/** Takes one order to its end, as an application would. */
export async function driveOrder(engine: Engine, order: number, signal: AbortSignal): Promise<void> {
  const handle = await throughOutages(() => engine.start(Order, order, { id: orderId(order) }), signal);
  if (order % BACK_EVERY === 0) {
    const revision = await throughOutages(() => revisionAtApproval(handle, signal), signal);
    await throughOutages((isRepeat) => goBackOnce(handle, revision, isRepeat), signal);
    await throughOutages(() => handle.send('approved', FEE, { key: 'approval' }), signal);
  }
  await throughOutages(() => handle.result(), signal);
}

async function revisionAtApproval(handle: Handle<Order>, signal: AbortSignal): Promise<number> {
  for (;;) {
    const { status, at, revision } = await handle.settled();
    if (status !== 'waiting') throw new Error(`It is ${status}, and should wait for approval.`);
    if (at.includes('approved')) return revision;
    await sleep(200, undefined, { signal });
  }
}

/** The revision makes it safe to ask again: if the first request got through, the second is refused. */
async function goBackOnce(handle: Handle<Order>, revision: number, isRepeat: boolean): Promise<void> {
  try {
    await handle.goBack({ to: 'book' }, { revision, variables: { rate: NEW_RATE } });
  } catch (error) {
    if (!(isRepeat && error instanceof GoBackError)) throw error;
  }
}

async function throughOutages<T>(call: (isRepeat: boolean) => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let isRepeat = false; ; isRepeat = true) {
    try {
      return await call(isRepeat);
    } catch (error) {
      if (!(error instanceof StoreUnavailableError)) throw error;
      await sleep(200, undefined, { signal });
    }
  }
}
