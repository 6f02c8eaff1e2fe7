// What real servers answer, and what friendmap makes of it.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  CreateBucketCommand,
  PutBucketPolicyCommand,
  PutObjectLockConfigurationCommand,
} from '@aws-sdk/client-s3';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { examineStorage } from '../../cli/doctor/storage.js';
import { freePort } from '../../dev/servers/index.js';
import type { Site } from '../../dev/site/site.js';
import { diagnose } from '../../runtime/diagnose.js';
import { asWrongSetting } from '../../runtime/refusals.js';
import { asRole, changed, emptySite, listen, servicesOf, useFolder } from '../support/operator.js';
import { issueCertificates } from '../support/tls-proxy.js';

let site: Site;
const folder = useFolder('refusals');
beforeAll(async () => {
  site = await emptySite();
});
afterAll(() => site?.close());

/** The diagnosis of a call that must fail, with a refusal's code in place of its error. */
async function diagnosed(call) {
  const { error, ...diagnosis } = diagnose(
    await call.then(
      () => expect.fail('It worked'),
      (thrown) => thrown,
    ),
  );
  return { ...diagnosis, ...(error && { code: error.fault.code }) };
}

describe('storage', () => {
  const refusal = (code) => ({ kind: 'refusal', server: 'storage', code });
  const bytes = (size) => Readable.from([Buffer.alloc(size, 'a')]);

  async function newBucket(options = {}) {
    const Bucket = `bucket-${randomUUID()}`;
    await site.s3.send(new CreateBucketCommand({ Bucket, ...options }));
    return Bucket;
  }

  /** Services whose requests are unsigned, so that MinIO judges them by the bucket's policy alone. */
  async function allowedOnly(statements) {
    const Bucket = await newBucket();
    const Statement = statements.map(([Action, keys]) => ({
      Effect: 'Allow',
      Principal: { AWS: ['*'] },
      Action: [Action],
      Resource: [`arn:aws:s3:::${Bucket}${keys ? `/${keys}` : ''}`],
    }));
    await site.s3.send(
      new PutBucketPolicyCommand({ Bucket, Policy: JSON.stringify({ Version: '2012-10-17', Statement }) }),
    );
    const services = servicesOf(site, { S3_BUCKET: Bucket });
    const unsign = (next) => (args) => {
      delete args.request.headers.authorization;
      return next(args);
    };
    services.storage.s3.middlewareStack.add(unsign, { step: 'deserialize', priority: 'low' });
    return services;
  }

  const LIST = ['s3:ListBucket'];
  const own = (action) =>
    ['import-mapping', 'friendmap-uploads'].map((name) => [action, `private/*/${name}/*`]);

  test.each([
    [{ S3_BUCKET: 'absent' }, 'storage_not_found.bucket'],
    [{ AWS_ACCESS_KEY_ID: 'wrong' }, 'storage_login_refused'],
    [{ AWS_SECRET_ACCESS_KEY: 'wrong' }, 'storage_login_refused'],
  ])('%j is refused as %s, for reading and for writing', async (settings, code) => {
    const { storage } = servicesOf(site, settings);
    expect(await diagnosed(storage.stat('a.csv'))).toEqual(refusal(code));
    expect(await diagnosed(storage.write('a.csv', bytes(1)))).toEqual(refusal(code));
  });

  test('tells each missing right from a missing file', async () => {
    const { storage } = await allowedOnly([LIST, ['s3:PutObject', 'open/*'], ['s3:GetObject', 'readable/*']]);
    await storage.write('open/a.csv', bytes(1));
    expect(await diagnosed(storage.read('open/a.csv'))).toEqual(refusal('storage_denied.read'));
    expect(await diagnosed(storage.remove('open/a.csv'))).toEqual(refusal('storage_denied.delete'));
    expect(await diagnosed(storage.write('readable/a.csv', bytes(1)))).toEqual(
      refusal('storage_denied.write'),
    );
    expect(await diagnosed(storage.read('readable/a.csv'))).toEqual({
      kind: 'refusal',
      code: 'file_not_found',
    });
  });

  test('an untrusted certificate is a refusal, and a closed port an outage', async () => {
    issueCertificates(folder.path);
    const [cert, key] = ['server.pem', 'server.key'].map((name) => readFileSync(join(folder.path, name)));
    const server = createServer({ cert, key });
    onTestFinished(() => void server.close());
    const at = (url) => servicesOf(site, { AWS_ENDPOINT_URL_S3: url }).storage.check();
    expect(await diagnosed(at(`https://127.0.0.1:${await listen(server)}`))).toEqual(
      refusal('storage_untrusted'),
    );
    expect(await diagnosed(at(`http://127.0.0.1:${await freePort()}`))).toEqual({
      kind: 'outage',
      server: 'storage',
    });
  });

  test('a bucket with Object Lock takes small and large files, each part with its checksum', async () => {
    const Bucket = await newBucket({ ObjectLockEnabledForBucket: true });
    const Rule = { DefaultRetention: { Mode: 'GOVERNANCE', Days: 1 } };
    await site.s3.send(
      new PutObjectLockConfigurationCommand({
        Bucket,
        ObjectLockConfiguration: { ObjectLockEnabled: 'Enabled', Rule },
      }),
    );
    const { storage } = servicesOf(site, { S3_BUCKET: Bucket });
    // Amazon insists on the checksum. MinIO only verifies one that is sent.
    const checksums = [];
    const watch = (next) => (args) => {
      if (args.request.method === 'PUT') checksums.push(args.request.headers['content-md5']);
      return next(args);
    };
    storage.s3.middlewareStack.add(watch, { step: 'deserialize' });
    for (const size of [0, 10, 6 << 20]) {
      await storage.write('a.csv', bytes(size));
      expect((await buffer(await storage.read('a.csv'))).length).toBe(size);
    }
    expect(checksums).toEqual(Array(4).fill(expect.stringMatching(/^.{22}==$/)));
    await storage.remove('a.csv');
    await expect(storage.stat('a.csv')).rejects.toMatchObject({ code: 'file_not_found' });
  });

  test('the doctor passes the documented rights, and misses each', async () => {
    const rights = {
      write: own('s3:PutObject'),
      read: own('s3:GetObject'),
      delete: own('s3:DeleteObject'),
      open: [LIST],
    };
    const failures = async (given) => {
      const findings = await examineStorage(await allowedOnly(given.flat()), AbortSignal.timeout(60_000));
      return [
        ...new Set(
          findings.filter(({ level }) => level !== 'ok').map(({ message }) => message.split(' ')[1]),
        ),
      ];
    };
    expect(await failures(Object.values(rights))).toEqual([]);
    for (const verb of Object.keys(rights)) {
      expect(await failures(Object.values({ ...rights, [verb]: [] }))).toEqual([verb]);
    }
  });
});

