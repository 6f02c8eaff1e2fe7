import { randomUUID } from 'node:crypto';
import { decodeJwt, UnsecuredJWT } from 'jose';
import { beforeAll, expect, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { apiSettings, caller, inAnHour, sign, TIER_MAPPING } from '../support/api.js';
import {
  createAccount,
  createFriendImport,
  jobRow,
  phone,
  tierFile,
  userId,
  useSite,
} from '../support/cms.js';

const site = useSite(['api'], apiSettings);
const PROBLEM = expect.stringContaining('application/problem+json');
const ALL_RIGHTS = { export: true, define: true };
let account: { id: number };
let owner: Awaited<ReturnType<typeof caller>>;
let owned: Record<string, string | number>;
let routes: { method: string; path: string; takes: string[] }[];

beforeAll(async () => {
  account = await createAccount(site, { friends: 2, attributes: { tier: 'string', owners_own: 'string' } });
  owner = await caller(site.env, account, ALL_RIGHTS);
  await owner.post('/exports', { where: [{ target: 'custom.owners_own', value: '' }] });
  const uploads = await owner.upload(tierFile(2), 'owners_own.csv');
  owned = {
    uploads,
    jobs: (await owner.post('/jobs', { uploadId: uploads, ...TIER_MAPPING })).body.id,
    'friend-imports': await createFriendImport(site, account, userId(9), 'owners_own.csv'),
    'saved-imports': 'saved1',
    friends: account.friendIds[0],
    forgettings: (await owner.post('/forgettings', { keys: [{ field: 'email', value: 'a@example.com' }] }))
      .body.id,
  };
  await site.sql(
    `insert into friendmap.saved_import (account_id, name, spec, guards_off, from_job, saved_by)
     values ($1, 'saved1', $2, '{}', $3, 'owners_own')`,
    [account.id, { ...TIER_MAPPING, options: {} }, owned.jobs],
  );
  const { paths, components } = await (await fetch(`${owner.base}/openapi.json`)).json();
  const resolved = (schema) => components.schemas[schema?.$ref?.split('/').at(-1)] ?? schema;
  routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      id: operation.operationId,
      method: method.toUpperCase(),
      path: path.replace('/api/v1', ''),
      takes: Object.keys(
        resolved(operation.requestBody?.content['application/json']?.schema)?.properties ?? {},
      ),
    })),
  );
});

function ask(who, { method, path, takes }, ids) {
  const named = { uploadId: ids.uploads, jobId: ids.jobs, friend: ids.friends };
  const values = { ...named, ...TIER_MAPPING, name: 'new', text: phone(1), without: [] };
  Object.assign(values, { key: 'new', type: 'string', csvColumn: 'Tier' });
  const body = Object.fromEntries(Object.entries(values).filter(([name]) => takes.includes(name)));
  return who.send(
    method,
    path.replace(/\{(id|name)\}/, ids[path.split('/')[1]]),
    method === 'POST' ? body : undefined,
  );
}

test('every route has an operationId of its own', () => {
  expect(routes.filter(({ id }) => !/^[a-z][A-Za-z]+$/.test(id ?? ''))).toEqual([]);
  expect(new Set(routes.map(({ id }) => id)).size).toBe(routes.length);
});

test('every described route refuses a call without a token, before it looks at the input', async () => {
  expect(routes.length).toBeGreaterThan(15);
  for (const { method, path } of [...routes, { method: 'GET', path: '/nothing' }]) {
    const response = await fetch(owner.base + path.replace('{id}', 'x'), {
      method,
      ...(method === 'POST' && { body: '{', headers: { 'content-type': 'application/json' } }),
    });
    const { code } = await response.json();
    expect([path, response.status, response.headers.get('content-type'), code]).toEqual([
      path,
      401,
      PROBLEM,
      'unauthorized',
    ]);
  }
});

test("on every described route, another account's things are the same as none", async () => {
  const stranger = await caller(site.env, await createAccount(site), ALL_RIGHTS);
  const absent = {
    ...Object.fromEntries(Object.keys(owned).map((name) => [name, 999_999])),
    uploads: randomUUID(),
    'saved-imports': 'saved2',
  };
  const withoutIds = ({ status, body }) => status + JSON.stringify(body).replace(/\d+/g, '');
  for (const route of routes) {
    const answer = await ask(stranger, route, owned);
    expect(answer.headers.get('cache-control')).toBe('no-store');
    if (route.takes.includes('friend')) {
      // A friend whom the CMS has deleted is still asked for by id, so another account's is simply one with nothing kept.
      expect(withoutIds(answer)).toEqual(withoutIds(await ask(stranger, route, absent)));
    } else if (route.path.includes('{') || route.takes.some((name) => name.endsWith('Id'))) {
      expect([route.path, answer.status, answer.type]).toEqual([route.path, 404, PROBLEM]);
      expect(withoutIds(answer)).toEqual(withoutIds(await ask(stranger, route, absent)));
    } else {
      expect(answer.status).toBeLessThan(300);
      expect(JSON.stringify(answer.body)).not.toMatch(new RegExp(`owners_own|${userId(1)}`));
    }
  }
  expect((await stranger.post('/exports', { format: 'ids' })).body).toBe('');
  expect((await stranger.get('/coverage')).body.friends).toBe(0);
  const own = await stranger.upload(tierFile(1));
  expect((await stranger.get(`/uploads/${own}/preview?corrects=${owned.jobs}`)).status).toBe(404);
  expect((await jobRow(site, owned.jobs)).status).toBe('pending');

  for (const route of routes.filter(({ method }) => method === 'GET')) {
    expect([route.path, (await ask(owner, route, owned)).status]).not.toContain(404);
  }
});

