// Rows that wait, as the marketer, the CMS and the operator meet them.
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { apiSettings, caller } from '../support/api.js';
import { arriveAt, choose, inspect, own, PHONE, press, useBrowser } from '../support/browser.js';
import { attributesOf, createAccount, jobRow, phone, tierFile, useSite } from '../support/cms.js';
import { useReceiver, WEBHOOK_SECRET } from '../support/stand-ins.js';

const receiver = useReceiver();
const site = useSite(['api', 'worker'], async () =>
  apiSettings({ WEBHOOK_URL: await receiver.url, WEBHOOK_SECRET }),
);
const open = useBrowser(site);
const see = (page, text) => page.getByText(text).first().waitFor();

test('she ticks the box, people come by each way of catching up, and she stops the rest', async () => {
  const account = await createAccount(site, { friends: [{ mobile_no: phone(1) }, {}, {}, {}] });
  const register = (n) =>
    site.sql('update line_user set mobile_no = $2 where id = $1', [account.friendIds[n - 1], phone(n)]);
  const tiers = async () => (await attributesOf(site, account)).map((attributes) => attributes?.tier);
  const page = await open(account);
  own(page, tierFile(6), 'members.csv');
  await choose(page, 'members.csv', tierFile(6));
  await press(page, 'Continue');
  await press(page, 'Check the file');
  await arriveAt(page, 'Check before you import');
  const box = page.getByRole('checkbox', { name: 'Keep their rows for 30 days' });
  expect(await box.isChecked()).toBe(false);
  await box.check();
  await press(page.locator('section', { has: box }), 'check again');
  await see(page, '5 rows will wait.');
  await inspect(page, 'waiting-1-check');
  await press(page, 'Import and update');
  await see(page, /^0 came later, 5 still waiting, until \d+ [A-Z][a-z]+$/);
  const id = Number(/jobs\/(\d+)/.exec(page.url())[1]);

  const api = await caller(site.env, account);
  await Promise.all([register(2), register(3)]);
  expect((await api.post('/catch-up', { friend: account.friendIds[1] })).body).toEqual({
    finished: true,
    updated: 1,
  });
  expect(await tiers()).toEqual(['Tier 1', 'Tier 2', undefined, undefined]);
  const { body, headers } = await until('the webhook', () =>
    receiver.posts.find(({ event }) => event.type === 'import_mapping.caught_up'),
  );
  expect(new Webhook(WEBHOOK_SECRET).verify(body, headers).data).toMatchObject({
    id,
    lineOaId: account.id,
    status: 'partial',
    stats: { updated: 1, noMatch: 5, late: { updated: 1, waiting: 4 } },
  });
  expect((await site.run(['catch-up', '--account', `${account.id}`])).status).toBe(0);
  expect((await tiers())[2]).toBe('Tier 3');
  await register(4);
  await site.client.temporal.schedule.getHandle(`${site.client.taskQueue}-upkeep`).trigger('ALLOW_ALL');
  await until('upkeep to catch up', async () => (await tiers())[3] === 'Tier 4');
  expect((await api.get(`/jobs/${id}/changes`)).body.trim().split('\n')).toHaveLength(5);

  await api.post('/saved-imports', { name: 'nightly', jobId: id });
  expect((await api.get('/saved-imports/nightly')).body.options.waitForFriends).toBe(true);
  await press(page, 'History');
  await see(page, '3 came later, 2 still waiting');
  await page.locator('.imports a').click();
  await page.setViewportSize(PHONE);
  await press(page, 'ไทย');
  await see(page, 'ยังรออยู่ 2 แถว');
  await inspect(page, 'waiting-2-result');
  await press(page, 'เลิกรอ');
  await press(page, 'ยืนยันเลิกรอ');
  await see(page, 'ไม่มีแถวของการนำเข้านี้ที่รออยู่แล้ว');
  expect((await jobRow(site, id)).stats.late).toEqual({ updated: 3, waiting: 0 });
  expect((await site.run(['stop-waiting', `${id}`])).stdout).toBe(
    '3 rows came later, and none is waiting.\n',
  );
});
