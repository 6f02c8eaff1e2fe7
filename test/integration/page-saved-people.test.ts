import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { apiSettings, caller, TIER_MAPPING } from '../support/api.js';
import { arriveAt, choose, downloaded, inspect, own, PHONE, press, useBrowser } from '../support/browser.js';
import { createAccount, createJob, friendsOf, phone, tierFile, useSite } from '../support/cms.js';
import { FEED_FRIENDS, feedFile, importedAccount, NAME, savedShop } from '../support/saved.js';

const site = useSite(['api', 'worker'], apiSettings);
const open = useBrowser(site);

const textOf = (page) => page.locator('main').innerText();
const see = (page, text) => page.locator('main').getByText(text).first().waitFor();
const answered = (page, title) => page.locator('h2:focus', { hasText: title }).waitFor();
const firstTier = async (account) => (await friendsOf(site, account))[0].custom_attribute.tier;

async function confirm(page, text, button) {
  expect(await page.getByRole('dialog').innerText()).toMatch(text);
  await press(page.getByRole('dialog'), button);
}

async function type(page, label, text) {
  own(page, text);
  await page.getByLabel(label).fill(text);
  await page.keyboard.press('Enter');
}

test('an import is saved, and its next files go in, or are held and then released or discarded', async () => {
  const name = 'สมาชิก รายวัน';
  const account = await importedAccount(site);
  const page = await open(account, { sub: 'Noi' });
  own(page, 'Noi', feedFile(), `private/${account.hash}/import-feeds customers.csv`);
  async function send(fileName, content, title) {
    await press(page, name);
    await arriveAt(page, name);
    await choose(page, fileName, content);
    await arriveAt(page, title);
  }

  await press(page, 'History');
  await page.locator('.imports a').click();
  own(page, (await page.locator('.heading .quiet').innerText()).split(' · ')[0]);
  await press(page, 'Save for next time');
  await page.getByLabel('far more of its rows have errors').uncheck();
  await type(page, 'Name', 'a/b');
  await see(page, 'letters and digits');
  await inspect(page, 'saved-1-save');
  await type(page, 'Name', name);
  await arriveAt(page, name);
  expect(await textOf(page)).toMatch(/by Noi.*import-feeds\/สมาชิก รายวัน\/.*not held when\s+far more of its/s);

  const swapped = feedFile({ tier: 1, header: 'Phone,Branch,Name,Tier' });
  await choose(page, 'monday.csv', swapped);
  await arriveAt(page, 'This file is held');
  expect(await textOf(page)).toMatch(
    /Sent by Noi.*overwrite or clear.*"Last name" for 40 friends.*Last name: overwritten or cleared\s+40\s+0/s,
  );
  await inspect(page, 'saved-2-held');

  await send('tuesday.csv', feedFile({ header: 'Mobile,Name,Branch,Tier' }), 'This file is held');
  expect(await textOf(page)).toMatch(/"Phone".*send a corrected file/s);
  expect(await page.getByRole('button', { name: 'Release' }).count()).toBe(0);
  await inspect(page, 'saved-3-unreadable');
  await press(page, 'Discard');
  await confirm(page, /Shop: Shop.*no friend changes/s, 'Yes, discard');
  await arriveAt(page, 'Cancelled before anything was imported');

  await send('wednesday.csv', feedFile({ tier: 3 }), 'Import complete');
  expect(await firstTier(account)).toBe('Tier 3');

  await press(page, name);
  await press(page, 'Change when files are held');
  await page.getByLabel('far more of its rows have errors').check();
  await page.getByLabel('far fewer friends').uncheck();
  await inspect(page, 'saved-4-guards');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('listitem').getByText('far fewer friends').waitFor();
  expect(
    await site.sql('select guards_off, from_job::int from friendmap.saved_import where account_id = $1', [
      account.id,
    ]),
  ).toEqual([{ guards_off: ['fewer_matches'], from_job: account.firstJob }]);
  await press(page, 'Turn on');
  await see(page, 'On since');
  const watched = `select watched_by from friendmap.saved_import where account_id = $1 and watched_since is not null`;
  expect(await site.sql(watched, [account.id])).toEqual([{ watched_by: 'Noi' }]);
  expect(await page.locator('.imports .badge').allInnerTexts()).toEqual([
    'Complete',
    'Cancelled',
    'Held',
    'Complete',
  ]);
  expect(await page.getByRole('img', { name: 'oldest first: 40; 40; 40' }).count()).toBe(1);
  await inspect(page, 'saved-4-import');
  await press(page, 'Turn off');
  await see(page, 'Off.');
  expect(await site.sql(watched, [account.id])).toEqual([]);
  await press(page.getByRole('navigation'), 'Saved');
  await see(page, '1 file held');
  await inspect(page, 'saved-5-list');

  const colleague = await open(account, { sub: 'สมชาย', locale: 'th-TH', viewport: PHONE });
  await press(colleague, 'ประวัติ');
  await colleague.getByRole('listitem').filter({ hasText: 'พักไว้' }).getByRole('link').click();
  await arriveAt(colleague, 'ไฟล์นี้ถูกพักไว้');
  await press(colleague, 'นำเข้าไฟล์นี้');
  expect(await firstTier(account)).toBe('Tier 3');
  await confirm(colleague, /มีไฟล์ที่ใหม่กว่านำเข้าไปแล้ว/, 'ยังต้องการนำเข้า');
  // It was checked before that newer file went in.
  await see(colleague, 'ผลต่างจากที่คุณเห็น');
  await press(colleague, 'นำเข้าไฟล์นี้');
  await confirm(colleague, /มีไฟล์ที่ใหม่กว่านำเข้าไปแล้ว/, 'ยังต้องการนำเข้า');
  await arriveAt(colleague, 'นำเข้าเรียบร้อยแล้ว');
  expect(await textOf(colleague)).toContain('ส่งโดย Noi · ยืนยันนำเข้าโดย สมชาย');
  expect(await firstTier(account)).toBe('Tier 1');

  own(page, 'สมชาย');
  await press(page, 'History');
  await see(page, 'Sent by Noi · Released by สมชาย');
  await inspect(page, 'saved-6-history');
  await press(page, 'monday.csv');
  await arriveAt(page, 'Import complete');
  await inspect(page, 'saved-7-released');
  const changes = parse(await downloaded(page, 'Download all changes'), { bom: true, columns: true });
  expect(changes).toHaveLength(2 * FEED_FRIENDS + 1);
  expect(changes).toContainEqual(
    expect.objectContaining({ Field: 'tier', Before: 'Tier 3', After: 'Tier 1' }),
  );

  await send('thursday.csv', swapped, 'This file is held');
  await see(page, 'exactly the same as that of job');
  await press(page, 'Release and import');
  await confirm(page, /Import this file after all\?.*0 friends/s, 'Yes, import');
  await arriveAt(page, 'Import complete');
  await press(page, name);
  await until('the last file to be settled', async () => {
    return (await site.sql(`select from friendmap.saved_file where state = 'passed'`)).length === 0;
  });
  await press(page, 'Remove this saved import');
  await confirm(page, /Remove “สมาชิก รายวัน”/, 'Yes, remove');
  await see(page, 'Nothing is saved yet');
});