test('a token must be HS256 under the secret, with an account and an expiry', async () => {
  const good = { account: account.id, exp: inAnHour() };
  const statusWith = async (token) =>
    (await owner.send('GET', '/jobs', undefined, { authorization: `Bearer ${await token}` })).status;
  expect(await statusWith(sign({ ...good, account: String(account.id) }))).toBe(200);
  const refused = [
    sign(good, { alg: 'HS512' }),
    sign(good, { secret: 'another secret of thirty-two characters' }),
    new UnsecuredJWT(good).encode(),
    sign({ account: account.id }),
    sign({ ...good, exp: 1 }),
    ...[undefined, null, true, 0, -1, 1.5, '', '1e0', [account.id], '9'.repeat(30)].map((claim) =>
      sign({ ...good, account: claim }),
    ),
  ];
  expect(await Promise.all(refused.map(statusWith))).toEqual(refused.map(() => 401));
});

test('bad input gets a 4xx problem', async () => {
  const json = { 'content-type': 'application/json' };
  const job = (changes) => owner.post('/jobs', { uploadId: owned.uploads, ...TIER_MAPPING, ...changes });
  const mapping = (changes) => job({ mappings: [{ ...TIER_MAPPING.mappings[0], ...changes }] });
  const preview = `/uploads/${owned.uploads}/preview`;
  const cases = [
    ...['0', '-1', '1.5', 'x', '%00', '%zz', '9'.repeat(30)].map((id) => [owner.get(`/jobs/${id}`), 400]),
    [owner.get('/jobs/99999999999'), 404, 'job_not_found'],
    [owner.get(`/jobs/${'9'.repeat(5000)}`), 414],
    [owner.get(`/jobs/${'9'.repeat(50_000)}`), 431],
    [owner.get('/jobs?limit=1000'), 400],
    [owner.get('/nothing'), 404, 'not_found'],
    [owner.get('/../../nothing'), 404, 'not_found'],
    [owner.get('/uploads/x/preview'), 400],
    [owner.get(`${preview}?sheet=%00`), 400],
    [owner.get(`${preview}?encoding=klingon`), 400],
    [owner.post('/jobs', '{', json), 400],
    [owner.post('/jobs', '<a/>', { 'content-type': 'text/xml' }), 415, 'unsupported_media_type'],
    [owner.post('/jobs', ' '.repeat(1024 ** 2 + 1), json), 413, 'body_too_large'],
    [owner.post('/uploads', new FormData()), 415, 'unsupported_media_type'],
    [job({ filePath: 'private/other/file.csv' }), 400],
    [job({ mappings: [] }), 422, 'invalid_mapping'],
    [mapping({ target: 'field.user_id' }), 422, 'unknown_target'],
    [mapping({ mod: 'fill' }), 400],
    ...['a\0b', '\ud800', 'x'.repeat(5000)].map((csvColumn) => [mapping({ csvColumn }), 400]),
    [job({ options: { dryRun: true } }), 400],
    [owner.get(`${preview}?headerRow=first`), 400],
    [owner.post(`/jobs/${owned.jobs}/start`, { dryRun: true }), 400],
    [owner.post(`/jobs/${owned.jobs}/undo`), 409, 'job_unfinished'],
    [owner.post(`/jobs/${owned.jobs}/pause`), 409, 'not_running'],
    [owner.post('/friend-imports', { uploadId: owned.uploads, title: '\0' }), 400],
  ];
  const answers = await Promise.all(cases.map(([answer]) => answer));
  expect(answers.map(({ status, type, body }) => [status, type, body.code])).toEqual(
    cases.map(([, status, code = 'invalid_input']) => [status, PROBLEM, code]),
  );
});

