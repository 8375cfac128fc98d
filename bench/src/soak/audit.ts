// What must be true after a run, worked out from the orders' numbers alone.
import type { Engine } from '@backstep/core';
import type { Knex } from 'knex';
import { FEE, NEW_RATE, orderId } from './drive.js';
import { BACK_EVERY, CALL_EVERY, Order } from './processes.js';

/** Each kind of fault, with the cases found. */
export type Findings = Record<string, string[]>;

const EXPECTED = `
  WITH orders AS (SELECT n, n % ${BACK_EVERY} = 0 AS goes_back, n % ${CALL_EVERY} = 0 AS calls FROM generate_series(1, ?::int) n),
  expected AS (
    SELECT n AS order_number, entry, n * factor AS amount FROM orders, LATERAL (VALUES
      ('book', 1, true), ('reserve', 10, true), ('ship', 100, calls),
      ('release', -10, goes_back), ('unbook', -1, goes_back),
      ('book', ${NEW_RATE}, goes_back), ('reserve', ${10 * NEW_RATE}, goes_back), ('ship', ${100 * NEW_RATE}, calls AND goes_back)
    ) entries (entry, factor, applies) WHERE applies
  )`;

const QUERIES = {
  'orders lost': `SELECT n FROM orders WHERE NOT EXISTS (SELECT FROM backstep_instances WHERE id = 'order-' || n)`,
  'instances not completed': `SELECT id, status, at_nodes, crashes FROM backstep_instances WHERE status <> 'completed'`,
  'orders with a callee too many or too few': `
    SELECT n FROM orders LEFT JOIN backstep_instances ON parent_id = 'order-' || n
    GROUP BY n, calls, goes_back HAVING count(id) <> calls::int * (1 + goes_back::int)`,
  'rows missing': 'TABLE expected EXCEPT ALL TABLE ledger',
  'rows repeated or wrong': 'TABLE ledger EXCEPT ALL TABLE expected',
};

export async function auditTables(db: Knex, orders: number): Promise<Findings> {
  const findings: Findings = {};
  for (const [name, query] of Object.entries(QUERIES)) {
    const { rows } = await db.raw<{ rows: object[] }>(`${EXPECTED} (${query})`, [orders]);
    findings[name] = rows.map((row) => JSON.stringify(row));
  }
  return findings;
}

export async function auditThroughApi(engine: Engine, orders: number): Promise<Findings> {
  const unseen = new Set(Array.from({ length: orders }, (_, index) => orderId(index + 1)));
  const results: string[] = [];
  const waysBack: string[] = [];
  const check = async (id: string) => {
    unseen.delete(id);
    const order = Number(id.split('-')[1]);
    const goesBack = order % BACK_EVERY === 0;
    const price = order * (order % CALL_EVERY === 0 ? 111 : 11);
    const expected = goesBack ? price * NEW_RATE + FEE : price;
    const handle = engine.handle(Order, id);
    const result = await handle.result();
    if (result !== expected) results.push(`${id}: ${result}, not ${expected}`);
    if (!goesBack) return;
    const history = await handle.history();
    const undos = history.filter(({ kind }) => kind === 'undo').length;
    const turns = history.filter(({ kind }) => kind === 'goBack').length;
    if (turns !== 1 || undos !== 2) waysBack.push(`${id}: went back ${turns} times, with ${undos} undos`);
  };
  let after: string | undefined;
  do {
    const page = await engine.list({ process: Order, status: 'completed', limit: 1000, after });
    await Promise.all(page.items.map(({ id }) => check(id)));
    after = page.next;
  } while (after !== undefined);
  return {
    'orders not listed as completed': [...unseen],
    'wrong results': results,
    'ways back not taken exactly once': waysBack,
  };
}
