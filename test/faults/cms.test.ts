import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { createAccount, createJob, endedJob, errorLog, friendsOf, tierFile } from '../support/cms.js';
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

// Postgres looks for a deadlock once, a second into a wait, and ends the transaction that looked.
test('a CMS transaction that locks friends in the other order is never the victim of a deadlock', async (context) => {
  const site = await siteWithWorker(context, { CHUNK_SIZE: '500' });
  const account = await createAccount(site, { friends: 5 });
  const id = await createJob(site, account, { file: tierFile(5) });
  const [first, ...others] = account.friendIds;
  // Three brief transactions keep the chunk, which holds the first friend, from the last for 0.8 s.
  const holders = [];
  for (const friend of others) {
    holders.push(await cmsTransaction(context, site));
    await holders.at(-1).query('select from line_user where id = $1 for update', [friend]);
  }
  const cms = holders.pop();
  await site.client.startImport(id);
  const chunkIsStuck = `select from pg_stat_activity where datname = current_database()
    and application_name like 'friendmap run%' and wait_event_type in ('Lock', 'Timeout')`;
  await until('the chunk to meet a lock', async () => (await site.sql(chunkIsStuck)).length, { everyMs: 10 });

  const edit = cms.query(`${SET_CITY} where id = $1`, [first]).then(() => cms.query('commit'));
  const outcome = edit.then(
    () => 'committed',
    ({ code }) => code,
  );
  for (const holder of holders) await sleep(260).then(() => holder.query('commit'));
  expect(await outcome).toBe('committed');
  expect((await endedJob(site, id)).stats.updated).toBe(5);
  expect((await friendsOf(site, account))[0].custom_attribute).toEqual({ city: 'Trat', tier: 'Tier 1' });
});
