// A shop's second file, on the page and in Thai, by a marketer who knows no option.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSampleAccount, EXAMPLES } from '../../dev/sample-data.js';
import { lineId } from '../../dev/samples/people.js';
import { apiSettings } from '../support/api.js';
import {
  arriveAt,
  choose,
  column,
  inspect,
  legend,
  own,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import { attributesOf, createAccount, friendsOf, phone, useSite } from '../support/cms.js';

const site = useSite(['api', 'worker'], () => apiSettings());
const open = useBrowser(site);

const see = (page, text) => page.getByText(text).first().waitFor();
const tick = (page, name) => page.getByRole('checkbox', { name }).check();
const answer = (page, name) => page.getByRole('radio', { name }).check();

async function upload(page, name, lines) {
  await choose(page, name, `${lines.join('\n')}\n`);
  await press(page, 'ถัดไป');
  await page.getByRole('status').getByText('แถวแรก').waitFor();
}

async function check(page) {
  await press(page, 'ตรวจสอบไฟล์');
  await arriveAt(page, 'ตรวจสอบก่อนนำเข้า');
}

async function importChecked(page) {
  await press(page, 'นำเข้าและอัปเดตเพื่อน');
  await arriveAt(page, /นำเข้าแล้ว|นำเข้าเรียบร้อย/);
}

test('all orders and then an overlapping file, with refunds since, give the true totals', async () => {
  const name = 'orders-price-for-each-item.csv';
  const account = { id: await createSampleAccount(site.env.DATABASE_URL) };
  const before = await friendsOf(site, account);
  const page = await open(account, { locale: 'th-TH' });
  const [header, ...rows] = readFileSync(`examples/${name}`, 'utf8').trim().split(/\r?\n/);
  const orderOf = (row) => Number.parseInt(row, 10);
  // When the first file was made, none of the orders that the second repeats had been cancelled yet.
  const first = rows
    .filter((row) => orderOf(row) <= 2130)
    .map((row) => (orderOf(row) > 2070 ? row.replace('ยกเลิก', 'สำเร็จ') : row));

  const refunded = `2999,2026-03-01,${before.find(({ email }) => email).email},แก้วมัค,250.50`;

  await upload(page, 'all.csv', [header, ...first, `${refunded},สำเร็จ`]);
  await see(page, 'เลขที่คำสั่งซื้ออยู่ในคอลัมน์ “เลขที่คำสั่งซื้อ”');
  await press(page, 'ตรวจสอบไฟล์');
  await page.getByRole('alert').getByText('กรุณาตอบคำถามของคอลัมน์ “สถานะ”').waitFor();
  await inspect(page, 'orders-1-asked');
  await tick(page, /^สำเร็จ \(\d+ แถว\)/);
  await answer(page, 'ทั้งหมดตั้งแต่เริ่มขาย');
  await check(page);
  await importChecked(page);

  await press(page, 'นำเข้าไฟล์อื่น');
  const second = [...rows.filter((row) => orderOf(row) > 2070), `${refunded},ยกเลิก`];
  await upload(page, 'later.csv', [header, ...second]);
  expect(await page.getByRole('checkbox', { name: 'สำเร็จ' }).isChecked()).toBe(true);
  expect(await page.getByRole('radio', { checked: true }).count()).toBe(0);
  await answer(page, 'เฉพาะคำสั่งซื้อใหม่');
  await check(page);
  await see(page, /คำสั่งซื้อ \d+ รายการ: ใหม่ \d+, เคยนับแล้ว \d+, หักออก 1/);
  const counts = Object.values(await legend(page)).map(Number);
  expect(counts.reduce((sum, count) => sum + count)).toBe(second.length);
  await inspect(page, 'orders-2-check');
  await importChecked(page);
  await see(page, /เคยนับแล้ว \d+/);

  const truth = new Map([...EXAMPLES[name]().truth].map(([n, change]) => [lineId(n), change]));
  const totals = ({ custom_attribute: stored }) => [stored?.total_spent || 0, stored?.order_count || 0];
  const after = await friendsOf(site, account);
  expect(after.map(totals)).toEqual(
    before.map((friend) => totals(truth.get(friend.user_id)?.(friend) ?? friend)),
  );

  const buyer = after.find(({ custom_attribute }) => custom_attribute?.order_count > 1);
  await press(page, 'ลูกค้า');
  await page.getByRole('textbox').fill(buyer.email);
  await page.keyboard.press('Enter');
  await page
    .getByRole('cell', { name: /คำสั่งซื้อ 2\d{3}/ })
    .first()
    .waitFor();
});

test('what only the whole file shows is put right on the check: repeated orders, a late status, a missing number', async () => {
  const attributes = { total: 'number' };
  const account = await createAccount(site, { friends: 2, attributes });
  const page = await open(account, { locale: 'th-TH' });
  const strangers = Array.from({ length: 510 }, (_, n) => `${n + 100},paid,${phone(n + 10)},1`);
  const own = [
    `1,paid,${phone(1)},90`,
    `1,paid,${phone(1)},90`,
    `2,shipped,${phone(1)},10`,
    `,paid,${phone(2)},7`,
  ];
  await upload(page, 'orders.csv', ['Order,Status,Phone,Total', ...strangers, ...own]);
  await tick(page, 'paid');
  await answer(page, 'เฉพาะคำสั่งซื้อใหม่');
  await pick(column(page, 'Total'), 'นับครั้งเดียวต่อ', 'ยังไม่ได้เลือก');
  await check(page);

  await inspect(page, 'orders-3-unclear');
  await press(page, 'นับคำสั่งซื้อละครั้ง');
  await tick(page, 'shipped (1 แถว)');
  await pick(page, /ควรเป็นอะไร/, 'พิมพ์ค่าที่ถูกต้อง…');
  await page.getByLabel('“Order” ที่ถูกต้องของแถว 515').fill('3');
  await press(page, 'ใช้คำตอบนี้แล้วตรวจสอบใหม่');
  await importChecked(page);
  expect(await attributesOf(site, account)).toEqual([{ total: 100 }, { total: 7 }]);
});

test('a mended whole file adds only what is missing, from the result or from the check', async () => {
  const account = await createAccount(site, { friends: 4 });
  const page = await open(account, { locale: 'th-TH' });
  const file = (...points) => ['Phone,Points', ...points.map((cell, at) => `${phone(at + 1)},${cell}`)];
  const points = async () => (await attributesOf(site, account)).map((stored) => stored?.points);
  await upload(page, 'points.csv', file('+5', '+6', '+7x', '+8x'));
  await answer(page, 'ยอดเพิ่มลด');
  await check(page);
  await importChecked(page);

  await upload(page, 'points.csv', file('+5', '+6', '+7', '+8x'));
  await check(page);
  await see(page, 'ไฟล์นี้แก้ไขการนำเข้า');
  await importChecked(page);
  expect(await points()).toEqual([5, 6, 7, undefined]);

  await press(page, 'นำเข้าไฟล์อื่น');
  await upload(page, 'points.csv', file('+5', '+6', '+7', '+8'));
  await check(page);
  await press(page, 'บวกเฉพาะส่วนที่ยังขาด');
  await importChecked(page);
  expect(await points()).toEqual([5, 6, 7, 8]);
});

test("a form's older rows are left out, and a list can be for its friends only", async () => {
  const friends = [{ joined: '2026-12-15', vip: false }, {}, { tags: ['member'] }].map((stored, at) => ({
    mobile_no: phone(at + 1),
    custom_attribute: stored,
  }));
  const account = await createAccount(site, { friends });
  const page = await open(account, { locale: 'th-TH' });
  own(page, 'member');
  const rows = [
    `2026-11-01 09:00,${phone(1)},yes`,
    `2026-11-02 18:00,${phone(2)},no`,
    `2026-11-02 09:00,${phone(2)},yes`,
  ];
  await upload(page, 'form.csv', ['ประทับเวลา,Phone,VIP', ...rows]);
  await see(page, 'หากบันทึกลงฟิลด์วันที่');
  await pick(column(page, 'ประทับเวลา'), 'บันทึกเป็น', 'joined');
  await answer(page, 'ใช่: ไม่นำเข้าแถวที่เก่ากว่า');
  await press(page, 'ใส่ค่าหรือแท็กเดียวกัน');
  await pick(column(page, 'ค่าเดียวกันสำหรับทุกคน'), 'บันทึกเป็น', 'tags');
  await page.getByLabel('ค่าที่จะใส่').fill('member');
  await tick(page, 'เฉพาะเพื่อนในไฟล์นี้');
  await inspect(page, 'orders-4-form');
  await check(page);
  await see(page, '1 แถวเก่ากว่าข้อมูลที่มีอยู่');
  await see(page, 'จะเอา member ออกจากเพื่อน 1 คน');
  await inspect(page, 'orders-5-form-check');
  await importChecked(page);
  expect(await attributesOf(site, account)).toEqual([
    { joined: '2026-12-15', vip: false },
    { joined: '2026-11-02', vip: false, tags: ['member'] },
    { tags: [] },
  ]);
});
