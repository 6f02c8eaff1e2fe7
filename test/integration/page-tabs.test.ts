// Several tabs, links and shops; work that waits; and adding friends.
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { apiSettings, caller } from '../support/api.js';
import {
  arriveAt,
  choose,
  column,
  downloaded,
  holdForTest,
  inNewTab,
  inspect,
  legend,
  linkFrom,
  own,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import { attributesOf, createAccount, phone, tierFile, userId, useSite } from '../support/cms.js';
import { useLine } from '../support/stand-ins.js';
import { row, workbookParts, zipOf } from '../unit/files/support.js';

const line = useLine();
const site = useSite(['api', 'worker'], async () =>
  apiSettings({ LINE_API_URL: await line.url, LINE_REQUESTS_PER_SECOND: '200' }),
);
const open = useBrowser(site);

const at = (page, route) => page.url().replace(/#.*/, `#/${route}`);

describe('with no worker', () => {
  const site = useSite(['api'], apiSettings);
  const open = useBrowser(site);

  test('the page says so, keeps a pause and an undo in sight, and carries on once there is one', async () => {
    const account = await createAccount(site, { friends: 1 });
    const [api, page] = [await caller(site.env, account), await open(account)];
    const other = await api.createJob(tierFile(1));
    await api.post(`/jobs/${other}/start`);
    await choose(page, 'a.csv', tierFile(1));
    await press(page, 'Continue');
    await press(page, 'Check the file');
    await page.getByText('is not running').waitFor();
    await inspect(page, '4-no-worker');

    const tab = await inNewTab(page, at(page, `jobs/${other}`));
    await press(tab, 'Pause');
    await tab.getByText('What you asked for is kept').waitFor();
    await tab.reload();
    await tab.getByRole('heading', { name: 'Pausing…' }).waitFor();
    await press(tab, 'Resume');
    await tab.getByRole('button', { name: 'Pause' }).waitFor();

    const worker = await site.start('worker');
    await arriveAt(page, 'Check before you import');
    await arriveAt(tab, 'Import complete');
    await worker.stop('SIGTERM');
    await api.post(`/jobs/${other}/undo`);
    await press(tab, 'History');
    await tab.getByText('Undo is waiting').waitFor();
  });
});

test('two tabs on two sheets each import their own, and a check that has been replaced is refused', async () => {
  const account = await createAccount(site, { friends: 3 });
  const page = await open(account);
  const sheets = [
    ['name="North"', row('Phone', 'Tier') + row(phone(1), 'Gold')],
    ['name="South"', row('Phone', 'Tier') + row(phone(2), 'Tin') + row(phone(3), 'Tin')],
  ];
  own(page, 'North South Phone Tier Gold Tin');
  await choose(page, 'shop.xlsx', await zipOf(workbookParts({ sheets })));
  await press(page, 'Continue');
  await pick(column(page, 'Tier'), 'Save as', 'city');
  await press(page, 'Back');
  const workbook = page.url();
  await pick(page, 'Sheet', 'South');
  await page.getByRole('cell', { name: 'Tin' }).first().waitFor();
  await pick(page, 'Sheet', 'North');
  await press(page, 'Continue');
  expect(await column(page, 'Tier').getByLabel('Save as').inputValue()).toBe('custom.city');
  await press(page, 'Check the file');
  await arriveAt(page, 'Check before you import');

  const south = await inNewTab(page, workbook);
  await pick(south, 'Sheet', 'South');
  await press(south, 'Continue');
  await pick(column(south, 'Tier'), 'Save as', 'city');
  await press(south, 'Check the file');
  await south.getByRole('button', { name: 'Import and update 2 friends' }).waitFor();

  const other = await inNewTab(page);
  await press(other, 'Change the columns');
  await pick(column(other, 'Tier'), 'Save as', 'tier');
  await press(other, 'Check the file');
  await arriveAt(other, 'Check before you import');
  await press(page, 'Import and update 1 friend');
  await page.getByRole('alert').getByText('perhaps in another tab').waitFor();
  await page.getByRole('cell', { name: 'tier' }).first().waitFor();
  await inspect(page, '3-other-tab');
  expect(await attributesOf(site, account)).toEqual([null, null, null]);

  await press(page, 'Import and update 1 friend');
  await arriveAt(page, 'Import complete');
  expect(await attributesOf(site, account)).toEqual([{ tier: 'Gold' }, null, null]);
  await south.reload();
  await arriveAt(south, 'Check before you import');
  expect(await south.getByText('already imported').count()).toBe(0);
  await press(south, 'Import and update 2 friends');
  await arriveAt(south, 'Import complete');
  expect(await attributesOf(site, account)).toEqual([{ tier: 'Gold' }, { city: 'Tin' }, { city: 'Tin' }]);
});

test('an import says what it waits for, and follows a resume from elsewhere', async () => {
  const account = await createAccount(site, { friends: 1 });
  const api = await caller(site.env, account);
  const [ahead, behind] = [await api.createJob(tierFile(1)), await api.createJob(tierFile(1, () => 'Tin'))];
  await holdForTest(site, account.friendIds[0]);
  await api.post(`/jobs/${ahead}/start`);
  await api.when(`/jobs/${ahead}`, (job) => job.progress?.phase === 'processing');
  await api.post(`/jobs/${behind}/start`);
  const page = await open(account);
  own(page, 'customers.csv');
  await page.goto(at(page, `jobs/${behind}`));
  await page.getByRole('link', { name: 'See what it is waiting for' }).waitFor();
  await inspect(page, '4-waiting');
  await press(page, 'See what it is waiting for');
  await page.getByText('0 of 1 row').waitFor();
  expect(page.url()).toBe(at(page, `jobs/${ahead}`));
  await press(page, 'Pause');
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  await api.post(`/jobs/${ahead}/resume`);
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  expect(await page.getByText('Pausing').count()).toBe(0);
});

test('each tab names its shop, and a wrong address or link says what to do next', async () => {
  const [account, other] = [
    await createAccount(site, { friends: 1 }),
    await createAccount(site, { friends: 1 }),
  ];
  await site.sql(`update line_oa set name = 'Branch' where id = $1`, [other.id]);
  const job = await (await caller(site.env, account)).createJob(tierFile(1));
  const page = await open(account);
  await arriveAt(page, 'Import customer data');
  const branch = await inNewTab(page, await linkFrom(page.url(), other));
  await arriveAt(branch, 'Import customer data');
  expect(await branch.title()).toBe('Import customer data · Branch');

  const again = await inNewTab(page, at(page, `jobs/${job}`));
  await arriveAt(again, 'Check before you import');
  expect(await again.locator('.brand').innerText()).toBe('Shop');
  await branch.goto(at(branch, `jobs/${job}`));
  await branch.getByText('Branch has no such import').waitFor();
  own(page, 'Branch');
  await inspect(branch, 'no-such-import');
  await branch.goto(at(branch, `jobs/${job}x`));
  await branch.getByText('This address is incomplete').waitFor();
  await press(branch, 'See this shop’s history');
  await arriveAt(branch, 'Import history');

  for (const stray of ['ห', 'x']) {
    await arriveAt(
      await inNewTab(page, `${await linkFrom(page.url(), account)}${stray}`),
      'incomplete or mistyped',
    );
  }
});

test("an expired link says so in the browser's language, and a new one leads back to the same choices", async () => {
  const account = await createAccount(site, { friends: 1 });
  const page = await open(account, { locale: 'th-TH', exp: 1 });
  await arriveAt(page, 'ลิงก์นี้หมดอายุ');
  await inspect(page, 'expired');
  await page.goto(await linkFrom(page.url(), account));
  await choose(page, 'a.csv', tierFile(1));
  expect(page.url()).not.toContain('token');
  await press(page, 'ถัดไป');
  await pick(column(page, 'Tier'), 'บันทึกเป็น', 'city');

  const expired = (await linkFrom('', account, 1)).replace('#token=', '');
  await page.evaluate(`sessionStorage.setItem('friendmap:token', '${expired}')`);
  await page.reload();
  await arriveAt(page, 'ลิงก์นี้หมดอายุ');
  const fresh = await inNewTab(page, await linkFrom(page.url(), account));
  for (const tab of [fresh, page])
    expect(await column(tab, 'Tier').getByLabel('บันทึกเป็น').inputValue()).toBe('custom.city');
});

test('a pasted list outlives a file and a failure, loses no line, and its rejects are paged and downloaded', async () => {
  const account = await createAccount(site, { friends: 1, token: 'pasted' });
  const page = await open(account);
  const strays = Array.from({ length: 104 }, (_, n) => `U${n}`);
  const list = ['somchai_line', `"${userId(1)}"`, `Malee ${userId(2)}`, ...strays].join('\n');
  own(page, list);
  await press(page, 'Add friends');
  await page.getByLabel('Paste LINE user IDs').fill(list);
  await choose(page, 'ids.csv', userId(9));
  await page.getByText('The file will be used').waitFor();
  await inspect(page, 'friends');
  await press(page, 'Use the pasted text instead');
  await press(page, 'Add these friends');
  await arriveAt(page, 'The list was not finished');
  await inspect(page, 'friends-failed');

  line.channel('pasted');
  await press(page, 'Back to the list');
  expect(await page.getByLabel('Paste LINE user IDs').inputValue()).toBe(list);
  await press(page, 'Add these friends');
  await page.getByText('somchai_line').waitFor();
  expect(await legend(page)).toEqual({ Added: '1', 'Friends already': '1', 'Could not be used': '105' });
  await inspect(page, 'friends-result');
  for (const last of ['U38', 'U58', 'U78', 'U98', 'U103']) {
    await press(page, 'Next page');
    await page.getByText(last, { exact: true }).waitFor();
  }
  expect(parse(await downloaded(page, 'Download them all'), { bom: true, columns: true })).toHaveLength(105);

  await press(page, 'History');
  await page.getByText('1 friend added').waitFor();
  await press(page, 'Add friends');
  expect(await page.getByLabel('Paste LINE user IDs').inputValue()).toBe('');
});
