import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../dev/servers/index.js';
import { diagnose } from '../../runtime/diagnose.js';
import { readSettings } from '../../runtime/settings.js';
import { useSite } from '../support/cms.js';
import { changed, listen, projectFile, servicesOf, useFolder, usePgBouncer } from '../support/operator.js';
import { issueCertificates } from '../support/tls-proxy.js';

const VALUE = 'zqxvalue';
// Without a region or a key, the AWS SDK would ask the machine's cloud for one.
const site = useSite([], { AWS_EC2_METADATA_DISABLED: 'true' });
const folder = useFolder('settings');
const pooler = usePgBouncer();

async function expectNamed(command, name, settings) {
  const { status, stdout, stderr } = await site.run([command], { settings });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(name) });
  expect(stdout + stderr).not.toContain(VALUE);
  if (!['worker', 'bridge'].includes(command)) return;
  const lines = stderr.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line)).at(-1)).toMatchObject({ level: 'fatal' });
}

test('names all malformed settings at once', async () => {
  const names =
    `DATABASE_URL AMQP_URL AWS_ENDPOINT_URL_S3 COUNTRY TIME_ZONE LEGACY_ENCODING CHUNK_SIZE IMPORT_LANES
    MESSAGE_LANGUAGE DUPLICATES
    WORKER_SLOTS WEBHOOK_URL WEBHOOK_SECRET LINE_API_URL LINE_REQUESTS_PER_SECOND API_SECRET API_PORT API_URL
    HEALTH_PORT METRICS_PORT LOG_LEVEL`.split(/\s+/);
  const settings = Object.fromEntries(names.map((name) => [name, `${VALUE}!`]));
  const { status, stderr } = await site.run(['worker'], { settings });
  expect(status).toBe(2);
  expect(names.filter((name) => !stderr.includes(`${name} must`))).toEqual([]);
  expect(stderr).not.toContain(VALUE);
});

test.each([
  ['DATABASE_URL', { DATABASE_URL: `postgres://user:${VALUE}#/@127.0.0.1/cms` }],
  ['WRITABLE_FIELDS', { WRITABLE_FIELDS: 'email,line_oa_id' }],
  ['WEBHOOK_SECRET', { WEBHOOK_URL: 'http://127.0.0.1/hook' }],
  ['WEBHOOK_URL', { WEBHOOK_URL: `http://user:${VALUE}@127.0.0.1/`, WEBHOOK_SECRET: 'whsec_c2VjcmV0' }],
  ['DATABASE_URL', { DATABASE_URL: `postgres://127.0.0.1/cms?sslrootcert=/${VALUE}.pem` }],
  ['STORAGE_DIR', { STORAGE_DIR: VALUE, S3_BUCKET: VALUE }],
])('refuses an unusable %s', (name, env) => {
  expect(() => readSettings(env)).toThrow(name);
  expect(() => readSettings(env)).not.toThrow(VALUE);
});

test('has each setting in the manual', () => {
  const names = projectFile('runtime/settings.ts').match(/(?<=^ {2})[A-Z][A-Z_\d]+(?=:)/gm);
  expect(names).toContain('LOG_LEVEL');
  expect(names.filter((name) => !projectFile('docs/settings.md').includes(`\`${name}\``))).toEqual([]);
});

