// Who changed what, and forgetting a person. All of friendmap's tables and files are searched, before and after.
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { apiSettings, caller, inAnHour, sign, TIER_MAPPING } from '../support/api.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  errorLog,
  friendsOf,
  holdFriend,
  jobRow,
  jobWhen,
  phone,
  tierFile,
  userId,
  useSite,
} from '../support/cms.js';

const site = useSite(['worker', 'api'], apiSettings);

const PHONE = '0817654321';
const byPhone = (value = PHONE) => ({ keys: [{ field: 'mobile_no', value }] });

async function run(account, job, { dryRun = false, options = undefined, by = undefined } = {}) {
  const id = await createJob(site, account, job);
  await (await site.client[dryRun ? 'startDryRun' : 'startImport'](id, options, { requestedBy: by })).wait();
  return jobRow(site, id);
}

const undo = async (id, requestedBy?) =>
  (await site.client.startUndo(id, { force: true, requestedBy })).wait();
const logOf = (job) => errorLog(site, (job.stats ?? job.validation).error_log_path);

/** The tables, and the kinds of file that friendmap wrote, in which the pattern stands. */
async function placesWith({ id, hash }, pattern) {
  const tables = await site.sql(
    `select 'friendmap.' || tablename as name from pg_tables where schemaname = 'friendmap'`,
  );
  const found = [];
  for (const { name } of [
    ...tables,
    { name: `(select * from import_mapping_job where line_oa_id = ${id})` },
  ]) {
    const rows = await site.sql(`select from ${name} t where t::text ~* $1`, [pattern]);
    if (rows.length > 0) found.push(name.startsWith('(') ? 'job' : name);
  }
  const listing = new ListObjectsV2Command({ Bucket: site.env.S3_BUCKET, Prefix: `private/${hash}/` });
  for (const { Key } of (await site.s3.send(listing)).Contents ?? []) {
    const [, kind] = /\/(friendmap-uploads|error|dry-run)[/_]/.exec(Key) ?? [];
    if (kind && new RegExp(pattern, 'i').test((await site.getFile(Key)).toString())) found.push(kind);
  }
  return [...new Set(found)].sort();
}

test("a job's changes and a friend's history say who changed what, in one account", async () => {
  const friends = [1, 2].map((n) => ({ mobile_no: phone(n), custom_attribute: { tier: 'Bronze' } }));
  const [account, other] = [await createAccount(site, { friends }), await createAccount(site, { friends })];
  const [ann, bo] = account.friendIds;
  const map = { Tier: 'custom.tier', Total: 'custom.total' };
  const first = await run(
    account,
    { file: `Phone,Tier,Total\n${phone(1)},Silver,5\n${phone(2)},=1+1,\n`, map },
    { by: 'nok' },
  );
  const second = await run(account, { file: `Phone,Tier\n${phone(1)},Gold\n` }, { by: 'lek' });
  const api = await caller(site.env, account);
  const authorization = `Bearer ${await sign({ account: account.id, sub: 'boss', exp: inAnHour() })}`;
  await api.post(`/jobs/${first.id}/undo`, { force: true }, { authorization });
  const job = await api.when(`/jobs/${first.id}`, ({ undo }) => undo.state === 'done');
  expect([job.by, job.undo.by]).toEqual(['nok', 'boss']);

  const csv = await api.get(`/jobs/${first.id}/changes`);
  const cells = parse(csv.body, { bom: true, columns: true }).map((row) => [
    row.friend,
    row.target,
    row.from,
    row.to,
  ]);
  expect(cells.sort()).toEqual(
    [
      [`${ann}`, 'custom.tier', 'Bronze', 'Silver'],
      [`${ann}`, 'custom.total', '', '5'],
      [`${bo}`, 'custom.tier', 'Bronze', "'=1+1"],
    ].sort(),
  );
  expect((await site.run(['changes', `${first.id}`])).stdout).toBe(csv.body);

  const asked = ['history', '--json', '--account', `${account.id}`, '--key', 'mobile_no=+66 80 000 0001'];
  expect(JSON.parse((await site.run(asked)).stdout)).toMatchObject([
    { job: first.id, kind: 'undo', by: 'boss', target: 'custom.total', from: 5, to: null },
    { job: second.id, kind: 'import', by: 'lek', target: 'custom.tier', from: 'Silver', to: 'Gold' },
    { job: first.id, by: 'nok', target: 'custom.tier', from: 'Bronze', to: 'Silver', at: expect.any(String) },
    { job: first.id, target: 'custom.total', from: null, to: 5 },
  ]);
  for (const text of ['080-000-0002', userId(2), `#${bo}`])
    expect((await api.post('/friends/find', { text })).body.items).toMatchObject([{ id: `${bo}` }]);
  expect((await api.post('/friends/history', { friend: bo })).body.items).toHaveLength(2);
  expect((await api.post('/friends/history', byPhone())).body.code).toBe('friend_not_found');

  const stranger = await caller(site.env, other);
  expect((await stranger.get(`/jobs/${first.id}/changes`)).status).toBe(404);
  expect((await stranger.post('/friends/history', { friend: ann })).body).toEqual({
    friend: null,
    items: [],
  });
  expect((await stranger.post('/forgettings', { friend: ann })).body.removed.changes).toBe(0);
  expect((await api.post('/friends/history', { friend: ann })).body.items).toHaveLength(4);
});

