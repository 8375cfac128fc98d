import anyTest from 'ava';
import { type Browser, chromium } from 'playwright-core';
import { findChromium } from '../../../test/support/chromium.js';
import { frozenOrder } from './inspector-scene.js';

const executablePath = findChromium();
const test = executablePath ? anyTest.serial : anyTest.serial.skip;
let browser: Browser | undefined;

anyTest.after.always(() => browser?.close());

async function visit(url: string) {
  browser ??= await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const page = await browser.newPage();
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(url);
  return { page, complaints };
}

test('an operator finds a frozen order, goes back with a changed variable and sees it complete', async (t) => {
  const { url, order, effects } = await frozenOrder(t);
  const { page, complaints } = await visit(url);
  t.notRegex(page.url(), /token/);
  await page.locator('#frozen').getByRole('link', { name: 'A-1' }).press('Enter');
  t.regex(await page.locator('#cause').innerText(), /No carrier\s+Caused by Error: Unknown: Atlantis/);
  t.regex((await page.locator('.d-failed').textContent())!, /ship/);
  await page.getByRole('link', { name: 'Go back to before charge' }).press('Enter');
  await page.getByLabel('Variables to set').fill('{"country": "Norway"}');
  await page.getByRole('button', { name: 'Preview' }).press('Enter');
  await page.locator('ins', { hasText: 'Norway' }).waitFor();
  t.regex(await page.locator('main').innerText(), /Undone, in order\s+charge/);
  t.deepEqual(effects, ['charge Atlantis']);
  await page.getByRole('button', { name: 'Go back' }).press('Enter');
  await page.locator('h1 .badge', { hasText: 'completed' }).waitFor();
  t.is(await order.result(), 'shipped to Norway');
  t.deepEqual(effects, ['charge Atlantis', 'refund', 'charge Norway']);
  t.deepEqual(complaints, []);
});

test('a live update keeps the focus, what is unfolded and what is typed', async (t) => {
  const { url, order } = await frozenOrder(t);
  const { page, complaints } = await visit(`${url}&id=A-1`);
  await page.locator('summary', { hasText: 'Cancel' }).click();
  await page.getByLabel('Reason').fill('half a thou');
  const fold = page.locator('#timeline details').last();
  await fold.locator('summary').press('Enter');
  await order.unfreeze({ action: 'skip' });
  await page.locator('h1 .badge', { hasText: 'completed' }).waitFor();
  t.is(await page.getByLabel('Reason').inputValue(), 'half a thou');
  t.is(await fold.getAttribute('open'), '');
  t.is(await fold.locator('summary:focus').count(), 1);
  await page.keyboard.press('Escape');
  t.false(await page.getByLabel('Reason').isVisible());
  t.deepEqual(complaints, []);
});

test('markup and terminal escapes in ids, variables and errors show as text', async (t) => {
  const markup = '"><img src=x>&amp;';
  const { url } = await frozenOrder(t, { id: `../${markup}`, country: `${markup}\u001b[31m` });
  const { page, complaints } = await visit(url);
  t.is(await page.locator('img').count(), 0);
  await page.locator('#frozen').getByRole('link', { name: markup }).click();
  t.true((await page.locator('#summary').innerText()).includes(`../${markup}`));
  t.true((await page.locator('#cause').innerText()).includes(`${markup}\\u001b[31m`));
  t.true((await page.locator('#variables').innerText()).includes(markup));
  t.is(await page.locator('img').count(), 0);
  t.deepEqual(complaints, []);
});
