import { readdir } from 'node:fs/promises';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { examineDatabase } from '../../cli/doctor/database.js';
import { examineQueues, examineTemporal } from '../../cli/doctor/servers.js';
import { examineStorage } from '../../cli/doctor/storage.js';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { migrate } from '../../db/migrate.js';
import { noteFailure } from '../../db/runs/failures.js';
import { createUpkeepSchedule } from '../../workers/schedule.js';
import {
  asRole,
  changed,
  listen,
  projectFile,
  ROLE,
  servicesOf,
  siteWith,
  useFolder,
} from '../support/operator.js';

const CMS = cmsSchemaSql();
const GRANTS = projectFile('examples/grants.sql');
const NO_PUBLIC_RIGHTS = `revoke all on schema public from public;
  do $$ begin execute format('revoke temporary on database %I from public', current_database()); end $$`;

const folder = useFolder('doctor');

async function doctor(site, settings = {}) {
  const { status, stdout } = await site.run(['doctor', '--json'], { settings });
  const { ok, findings } = JSON.parse(stdout);
  expect(status).toBe(ok ? 0 : 1);
  const failures = findings.filter(({ level }) => level === 'failure');
  expect(ok).toBe(failures.length === 0);
  return { findings, failures, messages: failures.map(({ message }) => message) };
}

/** The database alone, in this process, which is quick enough to ask many times. */
function connect(site, settings = {}) {
  const services = servicesOf(site, settings);
  const failures = async () =>
    (await examineDatabase(services, AbortSignal.timeout(60_000))).filter(({ level }) => level === 'failure');
  return { db: services.db, failures };
}

test('passes a sound installation under the documented grants, and only remarks on the absent worker', async () => {
  const site = await siteWith(CMS, NO_PUBLIC_RIGHTS, GRANTS);
  await migrate(connect(site, asRole(site)).db);

  const { findings, failures } = await doctor(site, asRole(site));
  expect(failures).toEqual([]);
  expect(new Set(findings.map(({ server }) => server))).toEqual(
    new Set(['Postgres', 'Temporal', 'Storage', 'RabbitMQ']),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ level: 'remark', message: 'No worker polls friendmap' }),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({
      level: 'remark',
      message: expect.stringContaining('friendmap-upkeep does not exist'),
    }),
  );
  expect(
    await site.sql('select last_value from pg_sequences where schemaname = $1 and last_value > 0', [
      'public',
    ]),
  ).toEqual([]);
  await expect(
    site.rabbit((channel) => channel.on('error', () => {}).checkQueue(site.env.MAPPING_QUEUE)),
  ).rejects.toThrow('404');
});

test('misses each of the documented grants', async () => {
  const site = await siteWith(CMS, NO_PUBLIC_RIGHTS, GRANTS);
  const { db, failures } = connect(site, asRole(site));
  await migrate(db);
  const grants = GRANTS.match(/^grant [^;]+;/gm);
  expect(grants.length).toBeGreaterThan(9);
  for (const grant of grants) {
    await site.sql(grant.replace('grant', 'revoke').replace(`to ${ROLE}`, `from ${ROLE}`));
    expect(await failures(), grant).not.toEqual([]);
    await site.sql(grant);
    expect(await failures(), grant).toEqual([]);
  }
});

test.each([
  ['tables', [CMS], {}],
  [
    'views',
    ['other-cms', 'other-cms-views'].map((name) => projectFile(`examples/${name}.sql`)),
    { CMS_SCHEMA: 'cms_views' },
  ],
])('gives a role without any right on %s all its cures in one run', async (_, scripts, settings) => {
  const withoutGrants = scripts.map((script) => script.split('create schema friendmap;')[0]);
  const site = await siteWith(...withoutGrants, NO_PUBLIC_RIGHTS);
  await migrate(connect(site).db);
  const { failures } = connect(site, { ...settings, ...asRole(site) });
  const cures = (await failures()).map(({ cure }) => cure).join('\n');
  expect(cures).toMatch(/grant temporary.*schema friendmap.*usage on sequence.*grant delete/s);
  await site.sql(cures);
  expect(await failures()).toEqual([]);
});

