// Raw files, put right on the page alone. Uploads and previews are in a folder here, and on S3 in the other page tests.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createSampleAccount, EXAMPLES } from '../../dev/sample-data.js';
import { lineId } from '../../dev/samples/people.js';
import { apiSettings, caller } from '../support/api.js';
import {
  arriveAt,
  choose,
  column,
  inspect,
  legend,
  own,
  PHONE,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import { attributesOf, createAccount, friendsOf, phone, useSite } from '../support/cms.js';
import { row, workbookOf } from '../unit/files/support.js';

const STORAGE_DIR = mkdtempSync(join(tmpdir(), 'friendmap-page-'));
afterAll(() => rmSync(STORAGE_DIR, { recursive: true }));
const site = useSite(['api', 'worker'], () => apiSettings({ S3_BUCKET: '', STORAGE_DIR }));
const open = useBrowser(site);

const fault = (page, name) => page.getByRole('group', { name });
const friends = async (account) =>
  (await friendsOf(site, account)).map(({ attributes: _, ...friend }) => friend);

/** In Thai, on a phone. `answer` does what the columns step needs, and `mend` what the check does. */
async function importExample(name, answer, mend?) {
  const account = { id: await createSampleAccount(site.env.DATABASE_URL) };
  await site.sql('update line_oa set line_oa_hash = id where id = $1', [account.id]);
  const before = await friends(account);
  const page = await open(account, { locale: 'th-TH', viewport: PHONE });
  own(
    page,
    JSON.stringify(
      before.map(({ firstname, lastname, custom_attribute }) => [firstname, lastname, custom_attribute]),
    ),
  );
  const label = name.replace('.csv', '');
  await choose(page, name, readFileSync(`examples/${name}`));
  await press(page, 'ถัดไป');
  await page.getByText('แถวแรก').first().waitFor();
  await answer(page);
  await inspect(page, `${label}-columns`);
  await press(page, 'ตรวจสอบไฟล์');
  await arriveAt(page, 'ตรวจสอบก่อนนำเข้า');
  await mend?.(page);
  await inspect(page, `${label}-check`);
  await press(page, 'นำเข้าและอัปเดตเพื่อน');
  await arriveAt(page, /นำเข้าแล้ว|นำเข้าเรียบร้อย/);
  await inspect(page, `${label}-result`);

  const truth = new Map([...EXAMPLES[name]().truth].map(([n, change]) => [lineId(n), change]));
  expect(truth.size).toBeGreaterThan(100);
  expect(await friends(account)).toEqual(
    before.map((friend) => ({ ...friend, ...truth.get(friend.user_id)?.(friend) })),
  );
  return page;
}

test("a web shop's orders become totals, with the question of all or new asked and not answered", () =>
  importExample('shop-orders.csv', async (page) => {
    for (const name of ['Email', 'Phone']) await column(page, name).getByLabel('บันทึกเป็น').selectOption('');
    await page.getByRole('radio').first().waitFor();
    expect(await page.getByRole('radio', { checked: true }).count()).toBe(0);
    await page.getByRole('radio', { name: 'ทั้งหมดตั้งแต่เริ่มขาย' }).check();
  }));

test("a web shop's customers go in as proposed, by phone and email together", () =>
  importExample('shop-customers.csv', async (page) => {
    expect(await page.getByText(/^พบเพื่อน \d+%$/).count()).toBe(2);
    await column(page, 'Phone').getByLabel('บันทึกเป็น').selectOption('');
    await column(page, 'Email').getByLabel('บันทึกเป็น').selectOption('field.email');
  }));

test("a till's members are mended on the check step, and the next file gets the same answers", async () => {
  const tiers = { ทองแดง: 'Bronze', เงิน: 'Silver', ทอง: 'Gold', แพลทินัม: 'Platinum' };
  const page = await importExample(
    'till-members.csv',
    async (page) => {
      await press(page, 'ตรวจสอบไฟล์');
      await page.getByRole('alert').getByText('กรุณาตอบคำถามของคอลัมน์ “วันเกิด”').waitFor();
      await page.getByRole('radio', { name: 'พ.ศ. ที่ผ่านมาแล้ว' }).check();
      await column(page, 'วันเกิด').locator('.stored').getByText('24 มิ.ย. 2545').waitFor();
      await column(page, 'เบอร์โทร').getByLabel('บันทึกเป็น').selectOption('');
      await column(page, 'รหัสสมาชิก').getByLabel('บันทึกเป็น').selectOption('custom.member_no');
      // Without what the proposal knows of these words, so that the check must ask.
      for (const word of ['ทองแดง', 'ทอง', 'แพลทินัม']) await press(page, `เอาออก: ${word} →`);
    },
    async (page) => {
      const tier = fault(page, 'ระดับสมาชิก: ไม่ตรงกับตัวเลือก');
      for (const word of ['ทองแดง', 'ทอง', 'แพลทินัม']) await pick(tier, `“${word}” ควรเป็น`, tiers[word]);
      expect(await page.getByRole('button', { name: 'นำเข้าและอัปเดต' }).count()).toBe(0);
      await inspect(page, 'till-members-mending');
      await press(page, 'ใช้คำตอบนี้แล้วตรวจสอบใหม่');
      await page.getByRole('button', { name: 'นำเข้าและอัปเดต' }).waitFor();
      expect(await tier.count()).toBe(0);
    },
  );

  await press(page, 'นำเข้าไฟล์อื่น');
  await choose(page, 'next.csv', readFileSync('examples/till-members.csv'));
  await press(page, 'ถัดไป');
  await page.getByText('แถวแรก').first().waitFor();
  const shown = await page.locator('.chip').allInnerTexts();
  for (const [word, tier] of Object.entries(tiers)) expect(shown.join()).toContain(`${word} → ${tier}`);
  expect(await page.getByLabel('ปีที่เขียนสองหลัก').locator('option:checked').textContent()).toMatch(
    'พ.ศ. ที่ผ่านมาแล้ว',
  );
  expect(await page.getByRole('radio').count()).toBe(0);
});

test('values are zeroed, blanked or skipped alone, dates get their order, and it stays one draft', async () => {
  const account = await createAccount(site, { friends: 14 });
  const page = await open(account);
  const rows = [
    `${phone(1)},25/03/2024,ten,Gold`,
    `${phone(2)},03/04/2024,5,Tin`,
    `${phone(3)},03/04/2024,many,Gold`,
    ...Array.from({ length: 11 }, (_, n) => `${phone(n + 4)},03/04/2024,ten,Gold`),
  ];
  await choose(page, 'raw.csv', `Phone,Joined,Points,Level\n${rows.join('\n')}\n`);
  await press(page, 'Continue');
  await press(column(page, 'Joined'), 'More options');
  await pick(page, 'Date order', 'Month first: 12/31/2024');
  await press(page, 'Check the file');

  await press(page, 'See the rows');
  await page.locator('.skipped li').first().waitFor();
  expect(await page.locator('.skipped li').first().locator('mark').allInnerTexts()).toEqual([
    '25/03/2024',
    'ten',
  ]);
  await press(page, 'Next page');
  await page.locator('.skipped').getByText('Row 15').waitFor();
  expect(await page.locator('.skipped li').count()).toBe(4);

  await pick(fault(page, 'Joined: Goes against the date order'), 'Date order', 'Day first: 31/12/2024');
  const points = fault(page, 'Points: Not a number');
  expect(await points.innerText()).toMatch(/ten 12 rows/);
  await pick(points, 'What “ten” should be', 'Treat it as 0');
  await pick(points, 'What “many” should be', 'Treat it as blank');
  await pick(fault(page, 'Level: Not one of'), 'If a cell is still wrong', 'Skip just that cell');
  await inspect(page, '3-mending');
  await press(page, 'Use these answers');
  await page.getByRole('heading', { name: '1 cell skipped on its own' }).waitFor();
  await press(page, 'Import and update 14 friends');
  await arriveAt(page, 'Import complete');
  expect((await attributesOf(site, account)).slice(0, 4)).toEqual([
    { joined: '2024-03-25', points: 0, level: 'Gold' },
    { joined: '2024-04-03', points: 5 },
    { joined: '2024-04-03', level: 'Gold' },
    { joined: '2024-04-03', points: 0, level: 'Gold' },
  ]);
  expect(await site.sql('select from import_mapping_job where line_oa_id = $1', [account.id])).toHaveLength(
    1,
  );
});

test('what only the whole file shows is asked on the check step: hidden rows, clashes, signs and short years', async () => {
  const account = await createAccount(site, { friends: 2 });
  const page = await open(account);
  own(page, 'Data Phone Total Points Joined');
  const beyondTheSample = Array.from({ length: 510 }, (_, n) => row(phone(n + 10), '1'));
  const rows = [
    row('Phone', 'Total', 'Points', 'Joined'),
    ...beyondTheSample,
    row(phone(1), '20', '+5', '15/03/38'),
    row(phone(1), '30', '+2', '15/03/38'),
    row(phone(2), '7').replace('<row>', '<row hidden="1">'),
  ];
  await choose(page, 'late.xlsx', await workbookOf(rows.join('')));
  await press(page, 'Continue');
  for (const name of ['Total', 'Points', 'Joined'])
    await pick(column(page, name), 'Save as', name.toLowerCase());
  await press(page, 'Check the file');
  await page.getByText('is probably the wrong one').waitFor();

  await pick(page, 'Hidden rows', 'Import them too');
  await page
    .getByLabel(/^2 of \d+ have a sign\. Your answer covers the whole column/)
    .selectOption({ index: 1 });
  await pick(page, 'Two-digit years', 'Buddhist (past, as birthdays)');
  await inspect(page, '3-late');
  await press(page, 'Use these answers');
  await page.getByLabel('Hidden rows').waitFor({ state: 'detached' });
  await pick(fault(page, 'rows disagree'), 'Of a friend’s several rows', 'Add them up');
  await press(page, 'Use these answers');
  await press(page, 'Import and update 2 friends');
  await arriveAt(page, 'Import complete');
  expect((await legend(page)).Updated).toBe('2');
  expect(await attributesOf(site, account)).toEqual([
    { total: 50, points: 7, joined: '1995-03-15' },
    { total: 7 },
  ]);
});

test('amounts are added again only when the user says so, and a draft can be discarded', async () => {
  const account = await createAccount(site, { friends: 1 });
  const page = await open(account);
  const file = `Phone,Points\n${phone(1)},+5\n`;
  await choose(page, 'earned.csv', file);
  await press(page, 'Continue');
  await page.getByRole('radio').first().check();
  await press(page, 'Check the file');
  await press(page, 'Import and update');
  await press(page, 'Import another file');

  await choose(page, 'earned.csv', file);
  await press(page, 'Continue');
  await press(page, 'Check the file');
  await page.getByRole('alert').getByRole('link', { name: 'See that import' }).waitFor();
  await inspect(page, '3-added-before');
  await press(page, 'These are new amounts: add them all');
  await page.getByRole('cell', { name: '10', exact: true }).waitFor();
  await press(page, 'Discard this draft');
  await press(page, 'Yes, discard');
  await arriveAt(page, 'Import history');
  expect(await page.locator('.imports .badge').allInnerTexts()).toEqual(['Complete']);
  expect(await attributesOf(site, account)).toEqual([{ points: 5 }]);
});

test('a typed value stays with its customer, in a key too, and the next file does not get it', async () => {
  const account = await createAccount(site, { friends: 5 });
  const page = await open(account, { locale: 'th-TH' });
  const emails = async () => (await friendsOf(site, account)).map(({ email }) => email);
  async function check(name, rows) {
    await choose(page, name, `Phone,Name,Email\n${rows.join('\n')}\n`);
    await press(page, 'ถัดไป');
    await page.getByText('แถวแรก').first().waitFor();
    await column(page, 'Phone').getByLabel('บันทึกเป็น').selectOption('field.mobile_no');
    await press(page, 'ตรวจสอบไฟล์');
    await arriveAt(page, 'ตรวจสอบก่อนนำเข้า');
  }
  await check('first.csv', [
    `${phone(1)},วิภา,รอแจ้ง`,
    `${phone(2)},สมชาย,รอแจ้ง`,
    '080003,มาลี,mali@example.com',
  ]);
  own(page, 'wipa at shop');

  const [email, key] = [fault(page, 'Email: อีเมลไม่ถูกต้อง'), fault(page, 'Phone: เบอร์โทรศัพท์ไม่ถูกต้อง')];
  expect(await key.locator('.badge').innerText()).toBe('1 แถว');
  await pick(key, '“080003” ควรเป็น', 'พิมพ์ค่าที่ถูกต้อง…');
  await key.getByLabel('ที่ถูกต้องของแถว 4').fill(phone(3));
  await pick(email, '“รอแจ้ง” ควรเป็น', 'พิมพ์ค่าที่ถูกต้อง…');
  await email.getByText(`${phone(1)} · วิภา`).waitFor();
  await email.getByLabel('ที่ถูกต้องของแถว 2').fill('wipa at shop');
  await email.locator('[aria-invalid=true]').waitFor();
  await inspect(page, '3-typing');
  await email.getByLabel('ที่ถูกต้องของแถว 2').fill('wipa@example.com');
  await email.locator('[aria-invalid=true]').waitFor({ state: 'detached' });
  await press(page, 'ใช้คำตอบนี้แล้วตรวจสอบใหม่');
  await page.locator('.chip', { hasText: 'wipa@example.com' }).waitFor();
  await inspect(page, '3-typed');
  await press(page, 'นำเข้าและอัปเดตเพื่อน');
  await arriveAt(page, 'นำเข้าแล้ว');
  expect(await emails()).toEqual(['wipa@example.com', null, 'mali@example.com', null, null]);

  await press(page, 'นำเข้าไฟล์อื่น');
  await check('second.csv', [`${phone(4)},อรุณ,รอแจ้ง`, `${phone(5)},นภา,รอแจ้ง`]);
  expect(await email.locator('.badge').innerText()).toBe('2 แถว');
  expect(await page.locator('main').innerText()).not.toContain('wipa@');
});

test.each([
  ['columns', 0],
  ['check', 510],
])("a list's separators are asked for on the %s step", async (step, plainRows) => {
  const account = await createAccount(site, { friends: 2 });
  const page = await open(account);
  const plain = Array.from({ length: plainRows }, (_, n) => `${phone(n + 10)},a\n`).join('');
  await choose(page, 'survey.csv', `Phone,Tags\n${plain}${phone(1)},"ฝ้า, กระ"\n${phone(2)},สิว;ริ้วรอย\n`);
  await press(page, 'Continue');
  const answer = 'Split at semicolons; a comma is part of its item';
  if (step === 'columns') await page.getByRole('radio', { name: answer }).check();
  await press(page, 'Check the file');
  if (step === 'check') {
    await pick(page, 'What parts the items', answer);
    await inspect(page, '3-separators');
    await press(page, 'Use these answers');
  }
  await press(page, 'Import and update 2 friends');
  await arriveAt(page, /Import complete|Imported/);
  expect(await attributesOf(site, account)).toEqual([{ tags: ['ฝ้า, กระ'] }, { tags: ['สิว', 'ริ้วรอย'] }]);
});

test("a saved import shows one customer's own value, and lets it be removed", async () => {
  const account = await createAccount(site, { friends: 1 });
  const api = await caller(site.env, account);
  const { id: jobId } = await api.finish(await api.createJob(`Phone,Tier\n${phone(1)},Gold\n`), 'start');
  await api.post('/saved-imports', { name: 'nightly', jobId });
  const mapping = { csvColumn: 'Email', target: 'field.email', values: { รอแจ้ง: 'ann@example.com' } };
  await site.sql(
    `update friendmap.saved_import set spec = jsonb_set(spec::jsonb, '{mappings,1}', $2) where account_id = $1`,
    [account.id, mapping],
  );

  const page = await open(account);
  own(page, 'nightly customers.csv private import feeds', account.hash, JSON.stringify(mapping));
  await press(page, 'Saved');
  await press(page, 'nightly');
  const entry = page.getByText('Email: รอแจ้ง → ann@example.com');
  await entry.waitFor();
  await inspect(page, 'saved-own-values');
  await press(page, 'Stop using these values');
  await entry.waitFor({ state: 'detached' });
  expect((await api.get('/saved-imports/nightly')).body.mappings[1]).toEqual({
    csvColumn: 'Email',
    target: 'field.email',
  });
});
