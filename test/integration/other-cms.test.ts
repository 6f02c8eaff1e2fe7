// The manual's own SQL, run by a role with no other rights, behind PgBouncer in transaction mode.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { until } from '../../dev/site/processes.js';
import { createAccount, errorLog, friendsOf, phone, userId } from '../support/cms.js';
import { asRole, emptySite, projectFile, useFolder, usePgBouncer } from '../support/operator.js';

const pooler = usePgBouncer();
const folder = useFolder('other-cms');

function useInstallation(scripts, more = {}) {
  const it = {
    async friendmap(...args) {
      const { status, stdout, stderr } = await it.site.run([...args, '--json'], { settings: it.settings });
      expect(status, stdout + stderr).toBe(0);
      return JSON.parse(stdout);
    },
  };
  beforeAll(async () => {
    const site = await emptySite({ CHUNK_SIZE: '2', ...more });
    Object.assign(it, { site, settings: asRole(site, { port: pooler.port }) });
    await site.sql(
      `revoke all on schema public from public; revoke temporary on database ${site.name} from public`,
    );
    for (const script of scripts) await site.sql(script);
    await it.friendmap('migrate');
    await site.start('worker', it.settings);
  });
  afterAll(() => it.site?.close());
  return it;
}

async function saved(name, text) {
  await writeFile(join(folder.path, name), text);
  return join(folder.path, name);
}

