import { mkdir, mkdtemp, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FolderStorage } from '../../../storage/folder.js';

async function newStorage() {
  const root = await mkdtemp(join(tmpdir(), 'listing-'));
  onTestFinished(() => rm(root, { recursive: true }));
  await mkdir(join(root, 'a/feed/sub'), { recursive: true });
  const storage = new FolderStorage(root);
  async function pages(folder) {
    const all = [];
    for await (const page of storage.list(folder)) all.push(page);
    return all;
  }
  return { root, storage, pages, list: async (folder) => (await pages(folder)).flat() };
}

test('lists a folder’s own files, and no link or sub-folder', async () => {
  const { root, storage, list } = await newStorage();
  for (const path of ['other.csv', 'a/feed/สมาชิก.csv', 'a/feed/sub/deep.csv'])
    await writeFile(join(root, path), 'abc');
  await symlink(join(root, 'other.csv'), join(root, 'a/feed/link.csv'));
  expect(await list('a/feed')).toMatchObject([
    { name: 'สมาชิก.csv', ...(await storage.stat('a/feed/สมาชิก.csv')) },
  ]);
  expect(await list('a/missing')).toEqual([]);
});

test('refuses a folder behind a link', async () => {
  const { root, list } = await newStorage();
  await symlink(join(root, 'a'), join(root, 'b'));
  await expect(list('b/feed')).rejects.toMatchObject({ fault: { code: 'storage_denied.link' } });
});

test('a file is whole once it has been left alone for half a minute, whatever its sender’s clock says', async () => {
  const { root, list } = await newStorage();
  const times = {
    'ahead.csv': new Date(Date.now() + 86_400_000),
    'behind.csv': new Date('2001-02-03'),
    'now.csv': new Date(),
    'robocopy.csv': new Date('1980-01-02T00:00+07:00'),
  };
  for (const [name, time] of Object.entries(times)) {
    await writeFile(join(root, 'a/feed', name), 'abc');
    await utimes(join(root, 'a/feed', name), time, time);
  }
  const now = Date.now();
  const clock = vi.spyOn(Date, 'now');
  onTestFinished(() => clock.mockRestore());
  async function after(seconds, fact) {
    clock.mockReturnValue(now + seconds * 1000);
    return (await list('a/feed')).filter((file) => file[fact]).map(({ name }) => name);
  }
  expect(await after(0, 'whole')).toEqual([]);
  expect(await after(31, 'whole')).toEqual(['ahead.csv', 'behind.csv', 'now.csv']);
  expect(await after(31, 'brokenOff')).toEqual([]);
  expect(await after(3601, 'whole')).not.toContain('robocopy.csv');
  expect(await after(3601, 'brokenOff')).toEqual(['robocopy.csv']);
});

test('lists many files in pages', async () => {
  const { root, pages } = await newStorage();
  for (let n = 0; n < 600; n++) await writeFile(join(root, 'a/feed', `${n}.csv`), '');
  const listed = await pages('a/feed');
  expect([listed.length, new Set(listed.flat().map(({ name }) => name)).size]).toEqual([2, 600]);
});
