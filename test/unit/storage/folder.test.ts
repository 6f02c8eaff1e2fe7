import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { FolderStorage } from '../../../storage/folder.js';
import { withLocalCopy } from '../../../storage/local-copy.js';

const LOGS = 'private/shop/import-mapping';
const LOG = `${LOGS}/error_1.csv`;
let root: string;
let storage: FolderStorage;

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'friendmap-folder-'));
  storage = new FolderStorage(root);
  await mkdir(join(root, LOGS), { recursive: true });
  return () => rm(root, { recursive: true });
});

const rows = () => Readable.from(['a,b\n', '1,2\n']);
const names = async () => (await readdir(join(root, LOGS))).sort();

/** As a killed worker leaves it. */
async function partial(name, hoursAgo = 0) {
  const file = `${name}.${randomUUID()}.part`;
  await writeFile(join(root, LOGS, file), '0812345678');
  const at = new Date(Date.now() - hoursAgo * 3_600_000);
  await utimes(join(root, LOGS, file), at, at);
  return file;
}

test('a partial file goes when its own file is written or removed', async () => {
  const other = await partial('error_11.csv');
  await partial('error_1.csv');
  await storage.write(LOG, rows());
  expect(await names()).toEqual(['error_1.csv', other]);
  expect(await text(await storage.read(LOG))).toBe('a,b\n1,2\n');
  await partial('error_1.csv');
  await storage.remove(LOG);
  expect(await names()).toEqual([other]);
});

test('any other partial file goes once nobody can be writing it', async () => {
  const fresh = await partial('error_1.csv');
  await partial('error_2.csv', 2);
  await storage.clearLeftovers();
  expect(await names()).toEqual([fresh]);
});

test("a body's own error comes back as it is, and leaves nothing", async () => {
  const body = new PassThrough();
  const writing = storage.write(LOG, body);
  body.write('a,b\n');
  await expect.poll(names).toHaveLength(1);
  const error = Object.assign(new Error(), { code: 'EACCES' });
  body.destroy(error);
  await expect(writing).rejects.toBe(error);
  expect(await names()).toEqual([]);
});

test('an abort ends a write whose body has stalled', async () => {
  const stop = new AbortController();
  const writing = storage.write(LOG, new PassThrough(), { signal: stop.signal });
  await expect.poll(names).toHaveLength(1);
  stop.abort();
  await expect(writing).rejects.toMatchObject({ name: 'AbortError' });
  expect(await names()).toEqual([]);
});

test('tells a missing file from a missing folder, and from a place that it cannot write', async () => {
  await expect(storage.stat(LOG)).rejects.toMatchObject({ code: 'file_not_found' });
  const unmounted = new FolderStorage(join(root, 'absent'));
  await expect(unmounted.stat(LOG)).rejects.toMatchObject({ code: 'storage_not_found' });
  await expect(unmounted.remove(LOG)).rejects.toMatchObject({ code: 'storage_not_found' });
  await storage.write(LOG, rows());
  await expect(storage.write(`${LOG}/below.csv`, rows())).rejects.toMatchObject({ code: 'storage_denied' });
});

test('names TMPDIR when no working copy can be made', async () => {
  await storage.write(LOG, rows());
  vi.stubEnv('TMPDIR', join(root, 'absent'));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(withLocalCopy(storage, { path: LOG }, async () => {})).rejects.toMatchObject({
    code: 'storage_denied',
    message: expect.stringContaining('TMPDIR'),
  });
});
