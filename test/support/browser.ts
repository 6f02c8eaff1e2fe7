// A marketer at the import page, in real Chromium, behind a proxy that adds a path prefix.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findChromium } from '../../dev/servers/index.js';
import { inAnHour, sign } from './api.js';
import { holdFriend } from './cms.js';

const PREFIX = '/cms/imports';
const DESKTOP = { width: 1120, height: 800 };
export const PHONE = { width: 375, height: 700 };
/** A folder in which to keep a picture of each screen, in both languages and widths. */
const { SCREENSHOTS } = process.env;
const PATIENCE_MS = 90_000;
/** What a Thai marketer writes in Latin letters herself, and the two languages' own names. */
const NAMES = ['LINE', 'Excel', 'CSV', 'XLSX', 'UTF', 'PDF', 'GB', 'CMS', 'friendmap', 'English', 'ไทย'];

const shopsOwnText = new WeakMap();

export function useBrowser(site) {
  let browser: Browser;
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith(`${PREFIX}/`)) return void answer.writeHead(404).end();
    const { method, headers, url } = asked;
    const target = {
      host: '127.0.0.1',
      port: site.env.API_PORT,
      path: url.slice(PREFIX.length),
      method,
      headers,
    };
    const passed = request(target, (given) => given.pipe(answer.writeHead(given.statusCode, given.headers)));
    asked.pipe(passed.on('error', () => answer.destroy()));
  });
  beforeAll(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    browser = await chromium.launch({ executablePath: await findChromium() });
  });
  afterAll(async () => {
    await browser?.close();
    proxy.close().closeAllConnections();
  });

  /** Fails the test at its end if a tab broke its policy, threw, or asked for anything but its own. */
  return async function open(
    account,
    { locale = 'en-US', exp = inAnHour(), viewport = DESKTOP, sub, claims } = {},
  ) {
    const base = `http://127.0.0.1:${proxy.address().port}${PREFIX}/`;
    const context = await browser.newContext({ locale, viewport, reducedMotion: 'reduce' });
    context.setDefaultTimeout(PATIENCE_MS);
    const offences = [];
    context.on('weberror', (error) => offences.push(error.error().message));
    context.on('request', (sent) => {
      if (!sent.url().startsWith(base) || sent.url().includes('eyJ')) offences.push(sent.url());
    });
    await context.exposeFunction('offend', (what) => offences.push(what));
    await context.addInitScript(
      `addEventListener('securitypolicyviolation', (e) => offend(e.violatedDirective))`,
    );
    onTestFinished(async ({ task }) => {
      if (SCREENSHOTS && task.result.state === 'fail') {
        const path = join(SCREENSHOTS, `failed-${task.name.replace(/\W+/g, '-').slice(0, 30)}.png`);
        await context.pages().at(-1)?.screenshot({ path, fullPage: true });
      }
      await context.close();
      expect(offences).toEqual([]);
    });
    const [{ stored }] = await site.sql(
      `select concat(name, ' ', (select json_agg(array[key, label, options::text]) from attribute_definition where line_oa_id = $1)) as stored
       from line_oa where id = $1`,
      [account.id],
    );
    shopsOwnText.set(context, stored);
    const page = await context.newPage();
    await page.goto(await linkFrom(base, account, exp, sub, claims));
    return page;
  };
}

/** Keeps an import from ending. A test that fails lets go too, or its site could not close. */
export async function holdForTest(site, friendId) {
  const release = await holdFriend(site, friendId);
  let released: Promise<unknown>;
  const releaseOnce = () => (released ??= release());
  onTestFinished(releaseOnce);
  return releaseOnce;
}

/** A sign-in link, as a CMS makes it. */
export async function linkFrom(address, account, exp = inAnHour(), sub?, claims = {}) {
  return `${address.replace(/[?#].*/, '')}#token=${await sign({ account: account.id, exp, sub, ...claims })}`;
}

export async function inNewTab(page, address = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** Waits for a screen, whose heading must take the focus. */
export async function arriveAt(page, title) {
  await page.locator('h1:focus', { hasText: title }).waitFor();
}

/** A button that is offered twice, beside its question and at the screen's end, is pressed at the end. */
export function press(within, name) {
  return within.getByRole('button', { name }).or(within.getByRole('link', { name })).last().click();
}

export const column = (page, name) => page.getByRole('group', { name, exact: true });

export function pick(within, label, text) {
  return within.getByLabel(label).selectOption({ label: text });
}

/** Lets `inspect` know text that is the shop's own, in whatever language. */
export function own(page, ...texts) {
  shopsOwnText.set(page.context(), [shopsOwnText.get(page.context()), ...texts].join(' '));
}

export function choose(page, name, content) {
  own(page, name, content);
  return page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFile(await download.path(), 'utf8');
}

/** The figures under the bar, by their labels. */
export async function legend(page) {
  const texts = await page.locator('.legend div').allInnerTexts();
  return Object.fromEntries(texts.map((text) => text.split('\n')));
}

/** The words in sight, or spoken, that are in the other language and are neither names nor the shop's own. */
async function strayWords(page, language) {
  const text = await page.evaluate(`[document.title, document.body.innerText,
    ...[...document.querySelectorAll('[aria-label]')].map((node) => node.ariaLabel)].join(' ')`);
  const words =
    text
      .replaceAll('name@example.com', '')
      .match(language === 'th' ? /[A-Za-z]{2,}/g : /\p{Script=Thai}+/gu) ?? [];
  const shops = shopsOwnText.get(page.context());
  const allowed = new Set([...NAMES, ...(shops.match(/[A-Za-z]+/g) ?? [])]);
  return [...new Set(words)].filter(
    (word) => !allowed.has(word) && (language === 'th' || !shops.includes(word)),
  );
}

/** In Thai on a phone and in English on a desktop: no axe violation, sideways scrolling or word of the other language. */
export async function inspect(page, name) {
  const before = [await page.locator('html').getAttribute('lang'), page.viewportSize()];
  const views = [
    ['th', 'phone', PHONE],
    ...(SCREENSHOTS
      ? [
          ['en', 'phone', PHONE],
          ['th', 'desktop', DESKTOP],
        ]
      : []),
    ['en', 'desktop', DESKTOP],
  ];
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  for (const [language, device, size] of views) {
    const view = `${name}-${language}-${device}`;
    await show(page, language, size);
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${view}.png`), fullPage: true });
    const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, view).toEqual([]);
    expect
      .soft(await page.evaluate('document.documentElement.scrollWidth'), view)
      .toBeLessThanOrEqual(size.width);
    expect.soft(await strayWords(page, language), view).toEqual([]);
  }
  await show(page, ...before);
}

async function show(page, language, size) {
  await page.setViewportSize(size);
  // Not a real click, which would move the focus and could not pass a dialog.
  await page.locator(`button[lang=${language}]`).dispatchEvent('click');
  await page.locator(`html[lang=${language}]`).waitFor();
}
