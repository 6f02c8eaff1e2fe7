import { expect, onTestFinished, test } from 'vitest';
import { Sql } from '../../db/database.js';
import { progressOf } from '../../db/runs/progress.js';
import { latestRun } from '../../db/runs/runs.js';
import { until } from '../../dev/site/processes.js';
import { allRejectedIds, rejectedIds } from '../../features/friend-import/db/rejected-ids.js';
import {
  automationsFired,
  createAccount,
  createFriendImport,
  endedFriendImport,
  friendsOf,
  userId,
  useSite,
} from '../support/cms.js';
import { profileOf, useLine } from '../support/stand-ins.js';
import { workflowOf } from '../support/workflows.js';

const line = useLine();
const site = useSite(['worker', 'bridge'], async () => ({
  LINE_API_URL: await line.url,
  LINE_REQUESTS_PER_SECOND: '200',
  CHUNK_SIZE: '60',
}));

const sql = new Sql(() => site.pool, 'public');

const idsFrom = (first, count) => Array.from({ length: count }, (_, index) => userId(first + index));

async function importIds(account, file, { fileName, ...options } = {}) {
  const id = await createFriendImport(site, account, Array.isArray(file) ? file.join('\n') : file, fileName);
  await site.publish({ lineUserImportId: id, options });
  return endedFriendImport(site, id);
}

function detailsOf({ id }) {
  return site.sql(
    `select line_user_id as id, status, line_user_profile as profile, error_message as message
     from line_user_import_detail where import_id = $1 order by line_user_id collate "C", status`,
    [id],
  );
}

test('each row gets its detail, and LINE is asked once about each stranger alone', async () => {
  const [friend, stranger, unknown] = [userId(1), userId(0xabc), userId(0xdef)];
  const asked = line.channel('mixed', (id) => (id === unknown ? 404 : 200));
  const account = await createAccount(site, { friends: 1, token: 'mixed' });
  const cells = [friend, ` ${stranger.toUpperCase()} `, unknown, stranger, 'U123', unknown, ''];
  const file = `Name;LINE user ID\r\n${cells.map((cell) => `Someone;${cell}\r\n`).join('')}\r\n`;
  const row = await importIds(account, file, { fileName: 'Old System.CSV' });

  expect(row).toMatchObject({
    status: 'completed',
    total_records: 7,
    total_processed: 7,
    process_attempt: 1,
    summary_stats: { total: 7, insert: 1, exist: 2, undefined: 2, error_format: 2 },
    archive_path: `private/${account.hash}/line-user-import/${row.id}.csv`,
    note: null,
  });
  expect((await site.getFile(row.archive_path)).toString()).toBe(file);
  expect(await detailsOf(row)).toMatchObject([
    { id: '', status: 'error_format', message: expect.stringMatching(/^Row 8 has no LINE user id/) },
    { id: friend, status: 'exist', profile: null, message: null },
    { id: stranger, status: 'insert', profile: profileOf(stranger), message: null },
    { id: stranger, status: 'exist' },
    { id: unknown, status: 'undefined' },
    { id: unknown, status: 'undefined' },
    { id: 'U123', status: 'error_format', message: expect.stringMatching(/^Row 6 is not a LINE user id/) },
  ]);
  expect(asked.map((request) => request.userId).sort()).toEqual([stranger, unknown]);
  const { displayName, pictureUrl } = profileOf(stranger);
  expect(
    await site.sql('select * from line_user where line_oa_id = $1 order by id offset 1', [account.id]),
  ).toMatchObject([
    { user_id: stranger, organization_id: 7, display_name: displayName, picture_url: pictureUrl },
  ]);
  expect(await automationsFired(site, account)).toBe(0);
});

test("without a token no profile is needed, another account's friend is new, and a repeat changes nothing", async () => {
  await createAccount(site, { friends: 300 });
  const account = await createAccount(site, { friends: 10 });
  const row = await importIds(account, [...idsFrom(1, 300), ...Array(200).fill(userId(77))]);
  expect(row.summary_stats).toEqual({ total: 500, insert: 290, exist: 210, undefined: 0, error_format: 0 });
  expect(await site.client.handle({ kind: 'friend_import', id: row.id }).wait()).toMatchObject({
    status: 'completed',
  });

  expect(await (await site.client.startFriendImport(row.id)).wait()).toEqual({
    ending: 'finished',
    status: 'completed',
  });
  expect(await endedFriendImport(site, row.id)).toEqual(row);
  expect(await detailsOf(row)).toHaveLength(500);
  expect(await friendsOf(site, account)).toHaveLength(300);
});

