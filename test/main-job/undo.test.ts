import { expect, onTestFinished, test } from 'vitest';
import { findJob } from '../../db/cms/jobs.js';
import { until } from '../../dev/site/processes.js';
import { importToUndo, undoStateOf } from '../../features/undo/operations/undo.js';
import {
  automationsFired,
  createAccount,
  createJob,
  friendsOf,
  holdFriend,
  jobRow,
  jobWhen,
  phone,
  runJob,
  tierFile,
  useSite,
} from '../support/cms.js';
import { servicesOf } from '../support/operator.js';
import { inPhase, upkeepOf } from '../support/workflows.js';

const site = useSite(['worker', 'bridge'], { CHUNK_SIZE: '10' });

async function undo(id, ...flags) {
  const { status, stdout } = await site.run(['undo', String(id), '--json', ...flags]);
  return { status, ...JSON.parse(stdout) };
}

/** Without the command line's start-up. Gives the counts. */
async function undoNow(id, options = {}) {
  const { ending, counts } = await (await site.client.startUndo(id, options)).wait();
  expect(ending).toBe('finished');
  return counts;
}

async function withJob(id, ask) {
  const { db } = servicesOf(site);
  return ask(db, await findJob(db, id));
}
const undoState = (id) => withJob(id, undoStateOf);
const mayUndo = (id) => withJob(id, (db, job) => importToUndo(db, job, { force: false }));

const attributesOf = async (account) => (await friendsOf(site, account)).map((friend) => friend.attributes);

test('later edits stay, the trigger is quiet, and a second call changes nothing', async () => {
  const account = await createAccount(site, { friends: 3 });
  const rows = [1, 2, 3].map((n) => `${phone(n)},Gold,${n}@example.com`);
  const map = { Tier: 'custom.tier', Email: 'email' };
  const { id } = await runJob(site, account, { file: ['Phone,Tier,Email', ...rows].join('\n'), map });
  const [, edited, deleted] = account.friendIds;
  await site.sql(`update line_user set custom_attribute = '{"tier": "Mine", "city": "Nan"}' where id = $1`, [
    edited,
  ]);
  await site.sql('delete from line_user where id = $1', [deleted]);

  expect(await undo(id)).toEqual({ status: 0, restored: 3, kept: 3, deleted: 2 });
  expect(await friendsOf(site, account)).toMatchObject([
    { email: null, attributes: null },
    { email: null, custom_attribute: { tier: 'Mine', city: 'Nan' } },
  ]);
  expect(await automationsFired(site, account)).toBe(1);
  const job = await jobRow(site, id);
  expect(job).toMatchObject({ status: 'success', stats: { updated: 3, undo: { restored: 3, kept: 3 } } });

  await site.sql(`update line_user set email = '1@example.com' where line_oa_id = $1`, [account.id]);
  const before = await friendsOf(site, account);
  expect(await undo(id)).toEqual({ status: 0, restored: 3, kept: 3, deleted: 2 });
  expect(await (await site.client.startUndo(id)).wait()).toEqual({ ending: 'finished', status: 'success' });
  expect([await friendsOf(site, account), await jobRow(site, id)]).toEqual([before, job]);
});

test('a later job on the same target is in the way, unless it is undone or the undo is forced', async () => {
  const account = await createAccount(site, { friends: 1 });
  const first = await runJob(site, account, { file: tierFile(1, () => 'Gold') });
  await runJob(site, account, { file: tierFile(1, () => 'Nan'), map: { Tier: 'custom.city' } });
  await runJob(site, account, { file: 'Broken' });
  const confirming = await runJob(site, account, { file: tierFile(1, () => 'Gold') });
  const last = await runJob(site, account, { file: tierFile(1, () => 'Silver') });

  const message = expect.stringContaining(`Job ${confirming.id} has since mapped custom.tier`);
  expect(await undo(first.id)).toMatchObject({ status: 2, error: { code: 'later_job', message } });
  expect(await (await site.client.startUndo(first.id)).wait()).toEqual({
    ending: 'failed',
    code: 'later_job',
    message,
  });
  expect(await undo(confirming.id, '--force')).toEqual({ status: 0, restored: 0, kept: 0 });
  expect(await undo(last.id)).toEqual({ status: 0, restored: 1, kept: 0 });
  expect(await undo(first.id)).toEqual({ status: 0, restored: 1, kept: 0 });
  expect(await attributesOf(account)).toEqual(['{"city": "Nan"}']);
});

test("it refuses a running job, and waits for the account's turn", async () => {
  const account = await createAccount(site, { friends: 2 });
  const done = await runJob(site, account, { file: tierFile(1) });
  const release = await holdFriend(site, account.friendIds[1]);
  const running = await createJob(site, account, { file: tierFile(2), map: { Tier: 'custom.city' } });
  await inPhase(await site.client.startImport(running), 'processing');
  expect(await undo(running)).toMatchObject({ status: 2, error: { code: 'job_unfinished' } });

  const handle = await site.client.startUndo(done.id);
  await inPhase(handle, 'waiting');
  await release();
  expect(await handle.wait()).toMatchObject({ counts: { restored: 1, kept: 0 } });
  expect(await attributesOf(account)).toEqual(['{"city": "Tier 1"}', '{"city": "Tier 2"}']);
});