test('a file that was added before is released in either way', async () => {
  const points = (...friends) => `Phone,Points\n${friends.map((n) => `${phone(n)},${n}0\n`).join('')}`;
  const map = { Points: { target: 'custom.points', mode: 'add' } };
  const { account } = await savedShop(site, { file: points(1, 2, 3), map });
  const page = await open(account);
  own(page, NAME, points(1));
  await press(page.getByRole('navigation'), 'Saved');
  for (const [file, button, yes, expected] of [
    [points(1, 2, 3, 4), 'Add only what is missing', 'Yes, add what is missing', [10, 20, 30, 40]],
    [points(4, 3, 2, 1), 'Add it all again', 'Yes, add it all', [20, 40, 60, 80]],
  ]) {
    await press(page, NAME);
    await arriveAt(page, NAME);
    await choose(page, 'points.csv', file);
    await arriveAt(page, 'This file is held');
    await see(page, 'seem to have been added before');
    await inspect(page, 'saved-8-added-before');
    await press(page, button);
    await confirm(page, /earlier import added/, yes);
    await arriveAt(page, 'Import complete');
    const friends = (await friendsOf(site, account)).slice(0, 4);
    expect(friends.map(({ custom_attribute }) => custom_attribute.points)).toEqual(expected);
  }
});