test('names every fault of a CMS in one run', async () => {
  const site = await siteWith(
    CMS,
    `alter table line_user drop picture_url, alter custom_attribute type json, add age integer;
     alter table import_mapping_job drop error_log_path, drop validation, alter updated_at drop default;
     alter type import_mapping_status rename value 'partial' to 'partly';
     drop table attribute_definition;
     alter table line_user_import rename to batches;
     create view line_user_import as select distinct * from batches`,
  );
  const settings = { WRITABLE_FIELDS: 'email,age,nick name' };
  expect((await doctor(site, settings)).messages).toEqual([
    "friendmap's own tables do not exist",
    'public.line_user.custom_attribute is json',
    'public.line_user has no column picture_url',
    'public.line_user.age is integer',
    'public.line_user has no column nick name',
    'public.attribute_definition does not exist',
    'public.import_mapping_job has no column validation',
    "public.import_mapping_job.status cannot be 'partial'",
    "public.import_mapping_job.updated_at needs a value that friendmap's inserts do not give",
    expect.stringContaining('public.line_user_import cannot be locked'),
    expect.stringContaining('public.line_user_import cannot be updated'),
    expect.stringContaining('public.line_user_import cannot be inserted into'),
  ]);
  expect(await site.sql(`select from pg_namespace where nspname = 'friendmap'`)).toEqual([]);
  const { stdout } = await site.run(['doctor'], { settings });
  expect(stdout).toContain("→ alter type import_mapping_status add value 'partial';");
});

test("needs the friend import's tables only while its queue is on, and sees a pending migration", async () => {
  const site = await siteWith(
    CMS,
    'drop table line_user_import_detail, line_user_import; alter table line_oa drop channel_access_token',
  );
  await migrate(connect(site).db);
  expect(await connect(site).failures()).toHaveLength(3);
  const { failures } = connect(site, { FRIEND_IMPORT_QUEUE: '' });
  expect(await failures()).toEqual([]);
  await site.sql(`delete from friendmap.migration where name = '0001_runs'`);
  expect(await failures()).toMatchObject([{ message: 'Migration 0001_runs is pending' }]);
});

test('sees row-level security that hides friends, and only that', async () => {
  const site = await siteWith(CMS, GRANTS);
  const { db, failures } = connect(site, asRole(site));
  await migrate(db);
  const hiding = [
    { message: expect.stringMatching(/^Row-level security on public.line_user can hide friends/) },
  ];
  for (const [statement, expected] of [
    ['alter table line_user enable row level security', hiding],
    [
      `create policy tenant on line_user using (organization_id = current_setting('app.org', true)::integer)`,
      hiding,
    ],
    [`create policy reading on line_user for select to ${ROLE} using (true)`, hiding],
    [async () => (await failures())[0].cure, []],
    ['create policy others on line_user as restrictive to pg_monitor using (false)', []],
    ['create policy frozen on line_user as restrictive for update using (email is null)', hiding],
  ]) {
    await site.sql(typeof statement === 'string' ? statement : await statement());
    expect(await failures(), String(statement)).toMatchObject(expected);
  }
  expect(await connect(site).failures()).toEqual([]);
});

test("judges row-level security behind a view by the view's owner", async () => {
  const scripts = ['other-cms', 'other-cms-views'].map((name) => projectFile(`examples/${name}.sql`));
  const site = await siteWith(...scripts, 'alter table contacts enable row level security');
  const { db, failures } = connect(site, { CMS_SCHEMA: 'cms_views', ...asRole(site) });
  await migrate(db);
  expect(await failures()).toEqual([]);
  await site.sql(`grant all on contacts to ${ROLE}; alter view cms_views.line_user owner to ${ROLE}`);
  expect(await failures()).toMatchObject([
    { cure: `create policy friendmap on public.contacts to ${ROLE} using (true);` },
  ]);
});