describe('a CMS with other names', () => {
  const cms = useInstallation(['examples/other-cms.sql', 'examples/other-cms-views.sql'].map(projectFile), {
    CMS_SCHEMA: 'cms_views',
  });
  const [ACCOUNT, OTHER_ACCOUNT] = ['5000000001', '5000000002'];
  // 2^53 + 1, which a JavaScript number would turn into its neighbour.
  const FIRST_ID = 9007199254740993n;
  const contacts = () =>
    cms.site.sql(
      'select contact_id, given_name, extras, deleted_at is not null as gone from contacts order by 1',
    );

  beforeAll(async () => {
    await cms.site.sql(`
      select setval('contacts_contact_id_seq', ${FIRST_ID - 1n}), setval('contact_uploads_upload_id_seq', 6e9::bigint),
        setval('uid_batches_batch_id_seq', 7e9::bigint);
      insert into channels values (${ACCOUNT}, 8e9, 'shop', null), (${OTHER_ACCOUNT}, 8e9, 'other', null);
      insert into contact_fields values (${ACCOUNT}, 'tier', 'Tier', 'SELECT', '{Gold,Silver}'), (${ACCOUNT}, 'city', null, 'TEXT', null);
      insert into contacts (channel_id, tenant_id, line_uid, given_name, phone, extras, deleted_at) values
        (${ACCOUNT}, 8e9, '${userId(1)}', 'Old', '${phone(1)}', '{"keep": 1}', null),
        (${ACCOUNT}, 8e9, '${userId(2)}', null, '+66 80 000 0002', null, null),
        (${ACCOUNT}, 8e9, '${userId(3)}', null, '${phone(3)}', null, now()),
        (${ACCOUNT}, 8e9, '${userId(4)}', null, '${phone(1)}', null, now()),
        (${ACCOUNT}, 8e9, '${userId(5)}', null, '${phone(5)}', null, null),
        (${OTHER_ACCOUNT}, 8e9, '${userId(1)}', null, '${phone(1)}', null, null)`);
    await cms.site.start('bridge');
  });

  test('passes the doctor', async () => {
    expect(await cms.friendmap('doctor')).toMatchObject({ ok: true });
  });

  test('takes a dry run, an import from the queue and an undo', async () => {
    const { site, friendmap } = cms;
    await site.sql('truncate contact_audit');
    const before = await contacts();
    const rows = [
      `${phone(1)},Anan,gold,Nan`,
      `${phone(2)},Boon,Silver,`,
      `${phone(3)},Gone,Gold,`,
      `${phone(5)},Eak,Tin,`,
    ];
    const file = await saved('customers.csv', `Phone,Name,Tier,City\n${rows.join('\n')}`);
    const { id, validation } = await friendmap(
      ...['import', file, '--account', ACCOUNT, '--dry-run', '--key', 'Phone=mobile_no'],
      ...['--map', 'Name=firstname', 'Tier=custom.tier', 'City=custom.city'],
    );
    expect(validation).toMatchObject({ willUpdate: 2, noMatch: 1, errors: 1 });
    expect(validation.changes[0]).toMatchObject({ friend: String(FIRST_ID), from: 'Old', to: 'Anan' });
    expect(await contacts()).toEqual(before);

    await site.publish({ importMappingJobId: id });
    const [{ state, outcome }] = await until('the job to end', async () => {
      const ended = await site.sql(`select * from contact_uploads where state > 'processing'`);
      return ended.length > 0 && ended;
    });
    expect({ state, ...outcome }).toMatchObject({ state: 'partial', updated: 2, noMatch: 1, errors: 1 });
    expect(outcome.error_log_path).toBe('private/shop/import-mapping/error_6000000001.csv');
    expect((await errorLog(site, outcome.error_log_path)).map((row) => row.import_reason)).toEqual([
      'no_match',
      'invalid_option',
    ]);
    expect(await contacts()).toEqual([
      { ...before[0], given_name: 'Anan', extras: { keep: 1, tier: 'Gold', city: 'Nan' } },
      { ...before[1], given_name: 'Boon', extras: { tier: 'Silver' } },
      ...before.slice(2),
    ]);
    // The trigger names its table without a schema.
    expect(await site.sql('select * from contact_audit order by 1')).toEqual(
      [FIRST_ID, FIRST_ID + 1n].map((friend) => ({ contact_id: String(friend), bulk: true })),
    );

    expect(await friendmap('undo', String(id))).toEqual({ restored: 5, kept: 0 });
    expect(await contacts()).toEqual(before);
  });

  test('takes a friend import, which adds a soft-deleted friend anew', async () => {
    const file = await saved('ids.csv', [userId(1), userId(3), userId(9), 'nonsense'].join('\n'));
    expect(await cms.friendmap('add-friends', file, '--account', ACCOUNT)).toMatchObject({
      id: 7000000001,
      status: 'completed',
    });
    expect(
      await cms.site.sql('select line_uid, state from uid_batch_rows order by line_uid collate "C"'),
    ).toEqual([
      { line_uid: userId(1), state: 'exist' },
      { line_uid: userId(3), state: 'insert' },
      { line_uid: userId(9), state: 'insert' },
      { line_uid: 'nonsense', state: 'error_format' },
    ]);
  });

  // Whatever the tests have done, nothing is left behind for PgBouncer's next client.
  afterAll(async () => {
    await Promise.all(cms.site.processes.map((friendmap) => friendmap.stop('SIGTERM')));
    const used = await cms.site.sql(
      `select pid from pg_stat_activity where datname = current_database() and usename = 'friendmap_app'`,
    );
    expect(used.length).toBeGreaterThan(0);
    const clients = used.map(() => new pg.Client(cms.settings.DATABASE_URL));
    const seen = [];
    // Each keeps its transaction open, so together they hold every connection that friendmap has used.
    for (const client of clients) {
      await client.connect();
      await client.query('begin');
      const { rows } = await client.query(
        `select pg_backend_pid() as pid, coalesce(current_setting('app.skip_triggers', true), '') as skip,
           array(select name from pg_settings where source = 'session' and name <> 'application_name')
           || array(select relname::text from pg_class where relnamespace = pg_my_temp_schema())
           || array(select locktype from pg_locks where pid = pg_backend_pid() and locktype = 'advisory')
           || array(select name from pg_prepared_statements) as leftovers`,
      );
      seen.push(rows[0]);
    }
    await Promise.all(clients.map((client) => client.end()));
    expect(seen).toEqual(expect.arrayContaining(used.map(({ pid }) => ({ pid, skip: '', leftovers: [] }))));
  });
});

describe('a CMS with the expected names', () => {
  const cms = useInstallation([cmsSchemaSql(), projectFile('examples/grants.sql')]);

  test('needs only the documented grants', async () => {
    const account = await createAccount(cms.site, { friends: 1 });
    const file = await saved('few.csv', `Phone,Name,Tier\n${phone(1)},Anan,Gold\n${phone(2)},Boon,Gold`);
    const flags = ['--account', String(account.id)];
    const job = await cms.friendmap(
      'import',
      file,
      ...flags,
      '--key',
      'Phone=mobile_no',
      '--map',
      'Name=firstname',
      'Tier=custom.tier',
    );
    expect(job).toMatchObject({ status: 'partial', stats: { updated: 1, noMatch: 1 } });
    expect(await cms.friendmap('undo', String(job.id))).toEqual({ restored: 2, kept: 0 });
    await cms.friendmap('add-friends', await saved('one.csv', userId(2)), ...flags);
    expect(await friendsOf(cms.site, account)).toMatchObject([{ firstname: null }, { user_id: userId(2) }]);
  });
});