async function forget(api, who) {
  const { body } = await api.post('/forgettings', who);
  return body.id ? api.when(`/forgettings/${body.id}`, ({ state }) => state !== 'running') : body;
}

describe('forgetting', () => {
  test('takes a person out of every table and file, and leaves everyone else', async () => {
    const THEM = 'zqx|765[ -]*4321';
    const account = await createAccount(site, {
      friends: [
        { mobile_no: PHONE, email: 'zqx.old@example.com', firstname: 'Zqxold' },
        { mobile_no: phone(2), email: 'bo@example.com', firstname: 'Bo' },
        { mobile_no: phone(3), firstname: 'Cee' },
      ],
    });
    const api = await caller(site.env, account);
    const spec = {
      uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
      mappings: [
        { csvColumn: 'Name', target: 'field.firstname' },
        { csvColumn: 'Email', target: 'field.email', values: { 'zqx@typo': 'zqx.new@example.com' } },
        { csvColumn: 'Referrer', target: 'custom.city' },
      ],
    };
    const file = `Phone,Name,Email,Referrer\n081-765-4321,Zqxnew,zqx.new@example.com,\n${phone(2)},Bob,,${PHONE}\n`;
    const own = await api.createJob(file, spec);
    await api.finish(own, 'dry-run');
    await api.finish(own, 'start');
    const faulty = [
      'Phone,Joined,Note,E-mail',
      '081  -  765  -  4321,zqxday,,zqx.work@example.com',
      `${phone(3)},someday,sent by ${PHONE},`,
      `${phone(77)},,zqx,ZQX.NEW@example.com`,
      '8.17654E+08,,,',
      `${phone(78)},,stranger,\n`,
    ].join('\n');
    const headless = `${PHONE},Zqxname\n${phone(2)},Gold\n${phone(79)},Gold\n`;
    const [checked, imported, failed, misread] = await Promise.all([
      run(account, { file: faulty, map: { Joined: 'custom.joined' } }, { dryRun: true }),
      run(account, { file: faulty, map: { Joined: 'custom.joined' } }),
      run(account, { file: `Customer,Zqxname\nMobile,${PHONE}\n` }),
      run(account, { file: headless, key: [PHONE, 'mobile_no'], map: { Zqxname: 'custom.tier' } }),
    ]);
    const listed = await createFriendImport(site, account, `${userId(1)}\n`);
    await (await site.client.startFriendImport(listed)).wait();
    const [unused, clean] = [await api.upload('x\n817654321\n'), await api.upload(`Phone\n${phone(2)}\n`)];
    const named = await api.upload(tierFile(1), 'member_zqx.new@example.com.csv');
    const draft = (await api.post('/jobs', { uploadId: named, ...TIER_MAPPING })).body.id;
    await api.upload('%PDF-1.7');
    expect((await api.get(`/uploads/${unused}/preview`)).status).toBe(200);
    expect(await placesWith(account, THEM)).toEqual(
      ['change_set', 'run', 'staging', 'upload']
        .map((name) => `friendmap.${name}`)
        .concat('dry-run', 'error', 'friendmap-uploads', 'job')
        .sort(),
    );
    const [before, logBefore] = [await friendsOf(site, account), await logOf(imported)];

    const who = ['--json', '--account', `${account.id}`, '--key', 'email=Zqx.New@example.com'];
    const { stdout, stderr, status } = await site.run(['forget', ...who, '--by', 'dpo'], {
      settings: { LOG_LEVEL: 'debug' },
    });
    expect(status, stderr).toBe(0);
    const { id, removed, left } = JSON.parse(stdout);
    const history = await site.client.temporal.workflow.getHandle(`forgetting-${id}`).fetchHistory();
    const payloads = JSON.stringify(history).replace(/"data":"([^"]*)"/g, (_, data) => atob(data));
    const printed = [stdout, stderr, ...site.processes.map((each) => each.stderr), payloads].join();
    expect(printed).toContain('forgettingId');
    expect(printed).not.toMatch(new RegExp(THEM, 'i'));
    expect(await placesWith(account, THEM)).toEqual([]);
    expect(await friendsOf(site, account)).toEqual(before);
    expect(removed).toMatchObject({ changes: 3, logRows: 4, mentions: 3, uploads: 3 });
    expect(left.files.filter(({ kind }) => kind === 'cms').map(({ path }) => path)).toEqual(
      expect.arrayContaining([checked, imported, failed, misread].map((job) => job.file_path)),
    );
    expect(left.files.map(({ kind }) => kind)).toContain('archive');
    expect(left).toMatchObject({ friendImports: [listed], untraced: false });
    const expires = new Date(Date.now() + 30 * 86_400_000).toLocaleDateString('sv', {
      timeZone: 'Asia/Bangkok',
    });
    expect(left.unsearched).toHaveLength(3);
    expect(left.unsearched).toContainEqual({ kind: 'rows', job: imported.id, count: 1, expires });
    expect(left.unsearched).toContainEqual({ kind: 'upload', count: 1, expires });

    const [cee, ...strangers] = await logOf(imported);
    expect(cee).toMatchObject({
      Phone: phone(3),
      Joined: 'someday',
      Note: '',
      import_reason: 'invalid_date',
    });
    expect(strangers).toEqual(logBefore.slice(-2));
    expect((await api.get(`/uploads/${unused}/preview`)).status).toBe(404);
    expect((await api.get(`/uploads/${clean}/preview`)).status).toBe(200);

    expect((await api.get(`/jobs/${draft}`)).body).toMatchObject({ uploadForgotten: true, uploadId: null });
    for (const action of ['dry-run', 'start'])
      expect((await api.post(`/jobs/${draft}/${action}`)).body.code).toBe('upload_forgotten');
    expect((await api.post(`/jobs/${draft}/discard`)).status).toBeLessThan(300);

    await undo(own);
    const [them, bo] = await friendsOf(site, account);
    expect([them, bo.firstname]).toEqual([before[0], 'Bo']);
    expect(Object.values((await forget(api, byPhone())).removed)).toEqual([0, 0, 0, 0, 0]);
    expect((await api.get('/forgettings')).body.items).toMatchObject([
      { by: null },
      { by: 'dpo', state: 'finished', removed },
    ]);

    expect((await run(account, { file: `Phone,Tier\n${PHONE},Gold\n` })).status).toBe('failed');
    expect(JSON.parse((await site.run(['allow', ...who])).stdout)).toEqual({ wasForgotten: true });
    expect((await run(account, { file: `Phone,Tier\n${PHONE},Gold\n` })).status).toBe('success');
  }, 180_000);

  test('an old list of ids does not make a forgotten person a friend again, until they are allowed', async () => {
    const account = await createAccount(site, { friends: 2 });
    const api = await caller(site.env, account);
    await forget(api, byPhone(phone(1)));
    await site.sql('delete from line_user where line_oa_id = $1 and user_id = $2', [account.id, userId(1)]);
    async function addFriends() {
      const list = [userId(1).toLowerCase(), userId(2), userId(3), `${userId(4)} sent by ${userId(1)}`];
      const id = await createFriendImport(site, account, list.join('\n'));
      await (await site.client.startFriendImport(id)).wait();
      return (await api.get(`/friend-imports/${id}/rejected?language=th`)).body.items;
    }
    const userIds = async () => (await friendsOf(site, account)).map(({ user_id }) => user_id);

    const forgotten = { text: '', status: 'error_format', message: expect.stringContaining('ขอให้ลบข้อมูล') };
    expect(await addFriends()).toMatchObject([1, 4].map((row) => ({ row, ...forgotten })));
    expect(await userIds()).toEqual([userId(2), userId(3)]);

    await api.post('/friends/allow', { keys: [{ field: 'user_id', value: userId(1) }] });
    expect(await addFriends()).toMatchObject([{ row: 4, text: expect.stringContaining('sent by') }]);
    expect(await userIds()).toEqual([userId(2), userId(3), userId(1)]);
  });

  test("a forgotten person's faulty row is no longer left to correct", async () => {
    const account = await createAccount(site, { friends: 3 });
    const api = await caller(site.env, account);
    const spec = { ...TIER_MAPPING, mappings: [{ csvColumn: 'Tier', target: 'custom.level' }] };
    const importFile = async (file) => (await api.finish(await api.createJob(file, spec), 'start')).id;
    const id = await importFile(tierFile(3, () => 'Tin'));
    await importFile(
      String(await site.getFile((await jobRow(site, id)).stats.error_log_path)).replace('Tin', 'Gold'),
    );
    const rows = async () => (await api.get(`/jobs/${id}`)).body.correctedBy.rows;
    expect(await rows()).toEqual({ corrected: 1, left: 2 });

    await forget(api, byPhone(phone(2)));
    expect(await rows()).toEqual({ corrected: 1, left: 1 });
    const { items } = (await api.get(`/jobs/${id}/skipped?corrected=exclude`)).body;
    expect(items).toMatchObject([{ cells: [phone(3), 'Tin'] }]);
  });

  test('a name finds friends, and any other text stands for nobody until it is called a key', async () => {
    const friends = ['Malee', 'Malee', 'Anan'].map((firstname, n) => ({
      firstname,
      custom_attribute: { member_id: `M${n}` },
    }));
    const account = await createAccount(site, { friends });
    await site.sql(`update line_user set lastname = 'Jaidee' where id = $1`, [account.friendIds[1]]);
    await run(account, { file: 'Member,Tier\nM0,Gold\n', key: ['Member', 'custom.member_id'] });
    const api = await caller(site.env, account);
    async function find(text) {
      const { items, who, mayBe } = (await api.post('/friends/find', { text })).body;
      return [items.map(({ id }) => account.friendIds.indexOf(Number(id))), who, mayBe];
    }
    expect(await find('malee')).toEqual([[0, 1], null, ['custom.member_id']]);
    expect(await find('Malee  Jaidee')).toEqual([[1], null, ['custom.member_id']]);
    expect(await find('M2')).toEqual([[2], null, ['custom.member_id']]);
    expect(await find('#999999')).toEqual([[], { friend: '999999' }, []]);
    expect((await api.post('/forgettings/preview', { friend: account.friendIds[0] })).body).toMatchObject({
      friend: { firstname: 'Malee' },
      keys: [{ field: 'user_id' }, { field: 'custom.member_id', shared: false }],
      changes: 1,
      isForgotten: false,
    });
  });

  test("names the files in a saved import's folder that hold the person, and leaves them", async () => {
    const account = await createAccount(site, { friends: 1 });
    const { id: jobId } = await run(account, { file: `Phone,Tier\n${phone(1)},Gold\n` });
    const api = await caller(site.env, account);
    const { folder } = (await api.post('/saved-imports', { name: 'nightly', jobId })).body;
    await site.putFile(`${folder}theirs.csv`, `Phone,Tier\n${PHONE},Gold\n`);
    await site.putFile(`${folder}${PHONE}.csv`, `Phone,Tier\n${phone(1)},Gold\n`);
    await site.putFile(`${folder}others.csv`, `Phone,Tier\n${phone(1)},Gold\n`);
    expect((await api.post('/saved-imports/nightly/watch')).status).toBeLessThan(300);
    const { left } = await forget(api, byPhone());
    expect(left.files.map(({ path }) => path)).toEqual([`${folder}(forgotten)`, `${folder}theirs.csv`]);
    expect(await placesWith(account, PHONE)).toEqual([]);
    expect(String(await site.getFile(`${folder}theirs.csv`))).toContain(PHONE);
  });

  test('refuses while a run is unfinished or a job is held', async () => {
    const account = await createAccount(site, { friends: 2 });
    const api = await caller(site.env, account);
    const job = { file: `Phone,Tier\n${phone(1)},Gold\n` };
    const [first, second] = [await createJob(site, account, job), await createJob(site, account, job)];
    const release = await holdFriend(site, account.friendIds[0]);
    const running = await site.client.startImport(first);
    await jobWhen(site, first, 'to begin', ({ status }) => status === 'processing');
    expect((await forget(api, byPhone())).code).toBe('account_busy');
    await release();
    await running.wait();

    await site.sql(
      `with saved as (insert into friendmap.saved_import (account_id, name, spec, guards_off, from_job)
                      values ($1, 'nightly', '{}', '{}', $2) returning id)
       insert into friendmap.saved_file (saved_id, source, state, file_name, job_id)
       select id, 'upload', 'held', 'a.csv', $3 from saved`,
      [account.id, first, second],
    );
    const refusal = await site.run(['forget', '--json', '--account', `${account.id}`, '--friend', '1']);
    expect([refusal.status, JSON.parse(refusal.stdout).error.fault.code]).toEqual([2, 'account_busy.held']);
    await site.sql('delete from friendmap.saved_import where account_id = $1', [account.id]);
  });

  test('finishes by itself when its worker is killed halfway, and imports and checks wait for it', async () => {
    const account = await createAccount(site, { friends: [{ mobile_no: PHONE, firstname: 'Wvyold' }] });
    const job = { file: `Phone,Name,Joined\n${PHONE},Wvynew,\n`, map: { Name: 'firstname' } };
    await run(account, job);
    const owing = await run(account, {
      file: `Phone,Joined\n${PHONE},Wvyday\n`,
      map: { Joined: 'custom.joined' },
    });
    // As if a log could not be stored yet.
    const lines = (await site.getFile(owing.stats.error_log_path))
      .toString()
      .split(/(?<=\n)/)
      .slice(1);
    await site.sql(
      `insert into friendmap.skipped (run_id, row_numbers, lines, format)
       select id, '{2}', $2, 2 from friendmap.run where job_id = $1 and kind = 'import'`,
      [owing.id, lines],
    );
    const holder = await site.pool.connect();
    await holder.query('begin');
    await holder.query('select from friendmap.skipped for update');

    const asking = site.spawn(['forget', '--account', `${account.id}`, '--key', `mobile_no=${PHONE}`]);
    const blocked = `select from pg_stat_activity where datname = current_database() and query like 'delete from friendmap.skipped where id%' and wait_event_type = 'Lock'`;
    await until('the forgetting to get halfway', async () => (await site.sql(blocked)).length > 0);
    const [next, checked] = [await createJob(site, account, job), await createJob(site, account, job)];
    const behind = [await site.client.startImport(next), await site.client.startDryRun(checked)];
    const api = await caller(site.env, account);
    for (const id of [next, checked])
      await api.when(`/jobs/${id}`, ({ progress }) => progress?.waiting?.reason === 'forgetting');
    await Promise.all([
      asking.stop('SIGKILL'),
      site.processes.find(({ stderr }) => stderr.includes('Worker ready')).stop('SIGKILL'),
    ]);
    await site.sql('delete from line_user where line_oa_id = $1', [account.id]);
    await holder.query('commit').finally(() => holder.release());

    await site.start('worker');
    await Promise.all(behind.map((handle) => handle.wait()));
    await api.when('/forgettings', ({ items }) => items[0].state === 'finished');
    expect(await placesWith(account, `Wvy|${PHONE}`)).toEqual([]);
    expect((await jobRow(site, next)).stats.reasons).toEqual([{ reason: 'forgotten', count: 1 }]);
  });
});
