import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { DeleteObjectCommand, ListMultipartUploadsCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { createApp } from '../../api/app.js';
import { until } from '../../dev/site/processes.js';
import '../../features/index.js';
import { log } from '../../runtime/log.js';
import { Services } from '../../runtime/services.js';
import { readSettings } from '../../runtime/settings.js';
import { apiSettings, caller } from '../support/api.js';
import { createAccount, tierFile, useSite } from '../support/cms.js';

const MIB = 1024 ** 2;
const LIMIT = 16 * MIB;
const site = useSite([], apiSettings);
let services: Services;
let app: Awaited<ReturnType<typeof createApp>>;

// In this process, where the limit can be less than 2 GiB.
beforeAll(async () => {
  for (const [name, value] of Object.entries(site.env)) vi.stubEnv(name, value);
  log.level = 'silent';
  services = new Services(readSettings(site.env));
  app = await createApp(services, { version: 'test', maxUploadBytes: LIMIT });
  await app.listen({ host: '127.0.0.1', port: Number(site.env.API_PORT) });
});
afterAll(async () => {
  await app.close();
  await services.close();
});

async function traces(account) {
  const where = { Bucket: site.env.S3_BUCKET, Prefix: `private/${account.hash}/` };
  const { Contents = [] } = await site.s3.send(new ListObjectsV2Command(where));
  const rows = await site.sql('select path from friendmap.upload where account_id = $1', [account.id]);
  // MinIO lists multipart uploads only by their whole key, so that is remembered past its row.
  account.uploadPath ??= rows[0]?.path;
  const Prefix = account.uploadPath ?? where.Prefix;
  const { Uploads = [] } = await site.s3.send(new ListMultipartUploadsCommand({ ...where, Prefix }));
  return { objects: Contents.length, multiparts: Uploads.length, rows: rows.length };
}
const NOTHING = { objects: 0, multiparts: 0, rows: 0 };

async function beginUpload(settings, headers = {}) {
  const account = await createAccount(site);
  const { base, authorization } = await caller(settings, account);
  const sending = request(`${base}/uploads`, { method: 'POST', headers: { authorization, ...headers } });
  sending.on('error', () => {}).flushHeaders();
  return { account, sending };
}

async function halfSent(settings, headers = {}) {
  const { account, sending } = await beginUpload(settings, headers);
  sending.write(Buffer.alloc(12 * MIB, 'a'));
  await until('the first parts to reach S3', async () => (await traces(account)).multiparts === 1);
  return { account, sending };
}

test('a Content-Length past the limit is refused before any byte', async () => {
  const { account, sending } = await beginUpload(site.env, { 'content-length': LIMIT + 1 });
  const [response] = await once(sending, 'response');
  expect(await json(response)).toMatchObject({ status: 413, code: 'upload_too_large' });
  expect(await traces(account)).toEqual(NOTHING);
});

test('a body that passes the limit leaves nothing behind', async () => {
  const { account, sending } = await halfSent(site.env);
  sending.write(Buffer.alloc(4 * MIB + 1, 'a'));
  const [response] = await once(sending, 'response');
  expect(await json(response)).toMatchObject({ status: 413, code: 'upload_too_large' });
  expect(await traces(account)).toEqual(NOTHING);
});

test.each([{}, { 'content-length': LIMIT }])(
  'an upload that is broken off leaves nothing: %j',
  async (headers) => {
    const { account, sending } = await halfSent(site.env, headers);
    sending.destroy();
    await until('the row to go', async () => (await traces(account)).rows === 0);
    expect(await traces(account)).toEqual(NOTHING);
  },
);

test('SIGTERM lets an upload in hand finish, and clears up one that stalls', async () => {
  const settings = await apiSettings();
  const server = await site.start('api', settings);
  const [finishing, stalling] = await Promise.all([halfSent(settings), halfSent(settings)]);
  const stopped = server.stop('SIGTERM');
  const [response] = await once(finishing.sending.end('the rest'), 'response');
  expect(response.statusCode).toBe(201);
  expect(await stopped).toBe(0);
  expect(await traces(finishing.account)).toEqual({ objects: 1, multiparts: 0, rows: 1 });
  expect(await traces(stalling.account)).toEqual(NOTHING);
});

test('the name is kept as text, and has no say in the path', async () => {
  const account = await createAccount(site);
  const api = await caller(site.env, account);
  const id = await api.upload(tierFile(1), '../../ลูกค้า "50%"\r\n\0.CSV');
  expect(await site.sql('select path, file_name from friendmap.upload where id = $1', [id])).toEqual([
    { path: `private/${account.hash}/friendmap-uploads/${id}.csv`, file_name: 'ลูกค้า "50%".CSV' },
  ]);
});

test('previews of one file download it once, and offer the encodings that fit', async () => {
  const account = await createAccount(site);
  const api = await caller(site.env, account);
  const id = await api.upload(Buffer.from(`${tierFile(50)}0899912345,\xb7\xcd\xa7\n`, 'latin1'));
  expect((await api.get(`/uploads/${id}/preview`)).body).toMatchObject({
    status: 422,
    code: 'unreadable_encoding',
  });

  const Key = `private/${account.hash}/friendmap-uploads/${id}.csv`;
  await site.s3.send(new DeleteObjectCommand({ Bucket: site.env.S3_BUCKET, Key }));
  const { items } = (await api.get(`/uploads/${id}/encodings`)).body;
  expect(items[0]).toEqual({ encoding: 'windows-874', lines: ['0899912345,ทอง'] });
  const { body } = await api.get(`/uploads/${id}/preview?encoding=windows-874`);
  expect(body).toMatchObject({ header: ['Phone', 'Tier'], proposal: { uniqueKey: { field: 'mobile_no' } } });
  expect(body.rows).toHaveLength(10);

  // Other files push the copy out.
  for (let count = 0; count < 4; count++) await api.get(`/uploads/${await api.upload(tierFile(1))}/preview`);
  expect((await api.get(`/uploads/${id}/preview`)).body).toMatchObject({
    status: 410,
    code: 'file_not_found',
  });
});
