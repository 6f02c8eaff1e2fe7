import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, onTestFinished, test } from 'vitest';
import { purgeExpired } from '../../activities/upkeep/purge-expired.js';
import { createSampleAccount } from '../../dev/sample-data.js';
import { apiSettings, caller } from '../support/api.js';
import {
  arriveAt,
  choose,
  column,
  downloaded,
  holdForTest,
  inspect,
  legend,
  own,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import {
  attributesOf,
  createAccount,
  createJob,
  friendsOf,
  phone,
  tierFile,
  useSite,
} from '../support/cms.js';
import { installGates, shutGate } from '../support/gates.js';
import { servicesOf } from '../support/operator.js';
import { row, workbookParts, zipOf } from '../unit/files/support.js';

const site = useSite(['api', 'worker'], () => apiSettings({ CHUNK_SIZE: '100', IMPORT_LANES: '1' }));
const open = useBrowser(site);

async function checkAndImport(page) {
  await press(page, 'Check the file');
  await press(page, 'Import and update');
  await arriveAt(page, 'Import complete');
}

test('from upload through check, run and download to undo', async () => {
  const account = { id: await createSampleAccount(site.env.DATABASE_URL) };
  const before = await friendsOf(site, account);
  const page = await open(account);
  await arriveAt(page, 'Import customer data');
  expect(page.url()).not.toContain('token');
  await inspect(page, '1-upload');

  await choose(page, 'customers.csv', await readFile('examples/customers.csv'));
  await page.getByRole('cell', { name: 'orathai1@example.com' }).waitFor();
  await inspect(page, '1-preview');

  await press(page, 'Continue');
  await arriveAt(page, 'Match the columns');
  expect(await page.getByLabel('Date order').count()).toBe(0);
  await press(column(page, 'Member Since'), 'More options');
  await pick(column(page, 'Member Since'), 'Date order', 'Day first: 31/12/2024');
  await page.reload();
  expect(await page.getByLabel('Date order').locator('option:checked').textContent()).toMatch('Day first');
  await page.getByText('A friend is found in').waitFor();
  await inspect(page, '2-columns');

  await page.getByRole('button', { name: 'Check the file' }).dblclick();
  await arriveAt(page, 'Check before you import');
  await page.reload();
  await page.getByRole('cell', { name: 'คะแนนสะสม' }).first().waitFor();
  const foreseen = await legend(page);
  expect(await page.locator('main').innerText()).toMatch(
    /Not an email address.*ร้านกาแฟตัวอย่าง.*Row 1.*“Phone” as Phone number.*Day first.*will not fire/s,
  );
  expect(await friendsOf(site, account)).toEqual(before);
  await inspect(page, '3-check');

  // The gates give the import a pace to measure, and the held friend keeps it from ending.
  await installGates(site);
  const early = await shutGate(site, account, before[300].user_id);
  const late = await shutGate(site, account, before[1500].user_id);
  onTestFinished(() => Promise.all([early.open(), late.open()]));
  const release = await holdForTest(site, before[2000].id);
  await page.getByRole('button', { name: 'Import and update' }).dblclick();
  await arriveAt(page, 'Importing');
  await page.getByText(/^[1-9][\d,]* of 3,000 rows/).waitFor();
  await early.open();
  await page.getByText(/About \d+ \w+ left/).waitFor();
  await late.open();
  await press(page, 'Pause');
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  await page.reload();
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  await inspect(page, '4-run');
  await release();
  await press(page, 'Resume');

  await arriveAt(page, 'Import complete, with some rows skipped');
  const jobs = await site.sql('select stats from import_mapping_job where line_oa_id = $1', [account.id]);
  expect(jobs).toHaveLength(1);
  const [{ stats }] = jobs;
  expect((await legend(page)).Updated).toBe(foreseen['Will be updated']);
  expect(foreseen['Will be updated']).toBe(stats.updated.toLocaleString('en'));
  expect(await friendsOf(site, account)).not.toEqual(before);
  await inspect(page, '5-result');
  const rowsIn = async (button) => parse(await downloaded(page, button), { bom: true, columns: true }).length;
  expect(await rowsIn('Download the rows to correct')).toBe(stats.errors);
  expect(await rowsIn('Download all skipped rows')).toBe(stats.errors + stats.noMatch);

  await press(page, 'Undo this import');
  expect(await page.getByRole('dialog').innerText()).toContain('ร้านกาแฟตัวอย่าง');
  await inspect(page, '5-confirm');
  await press(page, 'Yes, undo');
  await arriveAt(page, 'Import undone');
  expect(await friendsOf(site, account)).toEqual(before);
  expect(await page.locator('main').innerText()).not.toMatch(/\bUpdated|rows to correct/);
  await inspect(page, '5-undone');
});

test('by keyboard alone, with HTML in cells staying text', async () => {
  const html = '<img src=x onerror=alert(1)>';
  const account = await createAccount(site, { friends: 1 });
  const page = await open(account);
  async function enterOn(name) {
    const control = page.locator('main :is(a, button)', { hasText: name });
    await control.waitFor();
    for (let tabs = 0; !(await control.evaluate((node) => node.matches(':focus'))); tabs++) {
      expect(tabs).toBeLessThan(25);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), enterOn('Choose a file')]);
  const buffer = Buffer.from(`Phone,Tier,<b>x</b>\n${phone(1)},${html},y\n`);
  await chooser.setFiles({ name: '<i>.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('columnheader', { name: '<b>x</b>' }).waitFor();
  await page.getByRole('cell', { name: html }).waitFor();
  await enterOn('Continue');
  await enterOn('Check the file');
  await page.getByRole('cell', { name: html }).waitFor();
  expect(await page.locator('main :is(img, i)').count()).toBe(0);
  await enterOn('Import and update 1 friend');
  await enterOn('Undo this import');
  await page.locator('dialog :focus', { hasText: 'Keep the import' }).waitFor();
  await page.keyboard.press('Escape');
  await page.locator(':focus', { hasText: 'Undo this import' }).waitFor();
  expect(await attributesOf(site, account)).toEqual([{ tier: html }]);
});

test('an encoding is picked by its look, and a corrected log that lacks a column keeps the others’ modes', async () => {
  const account = await createAccount(site, { friends: 2 });
  const page = await open(account);
  const gold = '\xb7\xcd\xa7';
  const file = `Phone;Rank;Joined\n${phone(1)};${gold};03/04/2024\n${phone(2)};${gold};soon\n`;
  await choose(page, 'shop.csv', Buffer.from(file, 'latin1'));
  await page.getByRole('radio', { name: 'ทอง' }).check();
  own(page, ...(await page.locator('.sample').allInnerTexts()));
  await page.getByRole('cell', { name: 'ทอง' }).first().waitFor();
  await inspect(page, '1-encoding');
  await press(page, 'Continue');
  await column(page, 'Rank').getByLabel('Save as').selectOption('custom.joined');
  await press(page, 'Check the file');
  await page.getByRole('alert').getByText('Two columns are saved as').waitFor();
  await column(page, 'Rank').getByLabel('Save as').selectOption('custom.tier');
  await press(page, 'Check the file');
  await page.getByText('A date that can be read two ways').waitFor();
  await press(page, 'Change the columns');
  await pick(column(page, 'Joined'), 'Date order', 'Month first: 12/31/2024');
  await pick(column(page, 'Joined'), 'If there is a value', 'Keep it');
  await checkAndImport(page);

  const log = await downloaded(page, 'Download the rows to correct');
  const first = page.url();
  const corrected = parse(log.replace('soon', '05/06/2024'), { bom: true });
  const rank = corrected[0].indexOf('Rank');
  await choose(page, 'corrected.csv', stringify(corrected.map((cells) => cells.toSpliced(rank, 1))));
  await press(page, 'Continue');
  await page.getByText('as in the import that you are correcting').waitFor();
  expect(await page.getByLabel('If there is a value').locator('option:checked').textContent()).toBe(
    'Keep it',
  );
  await checkAndImport(page);
  expect(await attributesOf(site, account)).toEqual([
    { tier: 'ทอง', joined: '2024-03-04' },
    { joined: '2024-05-06' },
  ]);
  await page.goto(first);
  await arriveAt(page, 'and corrected since');
  await page.getByRole('heading', { name: '1 row skipped at the time' }).waitFor();
  await press(page, 'History');
  await arriveAt(page, 'Import history');
  expect(await page.locator('.imports .badge').allInnerTexts()).toEqual(['Complete', 'Corrected']);
});

test('a sheet is picked, and a run is cancelled', async () => {
  const account = await createAccount(site, { friends: 1 });
  const page = await open(account);
  own(page, 'Cover Members Phone Tier Gold');
  const sheets = [
    ['name="Cover"', ''],
    ['name="Members"', row('Phone', 'Tier') + row(phone(1), 'Gold')],
  ];
  await choose(page, 'shop.xlsx', await zipOf(workbookParts({ sheets })));
  await page.getByText('The sheet "Members" is read').waitFor();
  await page.getByLabel('Sheet').selectOption('Cover');
  await page.getByRole('alert').getByText('"Cover"').waitFor();
  await page.getByLabel('Sheet').selectOption('Members');
  await page.getByRole('cell', { name: 'Gold' }).waitFor();
  await inspect(page, '1-sheet');
  await press(page, 'Continue');
  await press(page, 'Check the file');
  await page.getByRole('cell', { name: 'Gold' }).waitFor();

  const release = await holdForTest(site, account.friendIds[0]);
  await press(page, 'Import and update');
  await page.getByText('0 of 1 row').waitFor();
  await press(page, 'Cancel');
  await press(page, 'Yes, stop');
  await arriveAt(page, 'The import stopped early');
  await release();
  expect(await attributesOf(site, account)).toEqual([null]);
});

test('history is paged, a file is known again, and an undo past a later job asks twice', async () => {
  const account = await createAccount(site, { friends: 1 });
  const api = await caller(site.env, account);
  await api.finish(await api.createJob(tierFile(1)), 'start');
  for (let count = 0; count < 9; count++) await createJob(site, account, {});
  const again = await api.createJob(tierFile(1));
  const page = await open(account);
  own(page, 'customers.csv');
  await press(page, 'History');
  await page.locator(`a[href="#/jobs/${again}"]`).click();
  await press(page, 'Check the file');
  await page.getByText('This very file was already imported').waitFor();
  await press(page, 'Import anyway');
  await arriveAt(page, 'Import complete');

  await press(page, 'History');
  await arriveAt(page, 'Import history');
  await inspect(page, '5-history');
  await press(page, 'Older');
  await page.getByText('1 of 1 row updated').waitFor();
  await press(page, 'customers.csv');
  await press(page, 'Undo this import');
  await press(page, 'Yes, undo');
  await press(page, 'Undo anyway');
  await arriveAt(page, 'Import undone');
  expect((await attributesOf(site, account))[0]?.tier).toBeUndefined();
});

test('each file that cannot be read gets its own advice, with its name', async () => {
  const page = await open(await createAccount(site, { friends: 1 }));
  const files = [
    ['report.pdf', '%PDF-1.7\n', /PDF/],
    ['export.zip', await zipOf({ 'a.csv': 'Phone', 'b.csv': 'Phone' }), /zip/i],
    ['quote.csv', `Phone,Tier\n${phone(1)},"Gold\n${phone(2)},Gold\n`, /line 2/i],
    ['bare.csv', 'Phone,Tier\n', /header/],
  ];
  for (const [name, content, advice] of files) {
    await choose(page, name, content);
    await page.getByRole('alert').getByText(name).waitFor();
    expect(await page.getByRole('alert').locator('p').innerText()).toMatch(advice);
    expect(await page.getByRole('link', { name: 'Continue' }).count()).toBe(0);
    if (name === 'quote.csv') await inspect(page, '1-refused');
    await press(page, 'Choose another file');
    await arriveAt(page, 'Import customer data');
  }

  const dataTransfer = await page.evaluateHandle(`(() => {
    const dropped = new DataTransfer();
    for (const name of ['a.csv', 'b.csv']) dropped.items.add(new File(['Phone'], name));
    return dropped;
  })()`);
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('alert').getByText('You dropped 2 files').waitFor();

  const rows = ['\xb7\xcd\xa7', '\xe0\xa7\xd4\xb9', '\xb7\xcd\xa7\xff'].map(
    (tier, n) => `${phone(n + 1)},${tier}\n`,
  );
  await choose(page, 'stray.csv', Buffer.from(`Phone,Tier\n${rows.join('')}`, 'latin1'));
  await page.getByRole('radio', { name: /^Thai.*Line 4 cannot be read/s }).waitFor();
});

test('the job uses the header row that is picked, or none', async () => {
  const account = await createAccount(site, { friends: 2 });
  const page = await open(account);
  await choose(page, 'titled.csv', `Phone,Tier\nPhone,City\n${phone(1)},Nan\n`);
  await press(page, 'The header is wrong');
  await pick(page, 'Row with the column names', 'There is none');
  await page.getByRole('columnheader', { name: 'B', exact: true }).waitFor();
  await pick(page, 'Row with the column names', 'Row 2: Phone · City');
  await page.getByRole('columnheader', { name: 'City' }).waitFor();
  await inspect(page, '1-header');
  await press(page, 'Continue');
  await checkAndImport(page);
  expect(await attributesOf(site, account)).toEqual([{ city: 'Nan' }, null]);

  await press(page, 'Import another file');
  await choose(page, 'guests.csv', `${phone(1)}\n${phone(2)}\n`);
  await page.getByRole('cell', { name: phone(1) }).waitFor();
  await press(page, 'Continue');
  await press(page, 'Give everyone in this file');
  const everyone = column(page, 'The same for everyone');
  await pick(everyone, 'Save as', 'tags');
  await everyone.getByLabel('Value', { exact: true }).fill('expo');
  own(page, 'expo');
  await inspect(page, '2-constant');
  await checkAndImport(page);
  expect(await attributesOf(site, account)).toEqual([{ city: 'Nan', tags: ['expo'] }, { tags: ['expo'] }]);
});

test('a result says why it can no longer be undone or downloaded', async () => {
  const account = await createAccount(site, { friends: 1 });
  const api = await caller(site.env, account);
  const { id } = await api.finish(await api.createJob(tierFile(2)), 'start');
  await site.sql(`update friendmap.run set finished_at = now() - interval '31 days' where account_id = $1`, [
    account.id,
  ]);
  await purgeExpired(servicesOf(site));
  const page = await open(account);
  await press(page, 'History');
  await page.locator(`a[href="#/jobs/${id}"]`).click();
  await page.getByText('It can no longer be undone').waitFor();
  await page.getByText('can no longer be seen or downloaded').waitFor();
  expect(await page.locator('main').getByRole('button').allInnerTexts()).toEqual(['Save for next time']);
});
