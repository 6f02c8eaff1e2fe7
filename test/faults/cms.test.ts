import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  endedJob,
  errorLog,
  friendsOf,
  jobWhen,
  phone,
  tierFile,
  userId,
} from '../support/cms.js';
import { timesWritten } from '../support/gates.js';
import {
  COUNTS,
  MIDDLE,
  newTrial,
  outcomeOf,
  trialHeldIn,
  trialSite,
  undisturbedOutcome,
} from '../support/trial.js';
import { useSharedServers } from './servers.js';

const servers = useSharedServers();

async function siteWithWorker(context, settings = {}) {
  const site = await trialSite(context, servers.env, settings);
  await site.start('worker');
  return site;
}

async function cmsTransaction(context, site) {
  const cms = await site.pool.connect();
  context.onTestFinished(() => cms.release(true));
  await cms.query('begin');
  return cms;
}

const SET_CITY = `update line_user set custom_attribute = coalesce(custom_attribute, '{}') || '{"city": "Trat"}'`;

describe.concurrent('the CMS, meanwhile,', () => {
  test('edits every friend again and again, and loses no edit', async (context) => {
    const site = await siteWithWorker(context);
    const expected = await undisturbedOutcome(site);
    const trial = await trialHeldIn(site, 'buildLookup');
    const visit = `update line_user set custom_attribute = coalesce(custom_attribute, '{}')
      || jsonb_build_object('visits', coalesce((custom_attribute -> 'visits')::integer, 0) + 1) where id = $1`;
    let [rounds, ended] = [0, false];
    const editing = (async () => {
      for (; !ended; rounds++) await Promise.all(trial.account.friendIds.map((id) => site.sql(visit, [id])));
    })();
    await trial.gate.open();
    await endedJob(site, trial.id);
    ended = true;
    await editing;

    const friends = expected.friends.map(({ custom_attribute, ...friend }) => ({
      ...friend,
      custom_attribute: { ...custom_attribute, visits: rounds },
      attributes: expect.any(String),
    }));
    expect(await outcomeOf(site, trial)).toEqual({ ...expected, friends, automations: 300 * rounds });
  });

  test('commits an edit and a delete that a chunk has run into', async (context) => {
    const site = await siteWithWorker(context);
    const trial = await newTrial(site);
    const [edited, deleted] = [trial.account.friendIds[MIDDLE - 1], trial.account.friendIds[MIDDLE]];
    const cms = await cmsTransaction(context, site);
    await cms.query(`${SET_CITY}, firstname = 'Mali' where id = $1`, [edited]);
    await cms.query('delete from line_user where id = $1', [deleted]);
    await site.client.startImport(trial.id);
    await until('the other chunks', async () => (await timesWritten(site, trial.account))[1] > 200);
    await cms.query('commit');

    const { counts, friends, written } = await outcomeOf(site, trial);
    expect(counts).toMatchObject({ ...COUNTS, updated: COUNTS.updated - 1, noMatch: COUNTS.noMatch + 1 });
    expect(written).toEqual({ 1: COUNTS.updated - 1 });
    expect(friends).toHaveLength(299);
    expect(friends[MIDDLE - 1]).toMatchObject({
      firstname: 'Mali',
      email: `${MIDDLE}@example.com`,
      custom_attribute: { city: 'Trat', tier: `Tier ${MIDDLE}` },
    });
  });

  test('has a check and a unique constraint, which refuse one friend each', async (context) => {
    const site = await siteWithWorker(context);
    await site.sql(`alter table line_user add constraint no_55 check (email <> '55@example.com');
      alter table line_user add constraint one_email unique (line_oa_id, email) deferrable initially deferred`);
    const trial = await newTrial(site);
    await site.sql(`update line_user set email = '201@example.com' where id = $1`, [
      trial.account.friendIds[2],
    ]);
    await site.client.startImport(trial.id);

    const { stats } = await endedJob(site, trial.id);
    expect(stats).toMatchObject({ ...COUNTS, updated: COUNTS.updated - 2, errors: COUNTS.errors + 2 });
    const refused = (await errorLog(site, stats.error_log_path)).filter(
      (row) => row.import_reason === 'write_rejected',
    );
    expect(refused.map((row) => row.Email)).toEqual(['201@example.com', '55@example.com']);
    expect(await timesWritten(site, trial.account)).toEqual({ 1: COUNTS.updated - 2 });
  });
});

