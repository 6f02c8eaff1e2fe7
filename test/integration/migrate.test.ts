import { expect, test } from 'vitest';
import { examineDatabase } from '../../cli/doctor/database.js';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { describeSchema } from '../../dev/schema/describe.js';
import { asRole, changed, projectFile, servicesOf, siteWith, usePgBouncer } from '../support/operator.js';

const CMS = cmsSchemaSql();
const IMPORT_TABLES = ['import_mapping_job', 'line_user_import', 'line_user_import_detail'];
const ADMIN = 'cloud_admin';
const REGISTERED = 'Registered the module import-mapping';
const pooler = usePgBouncer();

async function migrate(site, flags = [], settings = {}) {
  const { status, stdout, stderr } = await site.run(['migrate', '--json', ...flags], { settings });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout).done;
}

/** Each table of the CMS, with its columns, constraints and indexes. */
async function shapes(site) {
  const tables = await site.sql(
    `select relname,
       array(select concat_ws(' ', column_name, udt_name, is_nullable, column_default) from information_schema.columns
             where table_schema = 'public' and table_name = relname order by ordinal_position)
       || array(select pg_get_constraintdef(oid) from pg_constraint where conrelid = c.oid order by 1)
       || array(select indexdef from pg_indexes where tablename = relname order by 1) as shape
     from pg_class c where relnamespace = 'public'::regnamespace and relkind = 'r'`,
  );
  return Object.fromEntries(tables.map(({ relname, shape }) => [relname, shape]));
}

test('fills an empty database in two steps, and then has nothing to do', async () => {
  const site = await siteWith();
  expect(await migrate(site)).toContain('Ran the migration 0001_runs');
  expect(await shapes(site)).toEqual({});
  expect(await migrate(site, ['--cms'])).toEqual(["Created the CMS's tables", REGISTERED]);
  expect(await migrate(site, ['--cms'])).toEqual([]);
  expect(await shapes(site)).toEqual(await shapes(await siteWith(CMS)));
});

test('db/schema.sql shows the tables as they stand; `npm run schema` writes it anew', async () => {
  const site = await siteWith();
  await migrate(site);
  expect(await describeSchema(servicesOf(site).db)).toBe(projectFile('db/schema.sql'));
});

test('every table can be changed under a publication of all tables, as change capture makes', async () => {
  const site = await siteWith('create publication capture for all tables');
  await migrate(site, ['--cms']);
  const tables = await site.sql(
    `select schemaname || '.' || tablename as name from pg_publication_tables
     where schemaname = 'friendmap' or tablename = any($1)`,
    [[...IMPORT_TABLES, 'line_user']],
  );
  expect(tables.length).toBeGreaterThan(25);
  const refused = [];
  for (const { name } of tables)
    await site.sql(`delete from ${name} where false`).catch(() => refused.push(name));
  expect(refused).toEqual([]);

  await site.sql('alter table line_user replica identity nothing');
  const findings = await examineDatabase(servicesOf(site), AbortSignal.timeout(60_000));
  expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([
    { message: expect.stringContaining('line_user'), cure: expect.stringContaining('primary key') },
  ]);
});

test.each([
  [['import_mapping_job'], ''],
  [['line_user_import_detail'], ''],
  [IMPORT_TABLES, 'drop type import_mapping_status, "LineUserImportStatus", "LineUserImportDetailStatus"'],
])('creates the absent %j, and alters no other table', async (absent, more) => {
  const site = await siteWith(CMS, 'alter table line_user drop picture_url, add age integer');
  const before = await shapes(site);
  await site.sql(`drop table ${absent}; ${more}`);
  const done = await migrate(site, ['--cms']);
  expect(done.filter((line) => line.startsWith('Created'))).toEqual(
    absent.map((table) => `Created ${table}`),
  );
  expect(await shapes(site)).toEqual(before);
});

test('gives new tables the bigint ids of a CMS behind views', async () => {
  const site = await siteWith(
    projectFile('examples/other-cms.sql'),
    projectFile('examples/other-cms-views.sql'),
    'drop view cms_views.import_mapping_job, cms_views.line_user_import_detail',
  );
  await migrate(site, ['--cms'], { CMS_SCHEMA: 'cms_views' });
  const narrow = await site.sql(
    `select table_name, column_name from information_schema.columns
     where table_schema = 'cms_views' and column_name like '%\\_id' and udt_name = 'int4'`,
  );
  expect(narrow).toEqual([]);
  expect((await site.run(['doctor'], { settings: { CMS_SCHEMA: 'cms_views' } })).status).toBe(0);
});

test('does not plant a second CMS beside one with other names', async () => {
  const site = await siteWith(projectFile('examples/other-cms.sql'));
  const before = await shapes(site);
  expect(await site.run(['migrate', '--cms'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('CMS_SCHEMA'),
  });
  expect(await shapes(site)).toEqual(before);
});

test.each(['Postgres', 'PgBouncer'])('does each thing once when three run at once on %s', async (server) => {
  const site = await siteWith();
  const settings =
    server === 'Postgres' ? {} : { DATABASE_URL: changed(site.env.DATABASE_URL, { port: pooler.port }) };
  const waiting = `select from pg_locks join pg_database d on d.oid = database
                   where locktype = 'advisory' and datname = current_database()`;
  // Held until all three wait for it, so that they do meet.
  const gate = await site.pool.connect();
  await gate.query(`select pg_advisory_lock(hashtext('friendmap.migrate'))`);
  const running = Promise.all([1, 2, 3].map(() => migrate(site, ['--cms'], settings)));
  await expect.poll(() => site.sql(waiting), { timeout: 60_000 }).toHaveLength(4);
  gate.release(true);

  const done = (await running).flat();
  expect(done).toEqual(expect.arrayContaining([REGISTERED, 'Ran the migration 0001_runs']));
  expect(new Set(done).size).toBe(done.length);
  expect(await site.sql(waiting)).toEqual([]);
});

/** An empty site whose database belongs to an administrator who is no superuser, as on RDS. Gives that role's SQL. */
async function managedSite() {
  const site = await siteWith(
    `do $$ begin create role ${ADMIN} login createrole createdb; exception when duplicate_object then end $$`,
  );
  await site.sql(`alter database ${site.name} owner to ${ADMIN}`);
  const administer = (script) => site.sql(`begin; set local role ${ADMIN}; ${script}; commit`);
  await administer(CMS);
  return { site, administer };
}

test('says which right it needs, in words that an administrator who is no superuser can run', async () => {
  const { site, administer } = await managedSite();
  const settings = asRole(site);
  const { status, stderr } = await site.run(['migrate'], { settings });
  expect(status).toBe(2);
  await administer(stderr.split('run: ')[1]);
  expect(await migrate(site, [], settings)).toContain('Ran the migration 0001_runs');
  expect(await site.run(['migrate', '--cms'], { settings })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("owns the CMS's tables"),
  });
});

test('such an administrator can run the documented grants, and take friendmap out again', async () => {
  const { site, administer } = await managedSite();
  await administer(projectFile('examples/grants.sql'));
  await migrate(site, [], asRole(site));
  const findings = await examineDatabase(servicesOf(site, asRole(site)), AbortSignal.timeout(60_000));
  expect(new Set(findings.map(({ level }) => level))).toEqual(new Set(['ok']));
  await administer('drop schema friendmap cascade');
});
