import { type Store, StoreUnavailableError } from '@backstep/core';
import type { World } from './world.js';

const fault = (what: string) => new StoreUnavailableError(new Error(what));

/** One engine's unreliable connection to a store. After `cut()`, nothing passes in either direction. */
export function faultyStore(inner: Store, world: World) {
  let isCut = false;
  async function travel(leg: 'request' | 'answer') {
    if (world.strikes(`late ${leg}`, 25)) await world.dawdle(6);
    if (isCut || world.strikes(`lost ${leg}`, 6)) throw fault(`The ${leg} was lost.`);
  }
  function unreliable<Args extends unknown[], Result>(method: (...args: Args) => Promise<Result>) {
    return async (...args: Args) => {
      await travel('request');
      const result = await method(...args);
      await travel('answer');
      return result;
    };
  }
  const store: Store = {
    open: (options) => inner.open(options),
    close: () => inner.close(),
    define: unreliable(inner.define.bind(inner)),
    claim: unreliable(inner.claim.bind(inner)),
    renew: unreliable(inner.renew.bind(inner)),
    commit: unreliable(inner.commit.bind(inner)),
    send: unreliable(inner.send.bind(inner)),
    load: unreliable(inner.load.bind(inner)),
    inbox: unreliable(inner.inbox.bind(inner)),
    read: unreliable(inner.read.bind(inner)),
    list: unreliable(inner.list.bind(inner)),
  };
  return { store, cut: () => void (isCut = true) };
}
