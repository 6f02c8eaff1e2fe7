// A packed file, and a workbook that begins with a cover, through each way in.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { apiSettings, caller } from '../support/api.js';
import {
  attributesOf,
  createAccount,
  createFriendImport,
  friendsOf,
  phone,
  tierFile,
  userId,
  useSite,
} from '../support/cms.js';
import { feedFile, filesWhen, importedAccount } from '../support/saved.js';
import { row, workbookParts, zipOf } from '../unit/files/support.js';

const site = useSite(['api', 'worker'], apiSettings);

const members = (tier) => row('Phone', 'Tier') + row(phone(1), tier);
const workbook = () =>
  zipOf(
    workbookParts({
      sheets: [
        ['name="Summary"', row('Tier', 'Count') + row('Gold', '1')],
        ['name="Empty"', ''],
        ['name="Old" state="hidden"', members('Tin')],
        ['name="สมาชิก"', members('Gold')],
        ['name="Later"', members('Silver')],
      ],
    }),
  );

test('a preview proposes the first visible sheet with a key, unless one is chosen', async () => {
  const api = await caller(site.env, await createAccount(site, { friends: 1 }));
  const id = await api.upload(await zipOf({ 'ร้าน.xlsx': await workbook() }), 'ร้าน.zip');

  const { body } = await api.get(`/uploads/${id}/preview`);
  expect(body).toMatchObject({ sheet: 'สมาชิก', rows: [[phone(1), 'Gold']], review: { found: 1 } });
  expect(body.proposal.options.sheet).toBe('สมาชิก');
  expect(body.proposal.reasons[0].text).toContain('The sheet "สมาชิก" is read');
  expect((await api.get(`/uploads/${id}/preview?sheet=1`)).body).toMatchObject({
    sheet: 'Summary',
    proposal: { uniqueKey: null },
  });
});

test.each([[[]], [['--key', 'Phone=mobile_no']]])(
  'the command line imports that sheet, with %j',
  async (flags) => {
    const account = await createAccount(site, { friends: 1 });
    const folder = await mkdtemp(join(tmpdir(), 'archives-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const path = join(folder, 'shop.xlsx.gz');
    await writeFile(path, gzipSync(await workbook()));

    const { status, stderr } = await site.run([
      'import',
      path,
      '--account',
      `${account.id}`,
      '--yes',
      ...flags,
    ]);
    expect({ status, stderr }).toEqual({
      status: 0,
      stderr: expect.stringContaining('The sheet "สมาชิก" is read'),
    });
    expect(await attributesOf(site, account)).toEqual([{ tier: 'Gold' }]);
  },
);

test('a check knows a file that was imported in another wrapping', async () => {
  const api = await caller(site.env, await createAccount(site, { friends: 1 }));
  const first = await api.finish(await api.createJob(await zipOf({ 'a.csv': tierFile(1) })), 'start');
  expect(first.status).toBe('success');
  const again = await api.finish(await api.createJob(gzipSync(tierFile(1))), 'dry-run');
  expect(again.check.earlierImport.jobId).toBe(first.id);
});

test('a saved import takes a gzip, and holds the same file in a zip', async () => {
  const account = await importedAccount(site);
  const api = await caller(site.env, account);
  await api.post('/saved-imports', { name: 'nightly', jobId: account.firstJob });
  await api.post('/saved-imports/nightly/files', gzipSync(feedFile({ tier: 1 })));
  await filesWhen(site, account, ['ended']);
  await api.post('/saved-imports/nightly/files', await zipOf({ 'feed.csv': feedFile({ tier: 1 }) }));
  const [, { job }] = await filesWhen(site, account, ['ended', 'held']);
  expect(JSON.stringify((await api.get(`/jobs/${job}`)).body)).toContain('same_file');
});

test('a friend import reads a zipped list', async () => {
  const account = await createAccount(site);
  const id = await createFriendImport(site, account, await zipOf({ 'ids.txt': `${userId(7)}\n` }), 'ids.zip');
  await (await site.client.startFriendImport(id)).wait();
  expect(await friendsOf(site, account)).toMatchObject([{ user_id: userId(7) }]);
});

test('forgetting deletes the archives that hold the person, and names one that it cannot search whole', async () => {
  const account = await createAccount(site, { friends: 2 });
  const api = await caller(site.env, account);
  const [theirs, others] = [`Phone\n${phone(1)}\n`, `Phone\n${phone(2)}\n`];
  const archives = [
    gzipSync(theirs),
    await zipOf({ 'a.csv': theirs }),
    await zipOf({ [`${phone(1)}.csv`]: others }),
    await zipOf({ 'a.csv': others, 'note.txt': theirs }),
    gzipSync(others),
    await zipOf({ 'a.csv': others }),
  ];
  const ids = await Promise.all(archives.map((bytes) => api.upload(bytes)));

  const { body } = await api.post('/forgettings', { keys: [{ field: 'mobile_no', value: phone(1) }] });
  const { left } = await api.when(`/forgettings/${body.id}`, ({ state }) => state === 'finished');
  expect(left.unsearched).toMatchObject([{ kind: 'upload' }]);
  const previews = await Promise.all(ids.map((id) => api.get(`/uploads/${id}/preview`)));
  expect(previews.map(({ status }) => status === 200)).toEqual([false, false, false, true, true, true]);
});