test('429 and 5xx are asked again, several at a time and within the rate', async () => {
  const refusals = new Map([
    [userId(5), [429, 429]],
    [userId(70), [500]],
    [userId(71), [503]],
  ]);
  let [open, mostOpen] = [0, 0];
  const asked = line.channel('busy', async (id) => {
    mostOpen = Math.max(mostOpen, ++open);
    await new Promise((resolve) => setTimeout(resolve, 20));
    open--;
    return refusals.get(id)?.shift() ?? 200;
  });
  const row = await importIds(await createAccount(site, { token: 'busy' }), idsFrom(1, 600));
  expect(row).toMatchObject({ status: 'completed', summary_stats: { insert: 600 } });
  expect(asked).toHaveLength(604);
  expect(mostOpen).toBeGreaterThan(1);
  // A limit, not a speed: a slower machine only makes this span longer.
  expect(asked.at(-1).at - asked[0].at).toBeGreaterThan((600 / 200) * 1000);
});

test.each([401, 403])(
  '%i fails the import with a note that names the token, but does not hold it',
  async (status) => {
    line.channel(`refused-${status}`, () => status);
    const account = await createAccount(site, { token: `refused-${status}` });
    const row = await importIds(account, idsFrom(1, 3));
    expect(row).toMatchObject({ status: 'failed', note: expect.stringContaining('channel access token') });
    expect(row.note).not.toContain(`refused-${status}`);
    expect(await friendsOf(site, account)).toEqual([]);
  },
);

test("it stops when the file's first 200 ids are all unknown, and not if one is known", async () => {
  const ids = idsFrom(1, 300).reverse();
  const asked = line.channel('elsewhere', (id) => (ids.indexOf(id) < 200 ? 404 : 200));
  const stopped = await importIds(await createAccount(site, { token: 'elsewhere' }), ids);
  expect(stopped).toMatchObject({ status: 'failed', note: expect.stringContaining('another provider') });
  expect(asked).toHaveLength(200);
  expect(stopped.summary_stats).toEqual({
    total: 300,
    insert: 0,
    exist: 0,
    undefined: 180,
    error_format: 0,
    new: 120,
  });

  line.channel('sparse', (id) => (id === ids[199] ? 200 : 404));
  const sparse = await importIds(await createAccount(site, { token: 'sparse' }), ids);
  expect(sparse).toMatchObject({ status: 'completed', summary_stats: { insert: 1, undefined: 299 } });
});

test.each([
  ['first', [userId(1), ...idsFrom(2, 260)]],
  ['last', [...idsFrom(2, 260), userId(1)]],
])('200 unknown ids do not stop a file whose %s id is a friend', async (place, ids) => {
  line.channel(`blocked-${place}`, (id) => (id === userId(260) ? 200 : 404));
  const row = await importIds(await createAccount(site, { friends: 1, token: `blocked-${place}` }), ids);
  expect(row).toMatchObject({ status: 'completed', summary_stats: { insert: 1, exist: 1, undefined: 259 } });
});

test('a friend whom the database refuses or drops is reported with the cause, and the rest go on', async () => {
  line.channel('strict');
  const account = await createAccount(site, { token: 'strict' });
  const ours = `line_oa_id = ${account.id}`;
  await site.sql(`
    alter table line_user add constraint not_three check (not (${ours} and user_id = '${userId(3)}'));
    create unique index one_of_a_name on line_user (display_name) where ${ours};
    insert into line_user (line_oa_id, organization_id, user_id, display_name)
      values (${account.id}, 7, '${userId(999)}', '${profileOf(userId(4)).displayName}');
    create function picky() returns trigger language plpgsql as $$ begin
      if new.user_id = '${userId(70)}' then return null; end if;
      if new.user_id = tg_argv[0] then raise 'On the list of %', tg_when; end if;
      return new;
    end $$;
    create trigger picky before insert on line_user for each row when (new.${ours})
      execute function picky('${userId(71)}');
    create constraint trigger late after insert on line_user initially deferred for each row when (new.${ours})
      execute function picky('${userId(72)}');`);
  onTestFinished(() =>
    site.sql(
      'drop function picky cascade; drop index one_of_a_name; alter table line_user drop constraint not_three',
    ),
  );

  const row = await importIds(account, [...idsFrom(1, 100), userId(3)]);
  expect(row).toMatchObject({
    status: 'completed',
    summary_stats: { total: 101, insert: 95, exist: 0, error_format: 6 },
  });
  const rejected = await rejectedIds(sql, row.id, { limit: 10 });
  expect(rejected.map(({ message }) => message)).toEqual(
    [
      /^Row 3:.*not_three/,
      /^Row 4:.*one_of_a_name/,
      /^Row 70:.*dropped/,
      /^Row 71:.*list of BEFORE/,
      /^Row 72:.*list of AFTER/,
      /^Row 101:.*not_three/,
    ].map((words) => expect.stringMatching(words)),
  );
  expect(await friendsOf(site, account)).toHaveLength(96);
});