test.each([
  ['worker', 'DATABASE_URL', () => ({ DATABASE_URL: undefined })],
  ['worker', 'DATABASE_URL', () => ({ DATABASE_URL: changed(site.env.DATABASE_URL, { pathname: VALUE }) })],
  [
    'worker',
    'DATABASE_URL',
    () => ({ DATABASE_URL: changed(site.env.DATABASE_URL, { pathname: VALUE, port: pooler.port }) }),
  ],
  [
    'worker',
    'friendmap migrate',
    () => ({ DATABASE_URL: changed(site.env.DATABASE_URL, { pathname: 'postgres' }) }),
  ],
  ['worker', 'CMS_SCHEMA', () => ({ CMS_SCHEMA: VALUE })],
  ['worker', 'WRITABLE_FIELDS', () => ({ WRITABLE_FIELDS: `email,${VALUE}` })],
  ['worker', 'S3_BUCKET', () => ({ S3_BUCKET: VALUE })],
  ['worker', 'AWS_REGION', () => ({ AWS_REGION: undefined })],
  ['worker', 'AWS_ACCESS_KEY_ID', () => ({ AWS_ACCESS_KEY_ID: VALUE })],
  ['worker', 'AWS_SECRET_ACCESS_KEY', () => ({ AWS_SECRET_ACCESS_KEY: VALUE })],
  ['worker', 'STORAGE_DIR', () => ({ S3_BUCKET: undefined, STORAGE_DIR: join(folder.path, VALUE) })],
  ['worker', 'TEMPORAL_NAMESPACE', () => ({ TEMPORAL_NAMESPACE: VALUE })],
  [
    'worker',
    'TEMPORAL_ADDRESS',
    () => ({ TEMPORAL_ADDRESS: `http://${site.env.TEMPORAL_ADDRESS}/${VALUE}` }),
  ],
  ['bridge', 'TEMPORAL_ADDRESS', () => ({ TEMPORAL_ADDRESS: `127.0.0.1:${VALUE}` })],
  ['worker', 'TEMPORAL_TLS_', () => ({ TEMPORAL_TLS_CLIENT_CERT_PATH: join(folder.path, VALUE) })],
  ['worker', 'TEMPORAL_TLS_SERVER_CA_CERT', () => ({ TEMPORAL_TLS_SERVER_CA_CERT_DATA: VALUE })],
  ['bridge', 'TEMPORAL_TLS_CLIENT_KEY', () => ({ TEMPORAL_TLS_CLIENT_CERT_DATA: VALUE })],
  ['bridge', 'TEMPORAL_NAMESPACE', () => ({ TEMPORAL_NAMESPACE: VALUE })],
  ['bridge', 'AMQP_URL', () => ({ AMQP_URL: changed(site.env.AMQP_URL, { password: VALUE }) })],
  ['bridge', 'vhost', () => ({ AMQP_URL: changed(site.env.AMQP_URL, { pathname: VALUE }) })],
  ['api', 'S3_BUCKET', () => ({ S3_BUCKET: VALUE, API_SECRET: 'x'.repeat(32) })],
])('%s names %s (case %#)', (command, name, settings) => expectNamed(command, name, settings()));

test.each(['HEALTH_PORT', 'METRICS_PORT'])('names a %s that is taken', async (name) => {
  const taken = createServer();
  onTestFinished(() => void taken.close());
  await expectNamed('bridge', name, { [name]: String(await listen(taken)) });
});

describe('on a Postgres that asks for passwords, and has an authority of its own', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let rules: string;
  beforeAll(async () => {
    // Under root, Postgres runs as a user who may not be able to reach the checkout.
    rules = await mkdtemp(join(tmpdir(), 'friendmap-hba-'));
    await chmod(rules, 0o755);
    const hba_file = join(rules, 'pg_hba.conf');
    await writeFile(
      hba_file,
      'host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n',
    );
    issueCertificates(rules);
    postgres = await startPostgres(folder.path, {
      settings: { hba_file },
      certificate: join(rules, 'server'),
    });
  });
  afterAll(() => Promise.all([postgres?.stop(), rm(rules, { recursive: true })]));

  test.each([
    ['worker', VALUE],
    ['worker', ''],
    ['migrate', VALUE],
  ])('%s names DATABASE_URL for the password %j', (command, password) =>
    expectNamed(command, 'DATABASE_URL', {
      DATABASE_URL: changed(postgres.env.DATABASE_URL, { username: VALUE, password }),
    }),
  );

  const withTls = (search) => ({ DATABASE_URL: changed(postgres.env.DATABASE_URL, { search }) });

  test.each(['worker', 'migrate'])('%s names a certificate that is not trusted', (command) =>
    expectNamed(command, 'sslrootcert', withTls('sslmode=require')),
  );

  test("the manual's parameters check the authority, with and without the host's name", async () => {
    const select = (search) =>
      servicesOf(site, withTls(`${search}&sslrootcert=${join(rules, 'ca.pem')}`)).db.run('select');
    expect(await select('uselibpqcompat=true&sslmode=verify-ca')).toBe(1);
    const { error } = diagnose(await select('sslmode=verify-full').catch((thrown) => thrown));
    expect(error.code).toBe('database_untrusted');
  });
});