test('reports jobs that are stuck, long paused or without their log, and not those that only wait', async () => {
  const site = await siteWith(CMS);
  const services = servicesOf(site);
  await migrate(services.db);
  await site.sql(`
    insert into friendmap.run (kind, job_id, account_id, state, paused, began_at, paused_at, finished_at, error_log_fault)
    values
      ('import', 1, 1, 'open', true, now() - interval '9 days', now() - interval '3 days', null, null),
      ('undo', 2, 1, 'open', false, now() - interval '3 days', null, null, null),
      ('friend_import', 3, 2, 'open', true, now() - interval '2 days', null, null, null),
      ('import', 4, 3, 'open', true, now() - interval '9 days', now(), null, null),
      ('import', 5, 4, 'open', false, now() - interval '5 hours', null, null, null),
      ('import', 6, 5, 'open', false, now() - interval '20 minutes', null, null, null),
      ('import', 7, 6, 'open', false, now() - interval '20 minutes', null, null, null),
      ('import', 8, 7, 'finished', false, now() - interval '9 days', null, now(),
        '{"code": "storage_full", "message": "", "fault": {"code": "storage_full"}}'),
      ('import', 9, 7, 'open', false, now() - interval '9 days', null, null, null),
      ('import', 10, 8, 'finished', false, now() - interval '40 days', null, now() - interval '40 days', null),
      ('import', 12, 9, 'closed', false, now(), null, null, null);
    insert into line_oa values (1, 1, 'Shop', 'shop');
    insert into import_mapping_job (id, line_oa_id, organization_id, file_name, file_path, status, unique_key, mappings, updated_at)
    select id, 1, 1, '', '', 'processing', '{}', '[]', now() - interval '2 hours' from unnest('{5,11}'::integer[]) id`);
  await noteFailure(services.db, { runId: 7, step: 'buildLookup' }, { reason: 'storage' });
  await noteFailure(services.db, { runId: 11, step: 'finalizeJob' }, { reason: 'result_refused' });

  const findings = await examineDatabase(services, AbortSignal.timeout(60_000));
  expect(
    findings.filter(({ level }) => level !== 'ok').map(({ level, message }) => `${level}: ${message}`),
  ).toEqual([
    'failure: Import job 1 of account 1 has been paused for 3 days, and holds up 1 more',
    'remark: Friend import 3 of account 2 has been paused for 2 days',
    'failure: Import job 5 of account 4 is stuck at 0 of 0 rows after 5 hours.',
    expect.stringMatching(/^failure: Import job 7 of account 6 is stuck .* storage/),
    expect.stringMatching(/^failure: Import job 12 of account 9 is stuck .* after 0 minutes/),
    expect.stringMatching(/^remark: Jobs seem stuck .*: 11$/),
    'failure: Error logs could not be stored (storage_full), of jobs 8',
    "remark: Customers' data is kept past its 30 days (runs: 1)",
  ]);
});

test("notes rows that have been pending for days, but not new ones or a marketer's drafts", async () => {
  const site = await siteWith(CMS);
  await migrate(servicesOf(site).db);
  await site.sql(`
    insert into line_oa values (1, 1, 'Shop', 'shop');
    insert into import_mapping_job (id, line_oa_id, organization_id, file_name, file_path, unique_key, mappings, validation, updated_at)
    select id, 1, 1, '', path, '{}', '[]', validation::jsonb, now() - age::interval from (values
      (1, 'cms/a.csv', null, '3 days'),
      (2, 'cms/a.csv', '{"total": 1}', '3 days'),
      (3, 'cms/a.csv', null, '1 hour'),
      (4, 'private/shop/friendmap-uploads/a.csv', null, '3 days'),
      (5, 'private/shop/friendmap-uploads/b.csv', '{"held": []}', '3 days'),
      (6, 'cms/a.csv', null, '3 days')) job (id, path, validation, age);
    insert into friendmap.run (kind, job_id, account_id) values ('dry_run', 6, 1);
    insert into line_user_import (id, line_oa_id, organization_id, title, file_name, file_path, updated_at)
    values (7, 1, 1, '', '', '', now() - interval '3 days'), (8, 1, 1, '', '', '', now())`);

  const { findings, failures } = await doctor(site);
  expect(failures).toEqual([]);
  expect(findings.map(({ message }) => message).filter((text) => text.includes('over a day'))).toEqual([
    'Jobs have been "pending" for over a day: 1, 2',
    'Files have been held for over a day, as jobs 5',
    'Imports have been "new" for over a day: 7',
  ]);
});