test('a problem is worded as Accept-Language asks, and is the same fault in either language', async () => {
  const refused = async (language, path = '/jobs/999999', body?) =>
    (await owner.send(body ? 'POST' : 'GET', path, body, { 'accept-language': language })).body;
  const fault = { code: 'job_not_found', params: { job: 999999 } };
  expect(await refused('en-US,th;q=0.9')).toMatchObject({ detail: 'There is no job 999999.', fault });
  expect(await refused('en;q=0.5,th-TH')).toMatchObject({ detail: 'ไม่พบการนำเข้า #999999', fault });

  const misspelt = { uploadId: owned.uploads, ...TIER_MAPPING, options: { colour: 2, encoding: 'klingon' } };
  expect((await refused('ja', '/jobs', misspelt)).detail).toBe(
    'body.options.encoding: must be an encoding such as windows-874; body.options: Unrecognized key: "colour"',
  );
  expect((await refused('th', '/jobs', misspelt)).detail).toMatch(/encoding: ต้องเป็น.*พบคีย์ที่ไม่รู้จัก: "colour"/);
  expect((await refused('th', '/jobs/%zz')).detail).toMatch(/^อ่านคำขอไม่ได้/);
});

test('the log holds no token, file name, query or cell', async () => {
  const settings = await apiSettings({ LOG_LEVEL: 'debug' });
  const server = await site.start('api', settings);
  const api = await caller(settings, account);
  const id = await api.upload('Phone\nhidden-cell\n', 'hidden-name.csv');
  await api.get(`/uploads/${id}/preview?sheet=hidden-query`);
  await api.get('/hidden-path?hidden-query');
  await api.post('/jobs', '{"hidden-body', { 'content-type': 'application/json' });
  expect(await server.stop('SIGTERM')).toBe(0);
  expect(server.stderr).toContain('"route":"/api/v1/uploads/:id/preview"');
  expect(server.stderr + server.stdout).not.toMatch(/hidden|eyJ/);
});

test('a server that is down gives 503, and a job is read without Temporal', async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  const noTemporal = await apiSettings({ TEMPORAL_ADDRESS: closed, AWS_ENDPOINT_URL_S3: `http://${closed}` });
  const noPostgres = await apiSettings({ DATABASE_URL: `postgres://nobody@${closed}/none` });
  await Promise.all([site.start('api', noTemporal), site.start('api', noPostgres)]);
  const api = await caller(noTemporal, account);
  const health = async ({ API_PORT }, path) => (await fetch(`http://127.0.0.1:${API_PORT}/${path}`)).json();

  const failing = Promise.all([
    api.post(`/jobs/${owned.jobs}/start`),
    api.post(`/jobs/${owned.jobs}/cancel`),
    api.post('/uploads', 'Phone\n'),
    api.get(`/uploads/${owned.uploads}/preview`),
    (await caller(noPostgres, account)).get('/jobs'),
  ]);
  expect((await api.get(`/jobs/${owned.jobs}`)).body).toMatchObject({
    status: 'pending',
    queueUnknown: true,
  });
  expect(await health(noPostgres, 'healthz')).toEqual({ ok: true });
  expect(await health(noPostgres, 'readyz')).toEqual({ ok: false, down: ['postgres'] });
  expect(await health(noTemporal, 'readyz')).toEqual({ ok: false, down: ['temporal', 'storage'] });
  expect(await health(site.env, 'readyz')).toEqual({ ok: true, down: [] });
  for (const { status, type, body } of await failing) {
    expect([status, type, body.code]).toEqual([503, PROBLEM, 'unavailable']);
  }
});

test('friendmap token prints the token alone, and the link beside it', async () => {
  const call = ['token', '--account', String(account.id)];
  const [plain, json] = await Promise.all([
    site.run([...call, '--expires-in', '2m']),
    site.run([...call, '--json', '--export', '--define'], {
      settings: { API_URL: 'https://cms.example/imports' },
    }),
  ]);
  const token = plain.stdout.trim();
  expect((await owner.send('GET', '/jobs', undefined, { authorization: `Bearer ${token}` })).status).toBe(
    200,
  );
  expect(decodeJwt(token).exp).toBeLessThanOrEqual(Date.now() / 1000 + 120);
  expect(plain.stderr).toContain(`http://127.0.0.1:${site.env.API_PORT}/#token=${token}`);
  const printed = JSON.parse(json.stdout);
  expect([decodeJwt(token).export, decodeJwt(printed.token)]).toMatchObject([undefined, ALL_RIGHTS]);
  expect(printed).toEqual({
    token: printed.token,
    link: `https://cms.example/imports/#token=${printed.token}`,
  });
});

test.each([
  [['api'], ''],
  [['api'], 'short'],
  [['token', '--account', '1'], ''],
])('%j refuses the secret %j', async (call, API_SECRET) => {
  const { status, stderr } = await site.run(call, { settings: { API_SECRET } });
  expect([status, stderr]).toEqual([2, expect.stringContaining('API_SECRET')]);
});