test('the CMS wins when it and the import add the same friends in opposite orders', async () => {
  const account = await createAccount(site);
  const cms = await site.pool.connect();
  onTestFinished(() => cms.release(true));
  const add = (n) =>
    cms.query(
      `insert into line_user (line_oa_id, organization_id, user_id, display_name) values ($1, 7, $2, 'CMS')
       on conflict do nothing`,
      [account.id, userId(n)],
    );
  await cms.query(`begin; set local lock_timeout = '5s'`);
  await add(50);
  const id = await createFriendImport(site, account, idsFrom(1, 50).join('\n'));
  await site.publish({ lineUserImportId: id });
  const blocked = 'select from pg_stat_activity where $1 = any (pg_blocking_pids(pid))';
  const isBlocked = async () => (await site.sql(blocked, [cms.processID])).length > 0;
  await until('the import to wait for the CMS', isBlocked, { everyMs: 5 });
  const { rowCount: addedByCms } = await add(1);

  await until('the other friends', async () => (await friendsOf(site, account)).length === 49 - addedByCms);
  await cms.query('commit');
  const row = await endedFriendImport(site, id);
  expect(row.summary_stats).toEqual({
    total: 50,
    insert: 49 - addedByCms,
    exist: 1 + addedByCms,
    undefined: 0,
    error_format: 0,
  });
  expect(await detailsOf(row)).toHaveLength(50);
});

test('a pasted list loses no line, and its notes and details are in its language', async () => {
  const account = await createAccount(site);
  const list = ['userId', `1. "${userId(1)}`, `สมชาย, [${userId(2)}]`, `${userId(3)}, ${userId(1)}`];
  const row = await importIds(account, list, { headerRow: 0, language: 'th' });
  expect(row.summary_stats).toEqual({ total: 5, insert: 3, exist: 1, undefined: 0, error_format: 1 });
  expect(await rejectedIds(sql, row.id, { limit: 5 })).toMatchObject([
    { row: 1, text: 'userId', message: expect.stringMatching(/^แถว 1 ไม่ใช่/) },
  ]);
  expect((await importIds(account, 'somchai', { language: 'th' })).note).toMatch(
    /ไม่มีไอดีผู้ใช้ LINE.*\(missing_column\)$/,
  );
});

test('rejected rows are paged and streamed in file order, and those with random ids follow', async () => {
  const lines = Array.from({ length: 5200 }, (_, index) =>
    index % 100 ? `bad ${9000 - index}` : userId(index),
  );
  const { id } = await importIds(await createAccount(site), lines);
  await site.sql(
    `insert into line_user_import_detail (id, import_id, line_user_id, status)
     select gen_random_uuid(), $1, 'old', 'undefined' from generate_series(1, 500)`,
    [id],
  );
  const streamed = [];
  for await (const page of allRejectedIds(sql, id)) streamed.push(...page);
  expect(streamed.map(({ row, text }) => [row, text])).toEqual([
    ...lines.map((text, index) => [index + 1, text]).filter(([, text]) => text.startsWith('bad')),
    ...Array(500).fill([null, 'old']),
  ]);

  const paged = [];
  for (let page = []; paged.length === 0 || page.length > 0; paged.push(...page))
    page = await rejectedIds(sql, id, { limit: 200, after: paged.at(-1)?.id });
  expect(paged).toEqual(streamed);
});

