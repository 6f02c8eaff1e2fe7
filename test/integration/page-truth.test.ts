// The page writes what it showed, claims no more than is so, and keeps the marketer's work.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { apiSettings, caller, TIER_MAPPING } from '../support/api.js';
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
  PHONE,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import { attributesOf, createAccount, phone, tierFile, userId, useSite } from '../support/cms.js';
import { feedFile, filesWhen, savedAccount, sweep } from '../support/saved.js';
import { useLine } from '../support/stand-ins.js';

const line = useLine();
const site = useSite(['api', 'worker'], async () =>
  apiSettings({ LINE_API_URL: await line.url, LINE_REQUESTS_PER_SECOND: '500', CHUNK_SIZE: '20' }),
);
const open = useBrowser(site);

const at = (page, route) => page.url().replace(/#.*/, `#/${route}`);
const chosen = (within, label) => within.getByLabel(label).locator('option:checked').textContent();
const records = (csv) => parse(csv, { bom: true });
const mapping = (...mappings) => ({ ...TIER_MAPPING, mappings });

async function shop(friends, more = {}) {
  const account = await createAccount(site, { friends, ...more });
  const [api, page] = [await caller(site.env, account), await open(account)];
  own(page, 'customers.csv Phone');
  async function show(job, title) {
    await page.goto(at(page, `jobs/${job}`));
    await arriveAt(page, title);
  }
  async function run(action, file, spec = TIER_MAPPING) {
    const job = await api.createJob(file, spec);
    await api.finish(job, action);
    return job;
  }
  return { account, api, page, show, run };
}

test('Import checks again when friends may have changed, and asks only if the result differs', async () => {
  const { account, api, page, show, run } = await shop(3);
  const job = await run('dry-run', `Phone,Tier\n${phone(1)},Gold\n${phone(2)},Gold\n${phone(7)},Gold\n`);
  await show(job, 'Check before you import');

  const byId = { uniqueKey: { field: 'user_id', csvColumn: 'Id' } };
  const moves = `Id,Phone\n${userId(2)},${phone(8)}\n${userId(3)},${phone(2)}\n`;
  await run('start', moves, { ...byId, mappings: [{ csvColumn: 'Phone', target: 'mobile_no' }] });
  await press(page, 'Import and update 2 friends');
  await page.getByText('the result differs').waitFor();

  await site.sql('update line_user set mobile_no = $1 where id = $2', [phone(7), account.friendIds[1]]);
  await api.finish(job, 'dry-run');
  await press(page, 'Import and update 2 friends');
  await page.getByText('It now updates 3 friends, not 2').waitFor();
  await inspect(page, '3-rechecked');
  expect(await attributesOf(site, account)).toEqual([null, null, null]);

  const release = await holdForTest(site, account.friendIds[0]);
  const ahead = await api.createJob(tierFile(1), mapping({ csvColumn: 'Tier', target: 'lastname' }));
  await api.post(`/jobs/${ahead}/start`);
  await api.when(`/jobs/${ahead}`, ({ status }) => status === 'processing');
  await press(page, 'Import and update 3 friends');
  await page.getByText('has not finished and goes first').waitFor();
  await release();
  await api.when(`/jobs/${ahead}`, ({ status }) => status === 'success');

  // This time the result is the same, and the reply to the start is lost on its way.
  await page.route('**/start', async (route) => {
    const response = await route.fetch();
    await (response.ok() ? route.abort() : route.fulfill({ response }));
  });
  await press(page, 'Import and update 3 friends');
  await arriveAt(page, 'Import complete');
  expect(await page.locator('.notice').count()).toBe(0);
  expect(await attributesOf(site, account)).toEqual(Array(3).fill({ tier: 'Gold' }));
});

test('a job that ran in English downloads in Thai, and is corrected by parts until none is left', async () => {
  const { account, page, show, run } = await shop(30);
  const rows = Array.from({ length: 30 }, (_, n) => `${phone(n + 1)},${n < 5 ? 'Gold' : 'Tin'},10`);
  const spec = mapping(
    { csvColumn: 'Level', target: 'custom.level' },
    { csvColumn: 'Points', target: 'custom.total', mode: 'add' },
  );
  const job = await run('start', `Phone,Level,Points\n${rows.join('\n')}\n${phone(99)},Gold,10\n`, spec);
  own(page, 'Phone Level Points Gold Tin Silver fixed.csv');
  await show(job, 'with some rows skipped');

  await page.setViewportSize(PHONE);
  await page.getByRole('button', { name: 'See the rows' }).first().click();
  await press(page, 'Next page');
  const first = page.getByRole('listitem').filter({ hasText: 'Row 17' });
  expect(Math.abs((await first.boundingBox()).y)).toBeLessThan(5);

  await press(page, 'ไทย');
  const [headings, ...skipped] = records(await downloaded(page, 'ดาวน์โหลดแถวที่ต้องแก้ไข'));
  expect(headings.slice(3).join()).not.toMatch(/[a-z]/i);
  expect(skipped[0].slice(3, 6)).toEqual([
    '7',
    'ไม่ตรงกับตัวเลือกที่กำหนด',
    expect.stringMatching(/^Level: "Tin" [^a-z]+$/),
  ]);
  const changes = records(await downloaded(page, 'ดาวน์โหลดการเปลี่ยนแปลงทั้งหมด'));
  expect([changes[0].at(-1), changes[1][3]]).toEqual(['ค่าใหม่', 'level']);
  await press(page, 'English');

  async function correct(from, lines) {
    await choose(page, 'fixed.csv', stringify([from, ...lines.map((cells) => cells.with(1, 'Silver'))]));
    for (const step of ['Continue', 'Check the file', 'Import and update']) await press(page, step);
    await arriveAt(page, 'Import complete');
  }
  await correct(headings, skipped.slice(0, 10));
  await press(page, 'History');
  await page.getByText('10 corrected, 15 to go').waitFor();
  await show(job, 'with some rows skipped');
  await page.getByText('10 corrected, 15 to go').waitFor();
  await inspect(page, '5-partly-corrected');

  const [english, ...left] = records(await downloaded(page, 'Download the rows to correct'));
  expect(left.map((cells) => cells[0])).toEqual(skipped.slice(10).map((cells) => cells[0]));
  // With a row that has gone in already, whose points must not be added again.
  await correct(english, [skipped[0], ...left]);
  await show(job, 'corrected since');
  expect(await page.getByText('Corrected the rows?').count()).toBe(0);
  expect((await attributesOf(site, account)).map(({ total }) => total)).toEqual(Array(30).fill(10));
});

test('the File and Columns steps change only what was touched, and fit a phone', async () => {
  const { account, page } = await shop([{ mobile_no: phone(1), custom_attribute: { tags: ['Old'] } }]);
  await choose(page, 'data.json', '[\n  {"phone": "0812345678", "tier": "Gold"}\n]');
  await page.getByText('The file is JSON').waitFor();

  await press(page, 'Choose another file');
  const preamble = Array.from({ length: 39 }, (_, n) => `Note ${n},,,,,`);
  const table = [
    'Phone,Email,Name,One,Two,Tier',
    `${phone(1)},ann@example.com,Ann Lee,Lee,,${'Long'.repeat(40)}`,
  ];
  await choose(page, 'report.csv', [...preamble, ...table].join('\n'));
  await page.getByRole('table').waitFor();
  if (await page.getByText('The header is wrong').count()) await press(page, 'The header is wrong');
  await pick(page, 'Row with the column names', 'A row further down…');
  await page.getByLabel('Its number in Excel').fill('40');
  await page.getByRole('columnheader', { name: 'Email' }).waitFor();
  await inspect(page, '1-header-further-down');
  await press(page, 'Continue');

  const key = page.getByRole('group', { name: 'Way 1 to find a friend' });
  for (const [name, field] of [
    ['One', 'Choose…'],
    ['Email', 'Email'],
    ['Phone', 'Phone number'],
  ]) {
    await pick(key, 'Column in your file', name);
    expect(await chosen(key, 'Matches')).toBe(field);
  }
  await pick(column(page, 'Name').locator('.mapping').first(), 'Save as', 'First name and last name (split)');
  await pick(column(page, 'Name').locator('.mapping').first(), 'Save as', 'Do not import');
  expect(await chosen(column(page, 'Name'), 'Save as')).toBe('Do not import');

  for (const name of ['One', 'Two']) await pick(column(page, name), 'Save as', 'Last name');
  await pick(column(page, 'Two'), 'If there is a value', 'Overwrite; blanks clear it');
  await pick(column(page, 'Two'), 'Save as', 'First name');
  expect(await chosen(column(page, 'One'), 'If there is a value')).toBe('Overwrite it');

  for (const tag of ['Expo', 'VIP']) {
    await press(page, 'Give everyone in this file');
    const added = column(page, 'The same for everyone').last();
    await pick(added, 'Save as', 'tags');
    await added.getByLabel('Value', { exact: true }).fill(tag);
  }
  await column(page, 'Tier').getByText('As it will be saved').waitFor();
  await inspect(page, '2-long-value');

  await press(page, 'Check the file');
  const effects = page.getByRole('table', { name: 'What will change' });
  expect(await effects.getByRole('row').first().innerText()).toMatch(/Filled in\sAdded to\sOverwritten/);
  expect(await effects.getByRole('row', { name: 'tags' }).innerText()).toMatch(/tags\s0\s1\s0\s0/);
  expect(await page.getByText('existing value').count()).toBe(0);
  own(page, 'Old Expo VIP');
  await inspect(page, '3-added');
  await press(page, 'Import and update');
  await arriveAt(page, 'Import complete');
  expect((await attributesOf(site, account))[0].tags).toEqual(['Old', 'Expo', 'VIP']);

  await press(page, 'Save for next time');
  await page.getByLabel('Name, such as').fill('a'.repeat(200));
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('alert').getByText('60').waitFor();
});

test('answers outlive a reload, another check and an expired link, and a discarded draft says so', async () => {
  const { account, api, page, show, run } = await shop(3);
  const spec = mapping(
    { csvColumn: 'Level', target: 'custom.level' },
    { csvColumn: 'Email', target: 'field.email', onInvalid: 'skip_cell' },
  );
  const job = await run('dry-run', `Phone,Level,Email\n${phone(1)},Tin,\n${phone(2)},,soon\n`, spec);
  await run('start', `Phone,Tier\n${phone(3)},Gold\n`);
  await show(job, 'Check before you import');
  expect(await legend(page)).toEqual({
    'Will be updated': '0',
    'No change, cell skipped': '1',
    Skipped: '1',
  });
  await pick(page, 'What “Tin” should be', 'Silver');
  await pick(page, 'What “soon” should be', 'Type the right value…');
  await page.getByLabel('The right “Email” for row 3').fill('bee@example.com');
  async function expectAnswers(tab) {
    expect(await chosen(tab, 'What “Tin” should be')).toBe('Silver');
    expect(await tab.getByLabel('The right “Email” for row 3').inputValue()).toBe('bee@example.com');
  }

  await page.reload();
  await expectAnswers(page);
  await page.getByRole('button', { name: 'Check again', exact: true }).click();
  await page.getByText('may be out of date').waitFor({ state: 'detached' });
  await expectAnswers(page);

  async function expire() {
    const expired = (await linkFrom('', account, 1)).replace('#token=', '');
    await page.evaluate(`sessionStorage.setItem('friendmap:token', '${expired}')`);
    await page.reload();
    await arriveAt(page, 'This link has expired');
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('bee@');
  }
  await expire();
  await page.goto(await linkFrom(page.url(), account));
  await expectAnswers(page);
  await expire();
  const fresh = await inNewTab(page, await linkFrom(page.url(), account));
  await expectAnswers(fresh);
  await press(fresh, 'Use these answers');
  await fresh.getByRole('button', { name: 'Import and update 2 friends' }).waitFor();

  await api.post(`/jobs/${job}/discard`);
  await press(fresh, 'Import and update');
  await arriveAt(fresh, 'This draft was discarded');
  expect(await fresh.getByRole('alert').count()).toBe(0);
});

test('an undo names the later import and whose values it kept, and History finds both', async () => {
  const { account, api, page, show, run } = await shop(4);
  await site.sql(`update line_user set display_name = 'Ann' where id = $1`, [account.friendIds[0]]);
  const job = await run('start', tierFile(4));
  const uploadId = await api.upload(
    tierFile(1, () => 'Tin'),
    'Week_2.csv',
  );
  const later = (await api.post('/jobs', { uploadId, ...TIER_MAPPING })).body.id;
  await api.finish(later, 'start');
  await site.sql('delete from line_user where id = $1', [account.friendIds[2]]);
  await site.sql(`update import_mapping_job set created_at = '2024-03-15T12:00Z' where id = $1`, [job]);
  own(page, 'Week_2.csv Ann');

  await show(job, 'Import complete');
  await press(page, 'Undo this import');
  await press(page, 'Yes, undo');
  const link = page.getByRole('dialog').getByRole('link', { name: 'Week_2.csv' });
  expect(await link.getAttribute('href')).toBe(`#/jobs/${later}`);
  await inspect(page, '5-later-import');
  await press(page, 'Undo anyway');
  await page
    .getByText(
      '2 values put back. 1 value kept, having changed since. 1 value not put back, as the friend has been deleted.',
    )
    .waitFor();
  await page.getByRole('listitem').filter({ hasText: '(Ann)' }).getByText('tier').waitFor();
  await inspect(page, '5-kept');

  await press(page, 'History');
  const listed = () => page.locator('.imports a').allInnerTexts();
  await page.getByLabel('Search by file name').fill('k_');
  await expect.poll(listed).toEqual(['Week_2.csv']);
  await page.getByLabel('Search by file name').fill('');
  await page.getByLabel('From', { exact: true }).fill('2567-03-15');
  await page.getByLabel('Up to').fill('2024-03-15');
  await expect.poll(listed).toEqual(['customers.csv']);
  await inspect(page, 'history-search');
  await press(page, 'customers.csv');
  await arriveAt(page, 'Import undone');
  await page.goBack();
  await arriveAt(page, 'Import history');
  expect(await listed()).toEqual(['customers.csv']);
});

test('a watched file is by nobody, and Saved says that it skipped a row', async () => {
  const account = await savedAccount(site, { watch: true });
  await site.putFile(`${account.folder}/night.csv`, `${feedFile({ tier: 1 })}${phone(99)},Nobody,,\n`);
  await sweep(site);
  const [{ job }] = await filesWhen(site, account, ['ended']);
  const page = await open(account);
  await page.goto(at(page, 'saved/nightly'));
  await page.getByRole('listitem').filter({ hasText: 'night.csv' }).getByText('Some skipped').waitFor();
  await press(page, 'night.csv');
  await page.getByText('From the folder').waitFor();
  const { body } = await (await caller(site.env, account)).get(`/jobs/${job}`);
  expect([body.by, body.saved.by]).toEqual([null, null]);
});

test('a list that is cancelled or refused lists the ids that it did not reach', async () => {
  const { page } = await shop(0, { token: 'slow' });
  const ids = Array.from({ length: 50 }, (_, n) => userId(n + 1));
  async function send() {
    await press(page, 'Add friends');
    await page.getByLabel('Paste LINE user IDs').fill(ids.join('\n'));
    await press(page, 'Add these friends');
  }
  const notAdded = async (button) => records(await downloaded(page, button));
  await send();
  await arriveAt(page, 'The list was not finished');
  expect((await notAdded('Download them all')).slice(1).map(([id]) => id)).toEqual(ids);

  line.channel('slow', (id) => (ids.indexOf(id) < 20 ? 200 : 503));
  await send();
  await page.getByText('20 of 50 rows').waitFor();
  await press(page, 'Cancel');
  await press(page, 'Yes, stop');
  await arriveAt(page, 'The list was not finished');
  await press(page, 'ไทย');
  await page.getByText('การนำเข้าหยุดก่อนถึงแถว 21').waitFor();
  const [headings, ...rows] = await notAdded('ดาวน์โหลดทั้งหมด');
  expect([headings[2], rows.length, rows[0]]).toEqual([
    'สาเหตุ',
    30,
    [ids[20], '21', 'ยังไม่ได้ดำเนินการ', 'การนำเข้าหยุดก่อนถึงแถว 21'],
  ]);
});
