import type { SqlSupport, Store } from '../store/contract.js';
import { checkCodec, type PayloadCodec } from './payload-codec.js';
import { Sealer } from './sealer.js';

/** A store whose opaque text passes through a codec on its way in and out. */
export function sealedStore(store: Store, codec: PayloadCodec): Store {
  const sealer = new Sealer(checkCodec(codec));
  return {
    open: (options) => store.open(options),
    close: () => store.close(),
    define: (definitions, within) => store.define(definitions, within),
    renew: (leases, leaseMs) => store.renew(leases, leaseMs),
    list: (query) => store.list(query),
    count: (filter, upTo) => store.count(filter, upTo),
    prune: (query) => store.prune(query),
    reserve: (requests) => store.reserve(requests),
    watch: store.watch?.bind(store),
    sql: store.sql && sealedSql(store.sql, sealer),
    gate: async (requests, wake) => store.gate(requests, sealer.seal(wake)),
    async commit(writes, within) {
      const sealed = writes.map((write) => sealer.sealWrite(write));
      return store.commit(sealed, within);
    },
    async send(message, options) {
      const outcome = await store.send(sealer.sealMessage(message), options);
      return outcome.kind === 'stored' && outcome.claimed
        ? { ...outcome, claimed: sealer.openInstance(outcome.claimed) }
        : outcome;
    },
    async claim(request) {
      const claimed = await store.claim(request);
      return { ...claimed, instances: claimed.instances.map((instance) => sealer.openInstance(instance)) };
    },
    async inbox(id, afterSeq) {
      const { inbox, received } = await store.inbox(id, afterSeq);
      return { inbox: sealer.openInbox(inbox), received };
    },
    load: async (ids, within) => (await store.load(ids, within)).map((row) => sealer.openRow(row)),
    read: async (id, ranges, within) => (await store.read(id, ranges, within)).map((each) => sealer.openRecord(each)),
  };
}

function sealedSql(sql: SqlSupport, sealer: Sealer): SqlSupport {
  return {
    exclusive: sql.exclusive,
    guard: (open, method) => sql.guard(open, method),
    mayBeHeldByCaller: () => sql.mayBeHeldByCaller(),
    afterEnd: (within, callback) => sql.afterEnd(within, callback),
    async begin(deadlineMs) {
      // The store's `guard` must recognise its own transaction, so that object is kept and only its `commit` replaced.
      const transaction = await sql.begin(deadlineMs);
      const commit = transaction.commit.bind(transaction);
      transaction.commit = async (write) => commit(write && sealer.sealUpdate(write));
      return transaction;
    },
  };
}