test('while LINE is down the import says so and holds no slot, and then asks only what it lacks', async () => {
  let isDown = true;
  const asked = line.channel('outage', (id) => (isDown && id === userId(30) ? 503 : 200));
  const id = await createFriendImport(
    site,
    await createAccount(site, { token: 'outage' }),
    idsFrom(1, 40).join('\n'),
  );
  await site.publish({ lineUserImportId: id });
  const waiting = await until('the import to wait', async () => {
    const run = await latestRun(sql, { kind: 'friend_import', id });
    return run && (await progressOf(sql, run)).waiting;
  });
  expect(waiting.reason).toMatch(/line/);
  const workflow = workflowOf(site, site.client.handle({ kind: 'friend_import', id }));
  const isRetried = async () => (await workflow.describe()).raw.pendingActivities[0]?.attempt > 1;
  await until('the step to leave its worker', isRetried, { everyMs: 200 });

  isDown = false;
  expect(await endedFriendImport(site, id)).toMatchObject({
    status: 'completed',
    summary_stats: { insert: 40 },
  });
  expect(asked.filter((request) => request.userId !== userId(30))).toHaveLength(39);
});

test('a friend whom the CMS adds meanwhile exists, and stays as the CMS wrote it', async () => {
  const account = await createAccount(site, { token: 'racing' });
  line.channel('racing', async (id) => {
    const add = `insert into line_user (line_oa_id, organization_id, user_id, display_name) values ($1, 7, $2, 'CMS')`;
    if (id === userId(2)) await site.sql(add, [account.id, id]);
    return 200;
  });
  expect((await importIds(account, idsFrom(1, 3))).summary_stats).toMatchObject({ insert: 2, exist: 1 });
  expect(await friendsOf(site, account)).toContainEqual(
    expect.objectContaining({ user_id: userId(2), display_name: 'CMS' }),
  );
});

test('it reports progress, and a cancel keeps what was added, even while LINE is down', async () => {
  const ids = idsFrom(1, 100);
  line.channel('down', (id) => (ids.indexOf(id) < 60 ? 200 : 503));
  const account = await createAccount(site, { token: 'down' });
  const id = await createFriendImport(site, account, ids.join('\n'));
  const handle = await site.client.startFriendImport(id);
  await until('the first chunk', async () => (await friendsOf(site, account)).length === 60);
  expect(await handle.progress()).toMatchObject({ phase: 'processing', total: 100 });
  expect((await site.run(['cancel', String(id), '--friends'])).status).toBe(0);
  const row = await endedFriendImport(site, id);
  expect(row).toMatchObject({
    status: 'failed',
    total_records: 100,
    total_processed: 60,
    summary_stats: { total: 100, insert: 60, new: 40 },
    note: expect.stringContaining('cancelled'),
  });
  expect((await detailsOf(row)).map(({ id, status }) => [id, status])).toEqual(
    ids.map((id, index) => [id, index < 60 ? 'insert' : 'new']),
  );

  line.channel('down');
  await handle.wait();
  await site.sql(`update line_user_import set status = 'new' where id = $1`, [id]);
  await (await site.client.startFriendImport(id)).wait();
  const again = await endedFriendImport(site, id);
  expect(again).toMatchObject({
    status: 'completed',
    process_attempt: 2,
    note: null,
    summary_stats: { insert: 40, exist: 60 },
  });
  expect(again.summary_stats.new).toBeUndefined();
  expect(await detailsOf(again)).toHaveLength(100);
});

test.each([
  ['', /empty/],
  ['Name,Phone\nAnn,0812345678\n', /no LINE user id/],
])('the file %j fails with its cause in the note', async (file, note) => {
  const row = await importIds(await createAccount(site), file);
  expect(row).toMatchObject({ status: 'failed', note: expect.stringMatching(note) });
});

test('a stopped import ends even if the CMS refuses the details of its unreached rows', async () => {
  const account = await createAccount(site, { token: 'not a token' });
  const id = await createFriendImport(site, account, idsFrom(1, 3).join('\n'));
  await site.sql(`alter table line_user_import_detail add constraint not_these check (import_id <> ${id})`);
  await site.publish({ lineUserImportId: id });
  const row = await endedFriendImport(site, id);
  expect(row).toMatchObject({ status: 'failed', summary_stats: { total: 3, new: 3 } });
  expect(row.note).toMatch(/\(token_refused\)$/);
  expect(await detailsOf(row)).toEqual([]);
});