describe('Postgres', () => {
  const refusal = (code) => ({ kind: 'refusal', server: 'postgres', code });
  const DEFECT = { kind: 'defect', server: 'postgres' };
  const OUTAGE = { kind: 'outage', server: 'postgres' };
  beforeAll(() => site.sql('create table closed (n integer)'));

  test.each([
    ['select from closed', {}, refusal('database_denied')],
    ['create temporary table t ()', { transaction_read_only: 'on' }, refusal('database_read_only')],
    ['select from absent', {}, DEFECT],
    ['select (select generate_series(1, 2))', {}, DEFECT],
    [`do $$ begin raise 'No' using errcode = '53CMS'; end $$`, {}, DEFECT],
    [`do $$ begin raise 'No' using errcode = '42501'; end $$`, {}, DEFECT],
    ['select pg_sleep(5)', { statement_timeout: '50ms' }, OUTAGE],
    ['select pg_terminate_backend(pg_backend_pid())', {}, OUTAGE],
  ])('%s', async (statement, settings, expected) => {
    const { db } = servicesOf(site, asRole(site));
    expect(await diagnosed(db.transaction((tx) => tx.run(statement), { settings }))).toEqual(expected);
  });

  test('has no room for a sort', async () => {
    const settings = { work_mem: '64kB', temp_file_limit: '0' };
    const sort = (tx) => tx.run('select from generate_series(1, 100000) n order by -n');
    expect(await diagnosed(servicesOf(site).db.transaction(sort, { settings }))).toEqual(
      refusal('database_full'),
    );
  });

  test('a refused login is a refusal, and a closed port an outage', async () => {
    const select = (parts) =>
      servicesOf(site, { DATABASE_URL: changed(site.env.DATABASE_URL, parts) }).db.run('select');
    expect(await diagnosed(select({ username: 'absent' }))).toEqual(refusal('database_login_refused'));
    expect(await diagnosed(select({ port: await freePort() }))).toEqual(OUTAGE);
  });

  test('names a role that may not connect', async () => {
    await site.sql(`revoke connect on database ${site.name} from public`);
    onTestFinished(() => site.sql(`grant connect on database ${site.name} to public`));
    const error = await servicesOf(site, asRole(site))
      .db.run('select')
      .catch((thrown) => thrown);
    expect(asWrongSetting(error)?.message).toContain('DATABASE_URL');
  });

  test.each([
    ['PostgreSQL 14.11 on x86_64-pc-linux-gnu, compiled by gcc', '1s'],
    ['PostgreSQL 14.11 (Homebrew) on aarch64-apple-darwin23.2.0, compiled by Apple clang', '0'],
    ['PostgreSQL 15.6 (Homebrew) on aarch64-apple-darwin23.2.0, compiled by Apple clang', '1s'],
    ['PostgreSQL 16.2, compiled by Visual C++ build 1937, 64-bit', '0'],
    ['PostgreSQL 17.2 on x86_64-windows, compiled by msvc-19.42.34435, 64-bit', '0'],
  ])('%s checks on its client every %s', async (version, interval) => {
    await site.sql(`create or replace function public.version() returns text return '${version}'`);
    const search = `options=${encodeURIComponent('-c search_path=public,pg_catalog')}`;
    const { db } = servicesOf(site, { DATABASE_URL: changed(site.env.DATABASE_URL, { search }) });
    const shown = await db.transaction((tx) => tx.one('show client_connection_check_interval'));
    expect(shown).toEqual({ client_connection_check_interval: interval });
  });
});

test.each([
  ['25P04', 'FATAL', 'defect'],
  ['25P03', 'FATAL', 'outage'],
  ['55000', 'ERROR', 'defect'],
  ['58P01', 'ERROR', 'defect'],
  ['58030', 'ERROR', 'outage'],
])('SQLSTATE %s, as %s, is diagnosed as: %s', (code, severity, kind) => {
  const error = Object.assign(new pg.DatabaseError('', 0, 'error'), { code, severity });
  expect(diagnose(error)).toEqual({ kind, server: 'postgres' });
});

test("our own mistake is a defect, but fetch's TypeError is not", async () => {
  expect(diagnose(new TypeError())).toEqual({ kind: 'defect' });
  expect(await diagnosed(fetch(`http://127.0.0.1:${await freePort()}`))).toEqual({ kind: 'outage' });
});