test('a customer is looked up and forgotten, and so are a deleted friend and a stranger', async () => {
  const [malee, deleted, stranger, shared] = ['0812345678', '0823456789', '0899912345', phone(7)];
  const account = await createAccount(site, {
    friends: [
      { firstname: 'Malee', mobile_no: malee },
      { mobile_no: deleted },
      { firstname: 'Anan', mobile_no: shared },
      { firstname: 'Busaba', mobile_no: shared },
    ],
  });
  const file = `Phone,Tier\n${malee},Gold\n${deleted},Silver\n${stranger},Gold\n`;
  const job = await createJob(site, account, { file });
  await (await site.client.startImport(job, undefined, { requestedBy: 'Lek' })).wait();
  const [{ file_path: path, file_name }] = await site.sql('select * from import_mapping_job where id = $1', [
    job,
  ]);
  const page = await open(account, { sub: 'Noi' });
  own(page, 'Noi Lek Malee Anan Busaba', file, path, file_name);
  const search = (text) => type(page, 'Name, phone number, email', text);

  await press(page, 'History');
  await page.locator('.imports a').click();
  await press(page, 'Undo this import');
  await confirm(page, /Undo this import/, 'Yes, undo');
  await arriveAt(page, 'Import undone');
  expect(await textOf(page)).toContain('Imported by Lek · Undone by Noi');

  const api = await caller(site.env, account);
  await api.post('/saved-imports', { name: 'nightly', jobId: job });
  const uploadId = await api.upload(`Mobile,Tier\n${malee},Gold\n`);
  const { body: held } = await api.post('/saved-imports/nightly/jobs', { uploadId });
  await api.when(`/jobs/${held.id}`, ({ saved, progress }) => saved.outcome === 'held' && !progress);

  await press(page, 'People');
  await arriveAt(page, 'Look up a customer');
  await search('Somsri');
  await see(page, 'Type a friend’s name');
  await search('Malee');
  await answered(page, '1 friend found');
  expect(await textOf(page)).not.toContain('Forget this person');
  await search(shared);
  await answered(page, '2 friends found');
  await press(page, 'Busaba');
  await answered(page, 'Busaba');
  await see(page, 'No change to this person is kept');
  await search('+66 81-234-5678');
  await answered(page, 'Malee');
  await see(page, 'Changes in the last');
  expect(await textOf(page)).toMatch(
    /Undo.*by Noi.*tier\s+Gold\s+empty.*Import.*by Lek.*tier\s+empty\s+Gold/s,
  );

  await see(page, 'What would be deleted');
  expect(await textOf(page)).toMatch(/would be deleted\s+2 changes.*0812345678/s);
  await press(page, 'Forget this person');
  await confirm(page, /Forget Malee\?.*Shop: Shop/s, 'Yes, forget');
  await see(page, 'Release it or discard it');
  expect(await page.getByRole('alert').getByRole('link').getAttribute('href')).toBe(`#/jobs/${held.id}`);
  await inspect(page, 'people-1-history');
  await api.post(`/jobs/${held.id}/cancel`);
  await press(page, 'Forget this person');
  await inspect(page, 'people-2-confirm');
  await press(page, 'Yes, forget');
  await answered(page, 'Forgotten');
  await see(page, 'No change to this person is kept');
  await see(page, 'Forgotten · by Noi');
  expect(await textOf(page)).toMatch(
    /Removed\s+2 changes.*1 uploaded file.*Still to be deleted.*A file of the CMS/s,
  );
  expect(await textOf(page)).toContain(path);
  await see(page, 'imports skip their rows');
  await inspect(page, 'people-3-forgotten');
  await press(page, 'Allow this person again');
  await see(page, 'Imports take this person again');

  await site.sql('delete from line_user where id = $1', [account.friendIds[1]]);
  await search(`#${account.friendIds[1]}`);
  await answered(page, 'No friend of this shop matches');
  await see(page, 'Silver');
  await press(page, 'Forget this person');
  await press(page, 'Yes, forget');
  await answered(page, 'Forgotten');
  expect(await textOf(page)).toMatch(/Removed\s+2 changes/);

  await page.setViewportSize(PHONE);
  await press(page, 'ไทย');
  await type(page, 'เบอร์โทรศัพท์ อีเมล', stranger);
  await answered(page, 'ไม่พบในรายชื่อเพื่อน');
  await inspect(page, 'people-4-stranger');
  await press(page, 'ลบข้อมูลลูกค้าคนนี้');
  await confirm(page, /0899912345.*ร้าน: Shop/s, 'ยืนยันลบ');
  await answered(page, 'ลบข้อมูลแล้ว');
  expect(await textOf(page)).toContain('แถวที่ถูกข้าม 1 แถว');
  await page.locator('summary').nth(2).waitFor();

  const kept = await page.evaluate(
    'JSON.stringify([location.href, document.title, localStorage, sessionStorage])',
  );
  expect(kept).toContain('#/people');
  expect(kept).not.toMatch(/Malee|2345678|234-5678|99912345/);
});

test('a draft whose upload held a forgotten person says so, and can be discarded', async () => {
  const account = await createAccount(site, { friends: 1 });
  const api = await caller(site.env, account);
  const id = await api.createJob(tierFile(1), TIER_MAPPING);
  const { body } = await api.post('/forgettings', { friend: account.friendIds[0] });
  await api.when(`/forgettings/${body.id}`, ({ state }) => state === 'finished');

  const page = await open(account);
  await page.evaluate(`location.hash = '/jobs/${id}'`);
  await arriveAt(page, 'This draft’s file was deleted');
  await press(page, 'Discard this draft');
  await arriveAt(page, 'This draft was discarded');
  expect((await api.get('/jobs')).body.items).toEqual([]);
});