test('an undo that was cancelled does the rest when it is called again', async () => {
  const account = await createAccount(site, { friends: 50 });
  const { id } = await runJob(site, account, { file: tierFile(50) });
  const release = await holdFriend(site, account.friendIds.at(-1));
  const handle = await site.client.startUndo(id);
  await until('it to stall', async () => (await handle.progress()).processed === 49);
  await site.run(['cancel', String(id)]);
  expect(await handle.wait()).toEqual({ ending: 'cancelled' });
  expect((await jobRow(site, id)).stats.undo).toEqual({ restored: 49, kept: 0, cancelled: true });
  await release();
  expect(await undo(id)).toEqual({ status: 0, restored: 50, kept: 0 });
  expect(new Set(await attributesOf(account))).toEqual(new Set([null]));
});

test('an old value that a constraint now refuses is kept, and a repeat restores it', async () => {
  const friends = [1, 2].map((n) => ({ mobile_no: phone(n), firstname: `Old ${n}` }));
  const account = await createAccount(site, { friends });
  const { id } = await runJob(site, account, { file: tierFile(2), map: { Tier: 'firstname' } });
  const names = async () => (await friendsOf(site, account)).map((friend) => friend.firstname);
  expect(await undoState(id)).toEqual({ state: 'none', until: expect.any(Date) });
  await site.sql(`alter table line_user add constraint no_old check (firstname <> 'Old 1')`);
  onTestFinished(() => site.sql('alter table line_user drop constraint if exists no_old'));
  expect(await undo(id)).toEqual({ status: 0, restored: 1, kept: 1, refused: 1 });
  expect(await names()).toEqual(['Tier 1', 'Old 2']);
  expect(await undoState(id)).toEqual({ state: 'partial', until: expect.any(Date) });

  await site.sql('alter table line_user drop constraint no_old');
  expect(await undoNow(id)).toMatchObject({ restored: 2, kept: 0 });
  expect(await names()).toEqual(['Old 1', 'Old 2']);
  expect(await undoState(id)).toEqual({ state: 'done', until: null });
});

test('a friend who was out of sight is restored by a repeat', async () => {
  const [account, elsewhere] = [await createAccount(site, { friends: 2 }), await createAccount(site)];
  const { id } = await runJob(site, account, { file: tierFile(2) });
  const moveTo = (to) =>
    site.sql('update line_user set line_oa_id = $1 where id = $2', [to.id, account.friendIds[0]]);
  await moveTo(elsewhere);
  expect(await undoNow(id)).toMatchObject({ restored: 1, kept: 1 });
  expect((await undoState(id)).state).toBe('done');
  await moveTo(account);
  expect(await undoNow(id)).toMatchObject({ restored: 2, kept: 0 });
  expect(await attributesOf(account)).toEqual([null, null]);
});

test('a job that was cancelled and run again is undone whole', async () => {
  const account = await createAccount(site, { friends: 30 });
  const release = await holdFriend(site, account.friendIds.at(-1));
  const id = await createJob(site, account, { file: tierFile(30) });
  const handle = await site.client.startImport(id);
  await jobWhen(site, id, 'to stall', ({ stats }) => stats?.updated === 29);
  await handle.cancel();
  expect(await handle.wait()).toEqual({ ending: 'cancelled' });
  await release();
  // So that both runs change this friend.
  await site.sql(`update line_user set custom_attribute = '{"tier": "Mine"}' where id = $1`, [
    account.friendIds[0],
  ]);
  await site.sql(`update import_mapping_job set status = 'pending' where id = $1`, [id]);
  expect((await (await site.client.startImport(id)).wait()).counts).toMatchObject({
    updated: 2,
    unchanged: 28,
  });

  expect(await undoNow(id)).toMatchObject({ total: 30, processed: 30, restored: 30, kept: 1 });
  expect(await attributesOf(account)).toEqual(['{"tier": "Mine"}', ...Array(29).fill(null)]);
});