const TO_EMAIL = { Tier: 'email' };
const OURS = `from pg_stat_activity where datname = current_database() and application_name like 'friendmap run%'`;

/** Until the job ends, the CMS looks for a friend whom the job holds, and waits for that friend. */
async function cmsWaitsDuring(context, site, account, id) {
  const cms = await site.pool.connect();
  context.onTestFinished(() => cms.release(true));
  // The promise is about a second. The rest allows for a busy machine.
  await cms.query(`set lock_timeout = '2s'`);
  const waits = [];
  let job = null;
  const ending = endedJob(site, id, { seconds: 150 }).then((ended) => (job = ended));
  for (let turn = 0; !job; turn++) {
    const friend = account.friendIds[(turn * 37) % account.friendIds.length];
    const lock = (how) => cms.query(`select from line_user where id = $1 for update ${how}`, [friend]);
    if ((await lock('skip locked')).rowCount === 1) await Promise.race([sleep(5), ending]);
    else {
      const began = performance.now();
      await lock('');
      waits.push(Math.round(performance.now() - began));
    }
  }
  expect(waits.length).toBeGreaterThan(0);
  await context.annotate(`The CMS waited ${waits.length} times, at most ${Math.max(...waits)} ms`);
  return job;
}

describe('the CMS comes first', () => {
  let site = null;
  const cleanUps = [];
  beforeAll(async () => {
    site = await trialSite({ onTestFinished: (cleanUp) => cleanUps.push(cleanUp) }, servers.env, {
      CHUNK_SIZE: '500',
    });
    const url = new URL(site.env.DATABASE_URL);
    [url.username, url.password] = [site.name, 'secret'];
    // A role of its own, as a superuser passes over row-level security.
    await site.sql(`
      create role ${site.name} login password 'secret';
      grant temporary on database ${site.name} to ${site.name};
      grant usage on schema friendmap to ${site.name};
      grant all on all tables in schema public, friendmap to ${site.name};
      grant all on all sequences in schema public, friendmap to ${site.name};
      alter role ${site.name} set statement_timeout = '2s';
      create unique index one_email on line_user (line_oa_id, email);
      alter table line_user enable row level security;
      create policy everyone on line_user using (true);
      create function slow() returns trigger language plpgsql as $$
      begin
        if new.email like 'slow%' then perform pg_sleep(0.005);
        elsif new.email like 'sleepy%' then perform pg_sleep(0.8);
        elsif new.email like 'asleep%' then perform pg_sleep(5);
        elsif new.email like 'banned%' then raise 'Not this one' using errcode = '45000';
        elsif new.email like 'dropped%' then return null;
        end if;
        return new;
      end $$;
      create trigger slow before update on line_user for each row execute function slow()`);
    const worker = await site.start('worker', { DATABASE_URL: url.href });
    return async () => {
      await worker.stop();
      await site.sql(`drop owned by ${site.name}; drop role ${site.name}`);
      for (const cleanUp of cleanUps) await cleanUp({ task: {} });
    };
  });

  async function imported(account, job) {
    const id = await createJob(site, account, job);
    await site.client.startImport(id);
    return endedJob(site, id);
  }

  // A lock leaves its transaction's id in the row's xmax.
  const lockersOf = (account) =>
    site.sql('select id, xmax::text from line_user where line_oa_id = $1 order by id', [account.id]);

  const rejected = async ({ stats }) =>
    (await errorLog(site, stats.error_log_path)).filter((row) => row.import_reason === 'write_rejected');

  test('with a trigger that takes a whole chunk past the statement timeout', async (context) => {
    const account = await createAccount(site, { friends: 1000 });
    const id = await createJob(site, account, {
      file: tierFile(1000, (n) => `slow${n}@example.com`),
      map: TO_EMAIL,
    });
    await site.client.startImport(id);
    expect((await cmsWaitsDuring(context, site, account, id)).stats).toMatchObject({
      processed: 1000,
      updated: 1000,
    });
    expect(await timesWritten(site, account)).toEqual({ 1: 1000 });
  });

  test('a check and a friend import end, though what they cannot split passes the statement timeout', async (context) => {
    const [checked, growing] = [await createAccount(site, { friends: 5 }), await createAccount(site)];
    const check = await createJob(site, checked, { file: tierFile(5) });
    const list = await createFriendImport(site, growing, [1, 2, 3, 4, 5].map(userId).join('\n'));
    await site.sql(`
      create function dawdle() returns boolean language sql as 'select true from pg_sleep(0.5)';
      create policy dawdle on line_user as restrictive for select
        using (case when line_oa_id = ${checked.id} then dawdle() else true end);
      alter table line_user_import_detail add check (import_id <> ${list} or dawdle())`);
    // Any scan of the table meets these friends, and would slow the other tests' writes.
    context.onTestFinished(() => site.sql('drop policy dawdle on line_user'));
    await site.client.startFriendImport(list);
    expect(await (await site.client.startDryRun(check)).wait()).toMatchObject({ counts: { willUpdate: 5 } });
    expect(await endedFriendImport(site, list)).toMatchObject({ summary_stats: { insert: 5 } });
  });

  test('with half of the rows refused', async (context) => {
    const account = await createAccount(site, { friends: 1000 });
    const refusable = ['taken', 'banned', 'dropped'];
    const email = (n) => (n % 2 === 0 ? `${n}@example.com` : `${refusable[n % 3]}@example.com`);
    const id = await createJob(site, account, { file: tierFile(1000, email), map: TO_EMAIL });
    await site.sql(
      `insert into line_user (line_oa_id, organization_id, user_id, email) values ($1, 7, 'U', 'taken@example.com')`,
      [account.id],
    );
    await site.client.startImport(id);
    const job = await cmsWaitsDuring(context, site, account, id);
    expect(job.stats).toMatchObject({ processed: 1000, updated: 500, errors: 500 });
    expect(await rejected(job)).toHaveLength(500);
    expect(await timesWritten(site, account)).toEqual({ 1: 500 });
  });

  test('a very slow friend is written alone, and refused only past the statement timeout', async () => {
    const account = await createAccount(site, { friends: 8 });
    const email = (n) => `${{ 3: 'sleepy', 6: 'asleep' }[n] ?? n}@example.com`;
    const job = await imported(account, { file: tierFile(8, email), map: TO_EMAIL });
    expect((await rejected(job)).map((row) => row.Tier)).toEqual(['asleep@example.com']);
    expect(await timesWritten(site, account)).toEqual({ 1: 7 });
  });

  test('a friend who stays locked holds up no other, and the others are not locked again', async (context) => {
    const account = await createAccount(site, { friends: 300 });
    const id = await createJob(site, account, { file: `${tierFile(300)}${phone(150)},Tier 150\n` });
    const cms = await cmsTransaction(context, site);
    await cms.query(`${SET_CITY} where id = $1`, [account.friendIds[149]]);
    await site.client.startImport(id);
    await jobWhen(site, id, 'to do the others', ({ stats }) => stats?.processed === 299);

    const tries = async () =>
      (await site.sql('select last_value::integer from friendmap.added_chunk'))[0].last_value;
    const [before, triesBefore] = [await lockersOf(account), await tries()];
    await until('three more tries', async () => (await tries()) >= triesBefore + 3);
    await jobWhen(site, id, 'to say that it waits', ({ stats }) => stats.waiting);
    expect(await lockersOf(account)).toEqual(before);

    await cms.query('commit');
    expect((await endedJob(site, id)).stats).toMatchObject({ processed: 301, updated: 300, merged: 1 });
    expect(await timesWritten(site, account)).toEqual({ 1: 300 });
    expect((await friendsOf(site, account))[149].custom_attribute).toEqual({
      city: 'Trat',
      tier: 'Tier 150',
    });
  });

  test('a friend who would not change is neither locked nor waited for', async (context) => {
    const account = await createAccount(site, { friends: 20 });
    await imported(account, { file: tierFile(20) });
    const cms = await cmsTransaction(context, site);
    await cms.query(`${SET_CITY} where id = $1`, [account.friendIds[4]]);
    const before = await lockersOf(account);

    const job = await imported(account, { file: tierFile(20, (n) => (n === 20 ? 'Gold' : `Tier ${n}`)) });
    expect(job.stats).toMatchObject({ updated: 1, unchanged: 19 });
    expect((await lockersOf(account)).slice(0, 19)).toEqual(before.slice(0, 19));
  });

  // Postgres looks for a deadlock once, a second into a wait, and ends the transaction that looked.
  test('in a deadlock over a unique index, after refusals have used up time', async (context) => {
    const account = await createAccount(site, { friends: 301 });
    const [first, outsider] = [account.friendIds[0], account.friendIds[300]];
    const email = (n) => (n % 10 === 5 ? 'banned@example.com' : `${n}@example.com`);
    const id = await createJob(site, account, { file: tierFile(300, email), map: TO_EMAIL });
    const cms = await cmsTransaction(context, site);
    await cms.query(`update line_user set email = '300@example.com' where id = $1`, [outsider]);
    await site.client.startImport(id);
    const waitsForCms = `select ${OURS} and $1 = any(pg_blocking_pids(pid))`;
    await until(
      'the job to wait for the CMS',
      async () => (await site.sql(waitsForCms, [cms.processID])).length,
      { everyMs: 5 },
    );

    await cms.query(`${SET_CITY} where id between $1 and $2`, [first, outsider]);
    await cms.query('commit');
    expect((await endedJob(site, id)).stats).toMatchObject({ updated: 269, errors: 31 });
    expect((await friendsOf(site, account)).filter((friend) => friend.custom_attribute?.city)).toHaveLength(
      301,
    );
  });

  test('row-level security refuses a friend, in an import and in an undo, until it is lifted', async () => {
    const account = await createAccount(site, { friends: 4 });
    const [hidden, checked] = account.friendIds;
    const forbid = () =>
      site.sql(
        `create policy forbid on line_user as restrictive for update using (id <> ${hidden}) with check (id <> ${checked})`,
      );
    const allow = () => site.sql('drop policy forbid on line_user');
    const undo = async (id) => (await (await site.client.startUndo(id)).wait()).counts;

    await forbid();
    const refused = await imported(account, { file: tierFile(4), map: { Tier: 'firstname' } });
    expect((await rejected(refused)).map((row) => row.Tier)).toEqual(['Tier 1', 'Tier 2']);
    await allow();

    const { id } = await imported(account, { file: tierFile(4) });
    await forbid();
    expect(await undo(id)).toMatchObject({ restored: 2, kept: 2 });
    await allow();
    expect(await undo(id)).toMatchObject({ restored: 4, kept: 0 });
    expect((await friendsOf(site, account)).map((friend) => friend.attributes)).toEqual([
      null,
      null,
      null,
      null,
    ]);
  });

  test('row-level security has no say over a friend who would not change', async (context) => {
    // Enough for every lane to come to its second chunk, whose friends it locks without a look.
    const account = await createAccount(site, { friends: 2500 });
    const isSettled = `line_oa_id = ${account.id} and id % 100 = 0`;
    await site.sql(`update line_user set firstname = 'Mali' where ${isSettled};
      create policy settled on line_user as restrictive for update using (not (${isSettled}))`);
    context.onTestFinished(() => site.sql('drop policy settled on line_user'));
    const job = await imported(account, { file: tierFile(2500, () => 'Mali'), map: { Tier: 'firstname' } });
    expect(job.stats).toMatchObject({ updated: 2475, unchanged: 25, errors: 0 });
  });

  test('a transaction that locks friends in the other order is never the victim of a deadlock', async (context) => {
    const account = await createAccount(site, { friends: 5 });
    const file = tierFile(5, (n) => `${n === 1 ? 'sleepy' : n}@example.com`);
    const id = await createJob(site, account, { file, map: TO_EMAIL });
    const cms = await cmsTransaction(context, site);
    await cms.query('select from line_user where id = $1 for update', [account.friendIds[4]]);
    await site.client.startImport(id);
    const isAsleep = `select ${OURS} and wait_event = 'PgSleep'`;
    await until('the chunk to hold the first', async () => (await site.sql(isAsleep)).length, {
      everyMs: 10,
    });
    const edit = cms.query(`${SET_CITY} where id = $1`, [account.friendIds[0]]);
    const isWaiting = `select from pg_stat_activity where pid = $1 and wait_event_type = 'Lock'`;
    await until('the CMS to wait', async () => (await site.sql(isWaiting, [cms.processID])).length, {
      everyMs: 10,
    });
    await edit;
    await cms.query('commit');
    expect((await endedJob(site, id)).stats.updated).toBe(5);
    expect((await friendsOf(site, account))[0]).toMatchObject({
      email: 'sleepy@example.com',
      custom_attribute: { city: 'Trat' },
    });
  });
});
