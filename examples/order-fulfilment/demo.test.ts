import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import test, { type ExecutionContext } from 'ava';
import { DATABASE_FILE } from './demo-files.js';
import { readOrders } from './read-orders.js';

async function scratchFolder(t: ExecutionContext) {
  const folder = await mkdtemp(join(tmpdir(), 'backstep-demo-'));
  t.teardown(() => rm(folder, { recursive: true }));
  return folder;
}

test('the demo retries, handles a failure, takes an order back, and survives a kill without charging twice', async (t) => {
  const cwd = await scratchFolder(t);
  const demo = fileURLToPath(new URL('demo.ts', import.meta.url));
  const args = [`--import=${import.meta.resolve('tsx')}`, '--conditions=backstep-source', demo];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
  t.regex(stdout, /A-1 \| charge failed.*A-1 \| charge done/s);
  t.regex(stdout, /A-1 \| billing\/invoice done/);
  t.regex(stdout, /A-2 \| handled by decline/);
  t.regex(stdout, /1 \| A-4 \| the gateway confirms (\S+)\n.*SIGKILL.*2 \| A-4 \| the gateway confirms \1\n/s);
  t.notRegex(stdout, /worker 2 \| A-4 \| reserveStock/);
  t.regex(stdout, /A-4: paid 46.00, shipped as 1Z-A-4\n\s+A-5: cancelled and undone\n/);
  t.regex(stdout, /gateway: 5, refunds: 2\s+Invoice files: 3, ledger rows: 3\s+Orders that hold stock: 3\n/);
  t.regex(stdout, /A-3 moves to Oslo.*A-3 \| undo: refund.*A-3 \| price done.*A-3 \| charge done/s);
  t.regex(stdout, /A-3: taken back and sent to Oslo, paid 29.00, shipped as 1Z-A-3\n/);
  t.true(existsSync(join(cwd, DATABASE_FILE)));
});

test('an orders file is tidied where that is safe, and else refused with the place of the fault', async (t) => {
  const file = join(await scratchFolder(t), 'orders.json');
  const order = { id: 'B-1', card: 'good', lines: [{ sku: 'mug', quantity: 1, unitCents: 850 }] };
  await writeFile(file, `\uFEFF${JSON.stringify([{ ...order, id: ' B-1 ', card: 'Good' }])}`);
  t.deepEqual<unknown, unknown>(await readOrders(file), [order]);
  await writeFile(file, JSON.stringify([order, order]));
  await t.throwsAsync(readOrders(file), { message: /An earlier order has this id.*\[1\]\.id/s });
  await writeFile(file, JSON.stringify([{ ...order, lines: [{ sku: 'mug', quantity: 1, unitCents: 8.5 }] }]));
  await t.throwsAsync(readOrders(file), { message: /\[0\]\.lines\[0\]\.unitCents/ });
});
