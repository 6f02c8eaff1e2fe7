import { spawnSync } from 'node:child_process';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { migrate } from '../../db/migrate.js';
import { findPromtool, freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import { createUpkeepSchedule, tendUpkeepSchedule } from '../../workers/schedule.js';
import { apiSettings, caller } from '../support/api.js';
import { createAccount, createJob, endedJob, phone, runJob, tierFile, useSite } from '../support/cms.js';
import { changed, projectFile, scrape, servicesOf, siteWith, useFolder } from '../support/operator.js';
import { startTlsProxy } from '../support/tls-proxy.js';
import { upkeepOf } from '../support/workflows.js';

const site = useSite([]);
afterEach(() => Promise.all(site.processes.map((friendmap) => friendmap.stop())));

const ports = async () => ({ HEALTH_PORT: String(await freePort()), METRICS_PORT: String(await freePort()) });
const health = async ({ HEALTH_PORT }, path) =>
  (await fetch(`http://127.0.0.1:${HEALTH_PORT}${path}`)).status;
const patiently = (look) => expect.poll(look, { timeout: 60_000, interval: 200 });

/** The value of the series that has this name and these labels. */
async function metric({ METRICS_PORT }, name, labels) {
  const line = (await scrape(METRICS_PORT))
    .split('\n')
    .find(
      (text) =>
        text.startsWith(`${name}{`) &&
        Object.entries(labels).every(([key, value]) => text.includes(`${key}="${value}"`)),
    );
  return line && Number(line.split(' ').at(-1));
}

test('worker and bridge report their health, their rows, durations and dead letters', async () => {
  const [worker, bridge] = [await ports(), await ports()];
  await Promise.all([site.start('worker', worker), site.start('bridge', bridge)]);
  for (const settings of [worker, bridge]) {
    await patiently(() => health(settings, '/readyz')).toBe(200);
    expect([await health(settings, '/healthz?from=probe'), await health(settings, '/')]).toEqual([200, 404]);
  }

  await site.publish('not JSON');
  await runJob(site, await createAccount(site, { friends: 4 }), {
    file: tierFile(6, (n) => (n === 4 ? '#N/A' : 'Gold')),
  });
  const rows = (outcome) => metric(worker, 'friendmap_rows_total', { kind: 'import', outcome });
  const labels = { kind: 'import', status: 'partial' };
  await patiently(() => metric(worker, 'friendmap_job_duration_seconds_count', labels)).toBe(1);
  expect(await metric(worker, 'friendmap_job_duration_seconds_bucket', { ...labels, le: 300 })).toBe(1);
  expect(await Promise.all(['updated', 'no_match', 'spreadsheet_error'].map(rows))).toEqual([3, 2, 1]);
  expect(await metric(bridge, 'friendmap_dead_letters_total', { queue: site.env.MAPPING_QUEUE })).toBe(1);

  // Large enough for its rows to be found unchanged before there are any chunks.
  const friends = Array.from({ length: 100 }, (_, n) => ({ mobile_no: phone(n + 1), firstname: 'Mali' }));
  const file = tierFile(100, () => `Mali,${'x'.repeat(70_000)}`).replace('Tier', 'Name,Note');
  const job = await runJob(site, await createAccount(site, { friends }), {
    file,
    map: { Name: 'firstname' },
  });
  expect(job).toMatchObject({ status: 'success', stats: { processed: 100, unchanged: 100 } });
  await patiently(() => rows('unchanged')).toBe(100);
});

test('the API counts its requests, and shows unfinished and failed jobs while no worker runs', async () => {
  const own = await siteWith(cmsSchemaSql());
  await migrate(servicesOf(own).db);
  await own.sql(`
    insert into line_oa values (1, 1, 'Shop', 'shop');
    insert into import_mapping_job (line_oa_id, organization_id, file_name, file_path, unique_key, mappings, updated_at)
    values (1, 1, '', '', '{}', '[]', now() - interval '2 hours');
    insert into friendmap.run (kind, job_id, account_id, state, paused, began_at, finished_at, error) values
      ('import', 11, 1, 'open', true, now() - interval '3 hours', null, null),
      ('import', 12, 1, 'open', false, now() - interval '1 hour', null, null),
      ('undo', 13, 1, 'open', false, now(), null, null),
      ('import', 14, 2, 'open', false, now(), null, null),
      ('import', 15, 3, 'finished', false, now(), now(), '{"code": "worker_died"}'),
      ('import', 16, 3, 'finished', false, now(), now() - interval '2 hours', '{"code": "worker_died"}')`);
  const api = await apiSettings(await ports());
  await own.start('api', api);

  await patiently(() => metric(api, 'friendmap_up', { part: 'postgres' })).toBe(1);
  expect(await metric(api, 'friendmap_up', { part: 'worker' })).toBe(0);
  const each = (name) =>
    Promise.all(
      ['paused', 'turn', 'nothing', 'start'].map((waiting_for) => metric(api, name, { waiting_for })),
    );
  expect(await each('friendmap_unfinished_jobs')).toEqual([1, 2, 1, 1]);
  const ages = await each('friendmap_oldest_unfinished_job_age_seconds');
  expect(ages.map((seconds) => Math.round(seconds / 3600))).toEqual([3, 1, 0, 2]);
  expect(await metric(api, 'friendmap_failed_jobs', { kind: 'import', code: 'worker_died' })).toBe(1);

  const { get } = await caller(api, { id: 1 });
  await Promise.all([get('/jobs/404'), get('/jobs/405'), get('/secret-path')]);
  const labels = { method: 'GET', route: '/api/v1/jobs/:id', status: 404 };
  await patiently(() => metric(api, 'friendmap_api_request_duration_seconds_count', labels)).toBe(2);
  expect(await scrape(api.METRICS_PORT)).not.toContain('secret-path');
  // They name accounts, so the public port does not have them.
  expect((await fetch(`http://127.0.0.1:${api.API_PORT}/metrics`)).status).toBe(404);
});

test("an earlier release's Schedule gets the interval, and a look at it makes no billed call", async () => {
  const own = await siteWith();
  await createUpkeepSchedule(servicesOf(own, { UPKEEP_SECONDS: '60' }));
  await upkeepOf(own).pause();
  const services = servicesOf(own, { UPKEEP_SECONDS: '' });
  const intervals = async () => (await upkeepOf(own).describe()).spec.intervals.map(({ every }) => every);

  await tendUpkeepSchedule(services, { setInterval: true });
  await patiently(intervals).toEqual([120_000]);
  expect((await upkeepOf(own).describe()).state.paused).toBe(true);

  const { workflowService } = services.client.temporal;
  const billed = ['createSchedule', 'updateSchedule'].map((call) => vi.spyOn(workflowService, call));
  await tendUpkeepSchedule(services, { setInterval: true });
  expect(billed.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
});

test('promtool accepts the alert rules, and they fire when they should', async () => {
  const promtool = await findPromtool();
  for (const args of [
    ['check', 'rules', '--lint-fatal', 'examples/alerts.yml'],
    ['test', 'rules', 'test/alerts.yml'],
  ]) {
    const { status, stdout, stderr } = spawnSync(promtool, args, { encoding: 'utf8' });
    expect(status, stdout + stderr).toBe(0);
  }
  const named = projectFile('examples/alerts.yml').match(/friendmap_\w+?(?=(_count)?\b)/g);
  expect(named.filter((name) => !projectFile('docs/operating.md').includes(`\`${name}\``))).toEqual([]);
});

test('the worker is not ready while it has lost Postgres, and recovers', async () => {
  const admit = (allowed) => site.sql(`alter role ${site.name} ${allowed ? 'login' : 'nologin'}`);
  await site.sql(`create role ${site.name} login superuser`);
  const other = { ...(await ports()), DATABASE_URL: changed(site.env.DATABASE_URL, { username: site.name }) };
  await site.start('worker', other);
  await patiently(() => health(other, '/readyz')).toBe(200);
  await admit(false);
  await site.sql('select pg_terminate_backend(pid) from pg_stat_activity where usename = $1', [site.name]);
  await patiently(() => health(other, '/readyz')).toBe(503);
  expect(await health(other, '/healthz')).toBe(200);
  await admit(true);
  await patiently(() => health(other, '/readyz')).toBe(200);
});

test.each([
  ['worker', 'DATABASE_URL', 'Postgres'],
  ['bridge', 'AMQP_URL', 'RabbitMQ'],
])(
  'the %s lives but is not ready while %s is down, and still stops cleanly',
  async (command, name, server) => {
    const settings = { ...(await ports()), [name]: changed(site.env[name], { port: await freePort() }) };
    const friendmap = site.spawn([command], settings);
    await friendmap.logged(`Waiting for ${server}`);
    expect([await health(settings, '/healthz'), await health(settings, '/readyz')]).toEqual([200, 503]);
    expect(await friendmap.stop('SIGTERM')).toBe(0);
  },
);

test('requeue sends dead letters back unchanged, and ends although they are still bad', async () => {
  const queue = site.env.MAPPING_QUEUE;
  const waiting = (name) => site.rabbit(async (channel) => (await channel.checkQueue(name)).messageCount);
  const requeue = async (...flags) => JSON.parse((await site.run(['requeue', '--json', ...flags])).stdout);
  await site.rabbit((channel) => channel.deleteQueue(`${queue}.dlq`));
  const bridge = await site.start('bridge', { FRIEND_IMPORT_QUEUE: '' });
  const bodies = ['not JSON', '{"importMappingJobId": 0}'];
  for (const body of bodies) await site.publish(body);
  await patiently(() => waiting(`${queue}.dlq`)).toBe(2);

  expect(await requeue()).toEqual({ [queue]: 2, [site.env.FRIEND_IMPORT_QUEUE]: 0 });
  await until('both to come back', () => bridge.stderr.split('Dead-lettered').length === 5);
  await bridge.stop('SIGTERM');

  expect(await requeue('--queue', queue)).toEqual({ [queue]: 2 });
  expect(await waiting(`${queue}.dlq`)).toBe(0);
  for (const body of bodies) {
    const { content, properties } = await site.rabbit((channel) => channel.get(queue, { noAck: true }));
    expect([String(content), properties.headers]).toEqual([body, {}]);
  }
  expect(await site.run(['requeue', '--queue', `${queue}.typo`])).toMatchObject({ status: 2 });
});

describe('behind TLS and an API key', () => {
  const folder = useFolder('tls');
  let proxy: Awaited<ReturnType<typeof startTlsProxy>>;
  beforeAll(async () => {
    proxy = await startTlsProxy(folder.path, site.env.TEMPORAL_ADDRESS, 'the-right-key');
  });
  afterAll(() => proxy.stop());

  test('worker, bridge and command line all reach Temporal', async () => {
    const { settings, calls } = proxy;
    await Promise.all([site.start('worker', settings), site.start('bridge', settings)]);
    const account = await createAccount(site, { friends: 2 });
    const id = await createJob(site, account, { file: tierFile(2) });
    await site.publish({ importMappingJobId: id });
    expect(await endedJob(site, id)).toMatchObject({ status: 'success' });
    expect([...calls]).toEqual(
      expect.arrayContaining(['SignalWithStartWorkflowExecution', 'PollActivityTaskQueue']),
    );

    calls.clear();
    const undone = await site.run(['undo', String(id), '--json'], { settings });
    expect(JSON.parse(undone.stdout)).toEqual({ restored: 2, kept: 0 });
    expect([...calls]).toContain('SignalWithStartWorkflowExecution');
  });

  test.each(['worker', 'bridge'])('the %s names a refused key at its start', async (command) => {
    const settings = { ...proxy.settings, TEMPORAL_API_KEY: 'a-wrong-key' };
    const { status, stderr } = await site.run([command], { settings });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('TEMPORAL_API_KEY') });
  });

  test('the doctor names a refused key and an untrusted certificate', async () => {
    const doctor = (more) => site.run(['doctor'], { settings: { ...proxy.settings, ...more } });
    const refused = await doctor({ TEMPORAL_API_KEY: 'a-wrong-key' });
    expect(refused).toMatchObject({ status: 1, stdout: expect.stringContaining('TEMPORAL_API_KEY') });
    expect(refused.stdout + refused.stderr).not.toContain('a-wrong-key');
    expect(await doctor({ TEMPORAL_TLS_SERVER_CA_CERT_PATH: undefined })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('TEMPORAL_TLS_'),
    });
  });
});