test('fails without the Schedule once a worker polls, and once that worker has stopped', async () => {
  const site = await siteWith();
  const { temporal } = site.client;
  const poll = { namespace: site.name, taskQueue: { name: 'friendmap' }, identity: 'worker' };
  const polling = () => temporal.workflowService.pollWorkflowTaskQueue(poll);
  temporal.withDeadline(Date.now() + 30_000, polling).catch(() => {});
  const services = servicesOf(site);
  const schedule = async () => (await examineTemporal(services)).at(-1);
  await expect
    .poll(schedule, { timeout: 30_000 })
    .toMatchObject({ level: 'failure', message: expect.stringContaining('Schedule') });
  await createUpkeepSchedule(services);
  expect(await examineTemporal(services)).toMatchObject(Array(3).fill({ level: 'ok' }));

  // Temporal goes on listing a worker for five minutes.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 100_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await examineTemporal(services)).toContainEqual(
    expect.objectContaining({ level: 'failure', message: 'No worker polls friendmap' }),
  );
});

test('leaves nothing behind in a folder', async () => {
  const services = servicesOf({ env: {} }, { STORAGE_DIR: folder.path });
  expect(await examineStorage(services, AbortSignal.timeout(60_000))).toMatchObject([{ level: 'ok' }]);
  expect(await readdir(folder.path)).toEqual([]);
});

test('counts the messages in a queue, and takes none', async () => {
  const site = await siteWith();
  await site.publish('waiting');
  const findings = await examineQueues(servicesOf(site));
  expect(findings).toContainEqual({ level: 'ok', message: `${site.env.MAPPING_QUEUE}: 1 waiting` });
  const { fields } = await site.rabbit((channel) => channel.get(site.env.MAPPING_QUEUE, { noAck: true }));
  expect(fields.redelivered).toBe(false);
});

test('does not wait for a locked table', async () => {
  const site = await siteWith(CMS);
  const { db, failures } = connect(site);
  await migrate(db);
  const cms = await site.pool.connect();
  await cms.query('begin; lock table line_user');
  expect(await failures().finally(() => cms.release(true))).toEqual([]);
});

test('names each wrong setting', async () => {
  const site = await siteWith();
  const { messages } = await doctor(site, {
    DATABASE_URL: changed(site.env.DATABASE_URL, { pathname: 'absent' }),
    TEMPORAL_NAMESPACE: 'absent',
    S3_BUCKET: 'absent',
    AMQP_URL: changed(site.env.AMQP_URL, { password: 'wrong' }),
  });
  expect(messages.map((message) => /^\w+/.exec(message)[0])).toEqual([
    'DATABASE_URL',
    'TEMPORAL_NAMESPACE',
    'S3_BUCKET',
    'AMQP_URL',
  ]);
});

test('ends although no server ever answers', async () => {
  const site = await siteWith();
  const silent = createServer((socket) => socket.on('error', () => {}).resume());
  const port = await listen(silent);
  onTestFinished(() => void silent.close());
  const { failures } = await doctor(site, {
    DATABASE_URL: changed(site.env.DATABASE_URL, { port }),
    TEMPORAL_ADDRESS: `127.0.0.1:${port}`,
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${port}`,
    AMQP_URL: changed(site.env.AMQP_URL, { port }),
  });
  expect(failures.map(({ server }) => server)).toEqual(['Postgres', 'Temporal', 'Storage', 'RabbitMQ']);
});
