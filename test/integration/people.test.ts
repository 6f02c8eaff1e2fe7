// Who changed what, and forgetting a person. All of friendmap's tables and files are searched, before and after.
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { parse } from 'csv-parse/sync';
import { describe, expect, test, vi } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { forget } from '../../features/people/forget/forget.js';
import { historyOf } from '../../features/people/operations/history.js';
import { apiSettings, caller, inAnHour, sign } from '../support/api.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  errorLog,
  friendsOf,
  holdFriend,
  jobRow,
  phone,
  userId,
  useSite,
} from '../support/cms.js';
import { servicesOf } from '../support/operator.js';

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

describe('forgetting', () => {
  test('takes a person out of every table and file, and leaves everyone else', async () => {
    const THEM = 'zqx|765.?4321';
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
      'Phone,Joined,Note',
      '+66817654321,zqxday,zqx.work@example.com',
      `${phone(3)},someday,sent by ${PHONE}`,
      `${phone(77)},,ZQX.OLD@example.com`,
      ',,zqx.work@example.com',
      `${phone(78)},,stranger\n`,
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
    const [draft, clean] = [await api.upload('x\n817654321\n'), await api.upload(`Phone\n${phone(2)}\n`)];
    await api.upload('%PDF-1.7');
    expect((await api.get(`/uploads/${draft}/preview`)).status).toBe(200);
    expect(failed.stats.error.message).toContain('Zqxname');
    expect(await placesWith(account, THEM)).toEqual(
      ['change_set', 'run', 'staging']
        .map((name) => `friendmap.${name}`)
        .concat('dry-run', 'error', 'friendmap-uploads', 'job')
        .sort(),
    );
    const [before, logBefore] = [await friendsOf(site, account), await logOf(imported)];

    const asked = [
      'forget',
      '--json',
      '--account',
      `${account.id}`,
      '--key',
      'email=Zqx.New@example.com',
      '--by',
      'dpo',
    ];
    const { stdout, stderr, status } = await site.run(asked, { settings: { LOG_LEVEL: 'debug' } });
    expect(status, stderr).toBe(0);
    expect(stdout + stderr).not.toMatch(new RegExp(THEM, 'i'));
    expect(await placesWith(account, THEM)).toEqual([]);
    expect(await friendsOf(site, account)).toEqual(before);
    const { removed, left } = JSON.parse(stdout);
    expect(removed).toMatchObject({ changes: 3, logRows: 6, mentions: 3, uploads: 2, unreadableUploads: 1 });
    expect(left.files.filter(({ kind }) => kind === 'cms').map(({ path }) => path)).toEqual(
      expect.arrayContaining([checked, imported, failed, misread].map((job) => job.file_path)),
    );
    expect(left.files.map(({ kind }) => kind)).toContain('archive');
    expect(left.friendImports).toEqual([listed]);

    const [cee, stranger] = await logOf(imported);
    expect(cee).toMatchObject({
      Phone: phone(3),
      Joined: 'someday',
      Note: '',
      import_reason: 'invalid_date',
    });
    expect(stranger).toEqual(logBefore.at(-1));
    expect((await jobRow(site, checked.id)).validation.faultyValues).toMatchObject([
      { values: [{ value: 'someday' }] },
    ]);
    expect((await api.get(`/uploads/${draft}/preview`)).status).toBe(404);
    expect((await api.get(`/uploads/${clean}/preview`)).status).toBe(200);

    await undo(own);
    const [them, bo] = await friendsOf(site, account);
    expect([them, bo.firstname]).toEqual([before[0], 'Bo']);
    const again = await api.post('/forgettings', byPhone());
    expect(Object.values(again.body.removed)).toEqual([0, 0, 0, 0, 0, 0]);
    expect((await api.get('/forgettings')).body.items).toMatchObject([
      { by: null },
      { by: 'dpo', state: 'finished', removed },
    ]);
  }, 180_000);

  test("leaves the undo and log rows of a relative with the same phone, and of a placeholder's users", async () => {
    const family = (name) => ({
      firstname: name,
      mobile_no: PHONE,
      custom_attribute: { member_id: name.length + name[0] },
    });
    const account = await createAccount(site, { friends: [family('Somchai'), family('Malee')] });
    const [somchai, malee] = account.friendIds;
    const key = [
      ['Phone', 'mobile_no'],
      ['Member', 'custom.member_id'],
    ];
    const file = [
      'Phone,Member,Name,Joined,Email',
      `${PHONE},7S,Somchai,never,till@shop.example`,
      `${PHONE},5M,Malee,never,`,
      `${PHONE},,Somchai,,`,
      `${PHONE},,,,`,
      `${phone(8)},,Eight,,till@shop.example`,
      `${phone(9)},,Nine,,till@shop.example\n`,
    ].join('\n');
    const [logged, tiers] = await Promise.all([
      run(account, { file, key, map: { Joined: 'custom.joined', Email: 'email' } }),
      run(account, { file: 'Member,Tier\n7S,Gold\n5M,Gold\n', key: key[1] }),
    ]);
    const before = await logOf(logged);
    expect(before[3].import_message).toContain(`#${somchai}`);
    const services = servicesOf(site);
    await expect(forget(services, account.id, byPhone())).rejects.toMatchObject({ code: 'several_friends' });

    const { left } = await forget(services, account.id, { friend: `${somchai}` });
    expect(left).toMatchObject({ sharedKeys: ['mobile_no', 'email'], sharedRows: 1 });
    const unsigned = { ...before[3], import_message: expect.stringContaining('was removed') };
    expect(await logOf(logged)).toEqual([before[1], unsigned, before[4], before[5]]);
    await undo(tiers.id);
    expect((await friendsOf(site, account)).map((friend) => friend.custom_attribute.tier)).toEqual([
      'Gold',
      undefined,
    ]);
    expect((await historyOf(services, account.id, { friend: `${malee}` })).items).toHaveLength(2);
  });

  test('finds a friend whom the CMS has deleted by key or by id, also after a crash', async () => {
    const friends = [1, 2, 3].map((n) => ({ mobile_no: phone(n), firstname: `Wvy${n}old` }));
    const account = await createAccount(site, { friends });
    const rows = [1, 2, 3].map((n) => `${phone(n)},Wvy${n}new\n`).join('');
    const api = await caller(site.env, account);
    const mappings = [{ csvColumn: 'Name', target: 'field.firstname' }];
    const uniqueKey = { field: 'mobile_no', csvColumn: 'Phone' };
    await run(account, { file: `Phone,Name\n${rows}`, map: mappings });
    const owing = await run(account, { file: `Phone,Joined\n${rows}`, map: { Joined: 'custom.joined' } });
    await api.createJob(`Phone,Name\n${phone(2)},Wvy2\n`, { uniqueKey, mappings });
    // As if a log could not be stored yet.
    const lines = (await site.getFile(owing.stats.error_log_path))
      .toString()
      .split(/(?<=\n)/)
      .slice(1);
    await site.sql(
      `insert into friendmap.skipped (run_id, row_numbers, lines, format)
       select id, '{2,3,4}', $2, 2 from friendmap.run where job_id = $1 and kind = 'import'`,
      [owing.id, lines],
    );
    await site.sql('delete from line_user where line_oa_id = $1', [account.id]);
    const kept = ['error', 'friendmap.change_set', 'friendmap.skipped'];
    const services = servicesOf(site);

    expect(await placesWith(account, 'Wvy1')).toEqual(kept);
    await forget(services, account.id, byPhone(phone(1)));
    expect(await placesWith(account, 'Wvy1')).toEqual([]);

    const who = { friend: `${account.friendIds[1]}` };
    vi.spyOn(services.storage, 'write').mockRejectedValueOnce(new Error('Cut off'));
    await expect(forget(services, account.id, who)).rejects.toThrow('Cut off');
    expect(await placesWith(account, 'Wvy2old')).toEqual(['friendmap.forgetting_person']);
    expect(await placesWith(account, 'Wvy2')).toEqual(expect.arrayContaining(['error', 'friendmap-uploads']));
    const [{ id, state }] = (await api.get('/forgettings')).body.items;
    expect(state).toBe('interrupted');
    expect(await forget(services, account.id, who)).toMatchObject({
      id,
      state: 'finished',
      removed: { changes: 1, logRows: 2, uploads: 1 },
    });
    expect(await placesWith(account, 'Wvy2')).toEqual([]);
    expect(await placesWith(account, 'Wvy3')).toEqual(kept);
  });

  test('finds a friend whose keys the CMS has emptied, and a deleted one whose file is gone', async () => {
    const friends = [1, 2, 3].map((n) => ({ mobile_no: phone(n), firstname: `Kpj${n}old` }));
    const account = await createAccount(site, { friends });
    const [emptied, deleted] = account.friendIds;
    const api = await caller(site.env, account);
    const rows = [1, 2, 3].map((n) => `${phone(n)},Kpj${n}new,kpj${n}@example.com\n`).join('');
    const job = await api.createJob(`Phone,Name,Email\n${rows}`, {
      uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
      mappings: [
        { csvColumn: 'Name', target: 'field.firstname' },
        { csvColumn: 'Email', target: 'field.email' },
      ],
    });
    await api.finish(job, 'start');
    const services = servicesOf(site);

    await site.sql('update line_user set mobile_no = null, email = null where id = $1', [emptied]);
    const first = await forget(services, account.id, byPhone(phone(1)));
    expect(first).toMatchObject({ removed: { changes: 2, uploads: 1 }, left: { sharedKeys: [] } });
    expect(await placesWith(account, 'Kpj1')).toEqual([]);

    await site.sql('delete from line_user where id = $1', [deleted]);
    expect(await placesWith(account, 'Kpj2')).toEqual(['friendmap.change_set']);
    expect((await forget(services, account.id, byPhone(phone(2)))).left.untraced).toBe(true);
    expect(await placesWith(account, 'Kpj2')).toEqual([]);
    await undo(job);
    expect((await friendsOf(site, account)).map(({ firstname }) => firstname)).toEqual([
      'Kpj1new',
      'Kpj3old',
    ]);
  });

  test('finds by id the phone that the CMS has emptied', async () => {
    const account = await createAccount(site, { friends: [{ mobile_no: PHONE }, { mobile_no: phone(2) }] });
    const [emptied] = account.friendIds;
    await run(account, { file: `Phone,Tier\n${PHONE},Gold\n${phone(2)},Gold\n` });
    await (await caller(site.env, account)).upload(`Phone\n${PHONE}\n`);
    await site.sql('update line_user set mobile_no = null where id = $1', [emptied]);
    expect(await forget(servicesOf(site), account.id, { friend: `${emptied}` })).toMatchObject({
      removed: { changes: 1, uploads: 1 },
      left: { untraced: false },
    });
  });

  test("names the files in a saved import's folder that hold the person, and leaves them", async () => {
    const account = await createAccount(site, { friends: 1 });
    const { id: jobId } = await run(account, { file: `Phone,Tier\n${phone(1)},Gold\n` });
    const api = await caller(site.env, account);
    const { folder } = (await api.post('/saved-imports', { name: 'nightly', jobId })).body;
    await site.putFile(`${folder}theirs.csv`, `Phone,Tier\n${PHONE},Gold\n`);
    await site.putFile(`${folder}others.csv`, `Phone,Tier\n${phone(1)},Gold\n`);
    const { left } = await forget(servicesOf(site), account.id, byPhone());
    expect(left.files).toEqual([{ kind: 'watched', path: `${folder}theirs.csv`, searched: true }]);
    expect(String(await site.getFile(`${folder}theirs.csv`))).toContain(PHONE);
  });

  test('refuses while a run is unfinished or a job is held, and no run begins while it works', async () => {
    const account = await createAccount(site, { friends: 2 });
    const job = { file: `Phone,Tier\n${phone(1)},Gold\n` };
    const [first, second] = [await createJob(site, account, job), await createJob(site, account, job)];
    const runsOf = (id) => site.sql(`select from friendmap.run where job_id = $1 and kind = 'import'`, [id]);
    const services = servicesOf(site);
    const release = await holdFriend(site, account.friendIds[0]);
    const running = await site.client.startImport(first);
    await until('the run to begin', async () => (await runsOf(first)).length > 0);
    await expect(forget(services, account.id, byPhone())).rejects.toMatchObject({ code: 'account_busy' });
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

    let waiting = null;
    const read = services.storage.read.bind(services.storage);
    vi.spyOn(services.storage, 'read').mockImplementationOnce(async (...args) => {
      waiting = await site.client.startImport(second);
      const blocked = `select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
      await until('the run to ask for its place', async () => (await site.sql(blocked)).length > 0);
      expect(await runsOf(second)).toEqual([]);
      expect((await (await caller(site.env, account)).get('/forgettings')).body.items).toMatchObject([
        { state: 'running' },
      ]);
      return read(...args);
    });
    await forget(services, account.id, byPhone());
    expect(await waiting.wait()).toMatchObject({ ending: 'finished' });
  });
});