test('jobs that set, add and tag are undone oldest first, down to NULL', async () => {
  const attributes = { tier: 'string', city: 'string', total: 'number', tags: 'list' };
  const account = await createAccount(site, { friends: 2, attributes });
  const give = async (value, target, mode) =>
    (await runJob(site, account, { file: tierFile(2, () => value), map: { Tier: { target, mode } } })).id;
  const jobs = [
    await give('Silver', 'custom.tier'),
    await give('0.1', 'custom.total', 'add'),
    await give('vip', 'custom.tags'),
    await give('Gold', 'custom.tier'),
    await give('0.2', 'custom.total', 'add'),
    await give('new', 'custom.tags'),
  ];
  await site.sql(
    `update line_user set custom_attribute = custom_attribute || '{"total": 7.3, "tags": ["vip", "new", "mine"]}'
     where id = $1`,
    [account.friendIds[1]],
  );
  for (const id of jobs.slice(0, 3)) await undoNow(id, { force: true });
  expect((await friendsOf(site, account)).map((friend) => friend.custom_attribute)).toEqual([
    { tier: 'Gold', total: 0.2, tags: ['new'] },
    { tier: 'Gold', total: 7.2, tags: ['new', 'mine'] },
  ]);
  for (const id of jobs.slice(3)) await undoNow(id);
  expect(await attributesOf(account)).toEqual([null, '{"tags": ["mine"], "total": 7}']);
});

test('an overwrite that an edit has made final keeps an earlier addition from being subtracted', async () => {
  const account = await createAccount(site, { friends: 1 });
  const give = async (value, mode) =>
    (
      await runJob(site, account, {
        file: tierFile(1, () => value),
        map: { Tier: { target: 'custom.total', mode } },
      })
    ).id;
  const [added, set] = [await give('5', 'add'), await give('100', 'set')];
  await site.sql(`update line_user set custom_attribute = '{"total": 101}' where line_oa_id = $1`, [
    account.id,
  ]);
  for (const id of [set, added]) expect(await undoNow(id)).toMatchObject({ restored: 0, kept: 1 });
  expect(await attributesOf(account)).toEqual(['{"total": 101}']);
});

test('a later job is in the way only where it gave the same friend the same target', async () => {
  const account = await createAccount(site, { friends: 3 });
  const map = { Tier: 'custom.tier', City: 'custom.city' };
  const run = (...rows) =>
    runJob(site, account, {
      file: `Phone,Tier,City\n${rows.map(([n, cells]) => `${phone(n)},${cells}\n`).join('')}`,
      map,
    });
  const first = await run([1, 'Gold,'], [2, 'Gold,']);
  await run([1, ',Nan'], [3, 'Gold,Nan']);
  await run([1, ',Nan'], [3, 'Gold,Nan']);
  await expect(mayUndo(first.id)).resolves.toBeDefined();

  const confirming = await run([2, 'Gold,Trat']);
  await expect(mayUndo(first.id)).rejects.toMatchObject({
    fault: { code: 'later_job', params: { job: confirming.id, targets: ['custom.tier'] } },
  });
});

test("a job of the Go worker's cannot be undone", async () => {
  const id = await createJob(site, await createAccount(site), {});
  await site.sql(`update import_mapping_job set status = 'success' where id = $1`, [id]);
  expect(await undo(id)).toMatchObject({ status: 2, error: { code: 'not_undoable' } });
});

test('after 30 days undo is refused, and the Schedule deletes the personal data', async () => {
  const account = await createAccount(site, { friends: 1 });
  const importChecked = async (tier, target) => {
    const id = await createJob(site, account, { file: tierFile(2, () => tier), map: { Tier: target } });
    await (await site.client.startDryRun(id)).wait();
    await (await site.client.startImport(id)).wait();
    return jobRow(site, id);
  };
  const [old, recent] = [
    await importChecked('Expired', 'custom.tier'),
    await importChecked('Recent', 'custom.city'),
  ];
  const upload = `private/${account.hash}/friendmap-uploads/old.csv`;
  await site.putFile(upload, 'Expired');
  await site.sql(
    `insert into friendmap.upload values (gen_random_uuid(), $1, $2, 'a', now() - interval '31 days')`,
    [account.id, upload],
  );
  const age = `update friendmap.run set finished_at = now() - $2 * interval '1 day' where job_id = $1`;
  await site.sql(age, [old.id, 30.1]);
  await site.sql(age, [recent.id, 29.9]);
  expect(await undo(old.id)).toMatchObject({ status: 2, error: { code: 'undo_expired' } });

  await upkeepOf(site).trigger('ALLOW_ALL');
  await until('the purge', async () => (await site.sql('select from friendmap.upload')).length === 0);
  const purged = await jobRow(site, old.id);
  expect(purged).toMatchObject({
    error_log_path: null,
    stats: { updated: 1 },
    validation: { willUpdate: 1 },
  });
  expect(JSON.stringify(purged)).not.toMatch(/Expired|"changes"|error_\d/);
  for (const path of [old.error_log_path, old.validation.error_log_path, upload]) {
    await expect(site.getFile(path)).rejects.toMatchObject({ name: 'NoSuchKey' });
  }
  for (const { tablename } of await site.sql(
    `select tablename from pg_tables where schemaname = 'friendmap'`,
  )) {
    expect(await site.sql(`select from friendmap.${tablename} t where t::text like '%Expired%'`)).toEqual([]);
  }
  expect(await jobRow(site, recent.id)).toEqual(recent);
  expect(await undo(recent.id)).toEqual({ status: 0, restored: 1, kept: 0 });
});
